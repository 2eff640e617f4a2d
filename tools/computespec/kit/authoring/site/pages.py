"""What a site is made of, before the layout is put around it."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from computespec.kit.engine.manifest import SiteSettings

# Its level, its anchor and its words, both as HTML.
HEADING = re.compile(r'<h([1-6]) id="([^"]*)"[^>]*>(.*?)</h\1>', re.S)


class Page(NamedTuple):
    # Such as `docs/ci.html`.
    path: str
    title: str
    html: str
    searchable: bool = True
    # Its tables need the room that the table of contents would take.
    wide: bool = False
    # It is a front page, with no navigation beside it.
    bare: bool = False
    # The path of the schema that it describes.
    download: str | None = None


class Section(NamedTuple):
    title: str
    entries: list["Page | Section"]


class Contents(NamedTuple):
    settings: SiteSettings
    pages: list[Page]
    navigation: list[Page | Section]
    # Published as they are, by their paths on the site.
    files: dict[str, bytes]
    search_entries: list[dict[str, Any]]
    # Links that lead nowhere, and what has no place.
    problems: list[str]


def pages_in(*entries: Page | Section) -> Iterator[Page]:
    for entry in entries:
        yield from pages_in(*entry.entries) if isinstance(entry, Section) else [entry]
