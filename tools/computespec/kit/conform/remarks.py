"""Points out a bare schema's invalid tests that are invalid for a reason that may surprise."""

from collections.abc import Callable

from computespec.kit.conform.corpus.cases import Case
from computespec.kit.conform.report import CaseResult
from computespec.kit.reading.by_suffix import read_by_suffix
from computespec.kit.schemas.schema import Schema


def remark_on_invalid_tests(
    schema: Schema, cases: list[Case], results: list[CaseResult], notify: Callable[[str], object]
) -> None:
    lax, strict = (Schema(schema.root, formats=formats) for formats in (False, True))
    for case, result in zip(cases, results, strict=True):
        if case.passes:
            continue
        reading = read_by_suffix(case.read(), case.subject.name)
        if reading.faults:
            fault = reading.faults[0]
            notify(f"{case.subject}:{fault.line}: never reaches the schema: {fault.message}")
            continue
        by_format_alone = lax.accepts(reading.value) and not strict.accepts(reading.value)
        if by_format_alone and result["outcome"] == "failed":
            result["reasons"].append("it fails by `format` alone; see --formats")
