"""What is wrong with a list. A warning never stops it being saved, shared or printed."""

from collections.abc import Iterator

from rules.fma.abilities import Ability
from rules.fma.force import Figure, Force, Squad
from rules.fma.house_rules import Subject, name_of
from rules.fma.pot import overdrawn
from rules.fma.prices import PriceList
from rules.fma.ratings import Method
from rules.words import counted


def force_warnings(force: Force, total: int) -> Iterator[str]:
    if force.points_limit is not None and total > force.points_limit:
        over = counted(total - force.points_limit, "point")
        yield f"The force is {over} over its limit of {force.points_limit:,}."
    if force.method == Method.DRAW:
        for chit, (held, in_pot) in overdrawn(force.pot, force.chits).items():
            yield f"The force holds {counted(held, f'{chit} chit')}, but the pot has {in_pot}."


def squad_warnings(squad: Squad) -> Iterator[str]:
    fielded = squad.fielded
    leaders = sum(Ability.LEADER in figure.abilities for figure in fielded if figure.abilities)
    if fielded and not leaders:
        yield f"{squad.name} has no leader."
    elif leaders > 1:
        yield f"{squad.name} has more than one leader ({leaders})."


def figure_warnings(figure: Figure, total: int, prices: PriceList) -> tuple[str, ...]:
    found = []
    abilities = figure.abilities
    if abilities and Ability.LEADER in abilities and Ability.ASSISTANT_LEADER in abilities:
        found.append(f"{figure.name} is both leader and assistant leader.")
    if total < 0:
        found.append(f"{figure.name} costs less than zero ({total}).")
    if prices.house_rules:
        subjects: dict[Subject, None] = dict.fromkeys((*abilities, *figure.equipment))
        for subject in subjects:
            if objection := prices.objection(subject):
                found.append(f"{figure.name}: {name_of(subject)} {objection}.")
    return tuple(found)
