"""The list that a player sent. It travels in the preview's form, since nothing is stored yet."""

from base64 import urlsafe_b64decode, urlsafe_b64encode
from dataclasses import dataclass
from functools import cached_property

from django.http import HttpRequest, QueryDict

from forcebuilder.formats.lists import editable_text
from rules import limits
from rules.refusal import Refusal
from rules.words import clean_line

_PICKED, _TYPED = "fix-", "own-"


@dataclass(frozen=True)
class Sent:
    content: bytes
    file_name: str
    # To the reader's doubts, by key.
    answers: dict[str, str]

    @classmethod
    def from_request(cls, request: HttpRequest) -> "Sent":
        posted = request.POST
        name = posted.get("file_name", "")
        if upload := request.FILES.get("file"):
            content, name = upload.read(limits.FILE_BYTES + 1), upload.name or ""
        elif "content" in posted:
            content = _unpacked(posted.get("content", ""))
        else:
            content = posted.get("text", "").replace("\r\n", "\n").encode(errors="replace")
        if not name and not content.strip():
            raise Refusal("choose a file, or paste a list into the box")
        return cls(content, clean_line(name[-limits.NAME :]), _answers(posted))

    @property
    def packed(self) -> str:
        return urlsafe_b64encode(self.content).decode()

    @cached_property
    def text(self) -> str:
        """For the box in which it can be corrected; blank if it is not text."""
        return editable_text(self.content, self.answers)


def _unpacked(packed: str) -> bytes:
    try:
        return urlsafe_b64decode(packed)
    except ValueError:
        raise Refusal("the list was damaged on its way here; send it again") from None


def _answers(posted: QueryDict) -> dict[str, str]:
    """What was typed beside a doubt overrides what was picked for it."""
    fields: dict[str, str] = {name: posted.get(name, "") for name in posted}
    picked = {n.removeprefix(_PICKED): text for n, text in fields.items() if n.startswith(_PICKED)}
    typed = {
        name.removeprefix(_TYPED): text.strip()
        for name, text in fields.items()
        if name.startswith(_TYPED) and text.strip()
    }
    return picked | typed
