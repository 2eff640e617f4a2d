"""Compares two schema files, written in JSON or YAML."""

from pathlib import Path

from computespec.kit.compat.results import Comparison
from computespec.kit.compat.schemas import SECONDS, compare_sides
from computespec.kit.compat.sides import Side, read_file


def compare_files(
    old: Path, new: Path, *, seconds: float = SECONDS, formats: bool = False
) -> Comparison:
    before, after = (Side(read_file(str(path))) for path in (old, new))
    return compare_sides(before, after, seconds=seconds, formats=formats)
