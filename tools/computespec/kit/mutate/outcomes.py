"""What becomes of each edit: caught, survived, equivalent or undecided. Uses every core."""

import time
from collections.abc import Iterator
from functools import cached_property, partial
from typing import Any, Literal, NamedTuple

from computespec.kit.base.terminal import progress
from computespec.kit.base.workers import in_workers, usable_cores
from computespec.kit.mutate.edits.keywords import Breadth, Edit
from computespec.kit.mutate.suites.cases import CaseSuite
from computespec.kit.mutate.suites.slices import Mutant
from computespec.kit.mutate.suites.suite import Suite, Test, TestIndex
from computespec.kit.mutate.witnesses.counterexamples import Counterexample, find_counterexample
from computespec.kit.mutate.witnesses.refining import Witness
from computespec.kit.mutate.witnesses.separation import Separator
from computespec.kit.schemas.solver.limits import Undecided, deep_stack

Status = Literal["caught", "survived", "equivalent", "undecided"]
OUT_OF_TIME = "the time ran out"
_SMALLEST_BATCH = 100
_MOST_BATCHES = 16


class Outcome(NamedTuple):
    status: Status
    witness: Witness | None = None
    # For a family with prose, the document of the case that is missing.
    counterexample: Counterexample | None = None
    # Why it is undecided.
    reason: str = ""
    # The `source` of a bare schema's test that caught it.
    caught_by: Any = None
    # Whether the witness was made for another edit.
    is_borrowed: bool = False


def outcomes_of(work: list[tuple[Suite, list[Edit]]], deadline: float) -> list[list[Outcome]]:
    """The outcome of each edit of each suite, in order. `deadline` is on the monotonic clock."""
    batches = [_Batch(suite, some, deadline) for suite, edits in work for some in _split(edits)]
    found: list[Outcome] = []
    with progress(sum(len(edits) for _, edits in work), "edits") as advance, deep_stack():
        for outcomes in in_workers(partial(map, _Batch.run), batches, usable_cores()):
            found += outcomes
            advance(len(outcomes))
    remaining = iter(found)
    return [[next(remaining) for _ in edits] for _, edits in work]


def _split(edits: list[Edit]) -> Iterator[list[Edit]]:
    """Split the edits by their number alone, so that no result depends on the cores."""
    pairs = min(_MOST_BATCHES, len(edits) // _SMALLEST_BATCH) // 2
    size = -(-len(edits) // max(2 * pairs, 1))
    return (edits[start : start + size] for start in range(0, len(edits), size or 1))


class _Batch:
    """Neighbouring edits, which share a solver and, where they can, their witnesses."""

    def __init__(self, suite: Suite, edits: list[Edit], deadline: float) -> None:
        self._suite = suite
        self._edits = edits
        self._deadline = deadline
        self._witnesses = TestIndex(suite)

    def run(self) -> list[Outcome]:
        # A witness of a narrow edit tends to serve the broad ones, and a field's serves its object.
        def turn(position: int) -> tuple[int, int]:
            breadth = self._edits[position].breadth
            return breadth, -position if breadth == Breadth.SUBSCHEMA else position

        positions = range(len(self._edits))
        found = {each: self._outcome(self._edits[each]) for each in sorted(positions, key=turn)}
        self.__dict__.pop("_separator", None)
        return [found[each] for each in positions]

    @cached_property
    def _separator(self) -> Separator:
        return Separator(self._suite)

    def _outcome(self, edit: Edit) -> Outcome:
        if time.monotonic() > self._deadline:
            return Outcome("undecided", reason=OUT_OF_TIME)
        suite = self._suite
        if isinstance(suite, CaseSuite):
            return Outcome("caught") if suite.catches(edit) else self._missed_by_cases(suite, edit)
        mutant = suite.mutant(edit)
        if test := suite.tests.catcher(edit, mutant):
            return Outcome("caught", caught_by=test.source)
        if test := self._witnesses.catcher(edit, mutant):
            return Outcome("survived", test.source, is_borrowed=True)
        outcome = self._searched(edit, mutant)
        if (witness := outcome.witness) and not any(witness.flaws):
            self._witnesses.add(Test([witness.document], witness.valid, witness))
        return outcome

    def _searched(self, edit: Edit, mutant: Mutant) -> Outcome:
        try:
            witness = self._separator.witness(edit, mutant)
        except Undecided as why:
            return Outcome("undecided", reason=str(why))
        return Outcome("survived", witness) if witness else Outcome("equivalent")

    def _missed_by_cases(self, suite: CaseSuite, edit: Edit) -> Outcome:
        outcome = self._searched(edit, suite.mutant(edit))
        counterexample = find_counterexample(suite, self._separator, edit, outcome.witness)
        if outcome.witness or counterexample:
            return Outcome("survived", outcome.witness, counterexample)
        if edit.keyword == "default" and edit.pointer in suite.reach.nodes:
            doubt = "no valid document was found to which the default applies"
            return Outcome("undecided", reason=doubt)
        return outcome
