"""Every page and file of the site, and where each page stands in the navigation."""

from collections.abc import Iterable
from pathlib import Path

from computespec.kit.authoring.editors.catalog import CATALOG
from computespec.kit.authoring.site import addresses, reference
from computespec.kit.authoring.site.clauses import part_page
from computespec.kit.authoring.site.context import Context
from computespec.kit.authoring.site.documents import home_page, markdown_page, source_pages
from computespec.kit.authoring.site.examples import example_pages
from computespec.kit.authoring.site.links import IMAGES
from computespec.kit.authoring.site.pages import Contents, Page, Section, pages_in
from computespec.kit.authoring.site.schemas import schema_section
from computespec.kit.authoring.site.search import search_index
from computespec.kit.base.errors import ToolError
from computespec.kit.base.text import quote, suggestion
from computespec.kit.engine.manifest import Manifest
from computespec.kit.engine.specification import Specification
from computespec.kit.engine.tables import SchemaTable
from computespec.kit.mutate.report import MutationReport

# `bundle` writes these. They repeat every id and code, so they would crowd a search for one.
_GENERATED = ("docs/coverage.md", "docs/traceability.md")


def gather(
    specification: Specification,
    tables: Iterable[SchemaTable] = (),
    mutation: MutationReport | None = None,
    url: str | None = None,
) -> Contents:
    """`url` is where the site is published, if not where the manifest says."""
    manifest, context = specification.manifest, Context(specification, list(tables))
    _require_named_pages(manifest, context.markdown)
    # First, so that a link to a schema leads to the file itself.
    schemas = schema_section(context)
    written = {
        source: markdown_page(context, source, path, searchable=source not in _GENERATED)
        for source, path in context.markdown.items()
    }
    home = written.pop(context.links.home_source, None)
    generated = _generated_sections(context, schemas)
    sections = _written_sections(context, written)
    if specification.families:
        sections["Evidence"].append(reference.mutation_page(context, mutation))
    for section in generated:
        section.entries.extend(sections.pop(section.title, []))
    navigation: list[Page | Section] = [
        home_page(context, home or next(pages_in(*generated))._replace(searchable=False)),
        *generated,
        *(Section(title, entries) for title, entries in sections.items() if entries),
    ]
    pages = [*pages_in(*navigation), *source_pages(context)]
    _require_own_paths(pages)
    url = url or manifest.site.url
    settings = manifest.site._replace(url=url and url.removesuffix("/") + "/")
    files = _files(context, pages, settings.url)
    index = search_index(context, pages)
    problems = list(dict.fromkeys(context.links.problems))
    return Contents(settings, pages, navigation, files, index, problems)


def _generated_sections(context: Context, schemas: Section) -> list[Section]:
    if not context.specification.families:
        return [schemas]
    parts = [part_page(context, part) for part in context.specification.parts]
    return [
        Section("Specification", [reference.overview_page(context), *parts]),
        Section("Examples", [*example_pages(context)]),
        schemas,
        reference.code_section(context),
    ]


def _written_sections(
    context: Context, written: dict[str, Page]
) -> dict[str, list[Page | Section]]:
    """The pages that the manifest lists come first, and any other is placed by where it lies."""
    unlisted, decisions = dict(written), Section("Decisions", [])
    sections: dict[str, list[Page | Section]] = {
        title: [unlisted.pop(source) for source in sources if source in unlisted]
        for title, sources in context.specification.manifest.site.navigation.items()
    }
    guides, evidence, project = (
        sections.setdefault(title, []) for title in ("Guides", "Evidence", "Project")
    )
    for source, page in unlisted.items():
        if source in _GENERATED or source in context.built:
            evidence.append(page)
        elif source.startswith("docs/") or source in context.about_schemas:
            guides.append(page)
        elif source.startswith("adr/"):
            decisions.entries.append(page)
        else:
            project.append(page)
    if decisions.entries:
        project.append(decisions)
    return sections


def _files(context: Context, pages: list[Page], url: str | None) -> dict[str, bytes]:
    files = {path: origin.read_bytes() for path, origin in context.links.copies.items()}
    # After the bundles, so that an `$id` serves the newest release where there is one.
    files |= addresses.release_files(context.releases)
    if url is None:
        return files
    schemas = {path: data for path, data in files.items() if not path.lower().endswith(IMAGES)}
    identified, problems = addresses.at_their_ids(schemas, [*files, *(p.path for p in pages)], url)
    context.links.problems.extend(problems)
    if CATALOG in files and context.specification.families:
        files[CATALOG] = addresses.absolute_catalog(files[CATALOG], url)
    return files | identified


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
