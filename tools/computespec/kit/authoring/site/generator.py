"""Hands finished pages to MkDocs, which adds the theme, the navigation and search."""

import io
import json
import re
from pathlib import Path
from typing import Any

from markupsafe import Markup, escape
from mkdocs.commands.build import build
from mkdocs.config import load_config
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.plugins import BasePlugin
from mkdocs.structure import pages
from mkdocs.structure.files import File, Files, InclusionLevel
from mkdocs.structure.toc import AnchorLink, TableOfContents

from computespec.kit.authoring.site.contents import Contents, Entry
from computespec.kit.authoring.site.pages import TOP
from computespec.kit.base.errors import ToolError

HERE = Path(__file__).parent
# MkDocs empties its output folder, so it gets only one that is empty or that it filled.
MARKER = ".computespec-site"
_HEADING = re.compile(r'<h([23]) id="([^"]+)">(.*?)</h\1>', re.S)
_FROM_TOP = re.compile(f'(?<= href="){TOP}|(?<= src="){TOP}')


def check_output(output: Path) -> None:
    if output.exists() and not (output / MARKER).is_file() and any(output.iterdir()):
        raise ToolError(f"{output}: holds other files, which a build would delete")


def generate(contents: Contents, output: Path) -> None:
    check_output(output)
    settings = (HERE / "mkdocs.yml").read_text(encoding="utf-8")
    settings += f"\nnav: {json.dumps([_nav(entry) for entry in contents.navigation])}\n"
    config = load_config(io.StringIO(settings), docs_dir=str(HERE / "theme"), site_dir=str(output))
    # The 404 page and the sitemap need the site's address, which is not known.
    config.theme.static_templates.clear()
    config.plugins["contents"] = _Supply(contents)
    output.mkdir(parents=True, exist_ok=True)
    (output / MARKER).touch()
    build(config)


class _Supply(BasePlugin):  # type: ignore[type-arg, no-untyped-call]
    def __init__(self, contents: Contents) -> None:
        self._pages = {_source(page.path): page for page in contents.pages}
        self._copies = contents.copies

    def on_files(self, files: Files, /, *, config: MkDocsConfig) -> Files:
        for file in list(files):
            if file.src_uri.endswith(".map") or "/lunr/" in file.src_uri:
                files.remove(file)
        for source, page in self._pages.items():
            hidden = ["toc"] if page.wide or len(_HEADING.findall(page.html)) < 2 else []
            meta = {"title": page.title, "search": {"exclude": not page.searchable}, "hide": hidden}
            text = f"---\n{json.dumps(meta, ensure_ascii=False)}\n---\n"
            unlisted = InclusionLevel.NOT_IN_NAV
            files.append(File.generated(config, source, content=text, inclusion=unlisted))
        for path, origin in self._copies.items():
            files.append(File.generated(config, path, abs_src_path=str(origin)))
        return files

    def on_page_content(self, html: str, /, *, page: pages.Page, **others: Any) -> str:
        own = self._pages[page.file.src_uri]
        page.toc = _table_of_contents(own.html)
        return _FROM_TOP.sub("../" * own.path.count("/"), _HEADING.sub(_with_link, own.html))


def _source(path: str) -> str:
    return path.removesuffix(".html") + ".md"


def _nav(entry: Entry) -> dict[str, Any]:
    title, target = entry
    inner = _source(target) if isinstance(target, str) else [_nav(each) for each in target]
    return {str(escape(title)): inner}


def _with_link(heading: re.Match[str]) -> str:
    link = f'<a class="headerlink" href="#{heading[2]}" title="Link to this section">#</a>'
    return f'<h{heading[1]} id="{heading[2]}">{heading[3]}{link}</h{heading[1]}>'


def _table_of_contents(html: str) -> TableOfContents:
    top: list[AnchorLink] = []
    for level, anchor, title in _HEADING.findall(html):
        # A long path of fields may break at its dots.
        words = str(escape(Markup(title).striptags())).replace(".", ".<wbr>")
        link = AnchorLink(words, anchor, int(level))
        (top[-1].children if top and top[-1].level < link.level else top).append(link)
    return TableOfContents(top)
