"""The manifest and the folders agree on which families there are."""

from collections.abc import Iterator

from computespec.kit.authoring.gates.context import Context, Note
from computespec.kit.authoring.layout import layout_problems
from computespec.kit.engine.manifest import MANIFEST


def layout(context: Context) -> Iterator[str | Note]:
    yield from layout_problems(context.specification)
    yield Note(f"{MANIFEST} against the folders")
