"""What a comparison returns, in the shape that `--format json` prints."""

from collections.abc import Iterable
from typing import Any, Literal, NotRequired, TypedDict

Compatibility = Literal["compatible", "unknown", "breaking"]
Release = Literal["none", "patch", "minor", "major"]
Kind = Literal["schema", "replay", "rule", "default", "removal", "requirement"]
Direction = Literal["backward", "forward", "full"]
# In the order in which they matter to somebody who has documents.
EntryKind = Literal[
    "removed", "narrowed", "changed", "deprecated", "default", "added", "widened", "documentation"
]
RELEASES: tuple[Release, ...] = ("none", "patch", "minor", "major")


class Change(TypedDict):
    """One way in which the promise is broken, or may be."""

    verdict: Compatibility
    kind: Kind
    # Into the new schema's file, as its author wrote it. None when the change is not in a schema.
    schemaPath: str | None
    # The place in the witness.
    instancePath: str | None
    message: str
    witness: Any
    # The file that `schemaPath` is in, and its line, when two files were compared.
    file: NotRequired[str]
    line: NotRequired[int]
    # As `Part.label` has it: `widget`, `widget/v2`.
    family: NotRequired[str]
    # What is broken, in words that do not depend on where the keyword is.
    ids: NotRequired[list[str]]
    # For each field that was examined, the entries of which any one accepts it alone. Together
    # they stand for `ids`. A `Review` takes them out.
    fieldIds: NotRequired[list[list[str]]]
    # The fields that it affects, the shortest first, and whether there are too many to list.
    paths: NotRequired[list[str]]
    morePaths: NotRequired[bool]
    # The version of a CRD.
    version: NotRequired[str]
    # The old object was open and did not know this property, so any value could stand there.
    newProperty: NotRequired[bool]
    # The file that was compared, which `file` is or is referred to by.
    schema: NotRequired[str]
    # The old schema rejects a document of the new one, so the places are in the old schema.
    direction: NotRequired[Literal["forward"]]
    # The revisions since which it is a change.
    against: NotRequired[list[str]]
    # Why a replayed document fails: `schema`, `default` or the id of a requirement.
    cause: NotRequired[str]
    # A requirement's two wordings.
    old: NotRequired[str]
    new: NotRequired[str]
    # The entries that the accept file lacks.
    toAccept: NotRequired[list[str]]
    accepted: NotRequired[bool]
    reason: NotRequired[str]


class Comparison(TypedDict):
    verdict: Compatibility
    changes: list[Change]
    # What has changed and breaks nothing.
    notes: NotRequired[list[str]]


class FailingCase(TypedDict):
    id: str
    # None when its document cannot be parsed.
    oldBundleAccepted: bool | None


class PartReport(TypedDict):
    """A family at one major version, or prose that all families share."""

    name: str
    version: str
    state: Literal["kept", "added", "removed"]
    verdict: Compatibility
    release: Release
    # The `Release` line of its prose at the revision. None when it is added.
    oldRelease: str | None
    additions: list[str]
    replayed: int
    newFailingCases: list[FailingCase]
    notes: list[str]


class RevisionComparison(Comparison):
    revision: str
    commit: str
    release: Release
    parts: list[PartReport]


class CompatReport(TypedDict):
    """All that one run of `compat` found. The last four keys are for a specification."""

    verdict: Compatibility
    passed: bool
    direction: Direction
    changes: list[Change]
    notes: list[str]
    revisions: list[str]
    # How many schemas were compared or found to be gone, and the names of those that are new.
    compared: NotRequired[int]
    notCompared: NotRequired[list[str]]
    revision: NotRequired[str]
    commit: NotRequired[str]
    release: NotRequired[Release]
    parts: NotRequired[list[PartReport]]


class Entry(TypedDict):
    """One edit in a `diff`."""

    change: EntryKind
    # The fields that it reaches, the shortest first, and whether there are too many to list.
    paths: list[str]
    morePaths: NotRequired[bool]
    # What has become of them, in words that follow a field's name.
    message: str
    # It is of a whole file, definition or version, which the message names.
    whole: NotRequired[bool]
    # The file that was compared, and the version of it if it is a CRD.
    schema: str
    version: NotRequired[str]
    # Where the edit is written: in the new schema, but for something that is removed.
    file: str
    line: int | None
    schemaPath: str
    keyword: NotRequired[str]
    # The keyword's values that only the old or the new schema has. For `enum`, its members.
    lost: NotRequired[list[Any]]
    gained: NotRequired[list[Any]]
    # Of a field that is added.
    description: NotRequired[str]
    # Whether the old schema's documents are still valid, as far as this edit goes.
    verdict: NotRequired[Compatibility]
    witness: NotRequired[Any]
    instancePath: NotRequired[str]
    definition: NotRequired[str]
    newProperty: NotRequired[bool]


class DiffReport(TypedDict):
    """All that one run of `diff` found."""

    changes: list[Entry]
    # False if the time ran out, so that some may be missing.
    complete: bool
    compared: int
    notCompared: list[str]
    notes: list[str]
    revision: NotRequired[str]


def breaking(
    kind: Kind, message: str, witness: Any = None, at: str | None = None, path: str | None = None
) -> Change:
    return Change(
        verdict="breaking",
        kind=kind,
        schemaPath=path,
        instancePath=at,
        message=message,
        witness=witness,
    )


def undecided(path: str, why: str) -> Change:
    return breaking("schema", why, path=path) | {"verdict": "unknown"}


def verdict_of(changes: Iterable[Change]) -> Compatibility:
    """The gravest verdict. An accepted break still counts, and an accepted rewording does not."""
    verdicts = {change["verdict"] for change in changes if not _is_reviewed_sentence(change)}
    return "breaking" if "breaking" in verdicts else "unknown" if verdicts else "compatible"


def _is_reviewed_sentence(change: Change) -> bool:
    return change["kind"] == "requirement" and change.get("accepted", False)


def greatest(releases: Iterable[Release]) -> Release:
    return max(releases, key=RELEASES.index)


def comparison_of(changes: list[Change], notes: list[str]) -> Comparison:
    """Sort the changes: breaks, then undecided ones, then new properties."""
    changes.sort(key=lambda change: ("newProperty" in change, change["verdict"]))
    comparison = Comparison(verdict=verdict_of(changes), changes=changes)
    if notes:
        comparison["notes"] = notes
    return comparison
