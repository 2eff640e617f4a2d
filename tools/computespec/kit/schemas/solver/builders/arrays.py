"""Builds the shortest array that fits some facts."""

from __future__ import annotations

import itertools
from collections.abc import Hashable, Iterator
from typing import Any, NamedTuple

from computespec.kit.schemas.solver.builders.variety import different_values
from computespec.kit.schemas.solver.evaluation import identity
from computespec.kit.schemas.solver.facts import Facts, Found
from computespec.kit.schemas.solver.limits import MOST_ENTRIES, Undecided
from computespec.kit.schemas.solver.search import Goal, Search
from computespec.kit.schemas.solver.terms import Op


class _Progress(NamedTuple):
    """All that matters about the items so far."""

    counts: tuple[int, ...]
    # Whether two equal items are still to come, and the goal of the first once it is chosen.
    owes_twins: bool
    twin: Goal | None = None


class _Item(NamedTuple):
    goal: Goal
    is_twin: bool
    previous: _Item | None


class ArrayBuilder:
    def __init__(self, search: Search, facts: Facts) -> None:
        self._search = search
        self._facts = facts
        least, self._most = facts.sizes
        self._least = max([least, *(index + 1 for index in facts.data(Op.ITEM, holds=True))])
        counts = [(fact > 0, *node.data, node.parts[0]) for fact, node in facts.about(Op.COUNT)]
        # "None from here on" needs no counting: it is a demand on each item.
        self._bans = [
            (start, inner) for holds, start, n, inner in counts if (holds, n) == (False, 1)
        ]
        self._counters = [each for each in counts if (each[0], each[2]) != (False, 1)]
        starts = [start for _, start, _, _ in counts]
        self._alike_from = max([0, *starts, *(n.data + 1 for _, n in facts.about(Op.ITEM))])
        self._repeats = {fact > 0 for fact, _ in facts.about(Op.REPEAT)}

    def build(self) -> Found | None:
        if self._least > self._most or (plan := self._plan()) is None:
            return None
        if False not in self._repeats:
            values = {goal: self._search.value(goal) for goal in dict.fromkeys(plan)}
            return Found([values[goal] for goal in plan])
        if found := self._all_different(plan):
            return found
        # No plan is shorter, so if this many items cannot differ then those of no plan can.
        if self._counters and self._all_different([self._goal(i) for i in range(len(plan))]):
            return self._all_different_by_trial()
        return None

    def _goal(self, index: int) -> Goal:
        """What holds of the item at `index` in any plan."""
        items = self._facts.about(Op.ITEM)
        own = (
            node.parts[0] * (1 if fact > 0 else -1) for fact, node in items if node.data == index
        )
        return frozenset((*own, *(-inner for start, inner in self._bans if start <= index)))

    def _start(self) -> _Progress:
        return _Progress((0,) * len(self._counters), True in self._repeats)

    def _complete(self, progress: _Progress, length: int) -> bool:
        pairs = zip(progress.counts, self._counters, strict=True)
        counted = all(count >= n for count, (holds, _, n, _) in pairs if holds)
        return counted and length >= self._least and not progress.owes_twins

    def _plan(self) -> list[Goal] | None:
        """A goal for each item, found breadth first."""
        if not self._counters and True not in self._repeats and self._least <= MOST_ENTRIES:
            goals = [self._goal(index) for index in range(min(self._least, self._alike_from + 1))]
            possible = all(map(self._search.possible, goals))
            return goals + goals[-1:] * (self._least - len(goals)) if possible else None
        layer: dict[_Progress, _Item | None] = {self._start(): None}
        seen: set[_Progress] = set()
        for length in itertools.count():
            self._search.clock.check()
            for progress, last in layer.items():
                if self._complete(progress, length):
                    return _unwind(last)
            if length >= max(self._least, self._alike_from):
                layer = {progress: last for progress, last in layer.items() if progress not in seen}
                seen.update(layer)
            if not layer or length >= self._most:
                break
            if self._least > MOST_ENTRIES and length > self._alike_from:
                raise Undecided(f"a witness would need an array of {self._least:,} items")
            following: dict[_Progress, _Item | None] = {}
            for progress, last in layer.items():
                for after, goal, is_twin in self._choices(progress, length):
                    following.setdefault(after, _Item(goal, is_twin, last))
            layer = following
        return None

    def _choices(self, progress: _Progress, index: int) -> Iterator[tuple[_Progress, Goal, bool]]:
        options: list[tuple[tuple[int, ...], Goal]] = [((), self._goal(index))]
        for count, (holds, start, n, inner) in zip(progress.counts, self._counters, strict=True):
            ways: list[tuple[int, tuple[int, ...]]]
            if index < start or count == n:
                ways = [(count, ())]
            elif holds:
                ways = [(count + 1, (inner,)), (count, ())]
            else:
                ways = [(count, (-inner,))]
                if count + 1 < n:
                    ways.append((count + 1, ()))
            options = [
                ((*counts, after), goal.union(more))
                for counts, goal in options
                for after, more in ways
                if self._search.possible(goal.union(more))
            ]
        for counts, goal in options:
            if not self._search.possible(goal):
                continue
            yield progress._replace(counts=counts), goal, False
            if progress.twin is not None:
                if self._search.possible(goal | progress.twin):
                    yield _Progress(counts, owes_twins=False), goal | progress.twin, True
            elif progress.owes_twins:
                yield _Progress(counts, owes_twins=True, twin=goal), goal, True

    def _all_different(self, plan: list[Goal]) -> Found | None:
        """Matches items to values, moving an earlier item aside when a later has no other."""
        owners: dict[Hashable, int] = {}
        values: dict[int, Any] = {}
        known: dict[Goal, list[Any]] = {}
        supplies: dict[Goal, Iterator[Any]] = {}

        def candidates(goal: Goal) -> Iterator[Any]:
            seen = known.setdefault(goal, [])
            for value in supplies.setdefault(goal, different_values(self._search, goal)):
                seen.append(value)
                if identity(value) not in owners:
                    yield value
            yield from list(seen)

        def place(index: int, tried: set[Hashable]) -> bool:
            for value in candidates(plan[index]):
                key = identity(value)
                if key not in tried:
                    tried.add(key)
                    if key not in owners or place(owners[key], tried):
                        owners[key], values[index] = index, value
                        return True
            return False

        if all(place(index, set()) for index in range(len(plan))):
            return Found([values[index] for index in range(len(plan))])
        return None

    def _all_different_by_trial(self) -> Found | None:
        """Goes through every plan, for when counted items are also scarce."""
        needed = sum(n for holds, _, n, _ in self._counters if holds)
        # A longer array has an item that it can do without.
        longest = min(self._most, max(self._least, self._alike_from + needed))
        pending: list[tuple[_Progress, list[Goal]]] = [(self._start(), [])]
        for progress, plan in pending:
            self._search.clock.check()
            if found := self._all_different(plan):
                if self._complete(progress, len(plan)):
                    return found
                if len(plan) < longest:
                    choices = self._choices(progress, len(plan))
                    pending += [(after, [*plan, goal]) for after, goal, _ in choices]
        return None


def _unwind(item: _Item | None) -> list[Goal]:
    plan, twin = [], None
    while item is not None:
        if item.is_twin and twin is None:
            twin = item.goal
        plan.append(twin if item.is_twin and twin is not None else item.goal)
        item = item.previous
    return plan[::-1]
