"""A report placed in the repository's files: as GitHub Actions annotations, or as SARIF."""

import os
from collections.abc import Iterator
from pathlib import Path
from typing import Literal

from computespec.kit.base.output import sarif
from computespec.kit.base.output.workflow import annotation
from computespec.kit.compat.results import Change, Report
from computespec.kit.compat.views.edits import Edit, edits_of
from computespec.kit.compat.views.text import closing
from computespec.kit.validate.locations import in_checkout

_RULES = {
    "schema": "One schema rejects a document that the other accepts.",
    "new-property": "An open object declares a property that could hold anything before.",
    "undecided": "A change could not be proved harmless, nor shown to break a document.",
    "replay": "A case or an example that was valid no longer is.",
    "rule": "A new requirement rejects a document that was valid.",
    "default": "The default of a field has changed.",
    "removal": "Something that others may refer to is gone.",
    "requirement": "The wording of a requirement has changed.",
}


def github_lines(report: Report, advice: list[str]) -> Iterator[str]:
    for edit in edits_of(report):
        properties: dict[str, object] = {}
        path, line = _location(edit.change)
        if path:
            properties = {"file": path.as_posix(), "line": line}
        properties["title"] = f"Compatibility: {edit.status}"
        level: Literal["notice", "error"] = "notice" if edit.status == "accepted" else "error"
        yield annotation(level, _lines(edit, report), properties)
    for note in report["notes"]:
        yield annotation("notice", [note], {"title": "Compatibility: note"})
    yield from closing(report, advice, lambda text, style: text)


def sarif_log(report: Report) -> sarif.Json:
    results = [_result(edit, report) for edit in edits_of(report)]
    rules = [{"id": name, "shortDescription": sarif.message(text)} for name, text in _RULES.items()]
    notes = [{"level": "note", "message": sarif.message(note)} for note in report["notes"]]
    return sarif.log({"rules": rules}, results, notes, complete=True)


def _result(edit: Edit, report: Report) -> sarif.Json:
    change = edit.change
    rule = _rule(change)
    result: sarif.Json = {
        "ruleId": rule,
        "ruleIndex": list(_RULES).index(rule),
        "level": "note" if edit.status == "accepted" else "error",
        "message": sarif.message("; ".join(_lines(edit, report))),
        "properties": {"ids": change.get("ids", [])},
    }
    path, line = _location(change)
    # Code scanning refuses a result that has no location, so a file that is gone is still named.
    place = sarif.artifact(path or Path(change.get("schema", ".")))
    result["locations"] = [{"physicalLocation": {**place, "region": sarif.region(line, 1)}}]
    if "reason" in change:
        result["suppressions"] = [{"kind": "external", "justification": change["reason"]}]
    return result


def _rule(change: Change) -> str:
    if change["kind"] == "schema" and change["verdict"] == "unknown":
        return "undecided"
    return "new-property" if "newProperty" in change else change["kind"]


def _lines(edit: Edit, report: Report) -> list[str]:
    return [edit.headline, *(f"{name}: {text}" for name, text in edit.details(report).items())]


def _location(change: Change) -> tuple[Path | None, int]:
    """The keyword's line or, where that is in a revision or a pipe, the top of the new file."""
    if "file" in change and os.path.isfile(change["file"]):
        return in_checkout(change["file"]), change["line"]
    if "schema" in change and os.path.isfile(change["schema"]):
        return in_checkout(change["schema"]), 1
    return None, 1
