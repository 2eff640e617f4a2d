"""What every page is made from."""

from functools import cached_property
from pathlib import Path

from computespec.kit.authoring.bundler import BUNDLES
from computespec.kit.authoring.explain.evidence import Evidence
from computespec.kit.authoring.prose import read_prose
from computespec.kit.authoring.releases.records import releases_in
from computespec.kit.authoring.site.cases import CaseViews
from computespec.kit.authoring.site.links import Links
from computespec.kit.authoring.site.rendering import Renderer, code_spans, described
from computespec.kit.authoring.site.sources import (
    Repository,
    built_pages,
    pages_about,
    written_pages,
)
from computespec.kit.base.errors import ToolError
from computespec.kit.base.files import read_json
from computespec.kit.base.output.html import Templates
from computespec.kit.conform.corpus.cases import Case
from computespec.kit.engine.parts import FIRST_VERSION, Part
from computespec.kit.engine.specification import Specification
from computespec.kit.engine.tables import SchemaTable


class Context:
    """With no families, no folder has a meaning but `docs/` and `adr/`."""

    def __init__(self, specification: Specification, tables: list[SchemaTable]) -> None:
        self.specification = specification
        self.tables = tables
        repository = Repository(specification.root)
        self.built = built_pages(specification.root)
        self.about_schemas = pages_about(tables, repository)
        self.markdown = written_pages(repository) | self.about_schemas | self.built
        self.prose = {part: read_prose(specification, *part) for part in specification.parts}
        for part, prose in self.prose.items():
            if prose.index != specification.index(*part):
                raise ToolError(f"{prose.path}: is newer than its index; run `computespec bundle`")
        self.corpus = list(self.evidence.cases.values()) if specification.families else []
        families = specification.manifest.families
        self.releases = [r for r in releases_in(specification.root) if r.family in families]
        self.links = Links(specification, self.corpus, repository, list(self.markdown))
        # The cases whose anchor is beneath each requirement, by its scoped id.
        self.homed: dict[str | None, list[Case]] = {}
        for case in self.corpus:
            self.homed.setdefault(self.links.home(case), []).append(case)
        self.templates = Templates(
            Path(__file__).with_name("templates"),
            context=self,
            links=self.links,
            code_spans=code_spans,
            described=described,
        )
        self.cases = CaseViews(specification, repository, self.templates)

    @cached_property
    def evidence(self) -> Evidence:
        return Evidence(self.specification)

    def renderer(self, source: str) -> Renderer:
        """Make the renderer for text from one Markdown file. `source` may have an anchor."""
        path = source.partition("#")[0]
        part = next((part for part, prose in self.prose.items() if prose.path == path), None)
        sections = {}
        for clause in self.prose[part].index["clauses"] if part else ():
            number = clause["title"].partition(" ")[0].rstrip(".")
            sections[number] = self.links.clause(f"{path}#{clause['anchor']}")
        return Renderer(self.links, path, part, sections)

    def description(self, part: Part) -> str:
        """The description in a family's bundle, or nothing for any other part."""
        bundle = self.links.copies.get(f"{BUNDLES}/{part.key}/{part.name}.schema.json")
        return str(read_json(bundle).get("description", "")) if bundle else ""

    def title(self, part: Part) -> str:
        title = self.prose[part].index["title"] or part.name
        return with_version(title, part.version, self.links.part_versions(part))


def with_version(title: str, version: str, versions: dict[str, str]) -> str:
    """Add the version to a title unless v1 is alone, since navigation and search show no more."""
    title = title.removesuffix(f", version {version[1:]}")
    if list(versions) == [FIRST_VERSION] or version in title.split():
        return title
    return f"{title} {version}"
