"""The reference validator gives each case exactly what it declares, under the rules it cites."""

from collections.abc import Iterator

from computespec.kit.authoring.gates.context import Context, Note
from computespec.kit.base.text import counted
from computespec.kit.conform.corpus.cases import Case
from computespec.kit.conform.corpus.folders import cases_on_disk
from computespec.kit.conform.corpus.judging import judge, within_scope
from computespec.kit.conform.corpus.reference import reference_answer
from computespec.kit.conform.corpus.staging import staged_for_us
from computespec.kit.engine.rules import RuleBroke
from computespec.kit.engine.specification import Family


def conformance(context: Context) -> Iterator[str | Note]:
    yield from context.without_cases()
    put = [(each, case) for each in context.families for case in cases_on_disk(each, borrowed=True)]
    for family, case in put:
        as_family = f"as {family.part.label}, " if case.borrowed else ""
        for problem in _problems(family, case):
            yield f"{context.shown(case.folder)}: {as_family}{problem}"
    yield Note(f"{counted(len(put), 'case')}, judged exactly")


def _problems(family: Family, case: Case) -> list[str]:
    try:
        with staged_for_us(case) as (tree, staged):
            answer = within_scope(case, reference_answer(family, staged, tree=tree))
    except RuleBroke as error:
        return [str(error)]
    uncited = {each["requirement"] for each in answer.diagnostics} - {*case.requirements}
    problems = judge(case, answer, exact=True).problems or [
        f"reports under {name}, which the case does not cite" for name in sorted(uncited)
    ]
    return [f"the validator {each}" for each in problems]
