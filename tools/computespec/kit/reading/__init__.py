"""The parser phase: bytes to a value, with positions on request."""

from computespec.kit.reading.model import (
    ANY,
    JSON,
    OPEN,
    STRICT,
    Fault,
    FaultKind,
    Profile,
    Reading,
    Span,
)
from computespec.kit.reading.reader import read

__all__ = [
    "ANY",
    "JSON",
    "OPEN",
    "STRICT",
    "Fault",
    "FaultKind",
    "Profile",
    "Reading",
    "Span",
    "read",
]
