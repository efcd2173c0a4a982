import json

import pytest

from forcebuilder.commands import convert, cost
from rules.refusal import Refusal
from tests.support import paper
from tests.support.armies import ARMY_TOTALS
from tests.support.examples import DATA

HERON = str(DATA / "armies" / "combat-group.json")


@pytest.mark.parametrize("name", ARMY_TOTALS)
def test_json_is_the_routes_reply_for_a_file_and_its_workbook(name, client, db, capsys, tmp_path):
    file, book = DATA / "armies" / f"{name.removesuffix('.json')}.json", str(tmp_path / "a.xlsx")
    reply = client.post("/api/v1/dirtside/army", file.read_bytes(), content_type="application/json")
    convert.main([str(file), "-o", book])
    for source in (str(file), book):
        cost.main([source, "--json"])
        assert json.loads(capsys.readouterr().out) == reply.json()


def test_the_table_has_each_unit_and_tier(capsys):
    cost.main([HERON, "--name", "Egret"])
    lines = [" ".join(line.split()) for line in capsys.readouterr().out.splitlines()]
    assert lines[0] == "Egret (Dirtside II)"
    assert {"688 Lancer: 4 × 172", "688 3 Troop, A Squadron (not fielded)"} < set(lines)
    assert lines[-4:] == [
        "951 With no tier",
        "1917 At a limit of 2000",
        "2983 At a limit of 3000",
        "1917 Total, of a limit of 2000",
    ]


@pytest.mark.parametrize("ending", ["txt", "md", "html", "pdf"])
def test_it_writes_each_form(ending, tmp_path):
    convert.main([HERON, "-o", str(out := tmp_path / f"out.{ending}")])
    text = paper.text(out.read_bytes()) if ending == "pdf" else out.read_text(encoding="utf-8")
    assert all(words in text for words in ("1,917", "HKP/3"))


def test_what_is_only_for_a_force_is_refused(tmp_path):
    with pytest.raises(Refusal, match="for a Dirtside army, this must end in one of"):
        convert.main([HERON, "-o", str(tmp_path / "out.csv")])
    with pytest.raises(Refusal, match="--method: is for an FMA force"):
        cost.main([HERON, "--method", "fixed"])
    assert not list(tmp_path.iterdir())
