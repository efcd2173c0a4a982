"""Form fields for dice and whole numbers, with errors in players' words."""

from typing import Any

from django import forms

from rules.dice import LADDER


def number_field(low: int, high: int, **options: Any) -> forms.IntegerField:
    message = f"Must be a whole number from {low:,} to {high:,}."
    messages = dict.fromkeys(("required", "invalid", "min_value", "max_value"), message)
    # A number input would throw away text that it can't read before the player is told why.
    widget = forms.TextInput(attrs={"inputmode": "numeric", "autocomplete": "off"})
    return forms.IntegerField(
        min_value=low, max_value=high, error_messages=messages, widget=widget, **options
    )


def die_field(*, blank: str = "", **options: Any) -> forms.TypedChoiceField:
    """`blank` names the choice of no die, where there is one."""
    message = "Choose d4, d6, d8, d10 or d12."
    return forms.TypedChoiceField(
        choices=[("", blank)] * bool(blank) + [(f"d{die}", f"d{die}") for die in LADDER],
        coerce=lambda text: int(text[1:]),
        empty_value=None,
        required=not blank,
        error_messages={"required": message, "invalid_choice": message},
        **options,
    )


def die_text(die: int | None) -> str:
    return f"d{die}" if die else ""
