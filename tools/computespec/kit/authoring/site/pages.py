"""What a page of the site is."""

from typing import NamedTuple

# Starts a link from the top of the site. The generator makes it relative to each page.
TOP = "~/"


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
