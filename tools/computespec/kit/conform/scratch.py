"""The scratch folders of one worker: a new path each time, and nothing left of the last."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path


class Scratch:
    """Making and removing a folder can cost a disk more than all else in a case.

    So each folder is emptied and renamed for the next. The path is new so that a validator which
    remembers files is not misled.
    """

    def __init__(self, parent: Path) -> None:
        self._parent = parent.resolve()
        self._spare: str | None = None

    @contextmanager
    def place(self) -> Iterator[str]:
        """A path at which there is an empty folder, or nothing yet."""
        folder = f"{self._parent}/{os.urandom(6).hex()}"
        if self._spare is not None:
            # The validator may have meddled with it since.
            with suppress(OSError):
                os.rename(self._spare, folder)
        try:
            yield folder
        finally:
            self._spare = folder if _emptied(folder) else None


def _emptied(folder: str) -> bool:
    """False if the validator removed it, locked it or put a link in its place."""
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
