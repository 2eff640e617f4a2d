"""A report for a terminal."""

from collections.abc import Iterator

from computespec.kit.base.output.workflow import inert_line
from computespec.kit.base.terminal import Paint, Style
from computespec.kit.base.text import printable
from computespec.kit.compat.results import CompatReport
from computespec.kit.compat.views.edits import (
    COLUMNS,
    conclusion,
    edits_of,
    first_few,
    remarks,
    row,
    status_of,
)
from computespec.kit.engine.parts import Part

_STYLES: dict[str, Style] = {
    "compatible": "green",
    "accepted": "green",
    "unknown": "yellow",
    "breaking": "red",
}


def text(report: CompatReport, advice: list[str], paint: Paint) -> Iterator[str]:
    """`advice` is how to accept the changes: a sentence, then the entries."""
    shown, hidden = first_few(edits_of(report))
    for edit in shown:
        yield f"{paint(f'{edit.status}:', _STYLES[edit.status])} {_plain(edit.headline)}"
        for name, detail in edit.details(report).items():
            yield f"  {name + ':':9}{_plain(detail)}"
        yield ""
    if hidden:
        yield from (hidden, "")
    for note in report["notes"]:
        yield _plain(f"note: {note}")
    if "parts" in report:
        for part in report["parts"]:
            label = Part(part["name"], part["version"]).label
            yield from (_plain(f"{label}: {line}") for line in remarks(part))
        for name, verdict, release, replayed in (COLUMNS, *map(row, report["parts"])):
            yield _plain(f"{name:26}{verdict:12}{release:8}{replayed:>9}".rstrip())
        yield ""
    yield from closing(report, advice, paint)


def closing(report: CompatReport, advice: list[str], paint: Paint) -> Iterator[str]:
    if advice:
        yield from (*map(_plain, advice), "")
    status = status_of(report)
    yield f"{paint(f'{status}:', _STYLES[status])} {_plain(conclusion(report))}"


def _plain(line: str) -> str:
    return inert_line(printable(line))
