"""Finds a specification: the installed one, or the repository around a folder."""

import os
from functools import cache
from pathlib import Path

from computespec.kit.base.errors import ToolError
from computespec.kit.base.files import read_bytes
from computespec.kit.engine.manifest import MANIFEST
from computespec.kit.engine.specification import Specification


@cache
def installed() -> Specification:
    """The copy inside the package, or the checkout that the package runs from."""
    package = Path(__file__).parents[2]
    return Specification(package / "data" if (package / "data").is_dir() else package.parent.parent)


def nearest_root() -> Path | None:
    """The folder of the nearest manifest at or above the working folder. Nothing is loaded."""
    here = Path.cwd()
    # A broken link counts: passing over it would pick another specification in silence.
    return next((each for each in (here, *here.parents) if os.path.lexists(each / MANIFEST)), None)


def unasked() -> Specification | None:
    """The nearest manifest, if it has only `[schemas]` tables. Such a one runs no code."""
    if (root := nearest_root()) is None:
        return None
    try:
        specification = Specification(root)
    except ToolError:
        # Falling back on the installed one would pass these documents over in silence.
        if (root / MANIFEST).is_file() and not _has_families_alone(read_bytes(root / MANIFEST)):
            raise
        return None
    return None if specification.manifest.families else specification


def _has_families_alone(manifest: bytes) -> bool:
    return b"families" in manifest and b"[schemas" not in manifest


def specification_in(folder: Path) -> Specification:
    if folder.name == MANIFEST:
        folder = folder.parent
    if not folder.is_dir():
        raise ToolError(f"{folder}: no such folder")
    if not (folder / MANIFEST).exists():
        raise ToolError(f"{folder}: holds no {MANIFEST}, so it is no specification")
    return Specification(folder.resolve())


def repository() -> Specification:
    """The specification repository that holds the working folder."""
    if root := nearest_root():
        return Specification(root)
    raise ToolError(
        f"{Path.cwd()} is not inside a specification repository (no {MANIFEST} here or above); "
        "name one with --spec, or start one with `computespec init` or `init --in-place SCHEMA`"
    )
