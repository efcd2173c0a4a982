"""A force as it is printed: what the print page and the PDF are both made from."""

from collections.abc import Iterator
from dataclasses import dataclass

from forcebuilder.rosters.fma.entries import PrintedFigure, Profile, entries, note_rows, profile_of
from forcebuilder.rosters.options import DEFAULTS, Options
from forcebuilder.rosters.qr import QrCode, qr_code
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
class Roster:
    name: str
    player: str
    copy: str
    method: str
    house_rules: str
    size: str
    total: str
    limit: str
    standing: str
    warnings: list[str]
    notes: tuple[str, ...]
    squads: list[RosterSquad]
    weapons: list[Profile]
    qr: QrCode | None


def roster_of(
    costed: CostedForce, options: Options = DEFAULTS, *, share_url: str = "", player: str = ""
) -> Roster:
    force = costed.force
    return Roster(
        name=force.name,
        player=player,
        copy=_copy(options),
        method=force.method.label,
        house_rules=force.house_rules.name if force.house_rules else "",
        size=counted(len(costed.fielded), "figure"),
        total="" if options.hide_points else points(costed.total),
        limit="" if force.points_limit is None else points(force.points_limit),
        standing=", ".join(_standing(costed, options)),
        warnings=_warnings(costed, options),
        notes=note_rows(force.notes, options),
        squads=[_squad(squad, options) for squad in costed.fielded_squads],
        weapons=_weapons(costed),
        # The link shows everything, so it would undo the hiding.
        qr=qr_code(share_url) if share_url and not options.for_opponent else None,
    )


def _copy(options: Options) -> str:
    if options.for_opponent:
        return "Opponent's copy"
    return "Organiser's copy" if options.working else "Force roster"


def _standing(costed: CostedForce, options: Options) -> Iterator[str]:
    if options.hide_points:
        return
    if left := costed.points_left:
        yield f"{points(abs(left))} {'left' if left > 0 else 'over'}"
    if costed.provisional:
        yield "provisional"


def _warnings(costed: CostedForce, options: Options) -> list[str]:
    hidden = {"hide_points": options.hide_points, "hide_ratings": options.hide_ratings}
    return list(dict.fromkeys(caution.for_opponent(**hidden) for caution in costed.cautions))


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
