"""The suite of a bare schema, made from its valid and invalid files."""

from computespec.kit.base.trees import Memory
from computespec.kit.conform.corpus.cases import Case
from computespec.kit.engine.bare import BareFamily
from computespec.kit.engine.pipeline import examine
from computespec.kit.mutate.suites.suite import Suite, Test
from computespec.kit.reading import Reading
from computespec.kit.schemas.compiled import verdict_of


def verdict_suite(family: BareFamily, cases: list[Case]) -> Suite:
    suite = Suite(family, family.loaded._replace(root=family.schema.root))
    for case in sorted(cases, key=lambda each: len(each.read())):
        name = str(case.subject)
        first = family.read(Memory({name: case.read()}), name)
        readings = [first, *first.following]
        if faults := [fault for each in readings for fault in each.faults]:
            # An invalid file that cannot be read is right, whatever the schema says.
            if case.passes:
                suite.problems.append(f"{name}:{faults[0].line}: {faults[0].message}")
            continue
        test = Test.of(case, [each.value for each in readings])
        if problem := _wrongness(suite, test, readings):
            suite.problems.append(
                f"{name.removesuffix('/data.json') if '#' in name else name}: {problem}"
            )
        else:
            suite.add(test)
    suite.problems.sort()
    return suite


def _wrongness(suite: Suite, test: Test, readings: list[Reading]) -> str | None:
    engines = suite.engines
    if all(map(engines.ours, test.documents)) == test.case.passes:
        return None
    if not test.case.passes:
        if all(map(engines.with_formats, test.documents)):
            return "should be invalid, but the schema accepts it"
        return "should be invalid, but fails by `format` alone, which asserts only with --formats"
    results = (examine(suite.family, Memory({}), "", reading=each).result for each in readings)
    first = next(each for result in results for each in result["diagnostics"])
    is_by_format = all(map(verdict_of(suite.root), test.documents))
    how = "fails by `format` alone" if is_by_format else "the schema rejects it"
    return f"should be valid, but {how} at {first['path'] or 'the root'}: {first['message']}"
