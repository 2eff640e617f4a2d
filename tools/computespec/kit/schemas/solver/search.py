"""Finds a value of which some terms all hold, or proves that there is none."""

from typing import Any

from computespec.kit.base.text import quote
from computespec.kit.schemas.solver.arrays import ArrayBuilder
from computespec.kit.schemas.solver.automata import Automaton
from computespec.kit.schemas.solver.branching import Branching
from computespec.kit.schemas.solver.evaluation import Evaluation
from computespec.kit.schemas.solver.facts import Conflict, Facts, Found
from computespec.kit.schemas.solver.languages import Language
from computespec.kit.schemas.solver.limits import Clock, Undecided
from computespec.kit.schemas.solver.objects import ObjectBuilder
from computespec.kit.schemas.solver.scalars import build_scalar
from computespec.kit.schemas.solver.terms import FALSE, KINDS, TRUE, Op, Term, Terms

Goal = frozenset[Term]


class Search:
    def __init__(self, terms: Terms, clock: Clock) -> None:
        self.terms = terms
        self.clock = clock
        self._answers: dict[Goal, Found | Undecided | None] = {}
        self._refuted: list[Goal] = []
        # The goals being worked on, and whether anything has relied on each having no value.
        self._open: dict[Goal, bool] = {}
        self._keys: dict[str, Evaluation] = {}
        self._languages: dict[frozenset[tuple[Automaton, bool]], Language] = {}

    def solve(self, goal: Goal) -> Found | None:
        """None is a proof. Raises `Undecided` or `OutOfTime` when there is neither."""
        goal = frozenset(map(self.terms.canonical, goal)) - {TRUE}
        if goal in self._open:
            # The smallest value for a goal holds no other value for the same goal.
            self._open[goal] = True
            return None
        if goal not in self._answers:
            self._answer(goal)
        answer = self._answers[goal]
        if isinstance(answer, Undecided):
            raise Undecided(*answer.args)
        return answer

    def possible(self, goal: Goal) -> bool:
        """False only with proof."""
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

    def _answer(self, goal: Goal) -> None:
        mark, refuted = len(self._refuted), False
        self._open[goal] = False
        try:
            self._answers[goal] = self._of_any_kind(goal)
            refuted = self._answers[goal] is None
        except Undecided as doubt:
            self._answers[goal] = doubt
        finally:
            if self._open.pop(goal) and not refuted:
                # These proofs may rest on an assumption that has not come true.
                for doubtful in self._refuted[mark:]:
                    del self._answers[doubtful]
                del self._refuted[mark:]
        if refuted:
            self._refuted.append(goal)

    def _of_any_kind(self, goal: Goal) -> Found | None:
        doubt = None
        whole = self.terms.all(goal)
        for kind in KINDS:
            if (term := self.terms.narrow(whole, kind)) != FALSE:
                try:
                    if found := Branching(self, kind).run(term):
                        return found
                except Undecided as why:
                    doubt = doubt or why
        if doubt:
            raise doubt
        return None

    def build(self, kind: str, atoms: list[Term]) -> Found | Conflict:
        """A value of one kind, for atoms and negated atoms alone."""
        opaque = [atom for atom in atoms if self.terms.nodes[abs(atom)].op == Op.OPAQUE]
        facts = Facts(self.terms, [atom for atom in atoms if atom not in opaque])
        if kind == "object":
            outcome: Found | Conflict | None = ObjectBuilder(self, facts).build()
        elif kind == "array":
            outcome = ArrayBuilder(self, facts).build()
        else:
            outcome = build_scalar(self, kind, facts)
        if opaque and isinstance(outcome, Found):
            raise Undecided(self.terms.nodes[abs(opaque[0])].data[0])
        return outcome or Conflict(facts.terms)
