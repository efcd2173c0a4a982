"""The page of a force's own weapons and armour."""

from dataclasses import dataclass

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from forcebuilder.accounts.access import player_or_404
from forcebuilder.forces import store
from forcebuilder.forces.access import my_force
from forcebuilder.forces.equipment import changes, posting
from forcebuilder.forces.equipment.offers import Offer, item_offers, sources_of
from forcebuilder.web.replies import shows_and_saves
from rules.digests import digest
from rules.fma import Figure, Item, copies, cost
from rules.working import Line

_ACTIONS = {
    "update": changes.update_items,
    "unlink": changes.unlink_item,
    "keep": changes.keep_item,
    "remove": changes.remove_unused,
}


@dataclass(frozen=True)
class Copy:
    item: Item
    line: Line
    is_house_price: bool
    objection: str | None
    carriers: list[Figure]
    is_in_armoury: bool
    offer: Offer[Item] | None

    @property
    def key(self) -> str:
        return digest(self.item)


@shows_and_saves
def equipment(request: HttpRequest, key: str) -> HttpResponse:
    record, player = my_force(request, key), player_or_404(request)
    if request.method == "POST":
        return redirect(request.path + posting.act(request, key, _ACTIONS))
    force = store.load(record)
    costed, sources = cost(force), sources_of(player, force)
    offers = {offer.old: offer for offer in item_offers(player, force)}
    listed = [
        Copy(
            item,
            costed.prices.line(item),
            costed.prices.house_price(item) is not None,
            costed.prices.objection(item),
            carriers,
            item in sources,
            offers.get(item),
        )
        for item, carriers in copies.carriers(force).items()
    ]
    context = {
        "costed": costed,
        "copies": listed,
        "offers": [offer.key for offer in offers.values()],
        "offered_change": sum(offer.change for offer in offers.values()),
        "unused": sum(not copy.carriers for copy in listed),
    }
    context |= posting.page_context(request, record)
    return render(request, "forces/equipment/equipment.html", context)
