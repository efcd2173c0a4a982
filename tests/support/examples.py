import json
from pathlib import Path

from forcebuilder.formats.army_file import read_army
from forcebuilder.formats.force_file import read_force

ROOT = Path(__file__).resolve().parents[2]
DATA = ROOT / "tests" / "data"
# Text that pages, PDFs, sheets and file names must all keep as text.
AWKWARD_NAMES = ["Åsa O'Neil & <隊>", "=1+1", "#1 *Bob* $5", '</script><b>"x"']


def read_force_file(content):
    return read_force(json.loads(content))


def read_army_file(content):
    return read_army(json.loads(content))


def example_json(name):
    return json.loads((DATA / name).read_bytes())


def example_force(name):
    return read_force_file((DATA / "forces" / f"{name}.json").read_bytes())
