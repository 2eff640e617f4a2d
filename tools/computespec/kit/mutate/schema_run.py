"""Runs every edit of a bare schema against its tests, and writes the tests that are missing."""

import os
import time
from collections.abc import Collection, Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from computespec.kit.base import pointers
from computespec.kit.base.errors import ToolError
from computespec.kit.base.output.annotations import Location
from computespec.kit.conform.corpus.targets import NAME, Parts
from computespec.kit.conform.corpus.verdicts import (
    Documents,
    LoadedTests,
    SchemaTest,
    SchemaTests,
    given_tests,
    read_tests,
    tests_of_table,
    wrong_tests,
)
from computespec.kit.engine.bare import BareFamily, BareSchema, SchemaSource, family_of
from computespec.kit.engine.tables import SchemaTable
from computespec.kit.lint import run as linting
from computespec.kit.lint.findings import failing
from computespec.kit.mutate.edits.ignored import ignored_parts
from computespec.kit.mutate.edits.keywords import Edit
from computespec.kit.mutate.outcomes import OUT_OF_TIME, Outcome, outcomes_of
from computespec.kit.mutate.report import (
    MutationReport,
    Uncaught,
    add_uncaught,
    count,
    empty_report,
    with_written_tests,
)
from computespec.kit.mutate.subject import Subject
from computespec.kit.mutate.suites.suite import Suite, Test, TestIndex
from computespec.kit.mutate.writing.destinations import Output
from computespec.kit.mutate.writing.writer import Writer
from computespec.kit.schemas.documents import Origin
from computespec.kit.schemas.loading import LoadedSchema
from computespec.kit.schemas.solver.limits import deep_stack

SECONDS = 300
# With tests to write, the search leaves the rest of the time for choosing and confirming them.
_SHARE_OF_THE_SEARCH = 0.8
_MOST_TELLING_FIRST = ("caught", "survived", "undecided", "equivalent")


class Options(NamedTuple):
    # Where to write the missing tests.
    out: Path | None = None
    # A git revision. Only the keywords that have changed since then are edited.
    against: str | None = None
    # Globs of the schema's files that are not edited.
    exclude: Sequence[str] = ()
    seconds: float = SECONDS
    # Whether to report lint's errors, and the file of those that are accepted.
    lints: bool = False
    accept: Path | None = None


def mutate(
    schema: BareSchema | SchemaSource,
    *,
    valid: Documents = (),
    invalid: Documents = (),
    tests: Documents = (),
    out: str | os.PathLike[str] | None = None,
    against: str | None = None,
    exclude: str | Iterable[str] = (),
    timeout: float = SECONDS,
) -> MutationReport:
    """Edit a schema one keyword at a time, and report the edits that its tests do not notice.

    The report is the one that `computespec mutate --format json` prints. With `out`, the missing
    tests are written there. Raises `ToolError` if the schema or a test cannot be read.
    """
    family = family_of(schema, library=True)
    globs = [exclude] if isinstance(exclude, str) else list(exclude)
    options = Options(None if out is None else Path(out), against, globs, timeout, lints=True)
    return mutate_schema(family, given_tests(valid, invalid, tests), options)


def mutate_table(table: SchemaTable, options: Options) -> Iterator[MutationReport]:
    """A report for each schema file of a manifest's table."""
    for family, tests in tests_of_table(table):
        yield mutate_schema(family, tests, options, only_tested=table.is_by_definition)


def mutate_schema(
    family: BareFamily, tests: SchemaTests, options: Options, *, only_tested: bool = False
) -> MutationReport:
    """Mutate a schema, or the definitions of a library: all, or with `only_tested` those tested."""
    output = Output(options.out, family) if options.out else None
    loaded = read_tests(family, output.added_to(tests) if output else tests)
    if loaded.passed_over and not loaded.targets and not output:
        raise ToolError(f"found no test of {family.location}: {loaded.passed_over[0]}")
    parts = _parts(family, loaded, is_each_wanted=bool(output and output.is_by_name))
    if only_tested and (loaded.targets or tests.only):
        named = map(Parts(family).definitions.__getitem__, tests.only)
        parts = list(named) or [target.pointer for target in loaded.targets]
    report = _mutate_parts(Subject(family, parts), loaded, options, output)
    if options.lints:
        report["lintErrors"] = _lint_errors(family, options)
    return report


