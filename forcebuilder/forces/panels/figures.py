"""Panels about one figure, a selection or a squad."""

from dataclasses import dataclass
from functools import partial

from forcebuilder.forces.chosen import Chosen, Gone
from forcebuilder.forces.panels.registry import Context, Scene, panel
from rules import limits
from rules.fma import Ability, Carried, Figure, PriceList, figure_edits
from rules.fma.catalogue import is_custom
from rules.fma.costing import cost_figure
from rules.fma.formulas import weapon_lines
from rules.working import Line


@dataclass(frozen=True)
class AbilityChoice:
    ability: Ability
    held: bool
    change: int
    banned: bool


@dataclass(frozen=True)
class Entry:
    """A carried weapon, with the price of each button beside it."""

    carried: Carried
    points: int
    each: int
    reload: int
    is_custom: bool

    @property
    def formula(self) -> tuple[Line, ...]:
        return weapon_lines(self.carried.weapon)


@panel
def figure(scene: Scene) -> Context:
    chosen, prices = scene.chosen, scene.prices
    if not (chosen.lone and chosen.squad):
        raise Gone("Choose one figure.")
    lone, figures = chosen.lone, chosen.squad.figures
    costed = cost_figure(lone, chosen.squad, prices)
    return {
        "chosen": chosen,
        "figure": lone,
        "costed_figure": costed,
        "steps": _rating_steps(chosen, prices) if costed.rating else None,
        "abilities": _abilities(chosen, prices),
        "armour_points": prices.points(lone.armour),
        "armour_die": prices.armour_die(lone.armour),
        "entries": [_entry(carried, prices) for carried in lone.weapons],
        "has_room": len(lone.weapons) < limits.WEAPON_ENTRIES,
        "is_first": figures[0] is lone,
        "is_last": figures[-1] is lone,
    }


@panel
def selection(scene: Scene) -> Context:
    return _together(scene.chosen, scene.prices)


@panel
def squad(scene: Scene) -> Context:
    chosen, squads = scene.chosen, scene.costed.squads
    if chosen.panel != "squad" or not chosen.squad:
        raise Gone("Choose one squad.")
    index = [costed.squad.key for costed in squads].index(chosen.squad.key)
    return _together(chosen, scene.prices) | {
        "squad": chosen.squad,
        "costed_squad": squads[index],
        "is_first": index == 0,
        "is_last": index == len(squads) - 1,
    }


@panel
def move(scene: Scene) -> Context:
    return {"chosen": scene.chosen}


def _together(chosen: Chosen, prices: PriceList) -> Context:
    counting = chosen.counting
    names = dict.fromkeys(c.weapon.name for figure in chosen.figures for c in figure.weapons)
    return {
        "chosen": chosen,
        "points": prices.figures(counting),
        "steps": _rating_steps(chosen, prices),
        "undrawn": sum(figure.drawn is None for figure in counting),
        "abilities": _abilities(chosen, prices),
        "weapons": [
            (name, prices.change(counting, partial(figure_edits.without_weapon, name=name)))
            for name in names
        ],
        "all_in_reserve": all(figure.reserve for figure in chosen.figures),
    }


def _rating_steps(chosen: Chosen, prices: PriceList) -> dict[str, int | None]:
    """The price of each of the four steps; None where no figure can take it."""
    counting = chosen.counting

    def step(quality: int, motivation: int) -> int | None:
        def edit(figure: Figure) -> Figure:
            return figure_edits.with_rating_raised(
                figure, prices.method, quality=quality, motivation=motivation
            )

        ratings = {figure.rating_under(prices.method) for figure in counting}
        can = any(r and r.raised(quality=quality, motivation=motivation) for r in ratings)
        return prices.change(counting, edit) if can else None

    return {
        "drop_quality": step(-1, 0),
        "raise_quality": step(1, 0),
        "drop_motivation": step(0, -1),
        "raise_motivation": step(0, 1),
    }


def _abilities(chosen: Chosen, prices: PriceList) -> list[AbilityChoice]:
    choices, counting = [], chosen.counting
    for ability in Ability:
        held = all(ability in figure.abilities for figure in chosen.figures)
        toggle = partial(figure_edits.with_ability, ability=ability, held=not held)
        banned = bool(prices.objection(ability))
        choices.append(AbilityChoice(ability, held, prices.change(counting, toggle), banned))
    return choices


def _entry(carried: Carried, prices: PriceList) -> Entry:
    weapon = carried.weapon
    reload = prices.reload(weapon) if weapon.reloadable else 0
    return Entry(carried, prices.carried(carried), prices.points(weapon), reload, is_custom(weapon))
