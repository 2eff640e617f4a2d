"""Puts one sample to the reference and to a running adapter."""

import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import NamedTuple

from computespec.kit.conform.corpus.judging import Answer
from computespec.kit.conform.corpus.staging import Staged
from computespec.kit.conform.validators.adapter import Adapter
from computespec.kit.conform.validators.interface import Breakdown, Reference
from computespec.kit.engine.specification import Specification
from computespec.kit.fuzz.comparing import Kind, kinds_of_difference
from computespec.kit.fuzz.making.stock import Stock
from computespec.kit.fuzz.samples import Sample


class Trial(NamedTuple):
    sample: Sample
    reference: Answer | Breakdown
    adapter: Answer | Breakdown
    stderr: str
    kinds: list[Kind]

    @property
    def faults(self) -> int:
        """A good case has one at most."""
        return len(list(self.reference.diagnostics)) if isinstance(self.reference, Answer) else 0


class Pairing:
    """The two validators, and the folder in which samples are laid out for them."""

    def __init__(self, specification: Specification, adapter: Adapter, scratch: str) -> None:
        self._reference, self._adapter, self._scratch = Reference(specification), adapter, scratch
        # Removing a folder is slow on a disk, so one that was emptied serves again.
        self._emptied: list[str] = []
        self.identity = adapter.start()
        self.profile = self.identity["profile"] or "offline"

    def attempt(self, stock: Stock, sample: Sample, with_effective: bool = True) -> Trial | None:
        """None if the adapter does not support it, or the file system takes two names for one."""
        family = stock.family
        with_effective &= self.identity["effective"]
        try:
            with self._holding(sample) as staged:
                # The reference goes first, since an adapter may change its copy.
                ours = self._reference.ask(family.part, staged, with_effective=with_effective)
                theirs = self._adapter.ask(family.part, staged)
        except FileExistsError:
            return None
        stderr = self._adapter.take_stderr()
        if not (isinstance(ours, Answer | Breakdown) and isinstance(theirs, Answer | Breakdown)):
            return None
        if isinstance(ours, Answer) and not (stock.pins_deferral and self.profile == "offline"):
            ours = ours._replace(deferred=None)
        kinds = kinds_of_difference(family, self.profile, sample, ours, theirs)
        return Trial(sample, ours, theirs, stderr, kinds)

    @contextmanager
    def _holding(self, sample: Sample) -> Iterator[Staged]:
        """A new path each time, so that an adapter which remembers files is not misled."""
        folder = f"{self._scratch}/{os.urandom(6).hex()}"
        if self._emptied:
            os.rename(self._emptied.pop(), folder)
        else:
            os.mkdir(folder)
        try:
            yield sample.write(folder)
        finally:
            # The adapter may have removed or locked it.
            with suppress(OSError):
                _empty(folder)
                self._emptied.append(folder)


def _empty(folder: str) -> None:
    for entry in list(os.scandir(folder)):
        if entry.is_dir(follow_symlinks=False):
            shutil.rmtree(entry)
        else:
            os.unlink(entry)


@contextmanager
def pairing(specification: Specification, adapter: Adapter) -> Iterator[Pairing]:
    """Starts the adapter, and leaves neither it nor a file behind."""
    with tempfile.TemporaryDirectory(prefix="computespec-", ignore_cleanup_errors=True) as scratch:
        try:
            yield Pairing(specification, adapter, os.path.realpath(scratch))
        finally:
            adapter.close()
