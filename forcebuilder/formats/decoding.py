"""Bytes to text, whichever way they were saved."""

import codecs
import re
import unicodedata
from itertools import pairwise

from charset_normalizer import from_bytes

from forcebuilder.formats.doubts import Choice, Doubt, Doubts
from rules.refusal import Refusal

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
# What spreadsheets save CSV in, most usual first. A wider guess is more often wrong.
_OLDER = {
    "cp1252": "Western European (Windows)",
    "cp1250": "Central European (Windows)",
    "mac_roman": "Western European (Mac)",
    "cp850": "Western European (DOS)",
    "cp1251": "Cyrillic",
    "cp1253": "Greek",
    "cp932": "Japanese",
    "cp949": "Korean",
    "gb18030": "Simplified Chinese",
    "cp950": "Traditional Chinese",
}
_LATIN = ("cp1252", "cp1250", "mac_roman", "cp850")
# What Chinese looks like when it is misread as Japanese or Korean.
_RARE = {"cp932": "[\uff61-\uff9f]", "cp949": "[\u4e00-\u9fff\uf900-\ufaff]"}
_WORD = re.compile(rb"[^\x00-\x2f\x3a-\x3f]+")
_PUNCTUATION = "‘’“”–—…•«»°×£€½¼¾\xa0"
_FENCE = re.compile(r"\s*```[a-z]*[ \t]*\n(.*\n)```\s*", re.DOTALL)
_CONTROLS = re.compile("[\x00-\x08\x0e-\x19\x1c-\x1f]")


def decode(content: bytes, doubts: Doubts) -> str:
    """The text, with plain line ends and without the code fence that a chat puts round it."""
    text = _unicode(content)
    if _is_binary(content[:4096].decode("latin-1") if text is None else text[:4096]):
        raise Refusal("this is not a list: use a force file, an .xlsx workbook, CSV or text")
    if text is None:
        text = _older(content, doubts)
    text = re.sub("\r+\n?", _line_ends, text.lstrip("\ufeff").rstrip("\x1a\x00"))
    fenced = _FENCE.fullmatch(text) if text.rstrip().endswith("\n```") else None
    return fenced[1] if fenced else text


def _line_ends(match: re.Match[str]) -> str:
    return "\n" if match[0].endswith("\n") else "\n" * len(match[0])


def _is_binary(start: str) -> bool:
    return len(_CONTROLS.findall(start)) > 2 + len(start) // 25


def _unicode(content: bytes) -> str | None:
    for mark, encoding in _MARKS:
        if content.startswith(mark):
            try:
                return content.decode(encoding)
            except UnicodeDecodeError:
                raise Refusal(f"this {encoding.upper()} text is damaged or cut short") from None
    start = content[:200]
    even, odd = start[::2].count(0), start[1::2].count(0)
    is_wide = abs(odd - even) > len(start) // 4
    try:
        return content.decode(("utf-16-le" if odd > even else "utf-16-be") if is_wide else "utf-8")
    except UnicodeDecodeError:
        return None


def _older(content: bytes, doubts: Doubts) -> str:
    """Bytes don't say which older encoding they are in, so the player is shown the guess."""
    words = [word for word in dict.fromkeys(_WORD.findall(content)) if not word.isascii()]
    sample = b" ".join(words[:200])[:4096]
    if content.startswith(codecs.BOM_UTF8) or any(map(_is_accented_utf8, words)):
        line = content.decode(errors="replace").split("\ufffd")[0].count("\n") + 1
        raise Refusal("this is partly UTF-8 and partly not; save it again", where=f"line {line}")
    possible = [encoding for encoding in _OLDER if _is_in(content, encoding)]
    guess = _likeliest(sample, possible)
    shown = {e: b" ".join(words[:3]).decode(e, "replace")[:40] for e in possible}
    choices = tuple(Choice(e, f"{shown[e]}: {_OLDER[e]}") for e in possible)
    message = (
        f"the file is not UTF-8, so it was read as {_OLDER[guess]}, giving '{shown[guess]}'; "
        "saving it as CSV UTF-8 leaves no doubt"
    )
    chosen = doubts.ask("", Doubt("Letters", "", message, choices, assumed=guess))
    return content.decode(chosen or guess)


def _is_in(content: bytes, encoding: str) -> bool:
    try:
        content.decode(encoding)
    except UnicodeDecodeError:
        return False
    return True


def _is_accented_utf8(word: bytes) -> bool:
    return bool(re.search(rb"[A-Za-z]\xc3[\xa0-\xbf][a-z]", word)) and _is_in(word, "utf-8")


def _likeliest(sample: bytes, possible: list[str]) -> str:
    """A few accents are too little for statistics, so first see whether they look like words."""
    latin = {e: _oddities(sample.decode(e, "replace")) for e in possible if e in _LATIN}
    best = min(latin, key=latin.__getitem__)
    if latin[best] <= sample.count(b" ") // 10:
        return best
    likely = [e for e in possible if not re.search(_RARE.get(e, "$."), sample.decode(e, "ignore"))]
    match = from_bytes(sample, cp_isolation=likely, threshold=0.5).best()
    return match.encoding if match and match.encoding in possible else best


def _oddities(text: str) -> int:
    """Signs within a word, capitals among small letters, and long runs of accents."""
    signs = sum(not (c.isascii() or c in _PUNCTUATION or _is_letter(c)) for c in text)
    inside = len(re.findall(r"(?<=\w)[‘“”…•«»°£€½¼¾]\w|\w[¼½¾£]|[“‘…•«][a-z]", text))
    pairs = pairwise(text)
    capitals = sum(a.islower() and b.isupper() and not (a + b).isascii() for a, b in pairs)
    capitals += len(re.findall("[A-Z][À-Þ][a-z]", text))
    return signs + inside + capitals + len(re.findall(r"[^\x00-\x7f]{4,}", text))


def _is_letter(character: str) -> bool:
    return unicodedata.name(character, "").startswith("LATIN") and character != "ƒ"
