"""Builds a null, a boolean, a number or a string that fits some facts."""

from __future__ import annotations

import itertools
import math
from collections.abc import Iterable, Iterator
from fractions import Fraction
from typing import Any

from computespec.kit.base.text import quote
from computespec.kit.schemas.solver.evaluation import Evaluation
from computespec.kit.schemas.solver.facts import Facts, Found
from computespec.kit.schemas.solver.formats import ODD_STRINGS, SAMPLES
from computespec.kit.schemas.solver.limits import Undecided
from computespec.kit.schemas.solver.patterns.automata import automaton
from computespec.kit.schemas.solver.patterns.languages import Language
from computespec.kit.schemas.solver.patterns.regex import in_ecma_spelling
from computespec.kit.schemas.solver.search import Search
from computespec.kit.schemas.solver.terms import NUMBERS, Op, exact

_GUESSES_PER_LENGTH = 100
_GUESSED_LENGTHS = 16
_MOST_MISFITS = 200
_MARGIN = Fraction(11, 10)
_MOST_WELL_INSIDE = 10


def build_scalar(search: Search, kind: str, facts: Facts) -> Found | None:
    """Tries candidates that between them stand for every value that could fit."""
    excluded = facts.excluded
    candidates: Iterable[Any]
    if choices := [values for _, values in facts.data(Op.AMONG, holds=True)]:
        candidates = sorted(frozenset.intersection(*choices))
    elif kind == "string":
        candidates = _strings(search, facts)
    elif kind in NUMBERS:
        candidates = _numbers(kind, facts)
    else:
        candidates = [None] if kind == "null" else [False, True]
    fallback, doubts, misfits = None, [], 0
    for candidate in candidates:
        if candidate in excluded:
            continue
        search.clock.check()
        value = _as_json(candidate)
        evaluation = Evaluation(search.terms, value)
        truths = [evaluation.holds(fact) for fact in facts.terms]
        if exact(value) != candidate:
            doubts.append("a witness would need a number with more digits than engines keep")
        elif all(truths):
            if _survives_rounding(value, facts):
                return Found(value)
            fallback, misfits = fallback or Found(value), misfits + 1
        elif False not in truths:
            patterns = (automaton(node.data) for _, node in facts.about(Op.MATCH))
            doubts += [why for why in patterns if isinstance(why, str)]
        if misfits + len(doubts) > _MOST_MISFITS:
            break
    if doubts and not fallback:
        raise Undecided(doubts[0])
    return fallback


def _as_json(candidate: Any) -> Any:
    if not isinstance(candidate, Fraction):
        return candidate
    return (
        int(candidate) if candidate.denominator == 1 or abs(candidate) > 2**53 else float(candidate)
    )


def _survives_rounding(value: Any, facts: Facts) -> bool:
    """Whether engines that divide floats agree; they deny that 0.07 is a multiple of 0.01."""
    try:
        return all(
            abs(value) > 2**53 or ((value / float(node.data)) % 1 == 0) == (fact > 0)
            for fact, node in facts.about(Op.MULTIPLE)
        )
    except ArithmeticError:
        # No float holds the divisor, so no such engine has an opinion.
        return True


def _strings(search: Search, facts: Facts) -> Iterator[str]:
    shortest, longest = facts.sizes
    if shortest > longest:
        return
    machines = [(automaton(node.data), fact > 0) for fact, node in facts.about(Op.MATCH)]
    unread = [why for why, _ in machines if isinstance(why, str)]
    if unread:
        machines += [(automaton(p, loosely=True), True) for p in facts.data(Op.MATCH, holds=True)]
    read = [(machine, wanted) for machine, wanted in machines if not isinstance(machine, str)]
    language = search.language(read)
    formats = [node.data for _, node in facts.about(Op.FORMAT)]
    unread += [f"no string was found that settles the format {quote(each)}" for each in formats]
    if not unread:
        yield from language.strings(shortest, longest)
        return
    if next(language.strings(shortest, longest), None) is not None:
        yield from (each for name in facts.data(Op.FORMAT, holds=True) for each in SAMPLES[name])
        yield from ODD_STRINGS if formats else ()
        # Unlike the loose readings, these may leave strings out, and so prove nothing.
        likely = (
            automaton(in_ecma_spelling(p), loosely=True) for p in facts.data(Op.MATCH, holds=True)
        )
        narrowed = search.language(read + [(m, True) for m in likely if not isinstance(m, str)])
        for each in dict.fromkeys((narrowed, language)):
            yield from _guesses(each, shortest, longest)
        raise Undecided(unread[0])


def _guesses(language: Language, shortest: int, longest: float) -> Iterator[str]:
    first = next(language.strings(shortest, longest), None)
    if first is not None:
        for length in range(len(first), int(min(longest, len(first) + _GUESSED_LENGTHS)) + 1):
            yield from itertools.islice(language.strings(length, length), _GUESSES_PER_LENGTH)


def _numbers(kind: str, facts: Facts) -> Iterator[Fraction]:
    low = max((bound for bound, _ in facts.data(Op.ABOVE, holds=True)), default=None)
    high = min((bound for bound, _ in facts.data(Op.ABOVE, holds=False)), default=None)
    divisors = [Fraction(each) for each in facts.data(Op.MULTIPLE, holds=True)]
    non_divisors = list(facts.data(Op.MULTIPLE, holds=False))
    (divisors if kind == "integer" else non_divisors).append(Fraction(1))
    steps: Iterable[Fraction]
    if divisors:
        numerator = math.lcm(*(each.numerator for each in divisors))
        steps = [Fraction(numerator, math.gcd(*(each.denominator for each in divisors)))]
    elif low is not None and high is not None and low >= high:
        steps = [abs(Fraction(low)) or Fraction(1)]
    else:
        # Any interval holds a decimal that is a multiple of nothing given.
        steps = (Fraction(n, 10**digits) for digits in itertools.count(1) for n in (5, 1))
    for step in steps:
        if all(step % each for each in non_divisors):
            multiples = itertools.chain(_well_inside(step, low, high), _multiples(step, low, high))
            yield from (n for n in multiples if all(n % each for each in non_divisors))


def _well_inside(step: Fraction, low: Any, high: Any) -> Iterator[Fraction]:
    """Near a huge bound, engines that hold it as a float differ on which side a number is."""
    if low is not None and low > 2**53:
        yield from itertools.islice(_multiples(step, low * _MARGIN, high), _MOST_WELL_INSIDE)
    elif high is not None and high < -(2**53):
        yield from itertools.islice(_multiples(step, low, high * _MARGIN), _MOST_WELL_INSIDE)


def _multiples(step: Fraction, low: Any, high: Any) -> Iterator[Fraction]:
    """The integers from `low` to `high`, nearest to zero first."""
    first = -math.inf if low is None else math.ceil(low / step)
    last = math.inf if high is None else math.floor(high / step)
    middle = int(min(max(0, first), last))
    for distance in itertools.count():
        near = [
            n for n in dict.fromkeys((middle + distance, middle - distance)) if first <= n <= last
        ]
        if not near:
            return
        yield from (n * step for n in near)
