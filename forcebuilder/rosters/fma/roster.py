"""A force as it is printed: what the print page and the PDF are both made from."""

from dataclasses import dataclass

from forcebuilder.rosters.fma.entries import PrintedFigure, Profile, entries, profile_of
from forcebuilder.rosters.options import DEFAULTS, Options
from forcebuilder.rosters.pieces import Masthead, masthead_of, note_rows
from forcebuilder.web.filters import points
from rules.fma import CostedForce, CostedSquad
from rules.fma.catalogue import WEAPONS
from rules.words import counted


@dataclass(frozen=True)
class RosterSquad:
    name: str
    size: str
    points: str
    notes: tuple[str, ...]
    entries: list[PrintedFigure]


@dataclass(frozen=True)
class Roster(Masthead):
    squads: list[RosterSquad]
    weapons: list[Profile]


def roster_of(
    costed: CostedForce, options: Options = DEFAULTS, *, share_url: str = "", player: str = ""
) -> Roster:
    force = costed.force
    method, rules = force.method.label, force.house_rules.name if force.house_rules else "None"
    size = counted(len(costed.fielded), "figure")
    masthead = masthead_of(
        costed,
        options,
        game="FMA skirmish",
        plain_copy="Force roster",
        facts=[("Method", method), ("House rules", rules), ("Strength", size)],
        terms=f"{method} · House rules: {rules}",
        share_url=share_url,
        player=player,
        provisional=costed.provisional,
    )
    squads = [_squad(squad, options) for squad in costed.fielded_squads]
    return Roster(**vars(masthead), squads=squads, weapons=_weapons(costed))


def _squad(squad: CostedSquad, options: Options) -> RosterSquad:
    return RosterSquad(
        name=squad.squad.name,
        size=counted(len(squad.fielded), "figure"),
        points="" if options.hide_points else points(squad.total),
        notes=note_rows(squad.squad.notes, options),
        entries=entries(squad.fielded, options),
    )


def _weapons(costed: CostedForce) -> list[Profile]:
    """Each weapon in use, once: those that shoot, then the rest, then everyone's bare hands."""
    used = {held.weapon for figure in costed.fielded for held in figure.figure.weapons}
    listed = sorted(used, key=lambda weapon: (not weapon.dice, weapon.name.casefold()))
    if costed.fielded and WEAPONS["Bare Hands"] not in used:
        listed.append(WEAPONS["Bare Hands"])
    return [profile_of(weapon) for weapon in listed]
