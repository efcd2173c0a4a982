"""Panels about several figures: a selection or a squad."""

from functools import partial

from forcebuilder.forces.chosen import Chosen, Gone
from forcebuilder.forces.panels import choices
from forcebuilder.forces.panels.registry import Context, Scene, panel
from rules.fma import Method, PriceList, figure_edits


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
    chosen = scene.chosen
    keys = [figure.key for figure in chosen.squad.figures] if chosen.squad else []
    return {"chosen": chosen, "position": chosen.lone and keys.index(chosen.lone.key) + 1}


def _together(chosen: Chosen, prices: PriceList) -> Context:
    counting = chosen.counting
    names = dict.fromkeys(c.weapon.name for figure in chosen.figures for c in figure.weapons)
    return {
        "chosen": chosen,
        "points": prices.figures(counting),
        "scales": choices.scales(chosen, prices),
        "undrawn": prices.method == Method.DRAW and sum(f.drawn is None for f in counting),
        "abilities": choices.abilities(chosen, prices),
        "weapons": [
            (name, prices.change(counting, partial(figure_edits.without_weapon, name=name)))
            for name in names
        ],
        "all_in_reserve": all(figure.reserve for figure in chosen.figures),
    }
