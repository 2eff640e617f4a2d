"""The rules, and what a run reports. `lint.schema.json` publishes the same shape."""

from collections.abc import Hashable, Sequence
from typing import Any, Literal, NamedTuple, NotRequired, TypedDict

from computespec.kit.schemas.documents import Origin
from computespec.kit.schemas.solver.facts import Found

Severity = Literal["error", "warning"]

# Starts each id, which tells lint's entries from compat's in the accept file.
ID_PREFIX = "lint "
# An error is proved. A warning is a likely slip.
RULES: dict[str, tuple[Severity, str]] = {
    "unsatisfiable": ("error", "A subschema accepts nothing, and is not plainly meant to."),
    "dead-branch": ("error", "No valid value takes this branch of a oneOf or an anyOf."),
    "dead-property": ("error", "No valid object can hold a property that is declared or required."),
    "dead-enum-member": ("error", "The keywords beside an enum reject one of its members."),
    "invalid-default": ("error", "A subschema rejects its own default."),
    "invalid-example": ("error", "A subschema rejects its own example."),
    "broken-ref": ("error", "A reference leads to no schema, or round in a circle."),
    "duplicate-id": ("error", "Two subschemas have the same $id or anchor."),
    "invalid-keyword": ("error", "The draft's metaschema does not allow this value of a keyword."),
    "invalid-pattern": ("error", "A pattern is not a regular expression."),
    "unknown-keyword": ("warning", "A misspelt keyword, or a field where a keyword should be."),
    "ignored-keyword": ("warning", "A keyword has no effect in this draft, or on this type."),
    "dead-type": ("warning", "A subschema allows a type, and refuses every value of it."),
    "misspelt-field": ("warning", "A required field is nearly the name of a declared one."),
    "loose-pattern": ("warning", "A pattern's alternatives are not all anchored."),
    "overlapping-branches": ("warning", "A value meant for one branch of a oneOf matches two."),
    "unchecked-field": ("warning", "A wrong value in a field gets an object through a oneOf."),
    "vacuous-if": ("warning", "An if holds whenever the field that it tests is absent."),
    "engines-disagree": ("warning", "Common validators read this in different ways."),
}


class Detection(NamedTuple):
    """A finding as a rule makes it."""

    rule: str
    origin: Origin
    # What a user of the schema suffers.
    message: str
    advice: str
    witness: Found | None = None
    # Where it is not the rule's own.
    severity: Severity | None = None
    # The other places that have the same cause.
    also: Sequence[Origin] = ()
    # Those of one rule and one file that have the same are merged, since one edit mends them all.
    group: Hashable = None
    # For a keyword that its draft ignores, a clause that says so.
    cause: str = ""
    # For an error, the part of the schema in which such a keyword would explain it.
    rests_on: Origin | None = None


class SchemaLocation(TypedDict):
    file: str
    # None for a schema that came from no file.
    line: int | None
    column: int | None
    schemaPath: str


class LintFinding(SchemaLocation):
    id: str
    rule: str
    severity: Severity
    message: str
    advice: str
    witness: NotRequired[Any]
    # The other places that have the same cause.
    alsoAt: NotRequired[list[SchemaLocation]]
    accepted: bool
    reason: NotRequired[str]


class Unread(TypedDict):
    file: str
    message: str


class LintReport(TypedDict):
    findings: list[LintFinding]
    # Each schema that was examined.
    schemas: list[str]
    # How many subschemas have a question that the solver left open.
    undecided: int
    # False if the time ran out.
    complete: bool
    notes: list[str]
    errors: list[Unread]


def failing(report: LintReport, *, warnings: bool = False) -> list[LintFinding]:
    """The errors that are not accepted, and with `warnings` those too."""
    unaccepted = (each for each in report["findings"] if not each["accepted"])
    return [each for each in unaccepted if warnings or each["severity"] == "error"]
