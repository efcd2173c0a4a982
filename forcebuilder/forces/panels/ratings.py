"""Panels about chits and ratings."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

from forcebuilder.forces.panels.registry import Context, Scene, panel
from rules.fma import Quality, Rating, figure_edits
from rules.fma.pot import left_in
from rules.fma.ratings import MOTIVATIONS

V = TypeVar("V")


@panel
def chits(scene: Scene) -> Context:
    force = scene.force
    left = left_in(force.pot, force.chits)
    undrawn = (costed.figure for costed in scene.costed.fielded if costed.figure.drawn is None)
    return {
        "grid": _grid(left.__getitem__),
        "chits_left": sum(left.values()),
        "chits_held": len(force.chits),
        "first_undrawn": next(undrawn, None),
    }


@panel
def chit(scene: Scene) -> Context:
    """Entering a chit from a real bag; with `onward`, one figure after another."""
    chosen, then = scene.chosen, scene.chosen.address
    if "onward" in scene.asked:
        fielded = (costed.figure for costed in scene.costed.fielded)
        waiting = (f.key for f in fielded if f.drawn is None and f.key not in chosen.keys)
        following = next(waiting, None)
        then = f"panel=chit&onward=1&figures={following}" if following else ""

    def change(chit: Rating) -> int:
        return scene.prices.change(chosen.counting, partial(figure_edits.with_chit, chit=chit))

    put_back = scene.prices.change(chosen.counting, partial(figure_edits.with_chit, chit=None))
    return {"chosen": chosen, "grid": _grid(change), "then": then, "put_back": put_back}


@panel
def rating(scene: Scene) -> Context:
    chosen = scene.chosen
    counting = chosen.counting

    def change(rating: Rating) -> int:
        return scene.prices.change(counting, partial(figure_edits.with_rating, rating=rating))

    undrawn = any(figure.rating_under(scene.force.method) is None for figure in counting)
    return {"chosen": chosen, "grid": _grid(change), "undrawn": undrawn}


def _grid(value: Callable[[Rating], V]) -> list[list[tuple[Rating, V]]]:
    rows = ([Rating(quality, motivation) for motivation in MOTIVATIONS] for quality in Quality)
    return [[(each, value(each)) for each in row] for row in rows]
