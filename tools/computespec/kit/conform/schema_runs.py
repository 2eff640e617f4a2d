"""Runs the tests of bare schemas, from `--schema` or a manifest's tables, as one corpus."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from computespec.kit.base.errors import ToolError
from computespec.kit.base.text import listed
from computespec.kit.conform.corpus.verdicts import (
    LoadedTests,
    SchemaTests,
    read_tests,
    tests_of_table,
)
from computespec.kit.conform.report import ConformReport, name_of
from computespec.kit.conform.runner import Options, conform
from computespec.kit.engine.bare import BareFamily
from computespec.kit.engine.specification import Family, Specification
from computespec.kit.engine.tables import Choice


class TestedSchemas(Specification):
    """Bare schemas with their tests, as a specification that has a family for each."""

    def __init__(self, origin: Specification, loaded: LoadedTests) -> None:
        self.root, self.manifest, self.loaded = origin.root, origin.manifest, loaded
        self._by_name: dict[str, BareFamily] = {}
        for family in (target.family for target in loaded.targets):
            other = self._by_name.setdefault(family.name, family)
            if other is not family:
                raise ToolError(
                    f"the tests of {other.location} and of {family.location} would both be called "
                    f"{family.name}; rename a table, or pick one with --family"
                )
        self.parts, self.families = [], list(self._by_name.values())

    def family(self, name: str, version: str | None = None) -> Family:
        return self._by_name[name]


def tests_of_schema(family: BareFamily, tests: SchemaTests, how: str) -> TestedSchemas:
    """`how` says how to name tests, for when there is none."""
    loaded = read_tests(family, tests)
    if not loaded.targets:
        raise ToolError(f"found no test of {family.location}; {[*loaded.passed_over, how][0]}")
    return TestedSchemas(family.specification, loaded)


def tests_of_tables(choice: Choice) -> TestedSchemas:
    """Each schema that has no test is among those passed over."""
    loaded, untested = LoadedTests([], []), []
    for table in choice.tables:
        for family, tests in tests_of_table(table):
            own = read_tests(family, tests)
            loaded.targets.extend(own.targets)
            loaded.passed_over.extend(own.passed_over)
            if not own.targets:
                untested.append(family.name)
    lack = f"found no test of {listed(untested)}"
    if not loaded.targets:
        how = [*loaded.passed_over, "name some under `valid`, `invalid` or `tests`"][0]
        raise ToolError(f"{choice.specification.manifest.path}: {lack}; {how}")
    if untested:
        loaded.passed_over.append(lack)
    return TestedSchemas(choice.specification, loaded)


def conform_schemas(
    tested: TestedSchemas,
    options: Options,
    flags: Sequence[str] = (),
    *,
    show_progress: bool = False,
    notify: Callable[[str], object] = lambda message: None,
) -> ConformReport:
    """Run the tests. `flags` are the words that name the schemas again, to rerun a case."""
    for note in tested.loaded.notes:
        notify(note)
    tests = {test.case.name: test for test in tested.loaded.tests}
    cases = [test.case for test in tests.values()]
    options = replace(options, corpus=None, families=(), tests=cases, schema_flags=flags)
    report = conform(tested, options, show_progress=show_progress, notify=notify)
    for result in (each for each in report["cases"] if each["outcome"] == "failed"):
        if why := tests[name_of(result)].review.wrong_verdict:
            # Where another validator fails a test as ours does, the test is the likelier fault.
            others = [*result["reasons"], f"by our validator too, it {why}"]
            result["reasons"] = [why] if options.on_reference else others
    return report
