"""What validation returns, in the shape that `--format json` prints."""

from typing import Any, Literal, NamedTuple, NotRequired, TypedDict

from computespec.kit.reading import Reading

Phase = Literal["parser", "structural", "semantic", "capability"]
PHASES: tuple[Phase, ...] = ("parser", "structural", "semantic", "capability")
# What a rule lacked.
Need = Literal["root", "catalog", "server"]


class SchemaPlace(TypedDict):
    """A keyword, where and as its author wrote it."""

    file: str
    pointer: str
    keyword: str
    # None in a built-in metaschema.
    line: int | None
    column: int | None


class Diagnostic(TypedDict):
    code: str
    path: str
    phase: Phase
    severity: Literal["error", "warning"]
    message: str
    line: int
    column: int
    requirement: str
    # The text of that line, or None where it may hold a value marked sensitive.
    source: str | None
    # The requirement as `explain` takes it: `v2/EVENT-TIME-001`, where there are several versions.
    rule: NotRequired[str]
    # Under a bare schema, the keyword that is broken.
    schema: NotRequired[SchemaPlace]


class Deferral(TypedDict):
    requirement: str
    needs: Need


class Unchecked(TypedDict):
    """A value that was not judged, or not by all that the schema says of it."""

    path: str
    line: int
    column: int
    reason: str


class Result(TypedDict):
    file: str
    # None for a file too broken to tell.
    family: str | None
    # The major version that judged it, or None with the family.
    specVersion: str | None
    valid: bool
    # The phase that failed.
    phase: Phase | None
    diagnostics: list[Diagnostic]
    # The requirements that could not be decided.
    deferred: list[Deferral]
    # The name under which the file would have had a root, where it has none for that reason.
    usualName: NotRequired[str]
    unchecked: NotRequired[list[Unchecked]]
    # How many were judged, in a file of JSON Lines.
    records: NotRequired[int]


class Examination(NamedTuple):
    result: Result
    reading: Reading

    @property
    def value(self) -> Any:
        return self.reading.value


def severity_of(code: str) -> Literal["error", "warning"]:
    return "warning" if code.startswith("WARN_") else "error"
