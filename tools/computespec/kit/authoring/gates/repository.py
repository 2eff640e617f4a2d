"""The gates that look at the repository's files: layout, drift, examples and releases."""

from collections.abc import Iterator

from computespec.kit.authoring.gates.context import Context, Note, Skipped
from computespec.kit.authoring.generated import regenerate
from computespec.kit.authoring.layout import layout_problems
from computespec.kit.authoring.releases.series import check_releases
from computespec.kit.base.errors import ToolError
from computespec.kit.base.text import counted
from computespec.kit.engine.examples import minimal_example
from computespec.kit.engine.manifest import MANIFEST


def layout(context: Context) -> Iterator[str | Note]:
    """The manifest and the folders agree on which families there are."""
    yield from layout_problems(context.specification)
    yield Note(f"{MANIFEST} against the folders")


def drift(context: Context) -> Iterator[str | Note]:
    """Each generated file is what its sources give."""
    for path, state in regenerate(context.specification, write=False):
        yield f"{path}: {state}; run `computespec bundle`"
    yield Note("bundles, indexes and tables against their sources")


def examples(context: Context) -> Iterator[str | Note]:
    """Each major version has its minimal example, and every example is valid."""
    report = context.examples
    yield from context.faults_in(report)
    versions = {each["file"]: each["specVersion"] for each in report["results"]}
    for family in context.families:
        try:
            minimal = str(minimal_example(family))
        except ToolError as error:
            yield str(error)
        else:
            if versions.get(minimal) != family.version:
                yield f"{context.shown(minimal)}: must be a document of {family.part.key}"
    yield Note(counted(len(versions), "document"))


def releases(context: Context) -> Iterator[str | Note | Skipped]:
    """Each family keeps the promise of its releases, and their numbers say what changed."""
    names = [family.part.key for family in context.families]
    problems, notes, uncompared = check_releases(context.specification, names)
    yield from problems
    yield from map(Note, notes)
    yield from map(Skipped, uncompared)
