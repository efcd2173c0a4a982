"""The table tools' form fields. Each `initial` is text, as it would be in an address."""

from collections.abc import Iterable, Mapping
from typing import Any, Literal

from django import forms

from rules.choice import Choice

_NOT_TICKED = ("", "0", "false", "off", "no")


class Pick(forms.Field):
    """One of a few values: a row of buttons, or a menu. `options` maps text to value and label."""

    def __init__(
        self,
        label: str,
        options: Mapping[str, tuple[Any, str]],
        initial: object,
        *,
        menu: bool = False,
        width: Literal["", "wide", "half"] = "",
        help_text: str = "",
        unlisted: str = "The address has a choice that isn't listed. Pick again.",
    ) -> None:
        super().__init__(label=label, initial=str(initial), help_text=help_text, required=False)
        self.options = options
        self.width, self.unlisted = width, unlisted
        self.kind = "menu" if menu else "buttons"

    def to_python(self, value: Any) -> Any:
        if value not in self.options:
            raise forms.ValidationError(self.unlisted)
        return self.options[value][0]


class Flag(forms.BooleanField):
    kind = "flag"

    def __init__(self, label: str) -> None:
        super().__init__(label=label, initial="", required=False)

    @staticmethod
    def tidy(text: str) -> str:
        return "" if text.lower() in _NOT_TICKED else "on"


class Count(forms.IntegerField):
    """A whole number from 0. Blank is 0."""

    kind = "count"

    def __init__(self, label: str, most: int, *, initial: int = 0, help_text: str = "") -> None:
        message = f"Must be a whole number from 0 to {most:,}."
        super().__init__(
            error_messages=dict.fromkeys(("invalid", "min_value", "max_value"), message),
            label=label,
            initial=str(initial),
            min_value=0,
            max_value=most,
            help_text=help_text,
            required=False,
        )

    def to_python(self, value: Any) -> int:
        return super().to_python(value) or 0


def hidden(field: Pick) -> Pick:
    """Keep a field in the form and its address, but off the page, as another field has set it."""
    field.kind = "idle"
    return field


def choices(options: Iterable[Choice], **labels: str) -> dict[str, tuple[Any, str]]:
    """`labels` are named for the options that they replace the labels of, in lower case."""
    return {c.value: (c, labels.get(c.name.lower(), c.label)) for c in options}


def numbers(options: Iterable[int], suffix: str = "") -> dict[str, tuple[Any, str]]:
    return {str(n): (n, f"{n}{suffix}".replace("-", "−")) for n in options}


def dice(options: Iterable[int]) -> dict[str, tuple[Any, str]]:
    return {f"d{die}": (die, f"d{die}") for die in options}
