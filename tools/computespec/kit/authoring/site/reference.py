"""The pages that have no Markdown behind them: codes, fields and mutation figures."""

import re
from typing import NamedTuple

from computespec.kit.authoring.bundler import BUNDLES
from computespec.kit.authoring.explain.evidence import part_of
from computespec.kit.authoring.explain.lookup import explain
from computespec.kit.authoring.site.context import Context, Page, with_version
from computespec.kit.authoring.site.fields import Reference
from computespec.kit.authoring.site.links import TOP
from computespec.kit.base.files import read_json
from computespec.kit.engine.index import Index
from computespec.kit.engine.manifest import MAJOR_VERSION
from computespec.kit.engine.parts import Part, unscoped
from computespec.kit.mutate.excuses import read_excuses
from computespec.kit.mutate.report import MutationReport

_BUNDLE = re.compile(rf"{BUNDLES}/([^/]+)/({MAJOR_VERSION.pattern})/(.+)\.schema\.json")


class _Bundle(NamedTuple):
    path: str
    part: Part
    name: str

    @property
    def page(self) -> str:
        return f"fields/{self.part.key}/{self.name}.html"


def overview_page(context: Context) -> Page:
    return Page(
        "spec/index.html", "Overview", context.templates.fill("parts.html", chapters=_chapters)
    )


def _chapters(index: Index) -> list[tuple[str, str]]:
    """The anchor and the words of each heading, leaving out those numbered like 4.3."""
    main = (each for each in index["clauses"] if not re.match(r"\w+\.[0-9]", each["title"]))
    return [(each["anchor"], re.sub(r"^[0-9]+\.? ", "", each["title"])) for each in main]


def code_index(context: Context) -> Page:
    return Page(
        "codes/index.html", "All codes", context.templates.fill("codes.html"), searchable=False
    )


def code_pages(context: Context) -> dict[str, list[Page]]:
    """Make a page for each code, grouped by the title of the first part that declares it."""
    pages: dict[str, list[Page]] = {}
    seen: set[str] = set()
    for part, prose in context.prose.items():
        for code in sorted({part.scoped(each["code"]) for each in prose.index["codes"]} - seen):
            seen.add(code)
            pages.setdefault(context.title(part), []).append(_code_page(context, code, part))
    return pages


def _code_page(context: Context, code: str, part: Part) -> Page:
    explanation, versions = explain(context.evidence, code), context.links.versions(code)
    examples = filter(None, (explanation["failing"], explanation["passing"]))
    title = with_version(unscoped(code), part.version, versions)
    html = context.templates.fill(
        "code.html",
        code=explanation,
        bare=unscoped(code),
        title=title,
        versions=versions,
        part_of=part_of,
        inline=context.renderer(context.prose[part].path).inline,
        examples=[context.evidence.cases[each["case"]] for each in examples],
        count=len(context.evidence.codes[code]["cases"]),
    )
    return Page(f"codes/{code}.html", title, html)


def field_pages(context: Context) -> tuple[Page, dict[str, list[Page]]]:
    """The list of bundles, and a page for each, by its folder in `schemas/dist`."""
    found = filter(None, map(_BUNDLE.fullmatch, context.links.copies))
    bundles = [_Bundle(each[0], Part(each[1], each[2]), each[3]) for each in found]
    families = context.specification.manifest.families
    bundles.sort(key=lambda b: (b.part.name not in families, b.part.name, b.name, b.part.major))
    rows: dict[str, list[tuple[str, Page, str]]] = {}
    for bundle in bundles:
        folder = bundle.part.name
        others = (b for b in bundles if (b.part.name, b.name) == (folder, bundle.name))
        versions = {other.part.version: TOP + other.page for other in others}
        page, description = _field_page(context, bundle, versions)
        group = "Documents" if folder in families else folder.capitalize()
        rows.setdefault(group, []).append((bundle.path, page, description))
    index = Page(
        "fields/index.html", "All schemas", context.templates.fill("bundles.html", groups=rows)
    )
    return index, {group: [page for _, page, _ in own] for group, own in rows.items()}


def _field_page(context: Context, bundle: _Bundle, versions: dict[str, str]) -> tuple[Page, str]:
    """Make a bundle's page, and give the bundle's description with it."""
    schema = read_json(context.links.copies[bundle.path])
    title = with_version(schema.get("title") or bundle.name, bundle.part.version, versions)
    description = schema.get("description", "")
    html = context.templates.fill(
        "fields.html",
        bundle=bundle,
        title=title,
        description=description,
        identifier=schema.get("$id"),
        versions=versions,
        reference=Reference(schema),
    )
    return Page(bundle.page, title, html), description


def mutation_page(context: Context, report: MutationReport | None) -> Page:
    excuses: dict[tuple[str, str, str], list[str]] = {}
    for family in context.specification.families:
        for (at, edit), reason in read_excuses(family).items():
            excuses.setdefault((family.part.key, at, reason), []).append(edit)
    html = context.templates.fill("mutation.html", report=report, excuses=excuses)
    return Page("mutation.html", "Mutation", html)