def _lint_errors(family: BareFamily, options: Options) -> list[str]:
    """No score can show that a schema is wrong, and written tests would pin the fault."""
    fragment = "" if NAME in family.fragment else family.fragment
    file = family.loaded.documents[0]
    subject = linting.Subject(file, fragment, family.sources, family.asserts_formats)
    seconds = min(options.seconds, linting.SECONDS)
    report = linting.lint([subject], accept=options.accept, seconds=seconds)
    return [
        f"{Location(each['file'], each['line'], each['column'])}: {each['message']}"
        for each in failing(report)
    ]


def _mutate_parts(
    subject: Subject, loaded: LoadedTests, options: Options, output: Output | None
) -> MutationReport:
    started = time.monotonic()
    suite, tests = Suite(subject.family, subject.schema), loaded.tests
    writer = Writer(subject, suite, output.destinations(subject.parts), loaded) if output else None
    _add_tests(suite, subject, tests, writer.dropped if writer else ())
    excluded = subject.files_within(options.exclude)
    edits = _edits(subject, excluded)
    is_asked = subject.changes_since(options.against).touch if options.against else lambda _: True
    # The writer needs every outcome, to know what each of its tests is there for.
    edits = edits if writer else list(filter(is_asked, edits))
    deadline = started + options.seconds * (_SHARE_OF_THE_SEARCH if output else 1)
    (outcomes,) = outcomes_of([(suite, edits)], deadline)
    report = empty_report([f"{subject.name}/v1"])
    report["complete"] = all(each.reason != OUT_OF_TIME for each in outcomes)
    asked = {position: edit for position, edit in enumerate(edits) if not writer or is_asked(edit)}
    uncaught = _add_outcomes(report, subject, suite, asked, outcomes)
    if options.exclude:
        report["excluded"] = excluded
    if options.against:
        report["against"] = options.against
    elif subject.schema.documents[0].name not in excluded:
        _add_ignored(report, subject)
    if writer:
        with deep_stack():
            writer.write(edits, outcomes, {each for each in uncaught if outcomes[each].witness})
            _add_writing(report, suite, writer, edits, uncaught)
        report["removed"] = [tests[number].label for number in sorted(writer.dropped)]
        loaded = loaded.without(writer.dropped)
    report["problems"] = wrong_tests(loaded)
    report["notes"] = [*loaded.passed_over, *loaded.doubts]
    for entries in (report["survivors"], report["equivalentEdits"], report["undecidedEdits"]):
        entries.sort(key=lambda each: [each.get(key) for key in ("file", "line", "column")])
    return report


def _add_tests(
    suite: Suite, subject: Subject, tests: list[SchemaTest], stale: Collection[int]
) -> None:
    """Give the suite the tests that count. The smallest come first, being quickest to judge."""
    for number, test in sorted(enumerate(tests), key=lambda each: len(each[1].case.read())):
        documents = [subject.wrapped(test.part, each) for each in test.review.documents]
        if documents and not test.review.problem and number not in stale:
            suite.tests.add(Test(documents, test.case.passes, number))
            if test.case.passes and not (test.listed and test.listed.is_generated):
                suite.samples += documents


def _edits(subject: Subject, excluded: list[str]) -> list[Edit]:
    path, edits = subject.family.path, subject.edits()
    if not edits:
        raise ToolError(f"{path}: has no keyword that can reject a document, so none to edit")
    if excluded:
        edits = [each for each in edits if subject.schema.origin(each.place).file not in excluded]
    if not edits:
        raise ToolError(f"{path}: --exclude leaves no keyword to edit")
    return edits


def _add_ignored(report: MutationReport, subject: Subject) -> None:
    for origin, why in ignored_parts(subject.schema, subject.tops()):
        count(report, f"{subject.name}/v1", "equivalent")
        at, words = origin.pointer.rpartition("/")[0], f"drop {origin.last_segment}"
        entry = Uncaught(family=subject.name, at=f"#{at}", edit=words)
        add_uncaught(report, entry, Outcome("equivalent", reason=why), origin)


