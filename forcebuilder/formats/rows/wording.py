"""Everyday words that hint at what a line is. The game's own words are in `rules`."""

import re

from rules.fma import Ability


def _any_of(words: str) -> re.Pattern[str]:
    return re.compile(rf"(?<![^\W_])(?:{words})(?![^\W\d_])", re.IGNORECASE)


# A bare number that is larger is taken for a price rather than a count of figures.
MOST_HEADS = 30

PERSON = _any_of(
    r"(?:trooper|soldier|marine|gunner|grenadier|rocketeer|sniper|medic|leader|specialist|scout"
    r"|guard|grunt|recruit|conscript|ganger|merc|mercenary|pirate|raider|rebel|cultist|warrior"
    r"|civilian|hostage|officer|captain|lieutenant|commander|sergeant|sarge|corporal|private|boss"
    r"|sgt|cpl|pte|pvt|lt|nco|engineer|spotter|loader|driver|operator|fighter|commando|ranger"
    r"|thug|veteran|regular|assistant|doc|cop|fusilier|paramedic|tpr|gnr)s?|\w*m[ae]n(?<!roman)(?<!german)|infantry|militia|crew"
)
CROWD = re.compile(rf"(?:\w+ )?(?=\w+(?:s|men)\b){PERSON.pattern}", re.IGNORECASE)
PLURAL = re.compile(r"(?i)\w\w(?:[^\Wsu]s|men)\b")
GROUP = re.compile(
    r"(?i)\b(?:(?:squad|(?:fire ?)?team|section|platoon|group|detachment|trupp)s?|hq|command"
    r"|reserves?)\b"
    r"(?![ -](?:leader|lead|ldr|medic|sergeant|sgt|commander|member|sniper|gunner|support"
    r"|automatic))"
)
GEAR = _any_of(
    r"\w*(?:rifle|gun|pistol|carbine|cannon|launcher|grenade|missile|rocket|sword|blade|axe|knife"
    r"|knives|hammer|fist|claw|flamer|thrower|blaster|bolter|laser|plasma|mortar|armou?r|suit"
    r"|shield|weapon|bomb|mine|baton|spear|bow|revolver|whip)s?|\w?mgs?|vests?|same|ditto|above"
)
ARMOUR = _any_of(r"\w*(?:armou?r|suit|vest|shield|plate|mail)s?")
# Words that a sentence has and a name doesn't.
CHAT = re.compile(
    r"\?\s*$|\d:\d\d\b|https?:|^(?:@|/?[ru]/)\w|\bI\b(?<!\w I)|\bI['’](?:m|ve|ll|d)\b"
    r"|(?i:\b(?:i (?!$)|my|your?|we|our|is|are|was"
    r"|it|this|that|these|here|what|any|should|would|could|might|maybe|think|thinking|thoughts"
    r"|but|if|not"
    r"|ago|updated|upvotes?|thanks|cheers|hi|hey|hello|dear|please|lol|edit|wrote|said|posted"
    r"|sent from|created with"
    r"|exported|swap|instead|tonight|tomorrow|looks|nice|too|so|need|needs|drop)\b)"
)
MODELLING = re.compile(r"(?i)paint|\bbase|prox|conver|helmet|\bwip\b|\bmini|model")
# What a builder's export or a player says about the list as a whole.
ABOUT = _any_of(
    r"^(?:faction|categories|keywords|player|author|owner|date|game|system|rules|scenario|version"
    r"|opponent|event|from|to|cc|subject|re|posts|joined|location|side|mission|objective|deployment"
    r"|notes?)$"
)
# A heading over things that nobody carries.
REFERENCE = _any_of(
    r"price ?list|^prices|^costs|^(?:weapon|kit|equipment|item|points?) (?:costs|prices|list"
    r"|stats|values)"
    r"|reference|^key$|legend$|^armou?ry$|wish ?list|to buy|look ?up"
)
# A heading over figures that are no part of the force.
UNUSED = re.compile(
    r"(?i)not (?:tak(?:en|ing)|us(?:ed|ing)|fielded|included)|unused|dropped|ideas"
    r"|(?:\w+ )?for (?:later|next time)|(?:options|extras) (?:if|for) .*|alternatives"
)
EVERYONE = re.compile(
    r"(?i)\(?(?:they |note:? )?(?:all|every ?(?:one|body)|each|every|both)\b"
    r"(?: (?:figures?|models?|m[ae]n|of them|are|is|gets?|also|rated))*"
    r"|(?:basic|standard|default|common) (?:kit|gear|equipment|issue|load-?out)(?: is)?"
)
# Some of the figures that another line has counted.
SOME = re.compile(
    r"(?i)(?:(?P<count>\d|one|two|three|four|five|six)(?: of (?:them|these|which|whom))?"
    r"|(?P<rest>(?:the )?(?:rest|others))|(?:the |an)other)(?: also)?"
)
HEADS = re.compile(r"(?i)(?:figure|fig|model|mini|miniature)s?|m[ae]n|strong")
RESERVE = re.compile(r"(?i)\W*(?:in )?reserves?\W*")

