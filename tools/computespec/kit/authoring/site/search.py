"""The names that people paste into the search: codes, requirement ids and cases."""

from collections.abc import Iterator
from html import escape
from typing import Any, NamedTuple

from computespec.kit.authoring.explain.evidence import part_of, version_of
from computespec.kit.authoring.site.context import Context
from computespec.kit.authoring.site.links import TOP
from computespec.kit.base.text import printable
from computespec.kit.engine.parts import unscoped

# A page or a section in the theme's index: its `location`, and its `title` and `text` as HTML.
Entry = dict[str, Any]


class Named(NamedTuple):
    name: str
    kind: str
    version: str
    address: str
    # For what has no heading of its own, and so no entry yet.
    summary: str = ""


def named_things(context: Context) -> Iterator[Named]:
    links = context.links
    for code in context.specification.all_codes:
        yield Named(unscoped(code), "code", version_of(code), links.code(code))
    for name, rule in context.specification.all_requirements.items():
        yield Named(rule["id"], "requirement", part_of(rule).version, links.requirement(name))
    for case in context.evidence.cases.values():
        if links.home(case):
            yield Named(case.name, "case", case.version, links.case(case), case.summary)


def add_names(entries: list[Entry], things: list[Named]) -> None:
    """`theme/assets/search.js` puts an entry first for a query that holds its name."""
    by_location = {entry["location"]: entry for entry in entries}
    for thing in things:
        location = thing.address.removeprefix(TOP)
        if location not in by_location:
            text = escape(printable(thing.summary).replace("`", ""))
            by_location[location] = {
                "location": location,
                "title": escape(thing.name),
                "text": text,
            }
            entries.append(by_location[location])
        by_location[location] |= {"name": thing.name, "kind": thing.kind, "version": thing.version}
