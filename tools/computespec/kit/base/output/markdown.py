"""GitHub-flavoured Markdown: tables, code blocks, and users' text kept plain."""

import re
from collections.abc import Callable, Container, Iterable, Sequence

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


def as_written(markdown: str) -> str:
    """Markdown that keeps its markup, made fit for one cell."""
    return " ".join(markdown.split()).replace("|", "\\|")


def table(
    heads: Sequence[str],
    rows: Iterable[Iterable[object]],
    *,
    numeric: Container[str] = (),
    cell: Callable[[str], str] = inert,
) -> str:
    """The columns under `numeric` heads are set right. For cells of Markdown, pass `as_written`."""
    rule = ["--:" if head in numeric else "---" for head in heads]
    titles, *body = ([cell(str(each)) for each in row] for row in (heads, *rows))
    return "\n".join(f"| {' | '.join(line)} |" for line in (titles, rule, *body))


def fenced(text: str, language: str = "text") -> str:
    """A code block that no backticks in the text can close."""
    fence = "`" * (max(map(len, re.findall("`+", text + " ``"))) + 1)
    return f"{fence}{language}\n{text}\n{fence}"
