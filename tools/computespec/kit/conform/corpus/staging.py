"""Lays cases out on disk for a validator, under names that say nothing of the case."""

import itertools
import os
import re
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from computespec.kit.base.errors import ToolError
from computespec.kit.base.files import copy_folder
from computespec.kit.base.trees import DISK, Memory, Tree
from computespec.kit.conform.corpus.cases import Case


class Staged(NamedTuple):
    """The absolute paths of a case that is laid out."""

    document: str
    root: str | None


def stage(case: Case, scratch: Path) -> Staged:
    """Copy a case into `scratch`, an empty folder or a new one, and make its symlinks."""
    scratch = scratch.resolve()
    try:
        if case.document is None:
            scratch.mkdir(parents=True, exist_ok=True)
            document = scratch / neutral_name(case)
            document.write_bytes(case.read())
            return Staged(str(document), None)
        copy_folder(DISK, str(case.folder / "tree"), scratch)
        for stored, padding in case.padding.items():
            if stored.is_relative_to(case.folder / "tree"):
                copy = scratch / stored.relative_to(case.folder / "tree")
                copy.write_bytes(padding.after(copy.read_bytes()))
        for name, target in case.symlinks.items():
            _link(case, scratch, name, target)
    except OSError as error:
        raise ToolError(f"{case.folder}: cannot lay the case out: {error.strerror}") from None
    return Staged(str(scratch / case.document), str(scratch / (case.root or "")))


@contextmanager
def staged_for_us(case: Case) -> Iterator[tuple[Tree, Staged]]:
    """Lay a case out for the reference validator, which needs no disk for one file."""
    if case.document is None:
        # It keeps its name, which may say how it is written.
        path = f"/{case.subject.name}"
        yield Memory({path: case.read()}), Staged(path, None)
    else:
        with tempfile.TemporaryDirectory(prefix="computespec-") as scratch:
            yield DISK, stage(case, Path(scratch))


def neutral_name(case: Case) -> str:
    """What a one-file case's document is called once it is laid out."""
    return f"document{case.subject.suffix}"


def _link(case: Case, scratch: Path, name: str, target: str) -> None:
    link = scratch / name
    parent = DISK.resolve(str(link.parent))
    if parent is None or link == scratch or not Path(parent).is_relative_to(scratch):
        raise ToolError(f"{case.folder}: the symlink {name} would be made outside the case's tree")
    link.parent.mkdir(parents=True, exist_ok=True)
    if DISK.kind(str(link)) == "folder":
        shutil.rmtree(link)
    link.unlink(missing_ok=True)
    link.symlink_to(target)


class Scratch:
    """Gives one worker an empty folder at a new path for each case.

    Making and removing a folder is slow, so the last one is emptied and renamed. The path is new so
    that a validator which caches files is not misled.
    """

    def __init__(self, parent: Path) -> None:
        self._parent = parent.resolve()
        self._last: str | None = None

    def next_place(self) -> str:
        """A path at which there is an empty folder, or nothing yet. The last one's files go."""
        folder = f"{self._parent}/{os.urandom(6).hex()}"
        if self._last is not None and _emptied(self._last):
            with suppress(OSError):
                os.rename(self._last, folder)
        self._last = folder
        return folder


def _emptied(folder: str) -> bool:
    """Empty a folder. False if the validator removed it, locked it or replaced it by a link."""
    if os.path.islink(folder) or not os.access(folder, os.W_OK | os.X_OK):
        return False
    try:
        for entry in list(os.scandir(folder)):
            if entry.is_dir(follow_symlinks=False):
                shutil.rmtree(entry)
            else:
                os.unlink(entry)
    except OSError:
        return False
    return True


def keep(case: Case, folder: Path) -> Path:
    """Lay a case out in a new folder of `folder`, named after it. Gives the document's path."""
    # A foreign case may have any name.
    name = re.sub(r"[^\w]+", "-", case.name)[:200]
    # An earlier run's copy may have been edited since, so it stays.
    names = itertools.chain([name], (f"{name}.{number}" for number in itertools.count(2)))
    target = next(folder / each for each in names if not os.path.lexists(folder / each))
    with tempfile.TemporaryDirectory(dir=folder, prefix=".new-") as scratch:
        whole = Path(scratch, "whole").resolve()
        document = Path(stage(case, whole).document).relative_to(whole)
        whole.rename(target)
    return target / document
