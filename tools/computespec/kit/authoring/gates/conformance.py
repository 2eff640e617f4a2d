"""The reference validator gives each case exactly what it declares, under the rules it cites."""

import tempfile
from collections.abc import Iterator
from pathlib import Path

from computespec.kit.authoring.gates.context import Context, Note
from computespec.kit.base.text import counted
from computespec.kit.conform.corpus.cases import Case
from computespec.kit.conform.corpus.judging import judge
from computespec.kit.conform.corpus.reference import reference_answer
from computespec.kit.conform.corpus.staging import Staged, stage
from computespec.kit.engine.rules import RuleBroke
from computespec.kit.engine.specification import Family


def conformance(context: Context) -> Iterator[str | Note]:
    yield from context.without_cases()
    with tempfile.TemporaryDirectory(prefix="computespec-") as scratch:
        for number, (family, case) in enumerate(context.cases):
            problems = _problems(family, case, stage(case, Path(scratch, str(number))))
            yield from (f"{context.shown(case.folder)}: {each}" for each in problems)
    yield Note(f"{counted(len(context.cases), 'case')}, judged exactly")


def _problems(family: Family, case: Case, staged: Staged) -> list[str]:
    try:
        answer = reference_answer(family, staged)
    except RuleBroke as error:
        return [str(error)]
    uncited = {each["requirement"] for each in answer.diagnostics} - {*case.requirements}
    problems = judge(case, answer, exact=True).problems or [
        f"reports under {name}, which the case does not cite" for name in sorted(uncited)
    ]
    return [f"the validator {each}" for each in problems]
