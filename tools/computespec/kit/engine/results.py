"""What validation returns, in the shape that `--format json` prints."""

from typing import Literal, TypedDict

Phase = Literal["parser", "structural", "semantic", "capability"]
PHASES: tuple[Phase, ...] = ("parser", "structural", "semantic", "capability")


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


class Result(TypedDict):
    file: str
    # None for a file too broken to tell.
    family: str | None
    valid: bool
    # The phase that failed.
    phase: Phase | None
    diagnostics: list[Diagnostic]


def severity_of(code: str) -> Literal["error", "warning"]:
    return "warning" if code.startswith("WARN_") else "error"
