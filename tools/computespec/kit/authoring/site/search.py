"""The search index: each section of each page, and the names and messages that people paste."""

import re
from collections.abc import Iterator
from html import unescape
from typing import Any
from urllib.parse import quote

from computespec.kit.authoring.explain.evidence import part_of, version_of
from computespec.kit.authoring.site.context import Context
from computespec.kit.authoring.site.links import TOP
from computespec.kit.authoring.site.pages import HEADING, Page
from computespec.kit.base.text import printable
from computespec.kit.engine.parts import unscoped

# `assets/search.js` says what each key is for.
Entry = dict[str, Any]
# It ends at the next end tag of its name, so a template never nests one in its namesake.
_EXCLUDED = re.compile(r"<(\w+)[^<>]* data-search-exclude[^<>]*>.*?</\1>", re.S)
_INLINE_TAG = re.compile(r"</?(?:a|b|code|em|i|span|strong)\b[^<>]*>")
_TAG = re.compile(r"<[^<>]*>")
_LONGEST_MESSAGE = 300


def search_index(context: Context, pages: list[Page]) -> list[Entry]:
    sections = (entry for page in pages if page.searchable for entry in _sections(page))
    entries = {entry["location"]: entry for entry in sections}
    for address, facts in _named(context):
        location = address.removeprefix(TOP)
        entries.setdefault(location, {"location": location, "title": facts["name"], "text": ""})
        entries[location] |= facts
    return list(entries.values())


def _sections(page: Page) -> Iterator[Entry]:
    opening, *rest = HEADING.split(_EXCLUDED.sub(" ", page.html))
    headings = list(zip(*(rest[start::4] for start in range(4)), strict=True))
    title = page.title
    if headings and headings[0][0] == "1":
        _, _, words, html = headings.pop(0)
        title, opening = _plain(words), opening + html
    top = {"location": quote(page.path), "title": title, "text": _plain(opening)}
    if page.download:
        top["keywords"] = f"{page.title} schema {page.download}"
        download = f"{page.title}: download the JSON Schema"
        yield {**top, "location": quote(page.download), "title": download, "text": page.download}
    yield top
    for _, anchor, words, html in headings:
        location = f"{quote(page.path)}#{quote(unescape(anchor))}"
        yield {"location": location, "title": _plain(words), "text": _plain(html), "within": title}


def _plain(html: str) -> str:
    return " ".join(unescape(_TAG.sub(" ", _INLINE_TAG.sub("", html))).split())


def _named(context: Context) -> Iterator[tuple[str, Entry]]:
    """The address of each code, requirement and case, with what a query may know it by."""
    links, specification = context.links, context.specification
    for code in specification.all_codes:
        yield links.code(code), _known_as(unscoped(code), "code", version_of(code))
    said: dict[str, set[tuple[str, str]]] = {}
    for case in context.corpus:
        family = specification.family(*case.part)
        for each in context.cases.diagnostics(case):
            line = f"{case.family} {each['message'][:_LONGEST_MESSAGE]}"
            said.setdefault(family.scoped(each["requirement"]), set()).add((each["code"], line))
        if links.home(case):
            text = printable(case.summary).replace("`", "")
            yield links.case(case), _known_as(case.name, "case", case.version) | {"text": text}
    for name, rule in specification.all_requirements.items():
        sentence = f"{part_of(rule).name} {rule['sentence']}"
        stated = {(report["code"], sentence) for report in rule["reports"]}
        facts = _known_as(rule["id"], "requirement", part_of(rule).version)
        yield links.requirement(name), facts | {"said": sorted(stated | said.get(name, set()))}


def _known_as(name: str, kind: str, version: str) -> Entry:
    return {"name": name, "kind": kind, "version": version}
