"""A report for a terminal."""

from collections.abc import Iterator

from computespec.kit.base.terminal import Paint, Style, plain
from computespec.kit.base.text import printable
from computespec.kit.compat.accepting import advice_for
from computespec.kit.compat.results import CompatReport
from computespec.kit.compat.views.edits import (
    COLUMNS,
    Edit,
    conclusion,
    edits_of,
    remarks,
    row,
    status_of,
    worth_showing,
)
from computespec.kit.engine.parts import Part

_STYLES: dict[str, Style] = {
    "compatible": "green",
    "accepted": "green",
    "unknown": "yellow",
    "not compared": "yellow",
    "breaking": "red",
}


def text(report: CompatReport, advice: list[str], paint: Paint) -> Iterator[str]:
    """`advice` is how to accept the changes: a sentence, then the entries."""
    shown, hidden = worth_showing(edits_of(report))
    for edit in shown:
        yield from (*_edit_lines(edit, report, paint), "")
    if hidden:
        yield from (hidden, "")
    for note in report["notes"]:
        yield printable(f"note: {note}")
    if "parts" in report:
        for part in report["parts"]:
            label = Part(part["name"], part["version"]).label
            yield from (printable(f"{label}: {line}") for line in remarks(part))
        for name, verdict, release, replayed in (COLUMNS, *map(row, report["parts"])):
            yield printable(f"{name:26}{verdict:12}{release:8}{replayed:>9}".rstrip())
        yield ""
    yield from closing(report, advice, paint)


def problem_lines(report: CompatReport, accept_file: object = None) -> Iterator[str]:
    """For a gate: each edit that fails, with its details, then how to accept them."""
    for edit in edits_of(report):
        if edit.status != "accepted":
            yield from _edit_lines(edit, report, plain)
    yield from map(printable, advice_for(report["changes"], accept_file))


def _edit_lines(edit: Edit, report: CompatReport, paint: Paint) -> Iterator[str]:
    yield f"{paint(f'{edit.status}:', _STYLES[edit.status])} {printable(edit.headline)}"
    for name, detail in edit.details(report).items():
        yield f"  {name + ':':9}{printable(detail)}"


def closing(report: CompatReport, advice: list[str], paint: Paint) -> Iterator[str]:
    if advice:
        yield from (*map(printable, advice), "")
    status = status_of(report)
    yield f"{paint(f'{status}:', _STYLES[status])} {printable(conclusion(report))}"
