import re
import tomllib

import pytest

from forcebuilder import __version__, cli
from tests.support.backups import succeeds
from tests.support.server import ROOT


@pytest.mark.own_database
def test_help_and_the_version_need_no_site(tmp_path):
    usage = succeeds(tmp_path / "site", "--help")
    assert all(f"\n  {name} " in usage for name in cli.COMMANDS)
    assert __version__ in succeeds(tmp_path / "site", "--version")
    assert not (tmp_path / "site").exists()


def test_every_dependency_of_the_package_is_pinned_for_a_checkout():
    def names(lines):
        return {re.match(r"[\w-]*", line)[0].lower() for line in lines}

    needed = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]
    assert names(needed) <= names((ROOT / "requirements.txt").read_text().splitlines())
