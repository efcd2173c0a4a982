import json
import os
import subprocess
import sys

import pytest

from forcebuilder.commands.cost import main
from tests.support.examples import DATA, ROOT, example_json
from tests.support.lists import CLEAN, exported, named_all_over


def run(*arguments, stdin=b"", **environment):
    command = [sys.executable, ROOT / "manage.py", "cost", *arguments]
    env = os.environ | environment
    return subprocess.run(command, input=stdin, capture_output=True, env=env, check=False)


@pytest.mark.parametrize("case", example_json("totals.json"), ids=range(9))
def test_json_gives_each_figure_its_price_and_working(case, capsys):
    main([str(DATA / case["file"]), "--method", case["method"], "--json"])
    report = json.loads(capsys.readouterr().out)
    figures = [squad["figures"] for squad in report["squads"]]
    assert (report["method"], report["total"]) == (case["method"], case["total"])
    assert report["totals"][case["method"]] == case["total"]
    assert [[figure["total"] for figure in squad] for squad in figures] == case["figures"]
    worked = [[sum(line["points"] for line in f["lines"]) for f in squad] for squad in figures]
    assert worked == case["figures"]


def test_the_table_names_the_method_house_rules_and_warnings(tmp_path, capsys):
    (tmp_path / "f").write_bytes(exported(named_all_over("Odd"), "json"))
    main([str(tmp_path / "f")])
    assert capsys.readouterr().out.splitlines() == [
        "Odd (Random draw; house rules: Odd)",
        "    344  Odd",
        *["    167    Odd"] * 2,
        "     10    Odd",
        "    344  Total (provisional: some chits are not drawn)",
        "Warning: Odd has no leader.",
    ]


def test_a_file_is_known_by_its_content_and_named_by_its_name(tmp_path, capsys):
    (tmp_path / "red_team.xlsx").write_text(CLEAN, encoding="utf-8")
    main([str(tmp_path / "red_team.xlsx"), "--json"])
    report = json.loads(capsys.readouterr().out)
    assert (report["name"], report["total"]) == ("red team", 889)


def test_a_difference_in_points_is_a_warning_and_an_assumption_is_a_note(tmp_path, capsys):
    (tmp_path / "f").write_text("Name,Rating,Abilities,Points\nA,VET 1,Leader,81", encoding="utf-8")
    main([str(tmp_path / "f"), "--json", "--method", "fixed-steep"])
    out, err = capsys.readouterr()
    assert json.loads(out)["warnings"] == ["Row 2 (A): the list says 81 points; the rules give 80"]
    assert err == "Note: there are ratings but no drawn chits, so the list's method is fixed\n"


def test_bad_input_gives_a_line_for_each_problem_and_no_traceback():
    done = run("-", stdin=b"Name,Count,Weapons\nA,1.5,Knife\nB,1,Knfe\n")
    assert (done.returncode, done.stdout) == (1, b"")
    assert done.stderr.decode().splitlines() == [
        "Row 2 (A), Count: '1.5' is not a whole number from 0 to 1,000",
        "Row 3 (B), Weapons: no weapon called 'Knfe'; did you mean Knife?",
    ]


def test_an_encoding_can_be_given(tmp_path, capsys):
    (tmp_path / "f").write_bytes("Name\nDvořák".encode("cp1250"))
    main([str(tmp_path / "f"), "--encoding", "cp1250"])
    out, err = capsys.readouterr()
    assert ("Dvořák" in out, err) == (True, "")


def test_a_missing_file_is_named(tmp_path):
    done = run(tmp_path / "gone.csv")
    assert done.returncode == 1
    assert done.stderr.decode().startswith(f"{tmp_path / 'gone.csv'}: ")


def test_it_needs_no_database_and_prints_any_name_in_any_locale(tmp_path):
    done = run(
        DATA / "forces" / "homebrew.json",
        FORCEBUILDER_DATA=str(tmp_path / "data"),
        LC_ALL="C",
        PYTHONUTF8="0",
        PYTHONCOERCECLOCALE="0",
    )
    assert "301    隊長" in done.stdout.decode()
    assert not (tmp_path / "data").exists()
