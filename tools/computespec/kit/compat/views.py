"""A comparison as text for a terminal, and as Markdown for a pull request."""

import json
from collections.abc import Iterator

from computespec.kit.base.output.markdown import inert
from computespec.kit.base.terminal import Paint, Style
from computespec.kit.base.text import counted, printable
from computespec.kit.compat.results import (
    Change,
    Comparison,
    FailingCase,
    PartReport,
    RevisionComparison,
)
from computespec.kit.engine.parts import Part

# The JSON output has them all, whole.
_LONGEST_WITNESS = 600
_MOST_OF_A_KIND = 20
_MOST_REPLAYS = 3
_STYLES: dict[str, Style] = {"compatible": "green", "unknown": "yellow", "breaking": "red"}
_COLUMNS = ("Part", "Verdict", "Release", "Replayed")
_OLD_BUNDLE = {
    True: "accepted it",
    False: "already rejected it",
    None: "never saw it (it does not parse)",
}


def text(report: Comparison, revision: RevisionComparison | None, paint: Paint) -> Iterator[str]:
    shown, hidden = _shortened(report["changes"])
    for change in shown:
        label = paint(f"{change['verdict']}:", _STYLES[change["verdict"]])
        yield f"{label} {printable(_headline(change))}"
        if change["schemaPath"] is not None:
            yield f"  schema:  {printable(_place(change))}"
        if witness := _witness(change):
            yield f"  witness: {witness}"
        yield ""
    yield from [hidden, ""] if hidden else []
    yield from (f"note: {printable(note)}" for note in report.get("notes", ()))
    if revision:
        for part in revision["parts"]:
            yield from (printable(f"{_label(part)}: {line}") for line in _remarks(part))
        for name, verdict, release, replayed in (_COLUMNS, *map(_row, revision["parts"])):
            yield printable(f"{name:26}{verdict:12}{release:8}{replayed:>9}".rstrip())
        yield ""
    label = paint(f"{report['verdict']}:", _STYLES[report["verdict"]])
    yield f"{label} {printable(_conclusion(report, revision))}"


def markdown(report: Comparison, revision: RevisionComparison | None) -> Iterator[str]:
    yield f"## Compatibility: {report['verdict']}\n"
    conclusion = _conclusion(report, revision)
    yield f"{inert(conclusion[0].upper() + conclusion[1:])}."
    if revision:
        yield f"\n| {' | '.join(_COLUMNS)} |\n|---|---|---|--:|"
        yield from (f"| {' | '.join(map(inert, _row(part)))} |" for part in revision["parts"])
    shown, hidden = _shortened(report["changes"])
    if shown:
        yield "\n### Changes"
    for change in shown:
        yield f"\n- **{change['verdict']}**: {inert(_headline(change))}"
        if change["schemaPath"] is not None:
            yield f"\n  In the schema: {inert(_place(change))}"
        if witness := _witness(change):
            # One line of JSON cannot start with a fence.
            yield f"\n  ```json\n  {witness}\n  ```"
    if hidden:
        yield f"\n{inert(hidden)}"
    if notes := report.get("notes"):
        yield "\n### Notes\n"
        yield from (f"- {inert(note)}" for note in notes)
    for part in revision["parts"] if revision else ():
        if remarks := _remarks(part):
            yield f"\n### {inert(_label(part))}\n"
            yield from (f"- {inert(line)}" for line in remarks)


def _conclusion(report: Comparison, revision: RevisionComparison | None) -> str:
    verdicts = [change["verdict"] for change in report["changes"]]
    counts = [
        counted(verdicts.count(verdict), noun)
        for verdict, noun in (("breaking", "breaking change"), ("unknown", "undecided change"))
        if verdict in verdicts
    ]
    if revision is None:
        return " and ".join(counts) or "the new schema accepts every document that the old one does"
    release = revision["release"]
    need = "no release is needed" if release == "none" else f"this needs a {release} release"
    if report["verdict"] == "unknown":
        need += ", unless it is restated so that it can be proved"
    return f"{' and '.join(counts) or 'nothing breaks'} since {revision['revision']}; {need}"


def _headline(change: Change) -> str:
    message = f"new property: {change['message']}" if "newProperty" in change else change["message"]
    return f"{change['family']}: {message}" if "family" in change else message


def _place(change: Change) -> str:
    pointer = f"#{change['schemaPath']}"
    return f"{pointer} ({change['file']}:{change['line']})" if "file" in change else pointer


def _witness(change: Change) -> str:
    if change["witness"] is None and change["instancePath"] is None:
        return ""
    line = json.dumps(change["witness"], ensure_ascii=False)
    if not line.isprintable():
        line = json.dumps(change["witness"])
    if len(line) > _LONGEST_WITNESS:
        return f"{line[:_LONGEST_WITNESS]}... (whole with --format json)"
    return line


def _shortened(changes: list[Change]) -> tuple[list[Change], str]:
    groups: dict[tuple[str, str], list[Change]] = {}
    for change in changes:
        groups.setdefault((change.get("family", ""), change["kind"]), []).append(change)
    # One narrowing can fail every old document, and a few make the point.
    shown = [
        change
        for (_, kind), group in groups.items()
        for change in group[: _MOST_REPLAYS if kind == "replay" else _MOST_OF_A_KIND]
    ]
    more = len(changes) - len(shown)
    return shown, f"... and {more:,} more; --format json lists them all." if more else ""


def _row(part: PartReport) -> tuple[str, str, str, str]:
    state = "" if part["state"] == "kept" else f" ({part['state']})"
    name = f"{part['name']} {part['version']}{state}"
    return name, part["verdict"], part["release"], str(part["replayed"] or "")


def _label(part: PartReport) -> str:
    return Part(part["name"], part["version"]).label


def _remarks(part: PartReport) -> list[str]:
    return [*part["notes"], *map(_new_case, part["newFailingCases"])]


def _new_case(case: FailingCase) -> str:
    return f"new failing case {case['id']}: the old bundle {_OLD_BUNDLE[case['oldBundleAccepted']]}"
