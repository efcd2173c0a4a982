"""Our own text export, as it comes back from a forum or a chat."""

import pytest

from rules.fma import cost
from tests.support.examples import example_force
from tests.support.lists import exported, force_in, reading, refusal_of

TEXT = exported(example_force("homebrew"), "txt").decode()
MARKDOWN = exported(example_force("homebrew"), "md").decode()

SAME_LIST = {
    "in a code fence": f"```\n{TEXT}```",
    "after a greeting": f"Bob, today at 9:14\nHere it is:\n{TEXT}",
    "quoted in a reply": "".join(f"> {line}\n" for line in TEXT.splitlines()),
    "without blank lines": TEXT.replace("\n\n", "\r\n"),
    "with no-break spaces": TEXT.replace(" ", "\xa0"),
    "with bullets": TEXT.replace("\n- ", "\n• "),
    "markdown": MARKDOWN,
    "markdown copied as shown": MARKDOWN.replace("**", "")
    .replace("## ", "")
    .replace("# ", "")
    .replace("\n- ", "\n")
    .replace("\\", ""),
}


@pytest.mark.parametrize("form", SAME_LIST)
def test_it_reads_the_same_after_its_travels(form):
    assert force_in(SAME_LIST[form]) == force_in(TEXT)


@pytest.mark.parametrize("ending", ["txt", "md"])
def test_a_few_lines_of_it_can_be_pasted_alone(ending):
    lines = exported(example_force("worked-example"), ending).decode().splitlines()
    figures = [line for line in lines if line.startswith("- ")]
    assert cost(force_in("\n".join(figures[:2]))).total == 149 + 109


def test_an_edited_line_is_repriced_and_the_difference_reported():
    read = reading(TEXT.replace("Hardsuit", "Power Armour"))
    assert list(map(str, read.differences)) == [
        "Line 6 (=Chief): the list says 220 points; the rules give 270",
        "Line 2: the list says 590 points; the rules give 640",
    ]


@pytest.mark.parametrize(
    ("right", "wrong", "message"),
    [
        ("Hardsuit", "Hardsoot", "Line 6 (=Chief), Armour: no armour called 'Hardsoot'"),
        (" + Power Blade", "\n+ Power Blade", "Line 7: '+ Power Blade' is not a line of a list"),
        ("range 9", "range 999", "Line 11, range: must be from 1 to 120"),
        ("; Fabric Armour", "", "Line 7: a figure needs a rating, any abilities, armour and"),
    ],
)
def test_a_mistake_names_its_line(right, wrong, message):
    assert message in refusal_of(TEXT.replace(right, wrong))
