"""Tries a run's samples in several processes, and keeps the smallest sample of each kind."""

import gc
import math
import multiprocessing
import signal
import threading
from collections import Counter
from collections.abc import Callable
from concurrent.futures import FIRST_EXCEPTION, ProcessPoolExecutor, wait
from concurrent.futures.process import BrokenProcessPool
from dataclasses import dataclass, field
from random import Random
from typing import Any, NamedTuple, cast

from computespec.kit.base.errors import ToolError
from computespec.kit.conform.corpus.judging import Answer
from computespec.kit.conform.validators.adapter import Adapter
from computespec.kit.conform.validators.interface import Breakdown
from computespec.kit.fuzz.comparing import Kind
from computespec.kit.fuzz.making.maker import make_sample
from computespec.kit.fuzz.making.stock import Stock
from computespec.kit.fuzz.trial import Trial, pairing

# Each costs a start of the adapter, and perhaps a whole time-out.
MOST_BREAKDOWNS = 10
# Filling in defaults takes the reference as long as judging, and a wrong one shows in many samples.
_EFFECTIVE_SHARE = 0.25


class Plan(NamedTuple):
    stocks: list[Stock]
    launch: Callable[[threading.Event], Adapter]
    seed: int
    documents: int
    jobs: int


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
    smallest: dict[Kind, Candidate] = field(default_factory=dict)

    def record(self, number: int, trial: Trial) -> None:
        self.tried += 1
        if isinstance(trial.reference, Answer):
            phases = {each["phase"] for each in trial.reference.diagnostics}
            self.reached_rules += phases <= {"semantic"}
        self.counts.update(trial.kinds)
        for kind in trial.kinds:
            self._offer(kind, Candidate((trial.faults, trial.sample.size, number), trial))

    def add(self, other: "Tally") -> None:
        self.tried += other.tried
        self.skipped += other.skipped
        self.reached_rules += other.reached_rules
        self.gave_up |= other.gave_up
        self.counts += other.counts
        for kind, found in other.smallest.items():
            self._offer(kind, found)

    def _offer(self, kind: Kind, found: Candidate) -> None:
        self.smallest[kind] = min(self.smallest.get(kind, found), found, key=lambda each: each.rank)


def search(plan: Plan, advance: Callable[[int], object]) -> Tally:
    # Forking hands over the stocks and the specification's own code, which cannot be pickled.
    context = multiprocessing.get_context("fork")
    called_off, done = context.Event(), context.RawArray("q", plan.jobs)
    total, shown = Tally(), 0
    with ProcessPoolExecutor(plan.jobs, context, _join, (plan, called_off, done)) as pool:
        try:
            pending = {pool.submit(_work, seat) for seat in range(plan.jobs)}
            while pending:
                finished, pending = wait(pending, 0.2, FIRST_EXCEPTION)
                for worker in finished:
                    total.add(worker.result())
                now = sum(done)
                advance(now - shown)
                shown = now
        except BrokenProcessPool:
            raise ToolError(
                "a process that runs the reference was killed; "
                f"--seed {plan.seed} repeats the run, which had tried {sum(done):,} documents"
            ) from None
        finally:
            called_off.set()
    return total


_shared: tuple[Plan, threading.Event, Any]


def _join(plan: Plan, called_off: Any, done: Any) -> None:
    global _shared
    _shared = plan, cast(threading.Event, called_off), done
    # The stocks last the whole run, so the collector need not go through them again and again.
    gc.freeze()
    # The parent calls the run off, so that no signal lands inside an adapter's upkeep.
    for number in (signal.SIGINT, signal.SIGHUP):
        signal.signal(number, lambda *_: None)


def _work(seat: int) -> Tally:
    plan, called_off, done = _shared
    tally, breakdowns = Tally(), 0
    # A family of many rules needs more samples than one of few.
    weights = [math.sqrt(1 + len(each.topics.get("semantic", ()))) for each in plan.stocks]
    with pairing(plan.stocks[0].family.specification, plan.launch(called_off)) as pair:
        for number in range(seat, plan.documents, plan.jobs):
            if called_off.is_set() or tally.gave_up:
                break
            # A sample depends on nothing but the seed and its number.
            random = Random(f"{plan.seed}/{number}")
            stock = random.choices(plan.stocks, weights)[0]
            sample = make_sample(random, stock, pair.profile)
            if trial := pair.attempt(stock, sample, random.random() < _EFFECTIVE_SHARE):
                tally.record(number, trial)
                breakdowns += isinstance(trial.adapter, Breakdown)
                tally.gave_up = breakdowns == MOST_BREAKDOWNS
            else:
                tally.skipped += 1
            done[seat] += 1
    return tally
