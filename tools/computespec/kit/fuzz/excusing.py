"""Tells the disagreements that a known-failures file already owns up to from new ones."""

from collections.abc import Iterable, Mapping

from computespec.kit.conform.corpus.cases import Case
from computespec.kit.conform.known_failures import KnownFailures
from computespec.kit.fuzz.comparing import Kind
from computespec.kit.fuzz.making.stock import Stock
from computespec.kit.fuzz.samples import sample_of
from computespec.kit.fuzz.trial import Pairing, Trial

# A family, and the requirement or other subject on which the two differ.
Gap = tuple[str, str]


def known_gaps(
    known: KnownFailures, cases: Iterable[Case], stocks: Mapping[str, Stock], pair: Pairing
) -> dict[Gap, str]:
    """Try each listed case. Gives the gaps that they show, each with its entry's reason."""
    gaps: dict[Gap, str] = {}
    for case in cases:
        if case.part.label not in stocks or not (reason := known.reason(case.name)):
            continue
        sample = sample_of(case)
        trial = pair.attempt(stocks[case.part.label], sample) if sample.is_sound else None
        for kind in trial.kinds if trial else ():
            gaps.setdefault(_gap(kind), reason)
    return gaps


def excuse(trial: Trial, gaps: Mapping[Gap, str]) -> Gap | None:
    """The known gap that a trial shows. Its other differences may all follow from that one."""
    return next((gap for gap in map(_gap, trial.kinds) if gap in gaps), None)


def _gap(kind: Kind) -> Gap:
    """A rule that is lacking shows in several ways, but never by refusing too much."""
    if kind.nature == "extra":
        return kind.family, f"an extra {kind.code or 'code'}"
    return kind.family, next(iter(kind.requirements), kind.nature)
