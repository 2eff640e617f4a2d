"""Compares a validator's answer with what a case declares."""

from collections.abc import Iterable, Mapping
from typing import Any, Literal, NamedTuple

from computespec.kit.base import pointers
from computespec.kit.base.text import listed, quote
from computespec.kit.base.values import same_json
from computespec.kit.conform.corpus.cases import Case, Pair
from computespec.kit.engine.results import PHASES, Phase, severity_of

# How many of the phases a validator runs.
Profile = Literal["parser", "structural", "offline"]
# Lowest first.
PROFILES: dict[Profile, tuple[Phase, ...]] = {
    "parser": ("parser",),
    "structural": ("parser", "structural"),
    "offline": ("parser", "structural", "semantic"),
}

WRONGLY_ACCEPTED = "accepted an invalid document"
WRONGLY_REJECTED = "rejected a valid document"


class Answer(NamedTuple):
    # Each has `code`, `path` and `phase`, and may have `severity`.
    diagnostics: Iterable[Mapping[str, Any]]
    # The document with its defaults filled in, or None if the validator does not say.
    effective: Any = None
    # The ids of the semantic rules that lacked their context, or None if it does not say.
    deferred: Iterable[str] | None = None


class Judgement(NamedTuple):
    # Why the answer is wrong; empty when it is right.
    problems: list[str]
    # Given but not declared. Only an exact judgement counts these among the problems.
    extras: frozenset[Pair]


def judge(case: Case, answer: Answer, *, exact: bool) -> Judgement:
    """Judge an answer. It needs the declared errors, and with `exact` the declared set alone."""
    answer = within_scope(case, answer)
    given = list(answer.diagnostics)
    pairs = {Pair(each["code"], each["path"]) for each in given}
    errors = [each for each in given if each.get("severity", "error") == "error"]
    error_pairs = {Pair(each["code"], each["path"]) for each in errors}
    wanted_errors = {pair for pair in case.diagnostics if severity_of(pair.code) == "error"}
    absent = wanted_errors - error_pairs
    extras = frozenset(pairs - case.diagnostics)

    problems = []
    if case.passes and errors:
        problems.append(WRONGLY_REJECTED)
    elif not case.passes and not errors:
        problems.append(WRONGLY_ACCEPTED)
    elif case.data is not None:
        # A verdict is all that it declares.
        extras = frozenset()
    else:
        if phases := sorted({each["phase"] for each in errors} - {case.phase}):
            problems.append(f"failed it in the {listed(phases, 'and')} phase, not {case.phase}")
        if exact:
            absent |= case.diagnostics - pairs
            problems += [f"gave the undeclared {show(pair)}" for pair in sorted(extras)]
        problems += [f"did not give {show(pair)}" for pair in sorted(absent)]
    if case.passes and not errors and answer.effective is not None:
        problems += _effective_problems(case, answer.effective)
    if case.passes and not errors and answer.deferred is not None:
        problems += _deferral_problems(case, set(answer.deferred), exact)
    return Judgement(problems, extras)


def show(pair: Pair) -> str:
    return f"{pair.code} at {pair.path or 'the root'}"


def within_scope(case: Case, answer: Answer) -> Answer:
    """Drop the later phases' diagnostics, if the case passes and says nothing of them."""
    if not (case.passes and case.stops_at_phase):
        return answer
    phases = PHASES[: PHASES.index(case.phase) + 1]
    given = list(answer.diagnostics)
    within = [each for each in given if each["phase"] in phases]
    # A validator gives no effective values for a document that it has refused.
    return answer._replace(diagnostics=given) if within == given else Answer(within)


def _deferral_problems(case: Case, deferred: set[str], exact: bool) -> Iterable[str]:
    if case.deferred is not None:
        yield from (f"did not defer {name}" for name in sorted(case.deferred - deferred))
        if exact:
            yield from (f"should not defer {name}" for name in sorted(deferred - case.deferred))
    elif case.incomplete and not deferred:
        yield "deferred nothing, though a rule lacks its context"


def _effective_problems(case: Case, effective: Any) -> Iterable[str]:
    for pointer, wanted in case.effective.items():
        try:
            found = pointers.resolve(effective, pointer)
        except LookupError:
            yield f"has no effective value at {pointer}; want {quote(wanted)}"
        else:
            if not same_json(found, wanted):
                yield f"has the effective value {quote(found)} at {pointer}; want {quote(wanted)}"
