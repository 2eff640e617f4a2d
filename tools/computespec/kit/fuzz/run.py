"""One run: greet the adapter, search, shrink what was found, and report it."""

import threading
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from computespec.kit.base.errors import ToolError
from computespec.kit.base.files import make_writable_folder
from computespec.kit.base.processes import split_command
from computespec.kit.base.terminal import progress
from computespec.kit.base.text import listed
from computespec.kit.conform.report import Identity, takes
from computespec.kit.conform.runner import DEFAULT_TIMEOUT
from computespec.kit.conform.validators.adapter import Adapter
from computespec.kit.engine.specification import Family, Specification
from computespec.kit.fuzz.making.stock import Stock
from computespec.kit.fuzz.report import FuzzReport, disagreement, save
from computespec.kit.fuzz.search import MOST_BREAKDOWNS, Plan, search
from computespec.kit.fuzz.shrinking import shrink
from computespec.kit.fuzz.trial import pairing

DEFAULT_COUNT = 10_000
# Fewer are tried in less time than another adapter takes to start.
_FEWEST_A_JOB = 500


@dataclass(frozen=True)
class FuzzOptions:
    """The flags of `computespec fuzz`."""

    adapter: str
    seed: int
    families: Sequence[str] = ()
    count: int = DEFAULT_COUNT
    out: Path | None = None
    jobs: int = 1
    timeout: float = DEFAULT_TIMEOUT


def fuzz(
    specification: Specification, options: FuzzOptions, *, show_progress: bool = False
) -> FuzzReport:
    """Compare an adapter with the reference. Raises `ToolError` if they share no family."""
    launch = partial(Adapter, split_command(options.adapter, "--adapter"), options.timeout)
    specification.load_code()
    if options.out:
        make_writable_folder(options.out)
    with pairing(specification, launch(threading.Event())) as pair:
        families = _shared_families(specification, options.families, pair.identity)
        stocks = {family.part.label: Stock(family) for family in families}
        jobs = max(1, min(options.jobs, options.count // _FEWEST_A_JOB))
        plan = Plan(list(stocks.values()), launch, options.seed, options.count, jobs)
        with progress(options.count, "documents", show_progress) as advance:
            tally = search(plan, advance)
        if not tally.tried:
            raise ToolError("the adapter said that every document is unsupported")
        disagreements = []
        with progress(len(tally.smallest), "shrunk", show_progress) as advance:
            for kind, (_, trial) in sorted(tally.smallest.items()):
                stock = stocks[kind.family]
                trial = shrink(trial, kind, partial(pair.attempt, stock))
                found = disagreement(stock.family, kind, tally.counts[kind], trial)
                if out := options.out:
                    found["saved"], found["newCase"] = save(out, stock.family, kind, trial)
                disagreements.append(found)
                advance(1)
    return FuzzReport(
        validator=pair.identity,
        families=list(stocks),
        seed=options.seed,
        tried=tally.tried,
        reachedRules=tally.reached_rules,
        skipped=tally.skipped,
        disagreements=disagreements,
        problems=[f"stopped early, after {MOST_BREAKDOWNS} breakdowns"] if tally.gave_up else [],
    )


def _shared_families(
    specification: Specification, names: Sequence[str], adapter: Identity
) -> list[Family]:
    """Each name has to stand for some version that the adapter takes."""
    for wanted in [specification.versions_of(name) for name in names] or [specification.families]:
        if not any(takes(adapter, family.part) for family in wanted):
            labels = listed(family.part.label for family in wanted)
            claimed = listed(adapter["families"], "and") or "no family"
            raise ToolError(f"the adapter does not take {labels}; its hello names {claimed}")
    return [family for family in specification.select(names) if takes(adapter, family.part)]
