"""A case as HTML, with what the reference validator says of it."""

from pathlib import Path

from markupsafe import Markup

from computespec.kit.authoring.explain.examples import example
from computespec.kit.authoring.site.highlighting import highlighted
from computespec.kit.authoring.site.sources import Repository
from computespec.kit.base.output.html import Templates
from computespec.kit.base.text import spell_json
from computespec.kit.conform.corpus.cases import Case
from computespec.kit.conform.corpus.staging import staged_for_us
from computespec.kit.engine.pipeline import examine
from computespec.kit.engine.results import Diagnostic
from computespec.kit.engine.specification import Specification


class CaseViews:
    """A case may be shown on several pages, and is judged and coloured once."""

    def __init__(
        self, specification: Specification, repository: Repository, templates: Templates
    ) -> None:
        self._repository = repository
        self._specification = specification
        self._templates = templates
        self._bodies: dict[str, Markup] = {}
        self._diagnostics: dict[str, list[Diagnostic]] = {}

    def folded(self, case: Case, *, anchored: bool = False, opened: bool = False) -> Markup:
        if case.name not in self._bodies:
            self._bodies[case.name] = self._body(case)
        values = {"case": case, "anchored": anchored, "opened": opened}
        return Markup(self._templates.fill("case.html", body=self._bodies[case.name], **values))

    def diagnostics(self, case: Case) -> list[Diagnostic]:
        if case.diagnostics and case.name not in self._diagnostics:
            family = self._specification.family(*case.part)
            with staged_for_us(case) as (tree, staged):
                result, _ = examine(family, tree, *staged)
            self._diagnostics[case.name] = result["diagnostics"]
        return self._diagnostics.get(case.name, [])

    def _body(self, case: Case) -> Markup:
        shown, diagnostics = example(case), self.diagnostics(case)
        tree = self._repository.path_of(case.folder / "tree")
        files = shown["files"]
        shown["files"] = [f for f in files if not self._repository.ignores(f"{tree}/{f['path']}")]
        faulty = frozenset(each["line"] for each in diagnostics)
        blocks = [
            highlighted(file["text"], Path(file["path"]).suffix[1:], frozenset() if at else faulty)
            for at, file in enumerate(shown["files"])
        ]
        said = {(each["code"], each["path"]): each["message"] for each in diagnostics}
        effective = {at: spell_json(v) for at, v in case.effective.items()}
        values = {"shown": shown, "said": said, "blocks": blocks, "effective": effective}
        return Markup(self._templates.fill("case-body.html", case=case, **values))
