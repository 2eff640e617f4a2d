"""Builds an object that fits some facts, with as few members as it can."""

from __future__ import annotations

from collections.abc import Iterator

from computespec.kit.schemas.solver.builders.variety import different_values
from computespec.kit.schemas.solver.facts import Conflict, Facts, Found
from computespec.kit.schemas.solver.limits import MOST_ENTRIES, Undecided
from computespec.kit.schemas.solver.search import Goal, Search
from computespec.kit.schemas.solver.terms import FALSE, TRUE, Op, Term

# The keys that are there, with what has to hold of each one's value.
_Plan = dict[str, "Goal"]


class ObjectBuilder:
    def __init__(self, search: Search, facts: Facts) -> None:
        self._search = search
        self._facts = facts
        self._least, self._most = facts.sizes
        # By key: each fact about it, and what that asks of its value.
        self._named: dict[str, dict[Term, Term]] = {}
        for fact, (_, key, (inner,)) in facts.about(Op.FIELD):
            self._named.setdefault(key, {})[fact] = inner if fact > 0 else -inner
        members = facts.about(Op.MEMBER)
        self._wanted = {fact: node.parts for fact, node in members if fact > 0}
        self._banned = {fact: node.parts for fact, node in members if fact < 0}
        self._doubt: Undecided | None = None

    def build(self) -> Found | Conflict:
        plan = {}
        for key in self._facts.data(Op.FIELD, holds=True):
            demands = self._demands(key)
            plan[key] = frozenset(demands.values())
            if not self._search.possible(plan[key]):
                return Conflict(demands)
        if max(len(plan), self._least) > self._most:
            return Conflict(self._facts.terms)
        # One member that cannot be had settles it, whatever is chosen for the others.
        for fact, wanted in self._wanted.items():
            if next(self._placings(plan, [wanted]), None) is None:
                return self._conflict(
                    self._facts.terms if self._is_full(plan) else self._against(fact)
                )
        for placed in self._completions(plan, list(self._wanted.values())):
            try:
                if (full := self._padded(placed)) is not None:
                    return Found({key: self._search.value(goal) for key, goal in full.items()})
            except Undecided as doubt:
                self._doubt = doubt
        return self._conflict(self._facts.terms)

    def _conflict(self, facts: list[Term]) -> Conflict:
        if self._doubt:
            raise self._doubt
        return Conflict(facts)

    def _is_full(self, plan: _Plan) -> bool:
        return len(plan) >= self._most

    def _against(self, fact: Term) -> list[Term]:
        """What bears on a wanted member: the bans, and the facts of keys that it could have."""
        keys, _ = self._wanted[fact]
        named = (facts for key, facts in self._named.items() if self._search.covers(keys, key))
        return [fact, *self._banned, *(each for facts in named for each in facts)]

    def _demands(self, key: str) -> dict[Term, Term]:
        demands = dict(self._named.get(key, ()))
        for fact, (keys, inner) in self._banned.items():
            if self._search.covers(keys, key):
                demands[fact] = -inner
        return demands

    def _completions(self, plan: _Plan, wanted: list[tuple[Term, ...]]) -> Iterator[_Plan]:
        if not wanted:
            yield plan
            return
        for placed in self._placings(plan, wanted):
            yield from self._completions(placed, wanted[1:])

    def _placings(self, plan: _Plan, wanted: list[tuple[Term, ...]]) -> Iterator[_Plan]:
        """Each way, up to the choice among like keys, to have the first wanted member."""
        keys, inner = wanted[0]
        room = not self._is_full(plan)
        for key in plan | self._named if room else plan:
            if self._search.covers(keys, key):
                goal = plan.get(key, frozenset(self._demands(key).values())) | {inner}
                if self._search.possible(goal):
                    yield plan | {key: goal}
        if room:
            # A later member may share this key, so its keys divide the choices too.
            dividers = [*self._banned.values(), *((later, FALSE) for later, _ in wanted[1:])]
            for key_goal, goal in self._regions(plan, keys, inner, dividers):
                try:
                    readable = self._search.solve(key_goal | {self._search.terms.size("string", 1)})
                    key = readable.value if readable else self._search.value(key_goal)
                except Undecided as doubt:
                    self._doubt = doubt
                else:
                    yield plan | {key: goal}

    def _regions(
        self, plan: _Plan, keys: Term, inner: Term, dividers: list[tuple[Term, ...]]
    ) -> Iterator[tuple[Goal, Goal]]:
        """The sets into which the dividers cut the unused `keys`, each with its values' goal."""
        search, terms = self._search, self._search.terms
        taken = terms.atom(Op.AMONG, ("string", frozenset(plan | self._named)))
        pending = [(0, frozenset((terms.kind("string"), keys, -taken)), frozenset([inner]))]
        while pending:
            done, key_goal, goal = pending.pop()
            if not (search.possible(key_goal) and search.possible(goal)):
                continue
            if done < len(dividers):
                covered, banned = dividers[done]
                pending.append((done + 1, key_goal | {covered}, goal | {-banned}))
                pending.append((done + 1, key_goal | {-covered}, goal))
            else:
                yield key_goal, goal

    def _padded(self, plan: _Plan) -> _Plan | None:
        if self._least > MOST_ENTRIES:
            raise Undecided(f"a witness would need an object of {self._least:,} members")
        if len(plan) >= self._least:
            return plan
        plan = dict(plan)
        for key, goal in self._spare_members(dict(plan)):
            plan.setdefault(key, goal)
            if len(plan) == self._least:
                return plan
        return None

    def _spare_members(self, plan: _Plan) -> Iterator[tuple[str, Goal]]:
        for key in self._named:
            if self._search.possible(goal := frozenset(self._demands(key).values())):
                yield key, goal
        for key_goal, goal in self._regions(plan, TRUE, TRUE, list(self._banned.values())):
            yield from ((key, goal) for key in different_values(self._search, key_goal))
