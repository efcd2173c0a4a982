"""Mending a list by answering the reader's doubts."""

import pytest

from rules.fma import cost
from tests.support.lists import CLEAN, force_in, reading


def answered(sheet, answer):
    doubt = reading(sheet).doubts[0]
    return reading(sheet, answers={doubt.key: answer})


@pytest.mark.parametrize(
    ("right", "wrong"),
    [
        ("Assault Rifle", "Asault Riffle"),
        ("Partial Light Armour", "Partal Armour"),
        ("VET 1", "Veteren 1"),
        ("REG 2", "blue 2"),
        ("Support Specialist", "Suport Specalist"),
        ("Weapons", "Wepons"),
        ("Trooper,1", "Trooper,about 1"),
    ],
)
def test_the_likely_fix_is_offered_but_not_applied_unasked(right, wrong):
    sheet = CLEAN.replace(right, wrong)
    first = reading(sheet)
    assert len(first.blocks) == 1
    assert force_in(sheet, answers=first.likely_fixes) == force_in(CLEAN)


def test_one_answer_mends_every_row_and_keeps_each_count():
    sheet = "Name,Weapons\nA,2x Granade\nB,Granade x3"
    read = answered(sheet, "Hand Grenade")
    assert read.doubts[0].places == ["Row 2 (A)", "Row 3 (B)"]
    assert [figure.weapons[0].count for figure in read.whole_force().figures] == [2, 3]


def test_a_weapon_that_is_left_out_takes_its_reloads_with_it():
    assert (
        cost(answered("Name,Weapons\nA,Knife + Mortar + 2 reloads", "").whole_force()).total == 24
    )


def test_an_answer_that_will_not_do_leaves_the_problem_open_and_says_why():
    [doubt] = answered("Name,Weapons\nA,Mortar", "Trebuchet").blocks
    assert doubt.complaint == "no weapon called 'Trebuchet'"


def test_an_unknown_column_can_be_read_as_a_known_one():
    [figure] = answered("Name,Waffen\nA,Knife", "Weapons").whole_force().figures
    assert str(figure.weapons[0]) == "Knife"


def test_a_missing_name_column_can_be_pointed_out():
    [figure] = answered("Who,Rating,Weapons\nBob,VET 1,Knife", "Name").whole_force().figures
    assert figure.name == "Bob"


def test_a_lone_name_can_start_a_squad():
    [squad] = answered("Name,Weapons\nAlpha,\nA,Knife", "squad").whole_force().squads
    assert (squad.name, len(squad.figures)) == ("Alpha", 1)


def test_one_of_two_methods_can_be_picked():
    assert answered("Name,Method\nA,draw\nB,fixed", "fixed").whole_force().method == "fixed"


def test_weapons_with_commas_between_them_can_be_kept():
    sheet = "Name, Weapons\nA, Sword, Knife"
    assert force_in(sheet, answers=reading(sheet).likely_fixes) == force_in(
        "Name,Weapons\nA,Sword + Knife"
    )


def test_a_lone_name_starts_a_squad_only_if_it_is_called_one():
    force = force_in("Name,Weapons\nAlpha Squad,\nA,Knife\nSquad Leader,\nTeam 2,\nB,Knife")
    squads = {squad.name: [figure.name for figure in squad.figures] for squad in force.squads}
    assert squads == {"Alpha Squad": ["A", "Squad Leader"], "Team 2": ["B"]}
