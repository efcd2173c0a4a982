"""JSON as it arrives in a file or a request."""

import json
from typing import Any

from rules import limits
from rules.refusal import Refusal, TooLarge
from rules.words import quoted


def check_file_size(size: int) -> None:
    if size > limits.FILE_BYTES:
        raise TooLarge(f"this is larger than the limit of {limits.FILE_BYTES // 2**20} MB")


def parse_json(content: bytes) -> Any:
    check_file_size(len(content))
    if not content.strip():
        raise Refusal("there is nothing in this file")
    try:
        return json.loads(content, object_pairs_hook=_without_repeats)
    except json.JSONDecodeError as error:
        where = f"line {error.lineno}, column {error.colno}"
        raise Refusal(f"this is not valid JSON ({error.msg.lower()})", where=where) from None
    except UnicodeDecodeError:
        raise Refusal("this is not UTF-8 text; save it as UTF-8 and try again") from None
    except Refusal:
        raise
    except (RecursionError, ValueError):
        raise Refusal("this is nested too deeply, or has a number that is far too long") from None


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    for name, value in pairs:
        if name in fields:
            raise Refusal(f"the field {quoted(name)} is given twice in one place")
        fields[name] = value
    return fields
