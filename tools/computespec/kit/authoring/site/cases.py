"""A case as HTML, with what the reference validator says of it."""

import tempfile
from functools import cache
from pathlib import Path

from markupsafe import Markup

from computespec.kit.authoring.explain.evidence import Evidence
from computespec.kit.authoring.explain.examples import example
from computespec.kit.authoring.site.highlighting import highlighted
from computespec.kit.base.output.html import Templates
from computespec.kit.base.text import spell_json
from computespec.kit.conform.corpus.cases import Case
from computespec.kit.conform.corpus.reference import reference_answer
from computespec.kit.conform.corpus.staging import stage


class CaseViews:
    def __init__(self, evidence: Evidence, templates: Templates) -> None:
        self._evidence = evidence
        self._templates = templates
        self._body = cache(self._fill_body)

    def folded(self, case: Case, *, anchored: bool = False, opened: bool = False) -> Markup:
        values = {"case": case, "anchored": anchored, "opened": opened}
        return Markup(self._templates.fill("case.html", body=self._body(case.name), **values))

    def _fill_body(self, name: str) -> Markup:
        case = self._evidence.cases[name]
        shown, said = example(case), self._said(case)
        faulty = frozenset(line for line, _ in said.values())
        blocks = [
            highlighted(file["text"], Path(file["path"]).suffix[1:], frozenset() if at else faulty)
            for at, file in enumerate(shown["files"])
        ]
        effective = {at: spell_json(v) for at, v in case.effective.items()}
        values = {"shown": shown, "said": said, "blocks": blocks, "effective": effective}
        return Markup(self._templates.fill("case-body.html", case=case, **values))

    def _said(self, case: Case) -> dict[tuple[str, str], tuple[int, str]]:
        """The line and message of each diagnostic, by its code and pointer."""
        if not case.diagnostics:
            return {}
        family = self._evidence.specification.family(case.family, case.version)
        with tempfile.TemporaryDirectory(prefix="computespec-") as scratch:
            answer = reference_answer(family, stage(case, Path(scratch, "case")))
        return {(d["code"], d["path"]): (d["line"], d["message"]) for d in answer.diagnostics}
