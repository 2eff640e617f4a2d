"""Keeps users' text plain in GitHub-flavoured Markdown."""

import re

from computespec.kit.base.text import printable

# An underscore inside a word starts no markup, and nor does the `#` of a pointer.
_MARKUP = re.compile(r"[\\`*\[\]<>|&~$!]|#(?!/)|(?<![^\W_])_|_(?![^\W_])")
# GitHub finds mentions, issue numbers, links and emoji after it has undone the backslashes.
_LINKED = re.compile(r"@|#(?=\d)|:(?=//|[\w+-]+:)|(?<=www)\.")
_ZERO_WIDTH_SPACE = "&#8203;"


def inert(text: str) -> str:
    """Text for one line or one cell, with no markup, link, mention, emoji or HTML."""
    escaped = _MARKUP.sub(r"\\\g<0>", printable(text))
    return _LINKED.sub(rf"\g<0>{_ZERO_WIDTH_SPACE}", escaped)
