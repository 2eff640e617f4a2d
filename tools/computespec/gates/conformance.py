"""The reference validator gives each case exactly what it declares, under the rules it cites."""

import tempfile
from collections.abc import Iterator
from pathlib import Path

from computespec.base.text import counted
from computespec.corpus.judging import judge
from computespec.corpus.reference import reference_answer
from computespec.corpus.staging import stage
from computespec.gates.context import Context, Note


def conformance(context: Context) -> Iterator[str | Note]:
    with tempfile.TemporaryDirectory(prefix="computespec-") as scratch:
        for number, (family, case) in enumerate(context.cases):
            answer = reference_answer(family, stage(case, Path(scratch, str(number))))
            problems = judge(case, answer, exact=True).problems
            if not problems:
                uncited = {each["requirement"] for each in answer.diagnostics} - {
                    *case.requirements
                }
                problems = [
                    f"reports under {name}, which the case does not cite"
                    for name in sorted(uncited)
                ]
            yield from (f"{context.shown(case.folder)}: the validator {each}" for each in problems)
    yield Note(f"{counted(len(context.cases), 'case')}, judged exactly")
