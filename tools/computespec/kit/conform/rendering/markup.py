"""Builds HTML so that text is escaped unless it is known to be markup."""

from collections.abc import Iterable
from html import escape

from computespec.kit.base.text import printable

_VOID = ("input", "meta")


class Markup(str):
    """HTML that is safe as it stands."""


def tag(name: str, /, *content: str | Iterable[str], **attributes: str) -> Markup:
    """`name` may carry classes, as in `div.row.wide`. In an attribute's name, `_` is `-`."""
    element, *classes = name.split(".")
    if classes:
        attributes = {"class": " ".join(classes), **attributes}
    opening = "".join(f' {key.replace("_", "-")}="{_inert(v)}"' for key, v in attributes.items())
    if element in _VOID:
        return Markup(f"<{element}{opening}>")
    pieces = (piece for each in content for piece in ([each] if isinstance(each, str) else each))
    return Markup(f"<{element}{opening}>{''.join(map(_inert, pieces))}</{element}>")


def with_code(sentence: str) -> list[str]:
    """A sentence of the prose, with what it has between backticks set as code."""
    return [tag("code", part) if odd % 2 else part for odd, part in enumerate(sentence.split("`"))]


def _inert(text: str) -> str:
    return text if isinstance(text, Markup) else escape(printable(text))
