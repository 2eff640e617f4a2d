"""Tries a run's samples in several processes, and keeps the smallest sample of each kind."""

import math
import threading
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from random import Random
from typing import NamedTuple

from computespec.kit.base.errors import ToolError
from computespec.kit.base.workers import WorkerLost, in_workers
from computespec.kit.conform.corpus.judging import Answer
from computespec.kit.conform.validators.adapter import Adapter
from computespec.kit.conform.validators.interface import Breakdown
from computespec.kit.fuzz.comparing import Kind
from computespec.kit.fuzz.excusing import Gap, excuse
from computespec.kit.fuzz.making.maker import make_sample
from computespec.kit.fuzz.making.stock import Stock
from computespec.kit.fuzz.trial import Trial, pairing

# Each costs a start of the adapter, and perhaps a whole time-out.
MOST_BREAKDOWNS = 10
# Filling in defaults takes the reference as long as judging, and a wrong one shows in many samples.
_EFFECTIVE_SHARE = 0.25
_SAMPLES_A_BATCH = 50


class Plan(NamedTuple):
    stocks: list[Stock]
    launch: Callable[[threading.Event], Adapter]
    seed: int
    documents: int
    jobs: int
    gaps: dict[Gap, str]


class Candidate(NamedTuple):
    # It ends with the sample's number, so that the choice does not depend on who met it first.
    rank: tuple[int, int, int]
    trial: Trial


@dataclass
class Tally:
    tried: int = 0
    skipped: int = 0
    # Those that the reference's parser and schema let through.
    reached_rules: int = 0
    gave_up: bool = False
    counts: Counter[Kind] = field(default_factory=Counter)
    excused: Counter[Gap] = field(default_factory=Counter)
    smallest: dict[Kind, Candidate] = field(default_factory=dict)

    def record(self, number: int, trial: Trial, gaps: dict[Gap, str]) -> None:
        self.tried += 1
        if isinstance(trial.reference, Answer):
            phases = {each["phase"] for each in trial.reference.diagnostics}
            self.reached_rules += phases <= {"semantic"}
        if gap := excuse(trial, gaps):
            self.excused[gap] += 1
            return
        self.counts.update(trial.kinds)
        for kind in trial.kinds:
            self._offer(kind, Candidate((trial.faults, trial.sample.size, number), trial))

    def add(self, other: "Tally") -> None:
        self.tried += other.tried
        self.skipped += other.skipped
        self.reached_rules += other.reached_rules
        self.gave_up |= other.gave_up
        self.counts += other.counts
        self.excused += other.excused
        for kind, found in other.smallest.items():
            self._offer(kind, found)

    def _offer(self, kind: Kind, found: Candidate) -> None:
        self.smallest[kind] = min(self.smallest.get(kind, found), found, key=lambda each: each.rank)


def search(plan: Plan, advance: Callable[[int], object]) -> Tally:
    numbers, total, called_off = range(plan.documents), Tally(), threading.Event()
    batches = [numbers[at : at + _SAMPLES_A_BATCH] for at in numbers[::_SAMPLES_A_BATCH]]
    work = partial(_try_batches, plan, called_off)
    try:
        for tally in in_workers(work, batches, plan.jobs, on_stop=called_off.set):
            total.add(tally)
            advance(tally.tried + tally.skipped)
    except WorkerLost:
        raise ToolError(
            "a process that runs the reference was killed; "
            f"--seed {plan.seed} repeats the run, which had tried {total.tried:,} documents"
        ) from None
    return total


def _try_batches(
    plan: Plan, called_off: threading.Event, batches: Sequence[range]
) -> Iterator[Tally]:
    breakdowns = 0
    # A family of many rules needs more samples than one of few.
    weights = [math.sqrt(1 + len(each.topics.get("semantic", ()))) for each in plan.stocks]
    with pairing(plan.stocks[0].family.specification, plan.launch(called_off)) as pair:
        for batch in batches:
            tally = Tally()
            for number in batch:
                # A sample depends on nothing but the seed and its number.
                random = Random(f"{plan.seed}/{number}")
                stock = random.choices(plan.stocks, weights)[0]
                sample = make_sample(random, stock, pair.profile)
                if trial := pair.attempt(stock, sample, random.random() < _EFFECTIVE_SHARE):
                    tally.record(number, trial, plan.gaps)
                    breakdowns += isinstance(trial.adapter, Breakdown)
                    tally.gave_up = breakdowns == MOST_BREAKDOWNS
                else:
                    tally.skipped += 1
                if called_off.is_set() or tally.gave_up:
                    yield tally
                    return
            yield tally
