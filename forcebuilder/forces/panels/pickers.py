"""Panels that offer a list to pick from, each choice with its profile and its price."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from urllib.parse import urlencode

from django.core.exceptions import ValidationError

from forcebuilder.armoury import models as armoury
from forcebuilder.armoury import sorting
from forcebuilder.forces import ready_made
from forcebuilder.forces.chosen import Chosen, Gone
from forcebuilder.forces.operations.figures import HOW_MANY
from forcebuilder.forces.panels.registry import Context, Scene, panel
from rules.fma import Figure, Item, PriceList, Squad, Weapon, catalogue, figure_edits
from rules.fma.force_edits import recruit
from rules.fma.lookup import Shelf, T
from rules.refusal import Refusal
from rules.words import fold

SORTS = {"": "By kind", **sorting.SORTS}


@dataclass(frozen=True)
class Choice:
    thing: Item | Figure | Squad
    group: str
    # Names it to the operation.
    query: str
    change: int
    # What it is known by in a search, beside its name.
    words: str = ""
    is_custom: bool = False
    is_current: bool = False
    objection: str | None = None
    # Why it can't be picked.
    refusal: str = ""
    # Of one item.
    each: int = 0
    die: int | None = None


@panel
def weapon(scene: Scene) -> Context:
    chosen, swap = scene.chosen, scene.asked.get("swap", "")
    designs = [design.to_rules() for design in armoury.Weapon.objects.filter(owner=scene.player)]
    on_offer = _on_offer(scene.force.weapon_shelf, scene.force.weapons, designs, catalogue.WEAPONS)
    kits = _kits(chosen)
    choices = [
        _item_choice(
            item,
            query,
            kits,
            partial(figure_edits.given, weapon=item, in_place_of=swap),
            scene.prices,
            is_current=item.name == swap,
        )
        for item, query in on_offer
    ]
    order = ["Ranged", "Area", "Close combat"]
    choices.sort(key=lambda choice: order.index(choice.group))
    return _listing(scene, choices) | {"chosen": chosen, "swap": swap}


@panel
def armour(scene: Scene) -> Context:
    chosen = scene.chosen
    designs = [design.to_rules() for design in armoury.Armour.objects.filter(owner=scene.player)]
    on_offer = _on_offer(scene.force.armour_shelf, scene.force.armour, designs, catalogue.ARMOUR)
    kits = _kits(chosen)
    choices = [
        _item_choice(
            item,
            query,
            kits,
            partial(figure_edits.with_armour, armour=item),
            scene.prices,
            is_current=all(figure.armour == item for figure in kits),
        )
        for item, query in on_offer
    ]
    return _listing(scene, choices) | {"chosen": chosen}


@panel
def add_figures(scene: Scene) -> Context:
    chosen = scene.chosen
    if not chosen.squad:
        raise Gone("Choose one squad.")
    typed, count, error = scene.asked.get("count", "1"), 1, ""
    try:
        count = HOW_MANY.clean(typed)
    except ValidationError as invalid:
        error = invalid.messages[0]
    usual = ready_made.Listed("", "Like the rest" if chosen.figures else "", recruit(chosen.squad))
    choices = [
        _whole_choice(key, group, figure, [figure] * count, scene.prices)
        for key, group, figure in (usual, *ready_made.figures_for(scene.player))
    ]
    return _listing(scene, choices) | {"chosen": chosen, "count": typed, "count_error": error}


@panel
def add_squad(scene: Scene) -> Context:
    choices = [
        _whole_choice(key, group, squad, squad.fielded, scene.prices)
        for key, group, squad in ready_made.squads_for(scene.player)
    ]
    return _listing(scene, choices)


def _on_offer(
    shelf: Shelf[T], own: Iterable[T], designs: Iterable[T], listed: dict[str, T]
) -> Iterator[tuple[T, str]]:
    """The player's designs that the force doesn't hold, its own copies, and the catalogue."""
    held = list(own) + [item for item in listed.values() if shelf.find(item.name) is item]
    copies = {(known_by, item.profile) for item in held for known_by in (item.name, item.source)}
    for design in designs:
        if copies.isdisjoint({(design.name, design.profile), (design.source, design.profile)}):
            yield design, f"design={design.source}"
    for item in held:
        yield item, urlencode({"name": item.name})


def _kits(chosen: Chosen) -> Counter[Figure]:
    """Figures with the same equipment pay the same, so each kit is priced once."""
    return Counter(Figure(name="", armour=f.armour, weapons=f.weapons) for f in chosen.counting)


def _item_choice(
    item: Item,
    query: str,
    kits: Counter[Figure],
    edit: Callable[[Figure], Figure],
    prices: PriceList,
    *,
    is_current: bool,
) -> Choice:
    change, refusal = 0, ""
    try:
        change = sum(count * prices.change([kit], edit) for kit, count in kits.items())
    except Refusal as error:
        refusal = str(error)
    everyday = catalogue.EVERYDAY_WEAPON_NAMES | catalogue.EVERYDAY_ARMOUR_NAMES
    words = [typed for typed, name in everyday.items() if name == item.name]
    return Choice(
        item,
        item.kind.label if isinstance(item, Weapon) else "",
        query,
        change,
        words=" ".join([*words, *getattr(item, "traits", ())]),
        is_custom=catalogue.is_custom(item),
        is_current=is_current,
        objection=_objection([item], prices),
        refusal=refusal,
        each=prices.points(item),
        die=None if isinstance(item, Weapon) else prices.armour_die(item),
    )


def _whole_choice(
    key: str, group: str, thing: Figure | Squad, figures: Iterable[Figure], prices: PriceList
) -> Choice:
    listed = list(figures)
    items = dict.fromkeys(item for figure in listed for item in figure.equipment)
    return Choice(
        thing,
        group,
        f"like={key}",
        prices.figures(listed),
        words=", ".join(item.name for item in items if item != catalogue.NO_ARMOUR),
        objection=_objection(items, prices),
    )


def _objection(items: Iterable[Item], prices: PriceList) -> str | None:
    return next((f"{item.name} {why}" for item in items if (why := prices.objection(item))), None)


def _listing(scene: Scene, choices: list[Choice]) -> Context:
    search, sort = scene.asked.get("search", ""), scene.asked.get("sort", "")
    terms = fold(search).split()
    found = [choice for choice in choices if all(term in _text(choice) for term in terms)]
    if sort == "name":
        found.sort(key=lambda choice: fold(choice.thing.name))
    elif sort in ("cheap", "dear"):
        found.sort(key=lambda choice: choice.change, reverse=sort == "dear")
    kept = [
        pair for pair in scene.asked.items() if pair[0] in ("panel", "figures", "squad", "swap")
    ]
    return {"choices": found, "search": search, "sort": sort, "sorts": SORTS, "kept": kept}


def _text(choice: Choice) -> str:
    return fold(f"{choice.thing.name} {choice.group} {choice.words} {'custom' * choice.is_custom}")
