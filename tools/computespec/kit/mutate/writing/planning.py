"""Chooses few tests that between them catch every survivor."""

import time
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from computespec.kit.base.terminal import progress
from computespec.kit.mutate.edits.keywords import Edit
from computespec.kit.mutate.outcomes import OUT_OF_TIME
from computespec.kit.mutate.suites.suite import Suite
from computespec.kit.mutate.witnesses.finding import Witness
from computespec.kit.mutate.witnesses.merging import mergers

DISPUTED = "engines would not agree on the verdict of its document"


@dataclass
class PlannedTest:
    document: Any
    valid: bool
    # The edit that it was made for.
    edit: Edit
    # Positions among the survivors.
    catches: list[int]
    is_merged: bool = False


@dataclass
class Plan:
    tests: list[PlannedTest] = field(default_factory=list)
    # Why a survivor gets no test, by its position.
    unserved: dict[int, str] = field(default_factory=dict)


def plan_tests(suite: Suite, survivors: list[tuple[Edit, Witness]], deadline: float) -> Plan:
    """Every test in it has been confirmed by two engines."""
    planner = _Planner(suite, survivors, deadline)
    with progress(len(survivors), "survivors") as advance:
        for _ in planner.steps():
            advance(1)
    plan = planner.plan
    if plan.tests:
        verdicts = suite.engines.confirmed([(test.document, test.valid) for test in plan.tests])
        judged = list(zip(plan.tests, verdicts, strict=True))
        plan.tests = [test for test, agreed in judged if agreed]
        refused = (test for test, agreed in judged if not agreed)
        plan.unserved |= {position: DISPUTED for test in refused for position in test.catches}
    return plan


class _Planner:
    def __init__(
        self, suite: Suite, survivors: list[tuple[Edit, Witness]], deadline: float
    ) -> None:
        self._suite = suite
        self._survivors = survivors
        self._deadline = deadline
        self.plan = Plan()

    def steps(self) -> Iterator[None]:
        """One for each survivor that is settled."""
        narrowest_first = sorted(
            range(len(self._survivors)), key=lambda each: self._survivors[each][0].breadth
        )
        witnesses = [(each, self._survivors[each][1]) for each in narrowest_first]
        pending = [each for each, witness in witnesses if witness.valid and not witness.is_disputed]
        while pending:
            # A merge can spoil what a document showed before. That goes into the next round's.
            growing: list[PlannedTest] = []
            for position in pending:
                self._serve(position, growing)
            spoilt = [each for test in growing for each in self._take_spoilt(test)]
            yield from [None] * (len(pending) - len(spoilt))
            pending = spoilt
            self.plan.tests += growing
        for position, witness in sorted(witnesses, key=lambda each: each[1].is_disputed):
            if witness.is_disputed or not witness.valid:
                self._serve(position, self.plan.tests)
                yield None

    def _serve(self, position: int, growing: list[PlannedTest]) -> None:
        edit, witness = self._survivors[position]
        if time.monotonic() > self._deadline:
            self.plan.unserved[position] = OUT_OF_TIME
            return
        accepts = self._suite.mutant(edit)
        for test in self.plan.tests if growing is self.plan.tests else self.plan.tests + growing:
            if accepts(test.document) != test.valid:
                test.catches.append(position)
                return
        if witness.is_disputed:
            self.plan.unserved[position] = DISPUTED
            return
        engines = self._suite.engines
        for test in growing if witness.valid else ():
            for merged in mergers(test.document, witness.document):
                is_telling = not accepts(merged) and engines.ours(merged)
                if is_telling and not engines.is_disputed(merged, valid=True):
                    test.document, test.is_merged = merged, True
                    test.catches.append(position)
                    return
        growing.append(PlannedTest(witness.document, witness.valid, edit, [position]))

    def _take_spoilt(self, test: PlannedTest) -> list[int]:
        """The last that it took is never among them, so the rounds come to an end."""
        if not test.is_merged:
            return []
        mutants = ((each, self._suite.mutant(self._survivors[each][0])) for each in test.catches)
        spoilt = [each for each, mutant in mutants if mutant(test.document)]
        test.catches = [each for each in test.catches if each not in spoilt]
        return spoilt
