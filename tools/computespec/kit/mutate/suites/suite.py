"""A schema with its tests, read once, ready to be judged under any number of mutants."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import Any, NamedTuple, TypeVar

from computespec.kit.engine.specification import Family
from computespec.kit.mutate.edits.keywords import Edit
from computespec.kit.mutate.suites.engines import Engines
from computespec.kit.mutate.suites.polishing import Polisher
from computespec.kit.mutate.suites.reach import Reach, Visit
from computespec.kit.mutate.suites.slices import Mutant, Slicer
from computespec.kit.schemas.loading import LoadedSchema
from computespec.kit.schemas.subschemas import APPLICATORS

_UNEVALUATED = frozenset({"unevaluatedProperties", "unevaluatedItems"})
_Item = TypeVar("_Item")


class Test(NamedTuple):
    # A YAML file may hold several, and is valid if all are.
    documents: list[Any]
    valid: bool
    # What its owner knows it by.
    source: Any = None


class Suite:
    """A schema with tests that declare a verdict."""

    def __init__(self, family: Family, schema: LoadedSchema) -> None:
        self.family = family
        self.schema = schema
        self.root = family.schema.root
        self.reach = Reach(self.root)
        self.slicer = Slicer(self.root, formats=family.asserts_formats)
        self.engines = Engines(schema, self.reach, self.slicer)
        self.unedited = Mutant(self.slicer)
        self.tests = TestIndex(self)
        # The valid documents whose values are worth copying.
        self.samples: list[Any] = []
        # With `unevaluated` keywords, it also matters which entries a subschema looked at.
        self.notes_entries = any(
            isinstance(node, dict) and not _UNEVALUATED.isdisjoint(node)
            for node in self.reach.nodes.values()
        )

    def mutant(self, edit: Edit) -> Mutant:
        return Mutant(self.slicer, edit)

    @cached_property
    def polisher(self) -> Polisher:
        return Polisher(self.reach, (v for each in self.samples for v in self.reach.visits(each)))

    def changed(self, mutant: Mutant, place: str, values: list[Any]) -> list[bool]:
        """For each value, whether the edit changes what one subschema says of it."""
        before, after = (each.test_for(values, place) for each in (self.unedited, mutant))
        return [before(value) != after(value) for value in values]


class TestIndex:
    """Tests, by the subschemas that they may reach."""

    def __init__(self, suite: Suite) -> None:
        self._suite = suite
        self.all: list[Test] = []
        # By place, and for a string also by place and value.
        self._reached: dict[object, list[tuple[Test, Visit]]] = defaultdict(list)

    def add(self, test: Test) -> None:
        self.all.append(test)
        for document in test.documents:
            for visit in self._suite.reach.visits(document):
                self._reached[visit.place].append((test, visit))
                if isinstance(visit.value, str):
                    self._reached[visit.place, visit.value].append((test, visit))

    def reaching(self, place: str) -> list[tuple[Test, Visit]]:
        """Each value that a test may bring to one subschema."""
        return self._reached.get(place, [])

    def catcher(self, edit: Edit, mutant: Mutant) -> Test | None:
        """A test to which the mutant gives the wrong verdict, if there is one."""
        key = edit.pointer if edit.removed is None else (edit.pointer, edit.removed)
        reaching = self._reached.get(key, [])
        if edit.removed is not None:
            # No other value can change, so there is nothing to sift.
            return _first_misjudged([test for test, _ in reaching], mutant)
        for some in _in_growing_runs(reaching):
            changes = self._suite.changed(mutant, edit.pointer, [at.value for _, at in some])
            suspects = [test for (test, _), changed in zip(some, changes, strict=True) if changed]
            if found := _first_misjudged(suspects, mutant):
                return found
        if self._suite.notes_entries and edit.keyword in APPLICATORS | {"$ref", ""}:
            return _first_misjudged([test for test, _ in reaching], mutant)
        return None


def _first_misjudged(tests: list[Test], mutant: Mutant) -> Test | None:
    for some in _in_growing_runs(list(distinct(tests))):
        accepts = mutant.test_for([test.documents for test in some])
        for test in some:
            if all(map(accepts, test.documents)) != test.valid:
                return test
    return None


def _in_growing_runs(items: list[_Item]) -> Iterator[list[_Item]]:
    """Each run costs one slice, and the first few items mostly settle the matter."""
    start, size = 0, 2
    while start < len(items):
        yield items[start : start + size]
        start, size = start + size, size * 8


def distinct(tests: Iterable[Test]) -> Iterator[Test]:
    seen = set()
    for test in tests:
        if id(test) not in seen:
            seen.add(id(test))
            yield test
