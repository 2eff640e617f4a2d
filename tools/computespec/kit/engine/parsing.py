"""The parser phase: reading a document, and from its faults to findings."""

from computespec.kit.base.text import listed, quote
from computespec.kit.base.trees import Unreadable
from computespec.kit.engine.definition import Finding
from computespec.kit.engine.specification import Family
from computespec.kit.reading import Fault, Reading, Span
from computespec.kit.reading.by_suffix import Syntax, read_by_suffix
from computespec.kit.reading.numbers import unsafe_numbers

_LIMITS = ("too-large", "too-deep", "scalar-too-long", "expansion-too-large")


def read_document(data: bytes, path: str, syntax: Syntax | None = None) -> Reading:
    """Read a bare schema's document. Raises `Unreadable` for one that can get no verdict."""
    return require_judgeable(read_by_suffix(data, path, syntax, allow_tags=True), path)


def require_judgeable(reading: Reading, path: str, lines_before: int = 0) -> Reading:
    """A schema sets none of the reader's limits, so a file past one is not invalid."""
    for fault in reading.faults:
        if fault.kind in _LIMITS:
            raise Unreadable(path, f"line {lines_before + fault.line}: {fault.message}")
    if "" in reading.unknown and all("" in each.unknown for each in reading.following):
        tag = quote(reading.unknown[""])
        raise Unreadable(path, f"all of it depends on the tag {tag}, so nothing can be judged")
    return reading


def parser_findings(family: Family, reading: Reading) -> list[tuple[Finding, Span | None]]:
    """One finding for each kind, at its first place: an alias bomb is one mistake, not 400."""
    by_kind: dict[str, list[Fault]] = {}
    for fault in _faults(family, reading):
        by_kind.setdefault(fault.kind, []).append(fault)
    placed: list[tuple[Finding, Span | None]] = []
    for (kind, message, line, column), *others in by_kind.values():
        message += also_on({each.line for each in others} - {line})
        placed.append((Finding(family.fault(kind)["id"], "", message), Span(line, column, line)))
    return placed


def also_on(lines: set[int]) -> str:
    """The clause that names the other lines with the same finding, or an empty string."""
    noun = "line" if len(lines) == 1 else "lines"
    return f" (also on {noun} {listed(map(str, sorted(lines)), 'and')})" if lines else ""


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
