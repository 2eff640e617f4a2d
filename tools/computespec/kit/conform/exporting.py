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
from computespec.kit.conform.corpus.cases import load_corpus
from computespec.kit.engine.locating import installed
from computespec.kit.engine.specification import Specification

_FOLDERS = ("conformance", "schemas/dist", "spec")
_LICENCE_FILES = ("LICENSE", "LICENCE", "COPYING", "NOTICE")


class Exported(NamedTuple):
    written: int
    unchanged: int


def export(specification: Specification, folder: Path, *, force: bool = False) -> Exported:
    """Nothing is written if a file is in the way, unless `force` allows replacing it."""
    if os.path.lexists(folder) and not folder.is_dir():
        raise ToolError(f"{folder}: is not a folder")
    _require_contents(specification)
    files = dict(_files(specification))
    changed = [name for name, data in files.items() if not _holds(folder / name, data)]
    in_the_way = [name for name in changed if os.path.lexists(folder / name)]
    if in_the_way and not force:
        first, *rest = in_the_way
        others = f" and {counted(len(rest), 'other file')}" if rest else ""
        raise ToolError(
            f"{folder / first}{others} would be replaced; "
            "choose another folder, or allow it with --force"
        )
    for name in changed:
        _write(folder / name, files[name])
    return Exported(len(changed), len(files) - len(changed))


def _require_contents(specification: Specification) -> None:
    root = specification.root
    if not any(root.glob("conformance/*/v*/cases.json")) or not load_corpus(root / "conformance"):
        raise ToolError(
            f"{root}: {specification.name} has no case to export; "
            "add some, and index them with `computespec bundle`"
        )
    for family in specification.families:
        if not family.bundle_path.is_file():
            raise ToolError(f"{family.bundle_path}: is missing; run `computespec bundle`")


def _files(specification: Specification) -> Iterator[tuple[str, bytes]]:
    root = specification.root
    for top in _FOLDERS:
        for path in sorted((root / top).rglob("*")):
            if path.is_file():
                yield path.relative_to(root).as_posix(), read_bytes(path)
    # Beside the prose, where they cannot be taken for those of a project that is exported into.
    yield from ((f"spec/{name}", data) for name, data in _licences(root))


def _licences(root: Path) -> Iterator[tuple[str, bytes]]:
    for path in sorted(root.iterdir()):
        if path.stem in _LICENCE_FILES and path.is_file():
            yield path.name, read_bytes(path)
    # A wheel keeps them with its metadata. They are the terms of no other specification.
    if root == installed().root:
        distribution = importlib.metadata.distribution("computespec")
        for name in _LICENCE_FILES:
            if not (root / name).exists() and (text := distribution.read_text(f"licenses/{name}")):
                yield name, text.encode()


def _write(path: Path, data: bytes) -> None:
    # Writing through a link would replace a file that lies elsewhere.
    if path.is_symlink():
        path.unlink()
    # A new file replaces nothing, and syncing thousands of small ones takes many seconds.
    write_atomically(path, data, sync=path.exists())


def _holds(path: Path, data: bytes) -> bool:
    return DISK.kind(str(path)) == "file" and DISK.read(str(path), len(data) + 1) == data
