"""Writes the site: each page inside the one layout, and the files beside them."""

import json
import re
from collections.abc import Iterator
from html import unescape
from itertools import pairwise
from pathlib import Path
from urllib.parse import quote

from markupsafe import Markup

from computespec.kit.authoring.site.links import TOP
from computespec.kit.authoring.site.pages import HEADING, Contents, Page, Section, pages_in
from computespec.kit.base.files import read_bytes, write_files
from computespec.kit.base.output.html import Templates

_HERE = Path(__file__).parent
_FROM_TOP = re.compile(f'( href="| src="){TOP}')
_LISTED_LEVELS = ("2", "3")


def write_site(contents: Contents, folder: Path) -> None:
    write_files(folder, _files(contents))


def _files(contents: Contents) -> Iterator[tuple[str, bytes]]:
    for asset in (_HERE / "assets").iterdir():
        yield f"assets/{asset.name}", read_bytes(asset)
    yield from contents.files.items()
    # A script, since a page on the disk may not fetch.
    index = json.dumps(contents.search_entries, separators=(",", ":"))
    yield "search/search_index.js", f"var searchIndex = {index};\n".encode()
    tabs = [(tab, next(pages_in(tab))) for tab in contents.navigation]
    templates = Templates(_HERE / "templates", site=contents.settings, tabs=tabs)
    if contents.settings.url:
        yield "sitemap.xml", templates.fill("sitemap.xml", pages=contents.pages).encode()
    tab_of = {page.path: tab for tab in contents.navigation for page in pages_in(tab)}
    neighbours = list(pairwise(pages_in(*contents.navigation)))
    before = {second.path: first for first, second in neighbours}
    after = {first.path: second for first, second in neighbours}
    for page in contents.pages:
        tab = tab_of.get(page.path)
        html = templates.fill(
            "layout.html",
            page=page,
            body=Markup(HEADING.sub(_with_link, page.html)),
            outline=_outline(page),
            tab=tab,
            beside=tab.entries if isinstance(tab, Section) else [],
            before=before.get(page.path),
            after=after.get(page.path),
        )
        yield page.path, _FROM_TOP.sub(r"\1" + "../" * page.path.count("/"), html).encode()


def _with_link(heading: re.Match[str]) -> str:
    if heading[1] not in _LISTED_LEVELS:
        return heading[0]
    link = f'<a class="permalink" href="#{_fragment(heading[2])}" aria-label="Link here"></a>'
    return heading[0].removesuffix(f"</h{heading[1]}>") + f"{link}</h{heading[1]}>"


def _outline(page: Page) -> list[tuple[str, str, str]]:
    """The level, the fragment and the words of each heading in the table of contents."""
    headings = [
        (level, _fragment(anchor), Markup(words).striptags())
        for level, anchor, words in HEADING.findall(page.html)
        if level in _LISTED_LEVELS
    ]
    return [] if page.bare or page.wide or len(headings) < 2 else headings


def _fragment(anchor: str) -> str:
    return quote(unescape(anchor))
