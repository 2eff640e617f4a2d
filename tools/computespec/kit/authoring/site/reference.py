"""The pages that have no Markdown behind them: the overview, codes and mutation figures."""

import re
from collections.abc import Sequence

from markupsafe import Markup

from computespec.kit.authoring.explain.evidence import part_of
from computespec.kit.authoring.explain.lookup import explain
from computespec.kit.authoring.site.context import Context, with_version
from computespec.kit.authoring.site.pages import Page, Section
from computespec.kit.base.files import read_text
from computespec.kit.base.text import listed
from computespec.kit.engine.index import Index, Requirement
from computespec.kit.engine.parts import Part, unscoped
from computespec.kit.mutate.excuses import read_excuses
from computespec.kit.mutate.report import MutationReport


def overview_page(context: Context) -> Page:
    return Page(
        "spec/index.html", "Overview", context.templates.fill("parts.html", chapters=_chapters)
    )


def _chapters(index: Index) -> list[tuple[str, str]]:
    """The anchor and the words of each heading, leaving out those numbered like 4.3."""
    main = (each for each in index["clauses"] if not re.match(r"\w+\.[0-9]", each["title"]))
    return [(each["anchor"], re.sub(r"^[0-9]+\.? ", "", each["title"])) for each in main]


def code_section(context: Context) -> Section:
    """Make a page for each code, grouped by the first part that declares it."""
    html = context.templates.fill("codes.html")
    section = Section("Codes", [Page("codes/index.html", "All codes", html, searchable=False)])
    seen: set[str] = set()
    for part, prose in context.prose.items():
        if codes := sorted({part.scoped(each["code"]) for each in prose.index["codes"]} - seen):
            seen.update(codes)
            pages = (_code_page(context, code, part) for code in codes)
            section.entries.append(Section(context.title(part), [*pages]))
    return section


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
        successors=_successors(context, code, explanation["requirements"]),
        part_of=part_of,
        inline=context.renderer(context.prose[part].path).inline,
        examples=[context.evidence.cases[each["case"]] for each in examples],
        count=len(context.evidence.codes[code]["cases"]),
    )
    return Page(f"codes/{code}.html", title, html)


def _successors(context: Context, code: str, rules: Sequence[Requirement]) -> dict[Part, Markup]:
    """What became of a code in each newer part, of those that report it and now lack it."""
    found = {}
    for part in dict.fromkeys(map(part_of, rules)):
        newest = max((p for p in context.prose if p.name == part.name), key=lambda p: p.major)
        if newest != part and newest.version not in context.links.versions(code):
            words = _successor(context, f"{part.version}/{unscoped(code)}", rules, newest)
            found[newest] = context.renderer(context.prose[newest].path).inline(words)
    return found


def _successor(context: Context, code: str, rules: Sequence[Requirement], part: Part) -> str:
    """The words beside the code in a table of the newer prose, or else what its rules now give."""
    prose = context.prose[part]
    text = read_text(context.specification.root / prose.path)
    if row := re.search(rf"^\|[^|\n]*`{code}`[^|\n]*\|(.+)\| *$", text, re.M):
        return row[1].strip().removesuffix(".") + "."
    ids = {rule["id"] for rule in rules}
    kept = (rule for rule in prose.index["requirements"] if rule["id"] in ids and rule["reports"])
    codes = {r["id"]: dict.fromkeys(f"`{each['code']}`" for each in r["reports"]) for r in kept}
    sentences = (f"{name} reports {listed(own)}." for name, own in codes.items())
    return " ".join(sentences) or "This code is gone, and so is its rule."


def mutation_page(context: Context, report: MutationReport | None) -> Page:
    excuses: dict[tuple[str, str, str], list[str]] = {}
    for family in context.specification.families:
        for (at, edit), reason in read_excuses(family).items():
            excuses.setdefault((family.part.key, at, reason), []).append(edit)
    html = context.templates.fill("mutation.html", report=report, excuses=excuses)
    return Page("mutation.html", "Mutation", html)
