"""A form's fields in their groups, as the templates draw them."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from django import forms


@dataclass(frozen=True)
class Group:
    """Fields under one heading. A `folded` group starts shut, unless something in it is set."""

    title: str
    fields: Mapping[str, forms.Field]
    folded: bool = False


class Option(NamedTuple):
    value: str
    label: str
    hint: str


class Control(NamedTuple):
    """One field, with all that its HTML is made from."""

    name: str
    kind: str
    value: str
    label: str = ""
    help_text: str = ""
    width: str = ""
    max_length: int = 0
    placeholder: str = ""
    options: tuple[Option, ...] = ()
    hint: str = ""
    error: str = ""


class Panel(NamedTuple):
    group: Group
    controls: list[Control]
    open: bool

    @property
    def idle(self) -> bool:
        return all(control.kind == "idle" for control in self.controls)
