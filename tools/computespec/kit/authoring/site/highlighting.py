"""Colours code with few enough elements that a page can hold hundreds of documents."""

import re
from functools import cache
from html import escape
from itertools import groupby
from typing import Any

from markupsafe import Markup
from pygments import lexers, token, util  # type: ignore[import-untyped]

# `assets/text.css` colours these classes. The first that fits is taken, and other tokens stay bare.
_CLASSES = (
    (token.Name.Tag, "nt"),
    (token.Comment, "c"),
    (token.String, "s"),
    (token.Number, "m"),
    (token.Keyword, "k"),
    (token.Generic.Prompt, "gp"),
    (token.Generic.Output, "go"),
)
# A line after a prompt, with those that a backslash joins to it.
_COMMAND = re.compile(r"^\$ ((?:.*\\\n)*.*)", re.M)


@cache
def highlighted(text: str, language: str, marked: frozenset[int] = frozenset()) -> Markup:
    """A code block. `marked` holds line numbers, from 1."""
    lines = [""]
    for name, run in groupby(_tokens(text, language), lambda each: _class(each[0])):
        for position, piece in enumerate("".join(each[1] for each in run).split("\n")):
            lines += [""] if position else []
            inert = escape(piece)
            lines[-1] += f'<span class="{name}">{inert}</span>' if name and piece else inert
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
def _class(kind: Any) -> str:
    return next((name for parent, name in _CLASSES if kind in parent), "")
