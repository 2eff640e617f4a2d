"""How far a walk follows a definition that is used many times, or inside itself."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from computespec.kit.compat.blame.routes import Route
from computespec.kit.schemas.drafts import ANNOTATIONS
from computespec.kit.schemas.solver.terms import Term
from computespec.kit.schemas.solver.translation import Translation

# A shared definition is looked at from this many uses at which the old schema is the same.
_MOST_VISITS = 12
_LEADING_ON = {*ANNOTATIONS, "$ref", "allOf"}


class _Use(NamedTuple):
    # A subschema of the new schema, and those of the old one that apply to the same field.
    place: str
    facing: frozenset[str]
    field: str


class Visits:
    def __init__(self, old: Translation, new: Translation) -> None:
        self._old, self._new = old, new
        self._counts: Counter[tuple[str, frozenset[str]]] = Counter()
        self._entered: list[_Use] = []
        self.skipped_one = False

    def enter(self, route: Route, place: str) -> bool:
        """Start on one use of a subschema, unless it is to be skipped. `leave` ends it."""
        facing = frozenset(at for at, old in route.old.nodes.items() if old.keys() - _LEADING_ON)
        use = _Use(place, facing, route.field)
        repeats = any(self._repeats(use, outer) for outer in self._entered)
        if repeats or self._counts[place, facing] >= _MOST_VISITS:
            self.skipped_one = True
            return False
        self._counts[place, facing] += 1
        self._entered.append(use)
        return True

    def leave(self) -> None:
        self._entered.pop()

    def _repeats(self, use: _Use, outer: _Use) -> bool:
        """Whether a use repeats an outer one in both schemas, so that it holds nothing new."""
        if use.place == outer.place:
            return outer.facing <= use.facing
        # Generated schemas write one recursive union out in many places, each a way back in.
        new, old = self._new, self._old
        return (
            use.field != outer.field
            and _meanings(new, [use.place]) == _meanings(new, [outer.place])
            and _meanings(old, use.facing) == _meanings(old, outer.facing)
            and use.place in use.facing
            and old.node(use.place) == new.node(use.place)
        )


def _meanings(schema: Translation, places: Iterable[str]) -> set[Term]:
    return {schema.terms.canonical(schema.term(place)) for place in places}
