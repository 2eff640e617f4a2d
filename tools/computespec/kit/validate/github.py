"""A validation report as GitHub Actions annotations."""

from collections.abc import Iterator

from computespec.kit.base.output.workflow import annotation
from computespec.kit.base.trees import DISK
from computespec.kit.engine.results import Diagnostic
from computespec.kit.validate.locations import in_checkout
from computespec.kit.validate.report import Validation
from computespec.kit.validate.text import capability_lines, grounds, summary


def github_lines(report: Validation) -> Iterator[str]:
    for result in report["results"]:
        for diagnostic in result["diagnostics"]:
            yield _finding(result["file"], diagnostic)
    for notice in report["errors"]:
        properties = {**_file(notice["file"]), "title": "Could not be checked"}
        yield annotation("error", [f"{notice['file']}: {notice['message']}"], properties)
    for notice in report["skipped"]:
        properties = {**_file(notice["file"]), "title": "Skipped"}
        yield annotation("notice", [f"{notice['file']}: {notice['message']}"], properties)
    yield from capability_lines(report)
    if report["results"]:
        yield summary(report)


def _finding(file: str, diagnostic: Diagnostic) -> str:
    line, column, code = diagnostic["line"], diagnostic["column"], diagnostic["code"]
    # The job's log shows the message alone, so the message repeats the place and the code.
    lines = [
        f"{file}:{line}:{column}: {code}: {diagnostic['message']}",
        grounds(diagnostic),
    ]
    properties = {**_file(file), "line": line, "col": column, "title": code}
    return annotation(diagnostic["severity"], lines, properties)


def _file(file: str) -> dict[str, str]:
    return {} if DISK.is_piped(file) else {"file": in_checkout(file).as_posix()}
