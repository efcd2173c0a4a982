"""Changes to a force's own copies of custom equipment."""

from collections.abc import Mapping
from dataclasses import replace

from rules.fma.equipment import Armour, Item, Weapon
from rules.fma.force import Carried, Figure, Force
from rules.fma.prices import PriceList
from rules.words import free_name


def carriers(force: Force) -> dict[Item, list[Figure]]:
    """Who has each of the force's own items, figures in reserve included."""
    found: dict[Item, list[Figure]] = {item: [] for item in force.custom_items}
    for figure in force.figures:
        for item in set(figure.equipment) & found.keys():
            found[item].append(figure)
    return found


def is_name_taken(force: Force, name: str, item: Item) -> bool:
    """Whether `item`, one of the force's own, would clash with another if it had this name."""
    if isinstance(item, Weapon):
        holder: Item | None = force.weapon_shelf.find(name)
    else:
        holder = force.armour_shelf.find(name)
    return holder is not None and holder != item


def settled(force: Force, old: Item, new: Item) -> Item:
    """`new` under the name that it would have here, in place of `old`."""
    return replace(new, name=free_name(new.name, lambda name: is_name_taken(force, name, old)))


def with_copy_replaced(force: Force, old: Item, new: Item) -> tuple[Force, tuple[str, ...]]:
    """Everyone who had `old` has `new`. The notices tell of a renaming, or of reloads lost."""
    notices, held = [], settled(force, old, new)
    if held.name not in (new.name, old.name):
        notices.append(f"A different {new.name} is already here, so this one is {held.name}.")
    if loses_reloads(force, old, new):
        notices.append(f"{held.name} can no longer be reloaded, so its reloads are gone.")
    return _exchanged(force, {old: held}), tuple(notices)


def loses_reloads(force: Force, old: Item, new: Item) -> bool:
    if not getattr(old, "reloadable", False) or getattr(new, "reloadable", False):
        return False
    return any(c.reloads and c.weapon == old for figure in force.figures for c in figure.weapons)


def changes_in_points(force: Force, replacements: Mapping[Item, Item]) -> dict[Item, int]:
    """What each replacement would do to the total, from one pass over the figures."""
    prices = PriceList(force.method, force.house_rules)
    weapons = {old.name: new for old, new in replacements.items() if isinstance(new, Weapon)}
    armour = {old.name: new for old, new in replacements.items() if isinstance(new, Armour)}
    changes = dict.fromkeys(replacements, 0)
    for figure in (figure for squad in force.squads for figure in squad.fielded):
        if suit := armour.get(figure.armour.name):
            changes[figure.armour] += prices.points(suit) - prices.points(figure.armour)
        for carried in figure.weapons:
            if weapon := weapons.get(carried.weapon.name):
                after = prices.carried(_rearmed(carried, weapon))
                changes[carried.weapon] += after - prices.carried(carried)
    return changes


def without_copies(force: Force, items: set[Item]) -> Force:
    """For items that nobody has."""
    return replace(
        force,
        weapons=tuple(weapon for weapon in force.weapons if weapon not in items),
        armour=tuple(armour for armour in force.armour if armour not in items),
    )


def with_sources(force: Force, *, weapons: Mapping[str, str], armour: Mapping[str, str]) -> Force:
    """Link the force's own items, by name, to the designs that they came from."""
    linked: dict[Item, Item] = {}
    for item in force.custom_items:
        sources = weapons if isinstance(item, Weapon) else armour
        linked[item] = replace(item, source=sources.get(item.name, ""))
    return _exchanged(force, linked) if linked else force


def _rearmed(carried: Carried, weapon: Weapon) -> Carried:
    return Carried(weapon, carried.count, carried.reloads if weapon.reloadable else 0)


def _exchanged(force: Force, changes: Mapping[Item, Item]) -> Force:
    weapons = {old: new for old, new in changes.items() if isinstance(new, Weapon)}
    armour = {old: new for old, new in changes.items() if isinstance(new, Armour)}

    def entry(carried: Carried) -> Carried:
        return _rearmed(carried, weapons.get(carried.weapon, carried.weapon))

    def equipped(figure: Figure) -> Figure:
        if changes.keys().isdisjoint(figure.equipment):
            return figure
        suit = armour.get(figure.armour, figure.armour)
        return replace(figure, armour=suit, weapons=tuple(map(entry, figure.weapons)))

    return replace(
        force,
        weapons=tuple(weapons.get(weapon, weapon) for weapon in force.weapons),
        armour=tuple(armour.get(suit, suit) for suit in force.armour),
        squads=tuple(replace(s, figures=tuple(map(equipped, s.figures))) for s in force.squads),
    )