_RIFLES = ("Assault Rifle", "Sniper Rifle", "Heavy Anti-PA Rifle")
_HE, _AA = "Guided Missile Launcher (HE)", "Guided Missile Launcher (Anti-Armour)"
_MG = ("Light Support MG",)
_LIGHT = ("Partial Light Armour", "Full-Suit Light Armour")
_LAUNCHERS = ("GML", "missile launcher", "guided missile launcher")
# Short names. The first item is assumed, unless the list's points say otherwise.
SHORT_NAMES = {
    **dict.fromkeys(("rifle", "AR"), _RIFLES),
    **dict.fromkeys(("MG", "LMG", "LSMG", "light MG", "support MG"), _MG),
    **{f"{kind}machine gun": _MG for kind in ("", "light ", "light support ")},
    **dict.fromkeys(("SMG", "submachine gun"), ("Machine Pistol",)),
    **dict.fromkeys(("rocket launcher", "disposable rocket"), ("Disposable Rocket Launcher",)),
    **dict.fromkeys(("frag", "frag grenade", "nade"), ("Hand Grenade",)),
    **{f"{name} HE": (_HE,) for name in _LAUNCHERS[:2]},
    **{f"{name} {kind}": (_AA,) for name in _LAUNCHERS for kind in ("AA", "AT")},
    **{f"{name} anti-armour": (_AA,) for name in _LAUNCHERS[:2]},
    **dict.fromkeys(("partial", "PLA"), _LIGHT[:1]),
    **dict.fromkeys(("full suit", "full suit armour", "full light armour"), _LIGHT[1:]),
    **dict.fromkeys(("anti-PA rifle", "APA rifle"), _RIFLES[2:]),
    "combat knife": ("Knife",),
}
# Short for an ability, or a heading over ticks for one.
SHORT_ABILITIES = {
    **dict.fromkeys(("ldr", "sqd ldr", "squad ldr"), Ability.LEADER),
    **dict.fromkeys(("asst ldr", "2ic"), Ability.ASSISTANT_LEADER),
    **dict.fromkeys(("supp", "spt", "support spec"), Ability.SUPPORT_SPECIALIST),
    "med": Ability.MEDIC,
    "snpr": Ability.SNIPER,
}
# Names that could as well be any of their items, so that only the points or the player can say.
VAGUE_NAMES = {
    **dict.fromkeys(("pistol", "auto pistol"), ("Light Auto Pistol", "Heavy Auto Pistol")),
    **dict.fromkeys(_LAUNCHERS, (_HE, _AA)),
    "light armour": _LIGHT,
    "heavy armour": ("Heavy Combat Suit", "Hardsuit"),
}
