"""The scratch folders of one worker: a new path each time, and nothing left of the last."""

import os
import shutil
from contextlib import suppress
from pathlib import Path


class Scratch:
    """Making and removing a folder can cost a disk more than all else in a case.

    So each folder is emptied and renamed for the next. The path is new so that a validator which
    remembers files is not misled.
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
