"""What a browser sends to the designer and the house-rules form."""

from forcebuilder.armoury.house_rules_form import HouseRulesForm
from forcebuilder.armoury.item_forms import ArmourForm, WeaponForm
from rules.fma import Weapon
from tests.support.examples import example_force

HOMEBREW = example_force("homebrew")
CARBINE, TUBE, BATON = HOMEBREW.weapons


def answers(item, **changes):
    form = WeaponForm if isinstance(item, Weapon) else ArmourForm
    values = form.values_of(item) | {"name": item.name} | changes
    return {name: value for name, value in values.items() if value is not False}


def rules_answers(rules, changes=(), items=()):
    """`changes` go by the fields' labels."""
    form = HouseRulesForm(rules=rules, items=items)
    values = {field.name: dict(changes).get(field.label, field.value()) for field in form}
    return {name: str(value) for name, value in values.items() if value is not None}
