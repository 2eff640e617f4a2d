"""Colours code with few enough elements that a page can hold hundreds of documents."""

import re
from functools import cache
from html import escape
from itertools import groupby
from typing import Any

from markupsafe import Markup
from pygments import lexers, token, util  # type: ignore[import-untyped]

# `assets/text.css` colours these. The first that fits is taken, and other tokens stay bare.
_ELEMENTS = (
    # Most tokens are keys, so theirs is the shortest.
    (token.Name.Tag, "<b>{}</b>"),
    (token.Comment, '<span class="c">{}</span>'),
    (token.String, '<span class="s">{}</span>'),
    (token.Number, '<span class="m">{}</span>'),
    (token.Keyword, '<span class="k">{}</span>'),
    (token.Generic.Prompt, '<span class="gp">{}</span>'),
    (token.Generic.Output, '<span class="go">{}</span>'),
)
# A line after a prompt, with those that a backslash joins to it.
_COMMAND = re.compile(r"^\$ ((?:.*\\\n)*.*)", re.M)


@cache
def highlighted(text: str, language: str, marked: frozenset[int] = frozenset()) -> Markup:
    """A code block. `marked` holds line numbers, from 1."""
    lines = [""]
    for element, run in groupby(_tokens(text, language), lambda each: _element(each[0])):
        for position, piece in enumerate("".join(each[1] for each in run).split("\n")):
            lines += [""] if position else []
            lines[-1] += element.format(escape(piece)) if piece else ""
    body = "\n".join(
        f'<span class="faulty">{line}</span>' if number in marked else line
        for number, line in enumerate(lines, 1)
    )
    # The button copies `data-copy` where there is one.
    commands = "\n".join(_COMMAND.findall(text)) if language == "console" else ""
    copied = f' data-copy="{escape(commands)}"' if commands else ""
    return Markup(f'<div class="highlight"{copied}><pre><code>{body}</code></pre></div>')


def _tokens(text: str, language: str) -> list[tuple[Any, str]]:
    found = [each[1:] for each in _lexer(language).get_tokens_unprocessed(text + "\n")]
    if "".join(piece for _, piece in found) != text + "\n":
        # A lexer may drop characters of a faulty document, which is shown for those characters.
        return [(token.Text, text)]
    while not found[-1][1]:
        found.pop()
    return [*found[:-1], (found[-1][0], found[-1][1][:-1])]


@cache
def _lexer(language: str) -> Any:
    try:
        return lexers.get_lexer_by_name("yaml" if language == "yml" else language)
    except util.ClassNotFound:
        return lexers.get_lexer_by_name("text")


@cache
def _element(kind: Any) -> str:
    return next((element for parent, element in _ELEMENTS if kind in parent), "{}")
