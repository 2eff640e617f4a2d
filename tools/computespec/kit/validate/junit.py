"""A validation report as JUnit XML: a suite for each family, a test for each file."""

from collections.abc import Iterator

from computespec.kit.base.output.junit import Entry, junit_xml
from computespec.kit.engine.results import Result
from computespec.kit.validate.report import Validation
from computespec.kit.validate.text import diagnostic_lines, unchecked_lines

_NO_FAMILY = "unrecognised"


def junit_report(report: Validation, *, fail_on_warning: bool = False) -> str:
    unchecked = report["capability"]["unchecked"] if "capability" in report else []
    properties = [("unchecked", rule["requirement"]) for rule in unchecked]
    return junit_xml("computespec", _entries(report, fail_on_warning), properties)


def _entries(report: Validation, fail_on_warning: bool) -> Iterator[Entry]:
    for result in report["results"]:
        yield _entry(result, fail_on_warning)
    for notice in report["errors"]:
        yield Entry(_NO_FAMILY, notice["file"], "error", notice["message"])
    for notice in report["skipped"]:
        yield Entry(_NO_FAMILY, notice["file"], "skipped", notice["message"])


def _entry(result: Result, fail_on_warning: bool) -> Entry:
    file, diagnostics = result["file"], result["diagnostics"]
    lines = (line for each in diagnostics for line in diagnostic_lines(file, each))
    detail = "\n".join([*lines, *unchecked_lines(result)]).rstrip()
    entry = Entry(result["family"] or _NO_FAMILY, file, detail=detail)
    failing = [each for each in diagnostics if fail_on_warning or each["severity"] == "error"]
    if not failing:
        return entry
    more = f" (and {len(failing) - 1:,} more)" if len(failing) > 1 else ""
    message = f"{failing[0]['code']}: {failing[0]['message']}{more}"
    return entry._replace(status="failure", message=message)
