"""How an operation is named, and how its fields are read from a request."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from django import forms

from forcebuilder.accounts.models import Player
from forcebuilder.forces.chosen import Chosen, choose, squad_in
from forcebuilder.forces.writer import Change, Conflict, Operation
from forcebuilder.web.forms import name_field
from rules.fma import Force, Squad
from rules.refusal import Problem, Refusal
from rules.words import quoted


@dataclass(frozen=True)
class Edit:
    """What every operation is given, before its own fields."""

    force: Force
    player: Player
    asked: Mapping[str, str]

    @property
    def chosen(self) -> Chosen:
        return choose(self.force, self.asked)

    @property
    def squad(self) -> Squad:
        return squad_in(self.force, self.asked.get("squad", ""))

    def check_unchanged(self, current: str, typed: str) -> None:
        """Refuse to type over text that this page has never shown."""
        was = self.asked.get("was")
        if was is not None and current != typed and current.split() != was.split():
            raise Conflict(f"Another tab changed this to {quoted(current)}.")


Action = Callable[..., Change]


@dataclass(frozen=True)
class Named:
    action: Action
    fields: dict[str, forms.Field]

    def bind(self, player: Player, asked: Mapping[str, str]) -> Operation:
        """Read the fields now, so that the writer's lock is not held for it."""
        values, problems = {}, []
        for name, field in self.fields.items():
            try:
                values[name] = field.clean(asked.get(name))
            except forms.ValidationError as error:
                problems.append(Problem(str(field.label or name.capitalize()), error.messages[0]))
        if problems:
            raise Refusal.of(problems)
        return lambda force: self.action(Edit(force, player, asked), **values)


OPERATIONS: dict[str, Named] = {}


def operation(**fields: forms.Field) -> Callable[[Action], Action]:
    """Offer a function at /forces/KEY/edit/its-name."""

    def register(action: Action) -> Action:
        OPERATIONS[action.__name__.replace("_", "-")] = Named(action, fields)
        return action

    return register


class _WholeNumber(forms.IntegerField):
    def to_python(self, value: Any) -> int | None:
        """Takes 1,000 and 1 000 too."""
        grouped = value and re.fullmatch(r"\s*\d{1,3}([,\s]\d{3})+\s*", value)
        return super().to_python(re.sub(r"\D", "", value) if grouped else value)


def whole_number(low: int, high: int, **options: Any) -> forms.IntegerField:
    message = f"must be a whole number from {low:,} to {high:,}."
    messages = dict.fromkeys(("required", "invalid", "min_value", "max_value"), message)
    return _WholeNumber(min_value=low, max_value=high, error_messages=messages, **options)


def a_name() -> forms.CharField:
    return name_field(label="Name", error_messages={"required": "can't be blank."})


def flag() -> forms.BooleanField:
    return forms.BooleanField(required=False)


def word() -> forms.CharField:
    """A name or key that the page itself supplied."""
    return forms.CharField(required=False)
