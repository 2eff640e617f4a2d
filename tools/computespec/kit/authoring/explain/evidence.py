"""The cases that keep and break each requirement, the most telling first."""

from functools import cache

from computespec.kit.conform.corpus.cases import Case, load_corpus
from computespec.kit.conform.corpus.ledger import coverage_report
from computespec.kit.engine.index import Requirement
from computespec.kit.engine.parts import FIRST_VERSION, Part, unscoped
from computespec.kit.engine.specification import Family, Specification

_ABOUT = 1.5


class Evidence:
    """Finds the cases of a scoped code or id. With `families`, only theirs are offered."""

    def __init__(self, specification: Specification, families: list[Family] | None = None) -> None:
        self.specification = specification
        self._parts = {part for each in families or () for part in (each.part, each.core)}
        self.cases = {case.name: case for case in load_corpus(specification.root / "conformance")}
        report = coverage_report(specification, list(self.cases.values()))
        self.codes = {each["code"]: each for each in report["codes"]}
        self.requirements = {each["id"]: each for each in report["requirements"]}
        self._size = cache(lambda name: _size(self.cases[name]))

    def reporting(self, code: str) -> list[Requirement]:
        """The requirements whose breach gives a code, the core's first."""
        return [
            each
            for name, each in self.specification.all_requirements.items()
            if code in self.requirements[name]["codes"]
            and (not self._parts or part_of(each) in self._parts)
        ]

    def failing(self, requirement: str) -> list[Case]:
        """The cases that break a requirement, smallest first. For a warning they are valid."""
        return self._smallest_first(self.requirements[requirement]["failing"])

    def passing(self, requirement: str) -> list[Case]:
        return self._smallest_first(self.requirements[requirement]["passing"])

    def pair(self, requirement: str, code: str | None = None) -> tuple[Case | None, Case | None]:
        """A smallest failing case, and the smallest passing one that is of its kind."""
        passing = self.passing(requirement)
        breaches = self.failing(requirement)
        if code:
            breaches = [case for case in breaches if unscoped(code) in dict(case.diagnostics)]
        families = {case.family for case in passing}
        # A rule of the core is shown in the first family that has both kinds of case.
        failing = min(breaches, key=lambda c: (c.family not in families, c.family), default=None)
        if failing:
            passing.sort(key=lambda c: (c.family != failing.family, c.phase != failing.phase))
        return failing, next(iter(passing), None)

    def _smallest_first(self, names: list[str]) -> list[Case]:
        # A rule of the core may be shown by another family alone.
        names = [name for name in names if self.cases[name].part in self._parts] or names
        # Cases of about the least size keep the corpus's order, where the plainest come first.
        small = min(map(self._size, names), default=0) * _ABOUT
        cases = (self.cases[name] for name in names)
        return sorted(cases, key=lambda c: (len(c.diagnostics), max(self._size(c.name), small)))


def part_of(requirement: Requirement) -> Part:
    return Part(*requirement["clause"].split("/")[1:3])


def version_of(scoped_name: str) -> str:
    return scoped_name.rpartition("/")[0] or FIRST_VERSION


def _size(case: Case) -> int:
    return sum(map(len, case.files().values()))
