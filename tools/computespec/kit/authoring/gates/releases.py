"""Each family still accepts all that its newest release did."""

from collections.abc import Iterator

from computespec.compat import release_problems
from computespec.gates.context import Context, Note


def releases(context: Context) -> Iterator[str | Note]:
    problems, notes = release_problems(context.specification, context.families)
    yield from problems
    yield from map(Note, notes)
