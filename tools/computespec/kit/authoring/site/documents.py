"""Pages made from the repository's other files: Markdown, and whatever it links to."""

from collections.abc import Iterator
from pathlib import Path

from markupsafe import Markup

from computespec.kit.authoring.site.context import Context
from computespec.kit.authoring.site.highlighting import highlighted
from computespec.kit.authoring.site.links import EXAMPLES, HOME, source_page
from computespec.kit.authoring.site.pages import Page
from computespec.kit.authoring.site.rendering import plain
from computespec.kit.authoring.site.sources import is_authored
from computespec.kit.base.files import read_bytes, read_text

_MANY_COLUMNS = 6


def markdown_page(context: Context, source: str, path: Path, *, searchable: bool) -> Page:
    renderer = context.renderer(source)
    tokens = renderer.parse(read_text(path))
    titles = (plain(tokens[at + 1]) for at, token in enumerate(tokens) if token.tag == "h1")
    title = next(titles, "") or path.stem
    html = renderer.render(tokens)
    wide = any(head.count("</th>") >= _MANY_COLUMNS for head in html.split("</thead>"))
    return Page(context.links.page(source), title, html, searchable, wide)


def home_page(context: Context, page: Page) -> Page:
    """Add the look-up box after the first paragraph, so that it is on the first screen."""
    opening, end, rest = page.html.partition("</p>")
    box = context.templates.fill("look-up.html") if context.specification.all_codes else ""
    html = f'<div class="home">{opening}{end}{box}{rest}</div>'
    return page._replace(path=HOME, title="Home", html=html, bare=True)


def source_pages(context: Context) -> Iterator[Page]:
    """Make a page of each file or folder that is linked to. Call it after all other pages."""
    for source in context.links.sources:
        path = context.links.root / source
        if path.is_dir():
            names = sorted(each.name for each in path.iterdir() if is_authored(each.name))
            names = [name for name in names if f"{source}/{name}" in context.links.repository]
            # Examples are linked by their folder, and are there to be read.
            if source.split("/")[0] == EXAMPLES:
                for name in names:
                    context.links.publish(f"{source}/{name}")
            html = context.templates.fill("source.html", source=source, names=names, block=None)
        else:
            html = context.templates.fill(
                "source.html", source=source, names=[], block=file_block(path)
            )
        yield Page(source_page(source), source, html, searchable=False)


def file_block(path: Path) -> Markup:
    data = read_bytes(path)
    text = "(binary)" if b"\0" in data else data.decode("utf-8-sig", errors="backslashreplace")
    return highlighted(text.replace("\r\n", "\n").removesuffix("\n"), path.suffix[1:])
