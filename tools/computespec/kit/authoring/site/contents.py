"""Every page of the site, and where each stands in the navigation."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from computespec.kit.authoring.site import reference
from computespec.kit.authoring.site.clauses import part_page
from computespec.kit.authoring.site.context import Context, Page
from computespec.kit.authoring.site.documents import home_page, markdown_page, source_pages
from computespec.kit.authoring.site.examples import example_pages
from computespec.kit.authoring.site.search import Named, named_things
from computespec.kit.authoring.site.sources import built_pages
from computespec.kit.base.errors import ToolError
from computespec.kit.base.text import quote, suggestion
from computespec.kit.engine.manifest import Manifest, SiteSettings
from computespec.kit.engine.specification import Specification
from computespec.kit.mutate.report import MutationReport

# `bundle` writes these. They repeat every id and code, so they would crowd a search for one.
_GENERATED = ("docs/coverage.md", "docs/traceability.md")


class Section(NamedTuple):
    title: str
    entries: list["Page | Section"]


class Contents(NamedTuple):
    settings: SiteSettings
    pages: list[Page]
    navigation: list[Page | Section]
    # Files published as they are, by their path on the site.
    copies: dict[str, Path]
    named: list[Named]
    # Links that lead nowhere, and cases that have no place.
    problems: list[str]


def gather(specification: Specification, mutation: MutationReport | None = None) -> Contents:
    manifest, built = specification.manifest, built_pages(specification.root)
    context = Context(specification, built)
    files = context.written | built
    _require_named_pages(manifest, files)
    written = {
        source: markdown_page(context, source, path, searchable=source not in _GENERATED)
        for source, path in files.items()
    }
    overview = reference.overview_page(context)
    home = written.pop(context.links.home_source, overview._replace(searchable=False))
    parts = [part_page(context, part) for part in specification.parts]
    navigation: list[Page | Section] = [
        home_page(context, home),
        Section("Specification", [overview, *parts]),
        Section("Examples", [*example_pages(context)]),
        _indexed("Fields", *reference.field_pages(context)),
        _indexed("Codes", reference.code_index(context), reference.code_pages(context)),
        *_sections(manifest.site, written, built, reference.mutation_page(context, mutation)),
    ]
    pages = [*_pages_in(navigation), *source_pages(context)]
    _require_own_paths(pages)
    links, named = context.links, list(named_things(context))
    return Contents(manifest.site, pages, navigation, links.copies, named, links.problems)


def _indexed(title: str, index: Page, groups: dict[str, list[Page]]) -> Section:
    return Section(title, [index, *(Section(name, [*own]) for name, own in groups.items())])


def _sections(
    settings: SiteSettings, written: dict[str, Page], built: dict[str, Path], mutation: Page
) -> list[Section]:
    """The pages that the manifest lists come first, and any other is placed by where it lies."""
    unlisted, decisions = dict(written), Section("Decisions", [])
    sections: dict[str, list[Page | Section]] = {
        title: [unlisted.pop(source) for source in sources if source in unlisted]
        for title, sources in settings.navigation.items()
    }
    guides, evidence, project = (
        sections.setdefault(title, []) for title in ("Guides", "Evidence", "Project")
    )
    for source, page in unlisted.items():
        if source in _GENERATED or source in built:
            evidence.append(page)
        elif source.startswith("docs/"):
            guides.append(page)
        elif source.startswith("adr/"):
            decisions.entries.append(page)
        else:
            project.append(page)
    evidence.append(mutation)
    if decisions.entries:
        project.append(decisions)
    return [Section(title, entries) for title, entries in sections.items() if entries]


def _pages_in(entries: list[Page | Section]) -> Iterator[Page]:
    for entry in entries:
        yield from _pages_in(entry.entries) if isinstance(entry, Section) else [entry]


def _require_named_pages(manifest: Manifest, files: dict[str, Path]) -> None:
    named = {("navigation", title): own for title, own in manifest.site.navigation.items()}
    home = {("home",): [manifest.site.home]} if manifest.site.home else {}
    for keys, sources in [*home.items(), *named.items()]:
        if unknown := next((source for source in sources if source not in files), None):
            hint = suggestion(unknown, files)
            problem = f"names {quote(unknown)}, which is no Markdown file at the top, or in docs/"
            raise manifest.error(("site", *keys), f"{problem} or adr/{hint}")


def _require_own_paths(pages: list[Page]) -> None:
    first: dict[str, Page] = {}
    for page in pages:
        if first.setdefault(page.path, page) is not page:
            titles = f"{quote(first[page.path].title)} and {quote(page.title)}"
            raise ToolError(f"the pages {titles} would both be {page.path}; rename a file")
