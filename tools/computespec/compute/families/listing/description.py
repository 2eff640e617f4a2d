"""The Markdown fields: no HTML, links of three schemes, and only the item's own images."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from computespec.kit.base.text import quote
from computespec.kit.engine.definition import Document, Finding

if TYPE_CHECKING:
    from computespec.compute.families.listing.markdown.inlines import Element

# The first is version 1's, and the others are version 2's. A schema admits only its own.
_FIELDS = {
    "description": "the description",
    "overview": "the overview",
    "gettingStarted": '"gettingStarted"',
}
_SAFE_STARTS = ("#", "https:", "http:", "mailto:")


class Found(NamedTuple):
    """An element of one of the fields."""

    pointer: str
    # Where it is, in words.
    place: str
    text: str


def no_raw_html(document: Document) -> Iterator[Finding]:
    for html in _elements(document, "html"):
        message = f"{html.place} has the raw HTML {quote(html.text)}"
        advice = "use Markdown, or put it in backticks"
        yield Finding("LIST-MD-001", html.pointer, f"{message}; {advice}")


def links_have_safe_schemes(document: Document) -> Iterator[Finding]:
    for link in _elements(document, "link"):
        if not link.text[: len("mailto:")].lower().startswith(_SAFE_STARTS):
            message = f"{link.place} links to {quote(link.text)}"
            advice = "a link starts with https:, http:, mailto: or #"
            yield Finding("LIST-MD-002", link.pointer, f"{message}; {advice}")


def images_are_local(document: Document) -> Iterator[Finding]:
    local = set(local_images(document))
    for image in _elements(document, "image"):
        if (image.pointer, image.text) not in local:
            message = f"{image.place} shows the image {quote(image.text)}"
            advice = "an image is a PNG, JPEG or WebP file of the item, written like media/tour.png"
            yield Finding("LIST-MD-003", image.pointer, f"{message}; {advice}")


def local_images(document: Document) -> list[tuple[str, str]]:
    """Each image destination that is a media path, once for each field, after its pointer."""
    schema = document.schema
    media_path = schema.root["$defs"]["mediaPath"]
    images = dict.fromkeys((image.pointer, image.text) for image in _elements(document, "image"))
    return [(pointer, path) for pointer, path in images if schema.satisfies(media_path, path)]


def _elements(document: Document, kind: str) -> Iterator[Found]:
    for field, name in _FIELDS.items():
        text = document.value["spec"].get(field) or ""
        # HTML and autolinks need a `<`, and every other link or image a `](` or a `]:`.
        if any(mark in text for mark in ("<", "](", "]:")):
            for each in _parsed(text):
                if each.kind == kind:
                    yield Found(f"/spec/{field}", f"line {each.line} of {name}", each.text)


@lru_cache(maxsize=len(_FIELDS))
def _parsed(text: str) -> list[Element]:
    """Several rules ask in turn."""
    from computespec.compute.families.listing.markdown.blocks import find_elements

    return find_elements(text)
