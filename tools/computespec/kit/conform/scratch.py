"""The scratch folders of one worker: a new path for each case, and nothing left of the last."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from computespec.kit.conform.corpus.cases import Case
from computespec.kit.conform.corpus.staging import Staged, neutral_name, stage


class Scratch:
    """Making and removing a folder can cost a disk more than all else in a case.

    So the folder of a one-file case is emptied and renamed for the next.
    """

    def __init__(self, parent: Path) -> None:
        self._parent = parent.resolve()
        self._spare: str | None = None

    @contextmanager
    def holding(self, case: Case) -> Iterator[Staged]:
        folder = f"{self._parent}/{os.urandom(6).hex()}"
        staged = self._in_spare(case, folder) or stage(case, Path(folder))
        yield staged
        if staged.root is None and _emptied(folder, staged.document):
            self._spare = folder
        else:
            shutil.rmtree(folder, ignore_errors=True)

    def _in_spare(self, case: Case, folder: str) -> Staged | None:
        if self._spare is None or case.document is not None:
            return None
        spare, self._spare = self._spare, None
        document = f"{folder}/{neutral_name(case)}"
        try:
            os.rename(spare, folder)
            with open(document, "xb") as stream:
                stream.write(case.read())
        except OSError:
            # The validator has meddled with it.
            shutil.rmtree(folder, ignore_errors=True)
            return None
        return Staged(document, None)


def _emptied(folder: str, document: str) -> bool:
    with suppress(OSError):
        os.unlink(document)
        return not os.listdir(folder)
    return False
