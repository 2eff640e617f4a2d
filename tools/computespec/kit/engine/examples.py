"""A family's examples."""

from pathlib import Path

from computespec.kit.base.errors import ToolError
from computespec.kit.engine.parts import FIRST_VERSION
from computespec.kit.engine.specification import Family


def examples_folder(family: Family) -> Path:
    return family.specification.root / "examples" / family.name


def minimal_example(family: Family) -> Path:
    """The smallest valid document, from which new cases and the prose's fragments start."""
    stem = "minimal" if family.version == FIRST_VERSION else f"minimal-{family.version}"
    if paths := sorted(examples_folder(family).glob(f"{stem}.*")):
        return paths[0]
    raise ToolError(f"examples/{family.name}: lacks {stem}.yaml or {stem}.json")
