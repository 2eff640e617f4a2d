import re
from urllib.parse import unquote

import pytest
from markdown_it import MarkdownIt

from support import REPOSITORY

PATTERNS = ("*.md", "docs/*.md", "adr/*.md", "spec/*/*/spec.md", "examples/*/README.md")
PAGES = sorted(page for pattern in PATTERNS for page in REPOSITORY.glob(pattern))


def links(page):
    for token in MarkdownIt("commonmark").enable("table").parse(page.read_text(encoding="utf-8")):
        for child in token.children or ():
            target = child.attrs.get("href") or child.attrs.get("src")
            if target and not re.match(r"[a-z]+:", target):
                yield unquote(target)


def anchors(page):
    text = page.read_text(encoding="utf-8")
    headings = re.findall(r"^#+ (.*)", text, re.M)
    slugs = {re.sub(r"[^\w\- ]", "", each.lower()).replace(" ", "-") for each in headings}
    return slugs | set(re.findall(r'<a id="([^"]+)"', text))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(REPOSITORY)))
def test_every_link_leads_somewhere(page):
    for link in set(links(page)):
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        assert target.exists(), link
        assert not anchor or anchor in anchors(target), link


def test_the_readme_lists_every_page():
    pages = {f"docs/{page.name}" for page in (REPOSITORY / "docs").glob("*.md")}
    # The site's front page does the README's job there.
    pages.remove("docs/home.md")
    assert pages - {link.partition("#")[0] for link in links(REPOSITORY / "README.md")} == set()
