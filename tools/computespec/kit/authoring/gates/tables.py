"""What the gates look at in a manifest's `[schemas]` tables."""

import math
import re
from collections.abc import Callable, Iterable, Iterator
from functools import partial

from computespec.kit.authoring.blocks import judge_pages
from computespec.kit.authoring.gates.context import Context, Note, Outcome, Skipped
from computespec.kit.base.errors import ToolError
from computespec.kit.base.fence import work_tree_of
from computespec.kit.base.git import git
from computespec.kit.base.text import counted
from computespec.kit.base.workers import usable_cores
from computespec.kit.compat.accepting import Review
from computespec.kit.compat.listed import compare_tables
from computespec.kit.compat.views.edits import conclusion
from computespec.kit.compat.views.text import problem_lines
from computespec.kit.conform.corpus.verdicts import read_tests, tests_of_table, wrong_tests
from computespec.kit.engine.manifest import ACCEPT_FILE
from computespec.kit.engine.tables import SchemaTable, choose
from computespec.kit.mutate.report import shortfall
from computespec.kit.mutate.schema_run import Options, mutate_table
from computespec.kit.validate.batch import validate

# `v1.2`, `2025-11-25` or `name/v1.2.3`. A candidate such as `v2.0-rc1` promises nothing.
_RELEASE_TAG = re.compile(r"(?:(?P<of>.+?)[/@_-])??v?(?P<number>\d+(?:[.-]\d+)*)")


def examples(context: Context) -> Iterator[Outcome]:
    """The documents that `globs` names are valid, and so are the blocks in the pages."""
    yield from _for_each(
        (each for each in context.tables if each.globs), partial(_documents, context)
    )
    schemas = [each for table in context.tables for each in table.schemas]
    if any(each.paths("markdown") for each in schemas):
        pages = judge_pages(schemas, choose(context.specification).schemas)
        yield from pages.problems
        blocks = f"{counted(pages.judged, 'block')} of Markdown"
        passed_over = f", and {len(pages.passed_over):,} passed over" if pages.passed_over else ""
        yield (Note if pages.judged else Skipped)(blocks + passed_over)
    elif not any(table.globs for table in context.tables):
        yield Skipped("no table has `globs` or `markdown`")


def tests(context: Context) -> Iterator[Outcome]:
    """Each test gets its verdict, and an invalid one fails where it says."""
    return _for_each(context.tables, _tests)


def mutation(context: Context) -> Iterator[Outcome]:
    """The tests notice at least the `min-score` of the single edits to each schema."""
    return _for_each(context.tables, _score)


def compatibility(context: Context) -> Iterator[Outcome]:
    """Each schema keeps the promise of its `previous` file, and of the newest release."""
    return _for_each(context.tables, partial(_compared, Review(context.tables[0].accept_file)))


def _for_each(
    tables: Iterable[SchemaTable], look: Callable[[SchemaTable], Iterator[Outcome]]
) -> Iterator[Outcome]:
    """A table that cannot be used is a problem, and stops no other."""
    for table in tables:
        try:
            yield from look(table)
        except ToolError as error:
            yield str(error)


def _documents(context: Context, table: SchemaTable) -> Iterator[Outcome]:
    names = [f"{table.name}/{key}" for key in table.only] or [table.name]
    report = validate(table.root, spec=context.specification, family=names, jobs=usable_cores())
    yield from context.faults_in(report)
    # `validate` also judges the valid tests, which must not stand in for documents.
    files = (context.shown(each["file"]) for each in (*report["results"], *report["errors"]))
    if not any(map(table.schema_for, files)):
        raise table.error("globs", "matches no document")
    partly = sum(bool(each.get("unchecked")) for each in report["results"])
    caveat = f", {partly:,} only in part; `computespec validate` says why" if partly else ""
    yield Note(f"{table.name}: {counted(len(report['results']), 'document')}{caveat}")


def _tests(table: SchemaTable) -> Iterator[Outcome]:
    if not table.has_tests:
        yield Skipped(f"{table.name} has no `valid`, `invalid` or `tests`")
        return
    count, notes = 0, []
    for family, where in tests_of_table(table):
        loaded = read_tests(family, where)
        yield from wrong_tests(loaded)
        count += len(loaded.tests)
        notes += loaded.notes
    if not count:
        yield f"{table.name}: its paths hold no test of it"
    yield Note(f"{table.name}: {counted(count, 'test')}")
    yield from map(Note, notes)


def _score(table: SchemaTable) -> Iterator[Outcome]:
    if not table.has_tests and table.min_score is None:
        yield Skipped(f"{table.name} has no tests; `computespec mutate --write` writes them")
        return
    least = 100 if table.min_score is None else table.min_score
    names = [table.name] if table.is_by_definition else [each.name for each in table.schemas]
    for name, report in zip(names, mutate_table(table, Options()), strict=True):
        if complaint := shortfall(report, least):
            yield f"{name}: {complaint} `computespec mutate` lists what the tests miss."
        if complaint and table.min_score is None:
            yield f"  To start from here, set min-score = {math.floor(report['score'])}."
        edits = counted(report["total"] - report["equivalent"], "edit")
        yield Note(
            f"{name}: {report['score']:g}%, as the tests catch {report['caught']:,} of {edits}"
        )


def _compared(review: Review, table: SchemaTable) -> Iterator[Outcome]:
    tag = newest_release(table)
    if not (table.previous or tag):
        yield Skipped(f"{table.name} has no `previous`, and this clone has no release tag")
        return
    report = compare_tables(
        [table],
        [tag] if tag else [],
        review=review,
        removed_fields_break=True,
        # A table that is gone is said once, with the first.
        removed_tables_break=table.name == next(iter(table.manifest.schemas)),
    )
    yield from problem_lines(report, review.path or ACCEPT_FILE)
    said = f"{table.name}: {conclusion(report)}"
    yield Note(said) if report.get("compared", 1) else Skipped(said)


def newest_release(table: SchemaTable) -> str | None:
    """The highest release tag in HEAD's history: the table's own, or else the repository's."""
    root = table.manifest.path.parent
    if work_tree_of(str(root.resolve())) is None:
        return None
    # A repository with no commit has no HEAD to ask about.
    if not git(root, "tag", "--list"):
        return None
    numbers: dict[str | None, dict[str, list[int]]] = {}
    for tag in git(root, "tag", "--merged", "HEAD").decode(errors="replace").splitlines():
        if match := _RELEASE_TAG.fullmatch(tag):
            parts = [int(each) for each in re.findall(r"\d+", match["number"])]
            numbers.setdefault(match["of"], {})[tag] = parts
    # Tags such as `release-1.2` serve where they are the only kind.
    lone = next(iter(numbers.values())) if len(numbers) == 1 else {}
    tags = numbers.get(table.name) or numbers.get(None) or lone
    return max(tags, key=tags.__getitem__, default=None)
