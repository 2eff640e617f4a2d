"""Builds small documents that one JSON Schema accepts and another rejects.

A schema becomes a formula (`translation`, `terms`). `branching` picks among its alternatives and
has a value built for what is left (`scalars`, `arrays`, `objects`). `search` remembers the answers.
"""

from typing import Any

from computespec.kit.schemas.loading import load_value
from computespec.kit.schemas.solver.limits import Undecided, deep_stack
from computespec.kit.schemas.solver.pair import Pair, Witness

__all__ = ["Witness", "distinguish"]


def distinguish(
    accepts: Any, rejects: Any, *, seconds: float, formats: bool = False
) -> Witness | None:
    """A document that the first schema accepts and the second rejects, if one is found in time."""
    with deep_stack():
        pair = Pair(load_value(accepts), load_value(rejects), seconds, formats)
        try:
            witness = pair.find(-pair.rejecting.root)
            return pair.confirm(witness) if witness else None
        except Undecided:
            return None
