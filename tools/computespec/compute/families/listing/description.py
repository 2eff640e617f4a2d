"""The Markdown description: no HTML, links of three schemes, and only the item's own images."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache
from typing import TYPE_CHECKING

from computespec.kit.base.text import quote
from computespec.kit.engine.definition import Document, Finding

if TYPE_CHECKING:
    from computespec.compute.families.listing.markdown_inlines import Element

POINTER = "/spec/description"
_SAFE_STARTS = ("#", "https:", "http:", "mailto:")


def no_raw_html(document: Document) -> Iterator[Finding]:
    for html in elements(document, "html"):
        message = f"{place(html)} has the raw HTML {quote(html.text)}"
        yield Finding("LIST-MD-001", POINTER, f"{message}; use Markdown, or put it in backticks")


def links_have_safe_schemes(document: Document) -> Iterator[Finding]:
    for link in elements(document, "link"):
        if not link.text[: len("mailto:")].lower().startswith(_SAFE_STARTS):
            message = f"{place(link)} links to {quote(link.text)}"
            advice = "a link starts with https:, http:, mailto: or #"
            yield Finding("LIST-MD-002", POINTER, f"{message}; {advice}")


def images_are_local(document: Document) -> Iterator[Finding]:
    local = set(local_images(document))
    for image in elements(document, "image"):
        if image.text not in local:
            message = f"{place(image)} shows the image {quote(image.text)}"
            advice = "an image is a PNG, JPEG or WebP file of the item, written like media/tour.png"
            yield Finding("LIST-MD-003", POINTER, f"{message}; {advice}")


def elements(document: Document, kind: str) -> list[Element]:
    text = document.value["spec"].get("description") or ""
    # HTML and autolinks need a `<`, and every other link or image a `](` or a definition's `]:`.
    if not any(mark in text for mark in ("<", "](", "]:")):
        return []
    return [each for each in _parsed(text) if each.kind == kind]


def local_images(document: Document) -> list[str]:
    """Each image destination that is a media path, once."""
    schema = document.schema
    paths = dict.fromkeys(image.text for image in elements(document, "image"))
    return [path for path in paths if schema.satisfies(schema.root["$defs"]["mediaPath"], path)]


def place(element: Element) -> str:
    return f"line {element.line} of the description"


@lru_cache(maxsize=1)
def _parsed(text: str) -> list[Element]:
    """Four rules ask in turn."""
    from computespec.compute.families.listing.markdown_blocks import find_elements

    return find_elements(text)
