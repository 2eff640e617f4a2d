"""The pages that have no Markdown behind them: codes, fields and mutation figures."""

from computespec.kit.authoring.explain.lookup import explain
from computespec.kit.authoring.site.context import Context
from computespec.kit.authoring.site.fields import Reference
from computespec.kit.authoring.site.pages import Page
from computespec.kit.authoring.site.rendering import Renderer
from computespec.kit.base.files import read_json
from computespec.kit.mutate.excuses import read_excuses
from computespec.kit.mutate.run import MutationReport

_GROUPS = {"conformance": "Corpus and adapters", "tool": "Command output"}


def overview_page(context: Context) -> Page:
    parts = [context.specification.index(*part) for part in context.specification.parts]
    return Page("spec/index.html", "Overview", context.templates.fill("parts", parts=parts))


def code_index(context: Context) -> Page:
    parts = [context.specification.index(*part) for part in context.specification.parts]
    html = context.templates.fill("codes", parts=[each for each in parts if each["codes"]])
    return Page("codes/index.html", "All codes", html, searchable=False)


def code_pages(context: Context) -> dict[str, list[Page]]:
    """By the title of the first part that declares each."""
    pages: dict[str, list[Page]] = {}
    seen: set[str] = set()
    for part, version in context.specification.parts:
        index = context.specification.index(part, version)
        renderer = context.renderer(f"spec/{part}/{version}/spec.md")
        for code in sorted({each["code"] for each in index["codes"]} - seen):
            seen.add(code)
            pages.setdefault(index["title"], []).append(_code_page(context, code, renderer))
    return pages


def _code_page(context: Context, code: str, renderer: Renderer) -> Page:
    explanation = explain(context.evidence, code)
    examples = filter(None, (explanation["failing"], explanation["passing"]))
    html = context.templates.fill(
        "code",
        code=explanation,
        inline=renderer.inline,
        examples=[context.evidence.cases[each["case"]] for each in examples],
        count=len(context.evidence.codes[code]["cases"]),
    )
    return Page(f"codes/{code}.html", code, html)


def field_pages(context: Context) -> tuple[Page, dict[str, list[Page]]]:
    """The list of bundles, and a page for each, by its folder in `schemas/dist`."""
    pages: dict[str, list[Page]] = {}
    rows: dict[str, list[tuple[str, Page, str]]] = {}
    families = {family.name for family in context.specification.families}
    for path, origin in list(context.links.copies.items()):
        if not path.startswith("schemas/dist/"):
            continue
        bundle, folder = read_json(origin), path.split("/")[2]
        html = context.templates.fill(
            "fields", bundle=bundle, path=path, objects=Reference(bundle).objects
        )
        address = f"fields/{path.removeprefix('schemas/dist/').removesuffix('.schema.json')}.html"
        name = origin.name.removesuffix(".schema.json")
        page = Page(address, name if folder == "tool" else bundle.get("title", name), html)
        group = "Documents" if folder in families else _GROUPS.get(folder, folder)
        pages.setdefault(group, []).append(page)
        rows.setdefault(group, []).append((path, page, bundle.get("description", "")))
    html = context.templates.fill("bundles", groups=rows)
    return Page("fields/index.html", "All schemas", html), pages


def mutation_page(context: Context, report: MutationReport) -> Page:
    excuses: dict[tuple[str, str, str], list[str]] = {}
    for family in context.specification.families:
        for (at, edit), reason in read_excuses(family).items():
            excuses.setdefault((family.name, at, reason), []).append(edit)
    html = context.templates.fill("mutation", report=report, excuses=excuses)
    return Page("mutation.html", "Mutation", html)
