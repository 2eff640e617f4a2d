"""A report placed in the repository's files, for GitHub and for SARIF."""

import os
from collections.abc import Iterator

from computespec.kit.base.output.annotations import Annotation, Location, Rule
from computespec.kit.compat.results import Change, CompatReport
from computespec.kit.compat.views.edits import edits_of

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


def annotations(report: CompatReport) -> Iterator[Annotation]:
    for edit in edits_of(report):
        rule = _rule(edit.change)
        yield Annotation(
            "note" if edit.status == "accepted" else "error",
            f"Compatibility: {edit.status}",
            edit.headline,
            _location(edit.change),
            Rule(rule, _RULES[rule]),
            details=[f"{name}: {text}" for name, text in edit.details(report).items()],
            accepted=edit.change.get("reason"),
            properties={"ids": edit.change.get("ids", [])},
        )
    for note in report["notes"]:
        yield Annotation("note", "Compatibility: note", note)


def _rule(change: Change) -> str:
    if change["kind"] == "schema" and change["verdict"] == "unknown":
        return "undecided"
    return "new-property" if "newProperty" in change else change["kind"]


def _location(change: Change) -> Location:
    """The keyword's line or, where that is in a revision or a pipe, the top of the new file."""
    if "file" in change and os.path.isfile(change["file"]):
        return Location(change["file"], change["line"])
    # Code scanning refuses a result that has no location, so a file that is gone is still named.
    return Location(change.get("schema", "."), 1)
