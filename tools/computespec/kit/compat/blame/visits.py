"""How far a walk follows a definition that is used many times, or inside itself."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from computespec.kit.compat.alignment import length_of
from computespec.kit.compat.blame.routes import Route
from computespec.kit.schemas.solver.terms import Term
from computespec.kit.schemas.solver.translation import Translation

# A shared definition is looked at from this many uses at which the old schema is the same.
# Accept files hold an entry for each such use, so neither the number nor the order can change.
_MOST_VISITS = 12


class _Use(NamedTuple):
    # A subschema of the new schema, and those of the old one that apply to the same field.
    place: str
    facing: frozenset[str]
    field: str


class Visits:
    def __init__(self, old: Translation, new: Translation, for_ids: bool) -> None:
        self._old, self._new = old, new
        self._for_ids = for_ids
        self._counts: Counter[tuple[str, frozenset[str]]] = Counter()
        self._shortest: dict[tuple[str, frozenset[str]], str] = {}
        self._entered: list[_Use] = []
        self.skipped_one = False

    def enter(self, route: Route, place: str) -> Route | None:
        """Start on one use of a subschema, unless it is to be skipped. `leave` ends it."""
        use = _Use(place, route.old.asserting, route.field)
        kind = use[:2]
        shortest = self._shortest.get(kind)
        is_spare = route.is_shortcut or self._counts[kind] >= _MOST_VISITS
        is_shortest = shortest is None or length_of(use.field) < length_of(shortest)
        # A union enters one branch several times, for different values of the same field.
        is_wanted = not is_spare and (self._for_ids or use.field == shortest)
        if not (is_wanted or is_shortest) or any(self._repeats(use, o) for o in self._entered):
            self.skipped_one = True
            return None
        if is_shortest:
            self._shortest[kind] = use.field
        self._counts[kind] += not is_spare
        self._entered.append(use)
        return route._replace(is_shortcut=is_spare)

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
