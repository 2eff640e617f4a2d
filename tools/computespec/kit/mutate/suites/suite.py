"""A family's tests, read once, ready to be judged under any number of mutants."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from typing import Any, NamedTuple

from computespec.kit.conform.corpus.cases import Case
from computespec.kit.engine.explaining.search import find_violations
from computespec.kit.engine.explaining.violations import Violation
from computespec.kit.engine.specification import Family
from computespec.kit.engine.structural import with_finite_numbers
from computespec.kit.mutate.edits.keywords import Edit
from computespec.kit.mutate.suites.engines import Engines
from computespec.kit.mutate.suites.polishing import Polisher
from computespec.kit.mutate.suites.reach import Reach, Visit
from computespec.kit.schemas.compiled import Application, verdict_of
from computespec.kit.schemas.drafts import ANNOTATIONS
from computespec.kit.schemas.loading import LoadedSchema
from computespec.kit.schemas.subschemas import map_children

_ANNOTATIONS = ANNOTATIONS.keys() - {"format"} | {"markdownDescription"}


class Test(NamedTuple):
    case: Case
    # A YAML file may hold several, and is valid if all are.
    documents: list[Any]

    @classmethod
    def of(cls, case: Case, documents: Iterable[Any]) -> "Test":
        return cls(case, [with_finite_numbers(each) for each in documents])


class Suite:
    """A schema with tests that declare a verdict."""

    def __init__(self, family: Family, schema: LoadedSchema) -> None:
        self.family = family
        self.schema = schema
        self.root = family.schema.root
        self.reach = Reach(self.root)
        self.engines = Engines(schema, self.reach, formats=family.asserts_formats)
        self.tests: list[Test] = []
        # About the tests that are wrong with no edit made, and that therefore prove nothing.
        self.problems: list[str] = []
        self._reached: dict[str, list[tuple[Test, Visit]]] = defaultdict(list)
        self._without_annotations = _without_annotations(self.root)
        self._last_mutant: tuple[Edit | None, Any] = None, None

    def add(self, test: Test) -> None:
        self.tests.append(test)
        for document in test.documents:
            for visit in self.reach.visits(document):
                self._reached[visit.place].append((test, visit))

    def reaching(self, place: str) -> list[tuple[Test, Visit]]:
        """Each value that a test may bring to one subschema."""
        return self._reached.get(place, [])

    def violations(self, document: Any) -> list[Violation]:
        return find_violations(self.family.schema, Application(self.root, document, ""))

    def catches(self, edit: Edit) -> bool:
        tests = list(distinct(test for test, _ in self.reaching(edit.pointer)))
        if not tests:
            return False
        accepts = self.mutant(edit)
        return any(all(map(accepts, each.documents)) != each.case.passes for each in tests)

    def mutant(self, edit: Edit) -> Callable[[Any], bool]:
        """The edited schema's test of a document. The last one is kept, as compiling is slow."""
        if self._last_mutant[0] is not edit:
            edited = edit.apply(self._without_annotations)
            self._last_mutant = edit, verdict_of(edited, formats=self.engines.formats)
        accepts: Callable[[Any], bool] = self._last_mutant[1]
        return accepts

    @cached_property
    def polisher(self) -> Polisher:
        visits = (v for each in self._reached.values() for test, v in each if test.case.passes)
        return Polisher(self.reach, visits)


def _without_annotations(node: Any) -> Any:
    if isinstance(node, bool):
        return node
    return {
        keyword: map_children(keyword, value, lambda _, child: _without_annotations(child))
        for keyword, value in node.items()
        if keyword not in _ANNOTATIONS
    }


def distinct(tests: Iterable[Test]) -> Iterator[Test]:
    seen = set()
    for test in tests:
        if id(test) not in seen:
            seen.add(id(test))
            yield test
