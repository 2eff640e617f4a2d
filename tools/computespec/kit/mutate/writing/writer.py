"""Brings the written tests up to date, and changes no more of them than the schema demands."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

from computespec.kit.base.workers import in_workers, usable_cores
from computespec.kit.conform.corpus.failures import Failure, failures_of
from computespec.kit.conform.corpus.verdicts import LoadedTests, SchemaTest
from computespec.kit.mutate.edits.keywords import Edit
from computespec.kit.mutate.outcomes import Outcome
from computespec.kit.mutate.subject import Subject
from computespec.kit.mutate.suites.suite import Suite
from computespec.kit.mutate.witnesses.refining import DISPUTED
from computespec.kit.mutate.writing.describing import is_outlived, unique_descriptions, wordings
from computespec.kit.mutate.writing.destinations import Destination, NewTest
from computespec.kit.mutate.writing.planning import PlannedTest, plan_tests

_TESTS_A_JOB = 64


class Written(NamedTuple):
    """A new test, where it is now."""

    planned: PlannedTest
    description: str
    path: str


class _Finished(NamedTuple):
    planned: PlannedTest
    fails: list[Failure]
    wordings: list[str]


class Writer:
    def __init__(
        self,
        subject: Subject,
        suite: Suite,
        destinations: dict[str, Destination],
        loaded: LoadedTests,
    ) -> None:
        self._subject = subject
        self._suite = suite
        self._destinations = destinations
        self._tests = loaded.tests
        self._by_part: dict[str, list[int]] = defaultdict(list)
        for number, test in enumerate(self._tests):
            self._by_part[test.part].append(number)
        # The generated tests that are to go, by their number among all the tests.
        self.dropped = {number for number, test in enumerate(self._tests) if self._is_stale(test)}
        self.written: list[Written] = []
        # By its position, why a survivor gets no test.
        self.unserved: dict[int, str] = {}

    def write(self, edits: list[Edit], outcomes: list[Outcome], wanted: set[int]) -> None:
        """Add tests for the survivors at the `wanted` positions, and renew those that are stale."""
        stale = {entry.description for n in self.dropped if (entry := self._tests[n].listed)}
        survivors = {
            position: outcome
            for position, outcome in enumerate(outcomes)
            if outcome.witness and (stale or position in wanted)
        }
        planned, self.unserved = plan_tests(self._suite, edits, survivors)
        credits: dict[int, list[int]] = defaultdict(list)
        for position, outcome in enumerate(outcomes):
            if outcome.status == "caught":
                credits[outcome.caught_by].append(position)
        by_part: dict[str, list[_Finished]] = defaultdict(list)
        for each in self._confirmed(planned):
            if wanted.intersection(each.planned.catches) or stale.intersection(each.wordings):
                by_part[self._subject.unwrapped(each.planned.document)[0]].append(each)
        for part, destination in self._destinations.items():
            self._drop_superseded(part, by_part[part], edits, credits)
            narrowest = {
                number: min(credits[number], key=lambda each: edits[each].breadth)
                for number in self._by_part[part]
                if credits[number]
            }
            self._save(destination, self._by_part[part], by_part[part], narrowest)

    def _is_stale(self, test: SchemaTest) -> bool:
        if test.part not in self._destinations or not self._destinations[test.part].may_replace(
            test
        ):
            return False
        if test.review.problem or test.review.doubt or test.listed is None:
            return True
        document = self._subject.wrapped(test.part, test.review.documents[0])
        outlived = partial(is_outlived, self._subject, self._suite.reach, test.listed.description)
        return test.case.passes and outlived(document)

    def _confirmed(self, planned: list[PlannedTest]) -> Iterator[_Finished]:
        """The tests on which a second engine agrees, each with its faults and its wordings."""
        jobs = [planned[n : n + _TESTS_A_JOB] for n in range(0, len(planned), _TESTS_A_JOB)]
        results = in_workers(partial(map, self._finished), jobs, usable_cores())
        for job, finished in zip(jobs, results, strict=True):
            for test, found in zip(job, finished, strict=True):
                if found:
                    yield _Finished(test, *found)
                else:
                    self.unserved |= dict.fromkeys(test.catches, DISPUTED)

    def _finished(self, tests: list[PlannedTest]) -> list[tuple[list[Failure], list[str]] | None]:
        suite, subject = self._suite, self._subject
        verdicts = suite.engines.confirmed([(test.document, test.valid) for test in tests])
        finished: list[tuple[list[Failure], list[str]] | None] = []
        for test, is_confirmed in zip(tests, verdicts, strict=True):
            faults = {} if test.valid else failures_of(suite.family.schema, test.document)
            if is_confirmed and (faults or test.valid):
                fails = [each._replace(at=subject.within_part(each.at)) for each in faults]
                finished.append((fails, wordings(subject, suite.reach, test, faults)))
            else:
                finished.append(None)
        return finished

    def _drop_superseded(
        self, part: str, new: list[_Finished], edits: list[Edit], credits: dict[int, list[int]]
    ) -> None:
        """A test goes if a new one has its description, and catches all that it was needed for."""
        by_wording = defaultdict(list)
        for each in new:
            for wording in set(each.wordings):
                by_wording[wording].append(each.planned)
        for number in self._by_part[part]:
            test = self._tests[number]
            if test.listed and self._destinations[part].may_replace(test):
                for other in by_wording.get(test.listed.description, ()):
                    mutants = (self._suite.mutant(edits[each]) for each in credits[number])
                    if all(each.accepts(other.document) != other.valid for each in mutants):
                        self.dropped.add(number)

    def _save(
        self,
        destination: Destination,
        numbers: list[int],
        new: list[_Finished],
        positions: dict[int, int],
    ) -> None:
        dropped = [self._tests[number] for number in numbers if number in self.dropped]
        if not (new or dropped):
            return
        entries = {n: self._tests[n].listed for n in numbers if destination.holds(self._tests[n])}
        held = {number: entry for number, entry in entries.items() if entry}
        # A folder's files were found in the order of their names.
        order = sorted(held, key=lambda number: held[number].position)
        freed = {held[number].description: number for number in order if number in self.dropped}
        kept = [number for number in order if number not in self.dropped]
        descriptions = unique_descriptions(
            [each.wordings for each in new], {held[number].description for number in kept}, freed
        )
        ranked = sorted((positions[n], n) for n in kept if n in positions and held[n].is_generated)
        # By the test that they come after, or None at the start.
        following: dict[int | None, list[tuple[NewTest, PlannedTest]]] = defaultdict(list)
        for (planned, fails, _), description in zip(new, descriptions, strict=True):
            document = self._subject.unwrapped(planned.document)[1]
            before = freed.get(description, _neighbour(ranked, planned.catches[0], order))
            following[before].append(
                (NewTest(description, planned.valid, document, fails), planned)
            )
        sequence: list[SchemaTest | NewTest] = []
        for number in (None, *order):
            if number is not None and number not in self.dropped:
                sequence.append(self._tests[number])
            sequence += [test for test, _ in following[number]]
        paths = destination.save(sequence, dropped)
        added = (pair for number in (None, *order) for pair in following[number])
        for (test, planned), path in zip(added, paths, strict=True):
            self.written.append(Written(planned, test.description, path))


def _neighbour(ranked: Sequence[tuple[int, int]], position: int, order: list[int]) -> int | None:
    """The test that a new one is to follow: that of the nearest keyword before its own."""
    if not ranked:
        return order[-1] if order else None
    index = bisect_right(ranked, position, key=lambda each: each[0])
    if index:
        return ranked[index - 1][1]
    first = order.index(ranked[0][1])
    return order[first - 1] if first else None
