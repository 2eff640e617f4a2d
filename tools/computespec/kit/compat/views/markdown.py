"""A report for a pull request or a job's summary: the verdict, then only what has changed."""

from collections.abc import Iterator

from computespec.kit.base.output.markdown import fenced, inert, table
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


def markdown(report: CompatReport, advice: list[str]) -> Iterator[str]:
    yield f"## Compatibility: {status_of(report)}\n"
    sentence = conclusion(report)
    yield f"{inert(sentence[0].upper() + sentence[1:])}."
    parts = [part for part in report.get("parts", ()) if part["release"] != "none"]
    if parts:
        yield "\n" + table(COLUMNS, map(row, parts), numeric=COLUMNS[-1:])
    shown, hidden = worth_showing(edits_of(report))
    if shown:
        yield "\n### Changes"
    for edit in shown:
        yield from edit_item(edit, report)
    if hidden:
        yield f"\n{inert(hidden)}"
    if advice:
        sentence, *entries = advice
        yield from (f"\n{inert(sentence)}\n", fenced("\n".join(entries), "yaml"))
    yield from section("### Notes", report["notes"])
    for part in parts:
        label = Part(part["name"], part["version"]).label
        yield from section(f"### {inert(label)}", list(remarks(part)))


def edit_item(edit: Edit, report: CompatReport) -> Iterator[str]:
    yield f"\n- **{edit.status}**: {inert(edit.headline)}"
    details = edit.details(report)
    witness = details.pop("witness", None)
    for name, detail in details.items():
        yield f"  - {name.capitalize()}: {inert(detail)}"
    if witness:
        # One line of JSON cannot start with a fence.
        yield f"\n  ```json\n  {witness}\n  ```"


def section(heading: str, lines: list[str]) -> Iterator[str]:
    if lines:
        yield f"\n{heading}\n"
        yield from (f"- {inert(line)}" for line in lines)
