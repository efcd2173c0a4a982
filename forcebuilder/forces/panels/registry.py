"""How a panel is named, and what it is given."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from forcebuilder.accounts.models import Player
from forcebuilder.forces import models
from forcebuilder.forces.chosen import Chosen, choose
from rules.fma import CostedForce, Force, PriceList

Context = dict[str, Any]


@dataclass(frozen=True)
class Scene:
    record: models.Force
    costed: CostedForce
    player: Player
    asked: Mapping[str, str]
    # The force as this very panel last showed it, if the same figures are in the same places.
    # A panel may then name the `parts` that have changed, and only those are sent.
    shown: Force | None = None

    @property
    def force(self) -> Force:
        return self.costed.force

    @property
    def prices(self) -> PriceList:
        return self.costed.prices

    @property
    def chosen(self) -> Chosen:
        return choose(self.force, self.asked)


Panel = Callable[[Scene], Context]
PANELS: dict[str, Panel] = {}


def panel(function: Panel) -> Panel:
    """Offer a function at ?panel=its-name, shown by templates/forces/panels/its-name.html."""
    PANELS[function.__name__.replace("_", "-")] = function
    return function
