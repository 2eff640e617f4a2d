"""Finds a value of which some terms all hold, or proves that there is none."""

from collections import defaultdict
from collections.abc import Callable
from typing import Any

from computespec.kit.base.text import quote
from computespec.kit.schemas.solver.evaluation import Evaluation
from computespec.kit.schemas.solver.facts import Found
from computespec.kit.schemas.solver.limits import Clock, Undecided
from computespec.kit.schemas.solver.patterns.automata import Automaton
from computespec.kit.schemas.solver.patterns.languages import Language
from computespec.kit.schemas.solver.terms import TRUE, Term, Terms

Goal = frozenset[Term]


class Search:
    """Remembers each goal's answer. `find` works one out, and asks here about a value's entries."""

    def __init__(
        self, terms: Terms, clock: Clock, find: Callable[["Search", Goal], Found | None]
    ) -> None:
        self._find = find
        self.terms = terms
        self.clock = clock
        self._answers: dict[Goal, Found | Undecided | None] = {}
        self._refuted: list[Goal] = []
        # The same goals, each under its least term.
        self._refuted_by_term: defaultdict[Term, set[Goal]] = defaultdict(set)
        # The goals being worked on, and whether anything has relied on each having no value.
        self._open: dict[Goal, bool] = {}
        self._keys: dict[str, Evaluation] = {}
        self._languages: dict[frozenset[tuple[Automaton, bool]], Language] = {}

    def solve(self, goal: Goal) -> Found | None:
        """A value for the goal, or None with proof. Else raises `Undecided` or `OutOfTime`."""
        goal = frozenset(map(self.terms.canonical, goal)) - {TRUE}
        if goal not in self._answers:
            if self._is_ruled_out(goal):
                return None
            self._answer(goal)
        answer = self._answers[goal]
        if isinstance(answer, Undecided):
            raise Undecided(*answer.args)
        return answer

    def possible(self, goal: Goal) -> bool:
        """Whether the goal may have a value. False only with proof."""
        try:
            return self.solve(goal) is not None
        except Undecided:
            return True

    def value(self, goal: Goal) -> Any:
        """The value for a goal that was found `possible`."""
        if found := self.solve(goal):
            return found.value
        raise Undecided("the schema's recursion hides whether a value exists")

    def covers(self, keys: Term, key: str) -> bool:
        if key not in self._keys:
            self._keys[key] = Evaluation(self.terms, key)
        truth = self._keys[key].holds(keys)
        if truth is None:
            raise Undecided(f"it is not known which subschemas apply to the key {quote(key)}")
        return truth

    def language(self, demands: list[tuple[Automaton, bool]]) -> Language:
        key = frozenset(demands)
        if key not in self._languages:
            self._languages[key] = Language(demands, self.clock)
        return self._languages[key]

    def _is_ruled_out(self, goal: Goal) -> bool:
        """Whether it asks all that another goal does, which is refuted or being worked on."""
        if any(any(map(goal.issuperset, self._refuted_by_term.get(term, ()))) for term in goal):
            return True
        for outer in reversed(self._open):
            if outer <= goal:
                # The smallest value for a goal holds no other value for the same goal.
                self._open[outer] = True
                return True
        return False

    def _answer(self, goal: Goal) -> None:
        mark, refuted = len(self._refuted), False
        self._open[goal] = False
        try:
            self._answers[goal] = self._find(self, goal)
            refuted = self._answers[goal] is None
        except Undecided as doubt:
            self._answers[goal] = doubt
        finally:
            if self._open.pop(goal) and not refuted:
                # These proofs may rest on an assumption that has not come true.
                for doubtful in self._refuted[mark:]:
                    del self._answers[doubtful]
                    self._refuted_by_term[_least(doubtful)].remove(doubtful)
                del self._refuted[mark:]
        if refuted:
            self._refuted.append(goal)
            self._refuted_by_term[_least(goal)].add(goal)


def _least(goal: Goal) -> Term:
    return min(goal, default=TRUE)
