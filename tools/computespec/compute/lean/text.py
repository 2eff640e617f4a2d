"""A package's credit for people: a report, or the section for its README."""

import re
from collections.abc import Iterator

from computespec.compute.lean.credit import Credit
from computespec.kit.base.terminal import Paint, plain
from computespec.kit.base.text import counted, printable
from computespec.kit.validate.text import diagnostic_lines

# What would act on a terminal. A no-break space or a joiner is part of the sentence, and stays.
_ACTIVE = re.compile("[\x00-\x08\x0a-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def finding_lines(report: Credit, paint: Paint = plain) -> Iterator[str]:
    for diagnostic in report["diagnostics"]:
        yield from diagnostic_lines(diagnostic["file"], diagnostic, paint)


def text_lines(report: Credit, paint: Paint = plain) -> Iterator[str]:
    yield from finding_lines(report, paint)
    declared = {name: site for name, site in report["sites"].items() if site["jobs"]}
    for name, site in declared.items():
        verdict = paint("backed", "green") if site["backed"] else paint("not backed", "red")
        yield f"{name}: {verdict} ({counted(len(site['jobs']), 'job')} declared)"
    if report["acknowledgments"]:
        yield ""
        yield from map(_inert, report["acknowledgments"])
    if errors := sum(each["severity"] == "error" for each in report["diagnostics"]):
        yield paint(f"The package fails with {counted(errors, 'error')}.", "red")
    elif not declared:
        yield "No site is declared, and the README mentions none."


def markdown_lines(report: Credit) -> Iterator[str]:
    """Nothing when no sentence was earned, so that a page gets no empty section."""
    if report["acknowledgments"]:
        yield "## Acknowledgments"
    for sentence in report["acknowledgments"]:
        yield from ("", _inert(sentence))


def _inert(sentence: str) -> str:
    return _ACTIVE.sub(lambda char: printable(char[0]), sentence)
