"""Every page of the site, and where each stands in the navigation."""

from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from computespec.kit.authoring.site import reference
from computespec.kit.authoring.site.clauses import part_page
from computespec.kit.authoring.site.context import Context
from computespec.kit.authoring.site.documents import markdown_page, source_pages
from computespec.kit.authoring.site.pages import Page
from computespec.kit.engine.specification import Specification
from computespec.kit.mutate.run import MutationReport

# A title, with the path of its page or the entries beneath it.
Entry = tuple[str, "str | list[Entry]"]
# Pages of docs/ that go first, in this order. Any other page is a guide.
_GUIDES = (
    "documents",
    "ci",
    "compute-sites",
    "conform",
    "implementers",
    "spec-authors",
    "compatibility",
)
_EVIDENCE = ("coverage", "traceability", "implementations", "benchmarks")
_PROJECT = ("development", "website")


class Contents(NamedTuple):
    pages: list[Page]
    navigation: list[Entry]
    # Files published as they are, by their path on the site.
    copies: dict[str, Path]
    # Links that lead nowhere.
    problems: list[str]


def gather(specification: Specification, mutation: MutationReport) -> Contents:
    root = specification.root
    found = (path for glob in ("*.md", "docs/**/*.md", "adr/*.md") for path in root.glob(glob))
    sources = sorted(path.relative_to(root).as_posix() for path in found)
    prose = [f"spec/{part}/{version}/spec.md" for part, version in specification.parts]
    context = Context(specification, sources + prose)
    written = {source: markdown_page(context, source) for source in sources}
    pages: list[Page] = []

    def listed(some: Iterable[Page]) -> list[Entry]:
        start = len(pages)
        pages.extend(some)
        return [(page.title, page.path) for page in pages[start:]]

    def grouped(index: Page, groups: dict[str, list[Page]]) -> list[Entry]:
        return [*listed([index]), *((title, listed(own)) for title, own in groups.items())]

    def take(*prefixes: str) -> list[Entry]:
        names = dict.fromkeys(n for prefix in prefixes for n in written if n.startswith(prefix))
        return listed(written.pop(name) for name in names)

    def docs(names: Iterable[str]) -> list[Entry]:
        return take(*(f"docs/{name}.md" for name in names))

    parts = (part_page(context, *part) for part in specification.parts)
    evidence = docs(_EVIDENCE)
    evidence[1:1] = listed([reference.mutation_page(context, mutation)])
    project = take("GOVERNANCE.md") + docs(_PROJECT)
    decisions: Entry = ("Decisions", take("adr/"))
    navigation: list[Entry] = [
        ("Home", take("README.md")[0][1]),
        ("Specification", listed([reference.overview_page(context), *parts])),
        ("Fields", grouped(*reference.field_pages(context))),
        ("Codes", grouped(reference.code_index(context), reference.code_pages(context))),
        ("Guides", docs(_GUIDES) + take("docs/")),
        ("Evidence", evidence),
        ("Project", [*project, *take(""), decisions]),
    ]
    pages += source_pages(context)
    return Contents(pages, navigation, context.links.copies, context.links.problems)
