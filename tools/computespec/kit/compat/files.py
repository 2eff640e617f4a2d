"""Compares schema files, written in JSON or YAML: two of them, or some with a revision."""

from collections.abc import Sequence
from pathlib import Path

from computespec.kit.compat.results import Change, Comparison, comparison_of
from computespec.kit.compat.schemas import SECONDS, compare_sides
from computespec.kit.compat.sides import Side, read_file


def compare_files(
    old: Path, new: Path, *, seconds: float = SECONDS, formats: bool = False
) -> Comparison:
    before, after = (Side(read_file(str(path))) for path in (old, new))
    return compare_sides(before, after, seconds=seconds, formats=formats)


def compare_paths(
    pairs: Sequence[tuple[Side | None, Side | None]],
    *,
    seconds: float = SECONDS,
    formats: bool = False,
) -> Comparison:
    """One report on the pairs of `Sides.against`. An id starts with its schema's path."""
    changes: list[Change] = []
    notes: list[str] = []
    for old, new in pairs:
        report = compare_sides(old, new, seconds=seconds, formats=formats)
        notes += report.get("notes", ())
        changes += report["changes"]
        for change in (each for each in report["changes"] if "ids" in each):
            assert new
            change["ids"] = [f"{new.path_in_repository}: {each}" for each in change["ids"]]
    return comparison_of(changes, list(dict.fromkeys(notes)))