def _parts(family: BareFamily, loaded: LoadedTests, *, is_each_wanted: bool) -> list[str]:
    """The schema or each definition of a library, and any other part that has tests.

    If test files name one part alone as their target, that part is the schema.
    """
    parts, tested = Parts(family), [target.pointer for target in loaded.targets]
    is_targeted = all(each.listed and each.listed.file.has_target for each in loaded.tests)
    if len(tested) == 1 and is_targeted and not (family.fragment or is_each_wanted):
        return tested
    own = parts.definitions.values() if parts.default is None else [parts.default]
    return list(dict.fromkeys([*own, *tested]))


def _add_outcomes(
    report: MutationReport,
    subject: Subject,
    suite: Suite,
    edits: dict[int, Edit],
    outcomes: list[Outcome],
) -> dict[int, Uncaught]:
    """Count each edit, and return the entries of those not caught, by their positions."""
    schema, uncaught = subject.schema, {}
    for origin, position in _as_written(schema, edits, outcomes):
        edit, outcome = edits[position], outcomes[position]
        count(report, f"{subject.name}/v1", outcome.status)
        if outcome.status != "caught":
            at = schema.origin(edit.pointer).pointer
            entry = Uncaught(family=subject.name, at=f"#{at}", edit=_words(schema, edit))
            add_uncaught(report, entry, outcome, origin)
            if field := suite.reach.field(edit.pointer):
                entry["field"] = subject.within_part(field)
            if subject.is_joined and field:
                entry["target"] = f"#{pointers.split(field)[0]}"
            if subject.is_joined and outcome.witness:
                part, entry["witness"] = subject.unwrapped(outcome.witness.document)
                entry["target"] = f"#{part}"
            entry.setdefault("field", "")
            uncaught[position] = entry
    return uncaught


def _as_written(
    schema: LoadedSchema, edits: dict[int, Edit], outcomes: list[Outcome]
) -> Iterator[tuple[Origin, int]]:
    """Each of the author's keywords once, though `$dynamicRef` can have it restated many times."""
    copies: dict[tuple[Origin, str], list[int]] = {}
    for position, edit in edits.items():
        copies.setdefault((schema.origin(edit.place), edit.words), []).append(position)
    for (origin, _), alike in copies.items():
        best = min(alike, key=lambda each: _MOST_TELLING_FIRST.index(outcomes[each].status))
        if not (edits[best].is_speculative and outcomes[best].status == "equivalent"):
            yield origin, best


def _words(schema: LoadedSchema, edit: Edit) -> str:
    """The edit's words, with the keyword that the author's draft has."""
    if not edit.keyword:
        return edit.words
    written = schema.origin(pointers.join(edit.pointer, edit.keyword)).last_segment
    return edit.words.replace(edit.keyword, written, 1)


def _add_writing(
    report: MutationReport,
    suite: Suite,
    writer: Writer,
    edits: list[Edit],
    uncaught: dict[int, Uncaught],
) -> None:
    report["written"] = sorted({each.path for each in writer.written})
    report["added"] = [each.description for each in writer.written]
    served = {position: each for each in writer.written for position in each.planned.catches}
    # A test that was made for another edit may settle one that the search could not.
    undecided = set(map(id, report["undecidedEdits"]))
    left = [n for n, entry in uncaught.items() if id(entry) in undecided or n in writer.unserved]
    index = TestIndex(suite)
    for each in writer.written if left else ():
        index.add(Test([each.planned.document], each.planned.valid, each))
    for position in left:
        if test := index.catcher(edits[position], suite.mutant(edits[position])):
            served[position] = test.source
        elif position in writer.unserved:
            uncaught[position]["reason"] = writer.unserved[position]
    for position in served.keys() & uncaught.keys():
        entry, each = uncaught[position], served[position]
        entry["draft"], entry["test"] = each.path, each.description
    if writer.written:
        report["scoreAfterWriting"] = with_written_tests(report)["score"]
