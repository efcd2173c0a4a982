"""The two ways that the same lines are dressed."""

import re

_SPECIAL = re.compile(r"[\\`*_\[\]<>#|~$]|&(?=[\w#]+;)")
_MARKUP = re.compile(r"\\([^\w\s]|_)|\*\*")


class Plain:
    # What a line that is no list item needs, to be shown on its own.
    line_end = ""
    sub_item = "    "

    def text(self, words: str) -> str:
        return words

    def strong(self, words: str) -> str:
        return words

    def title(self, words: str) -> str:
        return words

    def heading(self, words: str) -> str:
        return f"== {words} =="


class Markdown(Plain):
    """Lists rather than tables, which most chat apps don't draw."""

    line_end = "  "
    sub_item = "  - "

    def text(self, words: str) -> str:
        return _SPECIAL.sub(r"\\\g<0>", words)

    def strong(self, words: str) -> str:
        return f"**{self.text(words)}**"

    def title(self, words: str) -> str:
        return f"# {self.text(words)}\n"

    def heading(self, words: str) -> str:
        return f"## {self.text(words)}\n"


def without_markdown(line: str) -> str:
    return _MARKUP.sub(lambda match: match[1] or "", re.sub("^# ", "", line))
