"""What becomes of each edit: caught, survived, equivalent or undecided. Uses every core."""

import time
from collections.abc import Iterable, Iterator
from functools import cache, partial
from typing import Literal, NamedTuple

from computespec.kit.base.terminal import progress
from computespec.kit.base.workers import in_chunks, usable_cores
from computespec.kit.mutate.edits.keywords import Edit
from computespec.kit.mutate.suites.cases import CaseSuite
from computespec.kit.mutate.suites.suite import Suite
from computespec.kit.mutate.witnesses.counterexamples import Counterexample, find_counterexample
from computespec.kit.mutate.witnesses.finding import Witness, find_witness
from computespec.kit.mutate.witnesses.separation import Separator
from computespec.kit.schemas.solver.limits import Undecided, deep_stack

Status = Literal["caught", "survived", "equivalent", "undecided"]
OUT_OF_TIME = "the time ran out"
_SMALLEST_BATCH = 48
_MOST_BATCHES = 64


class Outcome(NamedTuple):
    status: Status
    witness: Witness | None = None
    # For a family with prose, the document of the case that is missing.
    counterexample: Counterexample | None = None
    # Why it is undecided.
    reason: str = ""


def outcomes_of(work: list[tuple[Suite, list[Edit]]], deadline: float) -> list[list[Outcome]]:
    """The outcome of each edit of each suite, in order. `deadline` is on the monotonic clock."""
    batches = [(suite, batch) for suite, edits in work for batch in _batches(edits)]
    found: list[Outcome] = []
    with progress(sum(len(edits) for _, edits in work), "edits") as advance, deep_stack():
        for done in in_chunks(partial(_run_batch, deadline), batches, 1, usable_cores()):
            for outcomes in done:
                found += outcomes
                advance(len(outcomes))
    remaining = iter(found)
    return [[next(remaining) for _ in edits] for _, edits in work]


def _batches(edits: list[Edit]) -> Iterator[list[Edit]]:
    """Split the edits, by their number alone, so that results do not depend on the cores."""
    size = max(_SMALLEST_BATCH, len(edits) // _MOST_BATCHES)
    return (edits[start : start + size] for start in range(0, len(edits), size))


def _run_batch(deadline: float, batch: tuple[Suite, Iterable[Edit]]) -> list[Outcome]:
    suite, edits = batch
    separator = cache(lambda: Separator(suite))
    outcomes = []
    for edit in edits:
        if time.monotonic() > deadline:
            outcomes.append(Outcome("undecided", reason=OUT_OF_TIME))
        elif suite.catches(edit):
            outcomes.append(Outcome("caught"))
        else:
            outcomes.append(_uncaught(suite, separator(), edit))
    return outcomes


def _uncaught(suite: Suite, separator: Separator, edit: Edit) -> Outcome:
    witness, doubt = None, ""
    try:
        witness = find_witness(suite, separator, edit)
    except Undecided as why:
        doubt = str(why)
    counterexample = None
    if isinstance(suite, CaseSuite):
        counterexample = find_counterexample(suite, separator, edit, witness)
    if witness or counterexample:
        return Outcome("survived", witness, counterexample)
    if edit.keyword == "default" and edit.pointer in suite.reach.nodes:
        doubt = "no valid document was found to which the default applies"
    return Outcome("undecided", reason=doubt) if doubt else Outcome("equivalent")
