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
from computespec.kit.conform.known_failures import KnownFailures
from computespec.kit.conform.report import Identity, takes
from computespec.kit.conform.runner import DEFAULT_TIMEOUT
from computespec.kit.conform.selection import Corpus
from computespec.kit.conform.validators.adapter import Adapter
from computespec.kit.engine.specification import Family, Specification
from computespec.kit.fuzz.excusing import Gap, excuse, known_gaps
from computespec.kit.fuzz.making.stock import Stock
from computespec.kit.fuzz.report import FuzzReport, KnownGap, disagreement, save
from computespec.kit.fuzz.samples import Sample
from computespec.kit.fuzz.search import MOST_BREAKDOWNS, Plan, search
from computespec.kit.fuzz.shrinking import shrink
from computespec.kit.fuzz.trial import Pairing, Trial, pairing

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
    corpus: Path | None = None
    known_failures: Path | None = None


def fuzz(
    specification: Specification, options: FuzzOptions, *, show_progress: bool = False
) -> FuzzReport:
    """Compare an adapter with the reference. Raises `ToolError` if they share no family."""
    launch = partial(Adapter, split_command(options.adapter, "--adapter"), options.timeout)
    specification.load_code()
    corpus = (
        Corpus(specification, options.corpus) if options.corpus or options.known_failures else None
    )
    known = (
        KnownFailures(options.known_failures, corpus.cases)
        if corpus and options.known_failures
        else None
    )
    if options.out:
        make_writable_folder(options.out)
    with pairing(specification, launch(threading.Event())) as pair:
        families = _shared_families(specification, options.families, pair.identity)
        stocks = _stocks(families, corpus if options.corpus else None, options.families)
        gaps = known_gaps(known, corpus.cases, stocks, pair) if corpus and known else {}
        jobs = max(1, min(options.jobs, options.count // _FEWEST_A_JOB))
        plan = Plan(list(stocks.values()), launch, options.seed, options.count, jobs, gaps)
        with progress(options.count, "documents", show_progress) as advance:
            tally = search(plan, advance)
        if not tally.tried:
            raise ToolError("the adapter said that every document is unsupported")
        disagreements = []
        with progress(len(tally.smallest), "shrunk", show_progress) as advance:
            for kind, (_, trial) in sorted(tally.smallest.items()):
                stock = stocks[kind.family]
                trial = shrink(trial, kind, partial(_unless_excused, pair, stock, gaps))
                found = disagreement(stock.family, kind, tally.counts[kind], trial)
                if out := options.out:
                    found["saved"], found["newCase"] = save(out, stock.family, kind, trial)
                disagreements.append(found)
                advance(1)
    problems = known.stale([]) if known else []
    problems += [f"stopped early, after {MOST_BREAKDOWNS} breakdowns"] if tally.gave_up else []
    return FuzzReport(
        validator=pair.identity,
        families=list(stocks),
        seed=options.seed,
        tried=tally.tried,
        reachedRules=tally.reached_rules,
        skipped=tally.skipped,
        disagreements=disagreements,
        known=[
            KnownGap(family=family, subject=subject, count=count, reason=gaps[family, subject])
            for (family, subject), count in sorted(tally.excused.items())
        ],
        problems=problems,
    )


def _stocks(
    families: list[Family], corpus: Corpus | None, names: Sequence[str]
) -> dict[str, Stock]:
    """By label. With another corpus, only the families that it has cases of."""
    if corpus is None:
        return {family.part.label: Stock(family) for family in families}
    cases = corpus.select(names)
    by_family = {each: [case for case in cases if case.part == each.part] for each in families}
    if not any(by_family.values()):
        labels = listed(part.label for part in corpus.parts)
        raise ToolError(f"the adapter does not take {labels}, which the corpus is for")
    return {each.part.label: Stock(each, own) for each, own in by_family.items() if own}


def _unless_excused(
    pair: Pairing, stock: Stock, gaps: dict[Gap, str], sample: Sample
) -> Trial | None:
    trial = pair.attempt(stock, sample)
    return None if trial is None or excuse(trial, gaps) else trial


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
