"""Reads the repository's hand-written data files as strictly as users' documents are read."""

from pathlib import Path
from typing import Any

from computespec.kit.base.errors import ToolError
from computespec.kit.base.files import read_bytes
from computespec.kit.reading import JSON, STRICT, read


def read_source(path: Path) -> dict[str, Any]:
    """A JSON or YAML file that holds a mapping. A repeated key is an error, not a lost entry."""
    reading = read(read_bytes(path), JSON if path.suffix == ".json" else STRICT)
    if reading.faults:
        fault = reading.faults[0]
        raise ToolError(f"{path}:{fault.line}:{fault.column}: {fault.message}")
    if not isinstance(reading.value, dict):
        raise ToolError(f"{path}: must hold a mapping")
    return reading.value
