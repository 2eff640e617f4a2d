"""Writes the corpus, the bundles and the prose as plain files, laid out as in the repository."""

import importlib.metadata
import os
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from computespec.kit.base.errors import ToolError
from computespec.kit.base.files import read_bytes, write_atomically
from computespec.kit.base.text import counted
from computespec.kit.base.trees import DISK
from computespec.kit.engine.specification import Specification

_FOLDERS = ("conformance", "schemas/dist", "spec")
_LICENCE_FILES = ("LICENSE", "NOTICE")


class Exported(NamedTuple):
    written: int
    unchanged: int


def export(specification: Specification, folder: Path, *, force: bool = False) -> Exported:
    """Nothing is written if a file is in the way, unless `force` allows replacing it."""
    if os.path.lexists(folder) and not folder.is_dir():
        raise ToolError(f"{folder}: is not a folder")
    files = dict(_files(specification))
    changed = [name for name, data in files.items() if not _holds(folder / name, data)]
    in_the_way = [name for name in changed if os.path.lexists(folder / name)]
    if in_the_way and not force:
        others = f" and {counted(len(in_the_way) - 1, 'other file')}" * (len(in_the_way) > 1)
        raise ToolError(
            f"{folder / in_the_way[0]}{others} would be replaced; "
            "choose another folder, or allow it with --force"
        )
    for name in changed:
        _write(folder / name, files[name])
    return Exported(len(changed), len(files) - len(changed))


def _files(specification: Specification) -> Iterator[tuple[str, bytes]]:
    root = specification.root
    for top in _FOLDERS:
        for path in sorted((root / top).rglob("*")):
            if path.is_file():
                yield path.relative_to(root).as_posix(), read_bytes(path)
    # Beside the prose, where they cannot be taken for those of a project that is exported into.
    for name in _LICENCE_FILES:
        if (root / name).is_file():
            yield f"spec/{name}", read_bytes(root / name)
        elif text := importlib.metadata.distribution("computespec").read_text(f"licenses/{name}"):
            yield f"spec/{name}", text.encode()


def _write(path: Path, data: bytes) -> None:
    # Writing through a link would replace a file that lies elsewhere.
    if path.is_symlink():
        path.unlink()
    if path.exists():
        write_atomically(path, data)
    else:
        # Nothing can be lost here, and syncing thousands of small files takes many seconds.
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data)


def _holds(path: Path, data: bytes) -> bool:
    return DISK.kind(str(path)) == "file" and DISK.read(str(path), len(data) + 1) == data
