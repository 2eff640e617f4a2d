"""The Markdown fields: no HTML, links of three schemes, and only the item's own images."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache, partial
from typing import TYPE_CHECKING, NamedTuple

from computespec.rules import Document, Finding, quote

if TYPE_CHECKING:
    from computespec.compute.families.listing.markdown.blocks import Markdown
    from computespec.compute.families.listing.markdown.portability import Construct

# The first is version 1's, and the others are version 2's. A schema admits only its own.
_FIELDS = {
    "description": "the description",
    "overview": "the overview",
    "gettingStarted": '"gettingStarted"',
}
# No rule has anything to say of a text without one of these, so the scanner need not be loaded.
_MARKS = re.compile(r"<|\][(:]|!\[|`{81}|[^\t\n\r -~]")
_SAFE_LINK = re.compile("#|https?:|mailto:", re.ASCII | re.IGNORECASE)
_LINK_ADVICE = "a link starts with https:, http:, mailto: or #"


class _Field(NamedTuple):
    pointer: str
    name: str
    markdown: Markdown

    def found(self, kind: str) -> Iterator[tuple[int, str]]:
        """The line and the text of each span of one kind."""
        for text in self.markdown.texts:
            yield from ((text.line(s.start), s.text) for s in text.spans if s.kind == kind)

    def finding(self, requirement: str, line: int, words: str) -> Finding:
        return Finding(requirement, self.pointer, f"line {line} of {self.name} {words}")


def markdown_is_safe(document: Document) -> Iterator[Finding]:
    for field in _fields(document):
        errors = [*_raw_html(field), *_unsafe_links(field), *_foreign_images(document, field)]
        yield from errors or _misreadings(document, field)


def definitions_are_safe(document: Document) -> Iterator[Finding]:
    for field in _fields(document):
        for line, destination in field.found("definition"):
            if not (_SAFE_LINK.match(destination) or _is_media(document, destination)):
                words = f"defines a link to {quote(destination)}; {_LINK_ADVICE}"
                yield field.finding("LIST-MD-005", line, words)


def local_images(document: Document) -> Iterator[tuple[str, str]]:
    """Each image destination that is a media path, once for each field, after its pointer."""
    for field in _fields(document):
        paths = dict.fromkeys(path for _, path in field.found("image"))
        yield from ((field.pointer, path) for path in paths if _is_media(document, path))


def _raw_html(field: _Field) -> Iterator[Finding]:
    for line, html in sorted(field.found("html")):
        words = f"has the raw HTML {quote(html)}; use Markdown, or put it in backticks"
        yield field.finding("LIST-MD-001", line, words)


def _unsafe_links(field: _Field) -> Iterator[Finding]:
    for line, destination in field.found("link"):
        if not _SAFE_LINK.match(destination):
            words = f"links to {quote(destination)}; {_LINK_ADVICE}"
            yield field.finding("LIST-MD-002", line, words)


def _foreign_images(document: Document, field: _Field) -> Iterator[Finding]:
    # Thousands of images may share one long definition.
    is_media = cache(partial(_is_media, document))
    for line, destination in field.found("image"):
        if not is_media(destination):
            advice = "an image is a PNG, JPEG or WebP file of the item, written like media/tour.png"
            words = f"shows the image {quote(destination)}; {advice}"
            yield field.finding("LIST-MD-003", line, words)


def _misreadings(document: Document, field: _Field) -> Iterator[Finding]:
    from computespec.compute.families.listing.markdown import portability

    for line, name in _first_of_each(portability.unportable_constructs(field.markdown)):
        words = f"has {name}, which Markdown renderers read in different ways; write it otherwise"
        yield field.finding("LIST-MD-006", line, words)
    if lookalike := portability.first_lookalike(field.markdown):
        fragile = portability.fragile_constructs(field.markdown, partial(_is_media, document))
        for line, name in _first_of_each(fragile):
            words = (
                f"has {name}, which could make a renderer take text such as that on line "
                f"{lookalike} for HTML, an unsafe link or a remote image; write it otherwise"
            )
            yield field.finding("LIST-MD-007", line, words)


def _first_of_each(constructs: Iterable[Construct]) -> Iterable[Construct]:
    first: dict[str, Construct] = {}
    for construct in sorted(constructs):
        first.setdefault(construct.name, construct)
    return first.values()


def _is_media(document: Document, path: str) -> bool:
    return document.schema.satisfies(document.schema.root["$defs"]["mediaPath"], path)


def _fields(document: Document) -> Iterator[_Field]:
    for key, name in _FIELDS.items():
        text = document.value["spec"].get(key) or ""
        if _MARKS.search(text):
            yield _Field(f"/spec/{key}", name, _parsed(text))


@lru_cache(maxsize=len(_FIELDS))
def _parsed(text: str) -> Markdown:
    """Parse a field once, though several rules ask for it in turn."""
    from computespec.compute.families.listing.markdown.blocks import parse

    return parse(text)
