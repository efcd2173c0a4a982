"""What the library shows of each item."""

from collections import Counter
from dataclasses import dataclass

from forcebuilder.clubs.digests import profile_digest
from forcebuilder.clubs.library.taking import Target
from forcebuilder.clubs.models import Publication
from forcebuilder.sharing.subjects import Kind
from rules.fma import Force, HouseRules, Item, PriceList, Weapon
from rules.fma.approvals import awaits_approval
from rules.fma.house_rules import name_of

_WEAPONS_NAMED = 4


@dataclass(frozen=True)
class Ruling:
    """A custom item, and how it stands under a club's or a night's rules."""

    item: Item
    rules: HouseRules | None

    @property
    def weapon(self) -> Weapon | None:
        return self.item if isinstance(self.item, Weapon) else None

    @property
    def points(self) -> int:
        return PriceList(house_rules=self.rules).points(self.item)

    @property
    def objection(self) -> str | None:
        return self.rules.objection(self.item) if self.rules else None

    @property
    def awaits_approval(self) -> bool:
        return awaits_approval(self.rules, self.item)

    @property
    def profile(self) -> str:
        return profile_digest(self.item)


@dataclass(frozen=True)
class Card:
    publication: Publication
    club_rules: HouseRules | None
    target: Target | None

    @property
    def force(self) -> Force:
        return self.publication.copy.force

    @property
    def figures(self) -> int:
        return sum(len(squad.fielded) for squad in self.force.squads)

    @property
    def weapons(self) -> str:
        counts = Counter(c.weapon.name for figure in self.force.figures for c in figure.weapons)
        named = ", ".join(name for name, _ in counts.most_common(_WEAPONS_NAMED))
        return f"{named}…" if len(counts) > _WEAPONS_NAMED else named

    @property
    def rulings(self) -> list[Ruling]:
        return [Ruling(item, self.club_rules) for item in self.publication.copy.force.custom_items]

    @property
    def objections(self) -> list[str]:
        if not (rules := self.club_rules):
            return []
        used = (s for figure in self.force.figures for s in (*figure.abilities, *figure.equipment))
        subjects = dict.fromkeys((*self.publication.copy.force.custom_items, *used))
        return [f"{name_of(s)} {why}." for s in subjects if (why := rules.objection(s))]

    @property
    def price(self) -> int | None:
        """Of a squad, in the force that it would join."""
        if self.target and self.publication.kind == Kind.SQUAD:
            return self.target.price_of(self.force.squads[0])
        return None
