"""Compares two schema files, written in JSON or YAML."""

from pathlib import Path
from typing import Any

from computespec.kit.base.errors import ToolError
from computespec.kit.base.files import read_bytes
from computespec.kit.compat.results import Comparison
from computespec.kit.compat.schemas import SECONDS, compare
from computespec.kit.reading import JSON, OPEN, read
from computespec.kit.schemas.drafts import as_2020_12
from computespec.kit.schemas.solver.pair import BadSchema


def compare_files(old: Path, new: Path, *, seconds: float = SECONDS) -> Comparison:
    try:
        return compare(read_schema(old), read_schema(new), seconds=seconds)
    except BadSchema as error:
        raise ToolError(f"{(old, new)[error.side]}: {error}") from None


def read_schema(path: Path) -> Any:
    if path.is_fifo():
        # As with `<(git show main:schema.json)`.
        with path.open("rb") as stream:
            data = stream.read(JSON.largest + 1)
    else:
        data = read_bytes(path)
    reading = read(data, JSON if path.suffix.lower() == ".json" else OPEN)
    if reading.faults:
        fault = reading.faults[0]
        raise ToolError(f"{path}:{fault.line}:{fault.column}: {fault.message}")
    if not reading.finite:
        raise ToolError(f"{path}: holds an infinity or a NaN, which JSON does not have")
    try:
        return as_2020_12(reading.value)
    except ToolError as error:
        raise ToolError(f"{path}: {error}") from None
