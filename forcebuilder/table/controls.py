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
    name: str
    kind: str
    field: forms.Field
    value: str
    options: tuple[Option, ...]
    hint: str
    error: str


class Panel(NamedTuple):
    group: Group
    controls: list[Control]
    open: bool

    @property
    def idle(self) -> bool:
        return all(control.kind == "idle" for control in self.controls)
