"""What a page is, and what every page is made from."""

from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from computespec.kit.authoring.bundler import BUNDLES
from computespec.kit.authoring.explain.evidence import Evidence
from computespec.kit.authoring.prose import read_prose
from computespec.kit.authoring.site.cases import CaseViews
from computespec.kit.authoring.site.links import Links
from computespec.kit.authoring.site.rendering import Renderer, code_spans
from computespec.kit.authoring.site.sources import Repository, written_pages
from computespec.kit.base.errors import ToolError
from computespec.kit.base.files import read_json
from computespec.kit.base.output.html import Templates
from computespec.kit.conform.corpus.cases import Case
from computespec.kit.engine.parts import FIRST_VERSION, Part
from computespec.kit.engine.specification import Specification


class Page(NamedTuple):
    # Such as `docs/ci.html`.
    path: str
    title: str
    html: str
    searchable: bool = True
    # Its tables need the room that the table of contents would take.
    wide: bool = False
    # It is a front page, with no navigation beside it.
    bare: bool = False


class Context:
    def __init__(self, specification: Specification, built: Iterable[str] = ()) -> None:
        """`built` names the Markdown pages that scripts wrote."""
        self.specification = specification
        repository = Repository(specification.root)
        self.written = written_pages(repository)
        self.prose = {part: read_prose(specification, *part) for part in specification.parts}
        for part, prose in self.prose.items():
            if prose.index != specification.index(*part):
                raise ToolError(f"{prose.path}: is newer than its index; run `computespec bundle`")
        self.evidence = Evidence(specification)
        self.links = Links(self.evidence, repository, [*self.written, *built])
        # The cases whose anchor is beneath each requirement, by its scoped id.
        self.homed: dict[str | None, list[Case]] = {}
        for case in self.evidence.cases.values():
            self.homed.setdefault(self.links.home(case), []).append(case)
        self.templates = Templates(
            Path(__file__).with_name("templates"),
            context=self,
            links=self.links,
            code_spans=code_spans,
        )
        self.cases = CaseViews(self.evidence, self.templates)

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
