"""The library's calls, which the `compat` command makes too."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import get_args

from computespec.kit.base.errors import ToolError
from computespec.kit.base.text import listed, quote
from computespec.kit.compat.accepting import Review
from computespec.kit.compat.report import report_of
from computespec.kit.compat.results import Comparison, CompatReport, Direction
from computespec.kit.compat.schemas import SECONDS, compare_in
from computespec.kit.compat.sides import Side, Sides, SideSource
from computespec.kit.engine.bare import BareSchema
from computespec.kit.schemas.references import Resolve, sources_from

Accept = str | os.PathLike[str] | None


def compare(
    old: SideSource,
    new: SideSource,
    *,
    direction: Direction = "backward",
    accept: Accept = None,
    allow_new_properties: bool = False,
    dialect: str | None = None,
    resolve: Resolve = (),
    formats: bool = False,
    seconds: float = SECONDS,
) -> CompatReport:
    """Prove that `new` accepts every document that `old` does, or show the ones that it breaks.

    A side is a `Schema`, a value, or a path as the command takes it. The options are the command's
    too, and the result is what it prints as JSON. Raises `ToolError` for a bad schema.
    """
    review = Review(Path(accept) if accept else None, allows_new_properties=allow_new_properties)
    formats |= any(isinstance(s, BareSchema) and s.family.asserts_formats for s in (old, new))
    with Sides(sources_from(dialect, resolve)) as sides:
        pair = sides.given(old, "the old schema"), sides.given(new, "the new schema")
        return _report({None: [pair]}, direction, review, formats, seconds)


# The name under which the first release took paths.


def compare_against(
    revisions: str | Sequence[str],
    *paths: str | os.PathLike[str],
    direction: Direction = "backward",
    accept: Accept = None,
    allow_new_properties: bool = False,
    dialect: str | None = None,
    resolve: Resolve = (),
    formats: bool = False,
    seconds: float = SECONDS,
) -> CompatReport:
    """Compare each schema file with itself as it was in one git revision, or in each of several."""
    review = Review(Path(accept) if accept else None, allows_new_properties=allow_new_properties)
    names = [revisions] if isinstance(revisions, str) else revisions
    if not (names and paths):
        raise ToolError("name at least one revision and one schema file")
    with Sides(sources_from(dialect, resolve)) as sides:
        pairs: dict[str | None, Sequence[tuple[Side | None, Side | None]]] = {
            name: sides.against(name, [os.fspath(each) for each in paths]) for name in names
        }
        return _report(pairs, direction, review, formats, seconds)


def _report(
    pairs: dict[str | None, Sequence[tuple[Side | None, Side | None]]],
    direction: Direction,
    review: Review,
    formats: bool,
    seconds: float,
) -> CompatReport:
    if direction not in get_args(Direction):
        raise ToolError(f"the direction is {listed(get_args(Direction))}, not {quote(direction)}")
    comparisons: dict[str | None, list[Comparison]] = {}
    for revision, group in pairs.items():
        for old, new in group:
            comparison = compare_in(direction, old, new, seconds=seconds, formats=formats)
            review.mark(comparison["changes"])
            comparisons.setdefault(revision, []).append(comparison)
    report = report_of(comparisons, direction)
    report["notes"] += review.unmatched()
    return report
