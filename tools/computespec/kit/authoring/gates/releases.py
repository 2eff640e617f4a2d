"""Each family keeps the promise of its releases, and their numbers say what changed."""

from collections.abc import Iterator

from computespec.kit.authoring.gates.context import Context, Note
from computespec.kit.authoring.releases.tags import release_problems


def releases(context: Context) -> Iterator[str | Note]:
    problems, notes = release_problems(
        context.specification, [family.part.key for family in context.families]
    )
    yield from problems
    yield from map(Note, notes)
