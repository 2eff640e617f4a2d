"""Where a family's examples lie, and which of them is the minimal one."""

from pathlib import Path

from computespec.kit.base.errors import ToolError
from computespec.kit.engine.parts import FIRST_VERSION
from computespec.kit.engine.specification import Family


def examples_folder(family: Family) -> Path:
    return family.specification.root / "examples" / family.name


def minimal_example(family: Family) -> Path:
    """The smallest valid document, from which new cases and the prose's fragments start."""
    if path := find_minimal_example(family):
        return path
    stem = _minimal_stem(family)
    raise ToolError(
        f"examples/{family.name}: lacks {stem}.yaml or {stem}.json; "
        f"write the smallest valid document of {family.part.key} there"
    )


def find_minimal_example(family: Family) -> Path | None:
    return min(examples_folder(family).glob(f"{_minimal_stem(family)}.*"), default=None)


def _minimal_stem(family: Family) -> str:
    return "minimal" if family.version == FIRST_VERSION else f"minimal-{family.version}"
