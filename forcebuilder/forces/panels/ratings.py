"""Panels about chits and ratings."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

from forcebuilder.forces.chosen import choose
from forcebuilder.forces.panels.registry import Context, Scene, panel
from rules.fma import Rating, cost, figure_edits, force_edits
from rules.fma.pot import left_in
from rules.fma.ratings import CHIT_POINTS, DROP_REBATE, RAISE_POINTS, RATINGS

V = TypeVar("V")

DRAW_PRICES: Context = {
    "chit_points": CHIT_POINTS,
    "raise_points": RAISE_POINTS,
    "drop_rebate": DROP_REBATE,
}


@panel
def chits(scene: Scene) -> Context:
    force = scene.force
    left = left_in(force.pot, force.chits)
    return DRAW_PRICES | {
        "grid": _grid(left.__getitem__),
        "chits_left": sum(left.values()),
        "chits_held": len(force.chits),
        "undrawn": len(_undrawn(scene)),
        "new_game_points": cost(force_edits.new_game(force)).total - scene.costed.total,
    }


@panel
def chit(scene: Scene) -> Context:
    """Entering a chit from a real bag; with `onward`, one figure after another."""
    onward = _undrawn(scene) if "onward" in scene.asked else []
    chosen = choose(scene.force, {"figures": onward[0]}) if onward else scene.chosen
    then = "panel=chit&onward=1" if onward else chosen.address

    def change(chit: Rating) -> int:
        return scene.prices.change(chosen.counting, partial(figure_edits.with_chit, chit=chit))

    put_back = scene.prices.change(chosen.counting, partial(figure_edits.with_chit, chit=None))
    return {
        "chosen": chosen,
        "grid": _grid(change),
        "onward": len(onward),
        "then": then,
        "put_back": put_back,
    }


@panel
def rating(scene: Scene) -> Context:
    chosen = scene.chosen
    counting = chosen.counting

    def change(rating: Rating) -> int:
        return scene.prices.change(counting, partial(figure_edits.with_rating, rating=rating))

    undrawn = any(figure.rating_under(scene.force.method) is None for figure in counting)
    return {"chosen": chosen, "grid": _grid(change), "undrawn": undrawn}


def _undrawn(scene: Scene) -> list[str]:
    return [each.figure.key for each in scene.costed.fielded if each.figure.drawn is None]


def _grid(value: Callable[[Rating], V]) -> list[tuple[Rating, V]]:
    return [(rating, value(rating)) for rating in RATINGS]
