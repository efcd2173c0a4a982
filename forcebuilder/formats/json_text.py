"""JSON as it arrives in a file or a request."""

import json
from typing import Any

from rules import limits
from rules.refusal import Refusal, TooLarge
from rules.words import quoted

_STRAYS = {
    **dict.fromkeys("/#", "it can't have comments"),
    **dict.fromkeys("'‘’“”", 'its quotes must be straight and double, like "this"'),
}


def check_file_size(size: int) -> None:
    if size > limits.FILE_BYTES:
        raise TooLarge(f"this is larger than the limit of {limits.FILE_BYTES // 2**20} MB")


def parse_json(content: bytes) -> Any:
    check_file_size(len(content))
    if not content.strip():
        raise Refusal("there is nothing in this file")
    return parse_json_text(content)


def parse_json_text(text: str | bytes) -> Any:
    try:
        return json.loads(text, object_pairs_hook=_without_repeats)
    except json.JSONDecodeError as error:
        where = f"line {error.lineno}, column {error.colno}"
        raise Refusal(f"this is not valid JSON ({_cause(error)})", where=where) from None
    except UnicodeDecodeError:
        raise Refusal("this is not UTF-8 text; save it as UTF-8 and try again") from None
    except Refusal:
        raise
    except (RecursionError, ValueError):
        raise Refusal("this is nested too deeply, or has a number that is far too long") from None


def file_bytes(data: Any) -> bytes:
    """JSON for a file: indented, unless that would make it too large to open again."""
    readable = (json.dumps(data, ensure_ascii=False, indent=1) + "\n").encode()
    if len(readable) <= limits.FILE_BYTES:
        return readable
    return json.dumps(data, ensure_ascii=False, separators=(",", ":")).encode()


def _cause(error: json.JSONDecodeError) -> str:
    before, found = error.doc[: error.pos].rstrip(), error.doc[error.pos : error.pos + 1]
    if not found or error.msg.startswith("Unterminated"):
        return "it stops short, as if part of it is missing"
    if found in "]}" and before.endswith(","):
        return "remove the comma after the last item"
    return _STRAYS.get(found) or error.msg.lower().removesuffix(" at")


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    for name, value in pairs:
        if name in fields:
            raise Refusal(f"the field {quoted(name)} is given twice in one place")
        fields[name] = value
    return fields
