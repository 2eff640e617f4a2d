"""The parser phase: from a reading's faults to findings."""

from computespec.kit.base.text import listed
from computespec.kit.engine.definition import Finding
from computespec.kit.engine.specification import Family
from computespec.kit.reading import Fault, Reading, Span
from computespec.kit.reading.numbers import unsafe_numbers


def parser_findings(family: Family, reading: Reading) -> list[tuple[Finding, Span | None]]:
    """One finding for each kind, at its first place: an alias bomb is one mistake, not 400."""
    by_kind: dict[str, list[Fault]] = {}
    for fault in _faults(family, reading):
        by_kind.setdefault(fault.kind, []).append(fault)
    placed: list[tuple[Finding, Span | None]] = []
    for (kind, message, line, column), *others in by_kind.values():
        if lines := sorted({each.line for each in others} - {line}):
            noun = "line" if len(lines) == 1 else "lines"
            message += f" (also on {noun} {listed(map(str, lines), 'and')})"
        placed.append((Finding(family.fault(kind)["id"], "", message), Span(line, column, line)))
    return placed


def _faults(family: Family, reading: Reading) -> tuple[Fault, ...]:
    """The reader's, and the two kinds that exist only where the manifest names them."""
    if not reading.faults:
        return unsafe_numbers(reading) if "unsafe-number" in family.named_faults else ()
    first = reading.faults[0]
    if "not-utf8" in family.named_faults and first.kind != "too-large":
        try:
            reading.data.decode()
        except UnicodeDecodeError:
            return (first._replace(kind="not-utf8"),)
    return reading.faults
