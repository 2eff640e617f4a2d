"""Puts one sample to the reference and to a running adapter."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from computespec.kit.conform.corpus.judging import Answer
from computespec.kit.conform.corpus.staging import Scratch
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
        """How many diagnostics the reference gave. A good case has one at most."""
        return len(list(self.reference.diagnostics)) if isinstance(self.reference, Answer) else 0


class Pairing:
    """The two validators, and the folder in which samples are laid out for them."""

    def __init__(self, specification: Specification, adapter: Adapter, scratch: Scratch) -> None:
        self._reference, self._adapter, self._scratch = Reference(specification), adapter, scratch
        self.identity = adapter.start()
        self.profile = self.identity["profile"] or "offline"

    def attempt(self, stock: Stock, sample: Sample, with_effective: bool = True) -> Trial | None:
        """Ask both. None if the adapter does not support it, or two of its names collide."""
        family = stock.family
        with_effective &= self.identity["effective"]
        try:
            staged = sample.write(self._scratch.next_place())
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
def pairing(specification: Specification, adapter: Adapter) -> Iterator[Pairing]:
    """Starts the adapter, and leaves neither it nor a file behind."""
    with tempfile.TemporaryDirectory(prefix="computespec-", ignore_cleanup_errors=True) as scratch:
        try:
            yield Pairing(specification, adapter, Scratch(Path(scratch)))
        finally:
            adapter.close()
