"""Hands finished pages to MkDocs, which adds the theme, the navigation and search."""

import html
import io
import re
from pathlib import Path
from typing import Any
from urllib.parse import quote

from markupsafe import Markup
from mkdocs.commands.build import build
from mkdocs.config import load_config
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.plugins import BasePlugin, event_priority
from mkdocs.structure import pages
from mkdocs.structure.files import File, Files, InclusionLevel
from mkdocs.structure.toc import AnchorLink, TableOfContents

from computespec.kit.authoring.site.contents import Contents, Section
from computespec.kit.authoring.site.context import Page
from computespec.kit.authoring.site.links import TOP
from computespec.kit.authoring.site.search import add_names

HERE = Path(__file__).parent
_SITEMAP = "sitemap.xml"
# Files of the theme: source maps, its search engine, and the sitemap's template.
_UNUSED = re.compile(r"\.map$|/lunr/|/workers/|^sitemap\.xml$")
_HEADING = re.compile(r'<h([23]) id="([^"]+)">(.*?)</h\1>', re.S)
_FROM_TOP = re.compile(f'(?<= href="){TOP}|(?<= src="){TOP}')


def generate(contents: Contents, output: Path) -> None:
    """Build the site in `output`, which is empty."""
    settings = (HERE / "mkdocs.yml").read_text(encoding="utf-8")
    # The theme escapes nothing that it is given.
    config = load_config(
        io.StringIO(settings),
        site_name=html.escape(contents.settings.title),
        site_description=html.escape(contents.settings.description or ""),
        site_url=contents.settings.url,
        nav=[_nav(entry) for entry in contents.navigation],
        docs_dir=str(HERE / "theme"),
        site_dir=str(output),
    )
    # The 404 page would only suit a server, and a sitemap needs the site's address.
    config.theme.static_templates = {_SITEMAP} if contents.settings.url else set()
    config.plugins["contents"] = _Supply(contents)
    build(config)
    # A page on the disk may not fetch, so it loads the index as a script.
    index = output / "search" / "search_index.json"
    index.with_suffix(".js").write_bytes(b"var __index = " + index.read_bytes())


class _Supply(BasePlugin):  # type: ignore[type-arg, no-untyped-call]
    def __init__(self, contents: Contents) -> None:
        self._pages = {_source(page.path): page for page in contents.pages}
        self._copies = contents.copies
        self._named = contents.named

    def on_files(self, files: Files, /, *, config: MkDocsConfig) -> Files:
        for file in list(files):
            if _UNUSED.search(file.src_uri):
                files.remove(file)
        unlisted = InclusionLevel.NOT_IN_NAV
        for source in self._pages:
            files.append(File.generated(config, source, content="", inclusion=unlisted))
        for path, origin in self._copies.items():
            files.append(File.generated(config, path, abs_src_path=str(origin), inclusion=unlisted))
        return files

    def on_page_content(self, empty: str, /, *, page: pages.Page, **others: Any) -> str:
        own = self._pages[page.file.src_uri]
        hidden = ["navigation"] if own.bare else []
        if own.bare or own.wide or len(_HEADING.findall(own.html)) < 2:
            hidden.append("toc")
        page.meta = {
            "title": html.escape(own.title),
            "search": {"exclude": not own.searchable},
            "hide": hidden,
        }
        page.toc = _table_of_contents(own.html)
        return _FROM_TOP.sub("../" * own.path.count("/"), _HEADING.sub(_with_link, own.html))

    @event_priority(100)
    def on_post_build(self, *, config: MkDocsConfig) -> None:
        """Add codes, ids and cases to the search index before the theme writes it."""
        search: Any = config.plugins["material/search"]
        add_names(search.search_index.entries, self._named)


def _source(path: str) -> str:
    return path.removesuffix(".html") + ".md"


def _nav(entry: Page | Section) -> dict[str, Any]:
    inner = _source(entry.path) if isinstance(entry, Page) else list(map(_nav, entry.entries))
    return {html.escape(entry.title): inner}


def _fragment(anchor: str) -> str:
    return quote(html.unescape(anchor))


def _with_link(heading: re.Match[str]) -> str:
    anchor = _fragment(heading[2])
    link = f'<a class="headerlink" href="#{anchor}" title="Link to this section">#</a>'
    return f'<h{heading[1]} id="{heading[2]}">{heading[3]}{link}</h{heading[1]}>'


def _table_of_contents(body: str) -> TableOfContents:
    top: list[AnchorLink] = []
    for level, anchor, title in _HEADING.findall(body):
        # A long path of fields may break at its dots.
        words = html.escape(Markup(title).striptags()).replace(".", ".<wbr>")
        link = AnchorLink(words, _fragment(anchor), int(level))
        (top[-1].children if top and top[-1].level < link.level else top).append(link)
    return TableOfContents(top)
