"""No schema of a manifest has an error that `lint` can prove, unless that is accepted."""

import os
from collections.abc import Iterator
from pathlib import Path

from computespec.kit.authoring.bundler import SOURCES
from computespec.kit.authoring.gates.context import Context, Note
from computespec.kit.base.workers import usable_cores
from computespec.kit.engine.tables import Choice
from computespec.kit.lint.findings import failing
from computespec.kit.lint.rendering import finding_lines, summary
from computespec.kit.lint.run import Subject, accept_file_in, lint
from computespec.kit.schemas.sources import SUFFIXES, Sources, split_location


def lint_schemas(context: Context) -> Iterator[str | Note]:
    choice = Choice(context.specification, context.families, context.tables)
    accept = accept_file_in(choice.specification.root)
    report = lint(subjects_in(choice), accept=accept, jobs=usable_cores())
    yield from (each["message"] for each in report["errors"])
    yield from (next(finding_lines(each)) for each in failing(report))
    if not (report["complete"] or report["errors"]):
        yield "the time ran out before every schema was examined"
    unshown = len(report["findings"]) > len(failing(report))
    yield Note(summary(report) + ("; `computespec lint` lists them" if unshown else ""))


def subjects_in(choice: Choice) -> list[Subject]:
    """The sources of the families' bundles, and the schemas of the tables."""
    folder = Path(os.path.relpath(choice.specification.root / SOURCES))
    subjects = []
    if choice.families:
        is_all = choice.families == choice.specification.families
        tops = [folder] if is_all else [folder / family.part.key for family in choice.families]
        paths = (path for top in tops for path in sorted(top.rglob("*.schema.*")))
        sources = Sources(resolve=[str(folder)])
        subjects += [Subject(str(p), "", sources) for p in paths if p.suffix in SUFFIXES]
    for table in choice.tables:
        if table.is_by_definition and not table.only:
            locations = [table.file]
        else:
            locations = [schema.location for schema in table.schemas]
        subjects += [
            Subject(*split_location(each), table.sources, table.formats) for each in locations
        ]
    return subjects
