"""A design's controls, each with what using it would do to the price."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from django import forms

from forcebuilder.armoury.item_forms import ItemForm
from rules.fma import PriceList
from rules.refusal import Refusal


class Choice(NamedTuple):
    value: str
    label: str
    is_picked: bool
    # None where it can't be priced, or can't be done.
    change: int | None


@dataclass(frozen=True)
class Control:
    form: ItemForm
    name: str
    prices: PriceList

    @property
    def field(self) -> forms.BoundField:
        return self.form[self.name]

    @property
    def choices(self) -> list[Choice]:
        field: Any = self.field.field
        return [
            Choice(value, label, value == (self.field.value() or ""), self._to(field.clean(value)))
            for value, label in field.choices
        ]

    @property
    def down(self) -> int | None:
        return self._stepped(-1)

    @property
    def up(self) -> int | None:
        return self._stepped(1)

    @property
    def toggled(self) -> int | None:
        return self._to(not self.field.value())

    def _stepped(self, by: int) -> int | None:
        return self._to((self.form.cleaned_data.get(self.name) or 0) + by)

    def _to(self, value: object) -> int | None:
        if (now := self.form.item) is None:
            return None
        try:
            varied = self.form.varied(**{self.name: value})
        except (Refusal, KeyError):
            # Out of range, or of another kind whose own fields are not in order.
            return None
        return self.prices.points(varied) - self.prices.points(now)


def controls_of(form: ItemForm, prices: PriceList) -> dict[str, Control]:
    return {name: Control(form, name, prices) for name in form.fields}
