"""Chooses among alternatives, only where a value built without choosing fails them."""

from __future__ import annotations

from typing import NamedTuple

from computespec.kit.schemas.solver.builders.arrays import ArrayBuilder
from computespec.kit.schemas.solver.builders.objects import ObjectBuilder
from computespec.kit.schemas.solver.builders.scalars import build_scalar
from computespec.kit.schemas.solver.evaluation import Evaluation
from computespec.kit.schemas.solver.facts import Conflict, Facts, Found
from computespec.kit.schemas.solver.limits import Undecided
from computespec.kit.schemas.solver.narrowing import narrow
from computespec.kit.schemas.solver.search import Goal, Search
from computespec.kit.schemas.solver.terms import FALSE, KINDS, Op, Term

# The choices that something follows from, one bit for each level of the search.
Reasons = int
# With no value to steer by, every alternative would be tried in turn.
_MOST_BLIND_CHOICES = 64


class _Choice(NamedTuple):
    origin: Term
    # The alternatives that are still open, and the reasons for needing one of just these.
    options: list[Term]
    reasons: Reasons


class _Refuted(Exception):
    def __init__(self, reasons: Reasons) -> None:
        self.reasons = reasons


def find_value(search: Search, goal: Goal) -> Found | None:
    """A value of the simplest kind that meets the goal, or None if no kind has one."""
    doubt = None
    whole = search.terms.all(goal)
    for kind in KINDS:
        if (term := narrow(search.terms, whole, kind)) != FALSE:
            try:
                if found := _Branching(search, kind).run(term):
                    return found
            except Undecided as why:
                doubt = doubt or why
    if doubt:
        raise doubt
    return None


def _build(search: Search, kind: str, facts: Facts) -> Found | Conflict:
    if kind == "object":
        built: Found | Conflict | None = ObjectBuilder(search, facts).build()
    elif kind == "array":
        built = ArrayBuilder(search, facts).build()
    else:
        built = build_scalar(search, kind, facts)
    if (opaque := facts.about(Op.OPAQUE)) and isinstance(built, Found):
        raise Undecided(opaque[0][1].data[0])
    return built or Conflict(facts.terms)


class _Branching:
    """The search for a value of one kind."""

    def __init__(self, search: Search, kind: str) -> None:
        self._search = search
        self._nodes = search.terms.nodes
        self._kind = kind
        self._blind_choices = 0
        self._exhausted: set[Term] = set()

    def run(self, term: Term) -> Found | None:
        try:
            return self._explore({}, [_Choice(term, [term], 0)], level=1)
        except _Refuted:
            return None

    def _explore(self, held: dict[Term, Reasons], choices: list[_Choice], level: Reasons) -> Found:
        self._search.clock.check()
        choices = self._propagate(held, choices)
        unmet = choices
        try:
            built = _build(self._search, self._kind, Facts(self._search.terms, held))
        except Undecided:
            self._blind_choices += 1
            if not choices or self._blind_choices > _MOST_BLIND_CHOICES:
                raise
        else:
            if isinstance(built, Conflict):
                reasons = 0
                for term in built.terms:
                    reasons |= held[term]
                raise _Refuted(reasons)
            holds = Evaluation(self._search.terms, built.value).holds
            unmet = [choice for choice in choices if not any(map(holds, choice.options))]
            if not unmet:
                return built
            # What has had no way out before is likely to be the trouble again.
            unmet += [choice for choice in choices if choice.origin in self._exhausted]
        # Many small choices made first would each have the large one worked out afresh.
        weight = self._search.terms.weight
        chosen = max(unmet, key=lambda choice: sum(map(weight, choice.options)))
        others = [choice for choice in choices if choice is not chosen]
        origin, options, reasons = chosen
        doubt = None
        for option in options:
            try:
                taken = _Choice(option, [option], level)
                return self._explore(dict(held), [taken, *others], level << 1)
            except Undecided as why:
                doubt = doubt or why
            except _Refuted as refuted:
                if not refuted.reasons & level:
                    # It would have failed whichever was chosen here.
                    self._exhausted.discard(origin)
                    raise
                reasons |= refuted.reasons & ~level
        self._exhausted.add(origin)
        raise doubt or _Refuted(reasons)

    def _propagate(self, held: dict[Term, Reasons], choices: list[_Choice]) -> list[_Choice]:
        """Add to `held` all that follows without a choice, and give the choices that remain."""
        while True:
            before, remaining = len(held), []
            denials: dict[Term, Reasons | None] = {}
            for origin, options, reasons in choices:
                if any(option in held for option in options):
                    continue
                alive = []
                for option in options:
                    denial = self._denial(option, held, denials)
                    if denial is None:
                        alive.append(option)
                    else:
                        reasons |= denial
                if not alive:
                    raise _Refuted(reasons)
                if len(alive) == 1:
                    remaining += self._hold(alive[0], reasons, held)
                else:
                    remaining.append(_Choice(origin, alive, reasons))
            choices = remaining
            if len(held) == before:
                return choices

    def _hold(self, term: Term, reasons: Reasons, held: dict[Term, Reasons]) -> list[_Choice]:
        choices, pending = [], [term]
        while pending:
            term = pending.pop()
            if -term in held:
                raise _Refuted(reasons | held[-term])
            if term not in held:
                held[term] = reasons
                op, _, parts = self._nodes[abs(term)]
                if op == Op.ALL and term > 0:
                    pending += reversed(parts)
                elif op == Op.ALL:
                    choices.append(_Choice(term, [-part for part in parts], reasons))
        return choices

    def _denial(
        self, term: Term, held: dict[Term, Reasons], known: dict[Term, Reasons | None]
    ) -> Reasons | None:
        """Why `term` cannot hold, if what is held already rules it out."""
        if -term in held:
            return held[-term]
        op, _, parts = self._nodes[abs(term)]
        if op != Op.ALL:
            return None
        if term not in known:
            reasons: Reasons | None = None if term > 0 else 0
            for part in parts:
                denial = self._denial(part if term > 0 else -part, held, known)
                if (denial is None) != (term > 0):
                    reasons = denial
                    break
                if reasons is not None and denial is not None:
                    reasons |= denial
            known[term] = reasons
        return known[term]
