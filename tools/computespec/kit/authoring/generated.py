"""Every generated file of the repository, and whether the committed one is stale."""

from collections.abc import Iterator
from typing import NamedTuple

from computespec.kit.authoring.bundler import BUNDLES, bundles
from computespec.kit.authoring.editors.catalog import editor_catalog
from computespec.kit.authoring.layout import layout_problems
from computespec.kit.authoring.pages import coverage_pages
from computespec.kit.authoring.prose import read_prose
from computespec.kit.base.errors import ToolError
from computespec.kit.base.files import json_bytes, read_bytes, write_atomically
from computespec.kit.conform.corpus.folders import case_index
from computespec.kit.engine.specification import Specification


class Drift(NamedTuple):
    path: str
    # `missing`, `stale`, or `left over` for a bundle whose source is gone.
    state: str


def regenerate(specification: Specification, *, write: bool) -> Iterator[Drift]:
    """Yield each file that differs from what its sources give. With `write`, also put it right."""
    root = specification.root
    if problems := list(layout_problems(specification)):
        others = "; `computespec check` lists what else is missing" if problems[1:] else ""
        raise ToolError(f"{problems[0]}{others}")
    orphans = {path for path in (root / BUNDLES).rglob("*") if path.is_file()}
    drifted = False
    # In order: a later one may read what an earlier one wrote.
    for generator in (_prose_indexes, bundles, editor_catalog, _case_indexes, coverage_pages):
        try:
            files = list(generator(Specification(root)))
        except ToolError:
            # It may have needed a file that was just reported as missing or damaged.
            if drifted and not write:
                return
            raise
        for name, data in files:
            path = root / name
            orphans.discard(path)
            if path.exists() and read_bytes(path) == data:
                continue
            drifted = True
            yield Drift(name, "stale" if path.exists() else "missing")
            if write:
                write_atomically(path, data)
    for path in sorted(orphans):
        yield Drift(path.relative_to(root).as_posix(), "left over")
        if write:
            path.unlink()


def refresh(specification: Specification) -> None:
    list(regenerate(specification, write=True))


def _prose_indexes(specification: Specification) -> Iterator[tuple[str, bytes]]:
    for part, version in specification.parts:
        index = read_prose(specification, part, version).index
        yield f"spec/{part}/{version}/index.json", json_bytes(index)


def _case_indexes(specification: Specification) -> Iterator[tuple[str, bytes]]:
    for family in specification.families:
        yield f"conformance/{family.part.key}/cases.json", json_bytes(case_index(family))
