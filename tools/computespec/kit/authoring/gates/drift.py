"""Each generated file is what its sources give."""

from collections.abc import Iterator

from computespec.kit.authoring.gates.context import Context, Note
from computespec.kit.authoring.generated import regenerate


def drift(context: Context) -> Iterator[str | Note]:
    for path, state in regenerate(context.specification, write=False):
        yield f"{path}: {state}; run `computespec bundle`"
    yield Note("bundles, indexes and tables against their sources")
