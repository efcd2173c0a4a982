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
    "in BBCode": f"[quote=Bob][code]{TEXT}[/code][/quote]",
    "from WhatsApp": f"[25/12/2026, 13:06] Bob: {TEXT}",
    "with a long line broken": TEXT.replace(" + Power Blade", "\n+ Power Blade"),
    "markdown in a fence": f"Here:\n```md\n{MARKDOWN}```\nThoughts?",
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
        "Line 2: the list says 590 points; the rules give 640",
        "Line 5: the list says 590 points; the rules give 640",
        "Line 6 (=Chief): the list says 220 points; the rules give 270",
    ]


@pytest.mark.parametrize(
    ("right", "wrong", "message"),
    [
        ("Hardsuit", "Tin Hat", "Line 6 (=Chief), Armour: no armour called 'Tin Hat'"),
        ("range 9", "range 999", "Line 11, range: must be from 1 to 120"),
    ],
)
def test_a_mistake_names_its_line(right, wrong, message):
    assert message in refusal_of(TEXT.replace(right, wrong))
