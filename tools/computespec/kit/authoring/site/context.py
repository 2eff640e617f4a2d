"""What every page is made from."""

from computespec.kit.authoring.explain.evidence import Evidence
from computespec.kit.authoring.site.cases import CaseViews
from computespec.kit.authoring.site.links import Links
from computespec.kit.authoring.site.pages import Templates
from computespec.kit.authoring.site.rendering import Renderer, code_spans
from computespec.kit.base.text import printable
from computespec.kit.conform.corpus.cases import Case
from computespec.kit.engine.specification import Specification


class Context:
    def __init__(self, specification: Specification, markdown: list[str]) -> None:
        self.specification = specification
        self.evidence = Evidence(specification)
        self.links = Links(self.evidence, markdown)
        # The cases whose anchor is beneath each requirement.
        self.homed: dict[str, list[Case]] = {}
        for case in self.evidence.cases.values():
            self.homed.setdefault(self.links.home(case), []).append(case)
        self.templates = Templates(
            context=self, links=self.links, code_spans=code_spans, printable=printable
        )
        self.cases = CaseViews(self.evidence, self.templates)

    def renderer(self, source: str) -> Renderer:
        """For text from a Markdown file, wherever it is shown. `source` may have an anchor."""
        path = source.partition("#")[0]
        sections = {}
        if (part := tuple(path.split("/")[1:3])) in self.specification.parts:
            for clause in self.specification.index(*part)["clauses"]:
                number = clause["title"].partition(" ")[0].rstrip(".")
                sections[number] = self.links.clause(f"{path}#{clause['anchor']}")
        return Renderer(self.links, path, sections)
