"""Whether a property is new, which is the one break that `--allow-new-properties` passes."""

from computespec.kit.base import pointers
from computespec.kit.compat.blame.evidence import Inquiry
from computespec.kit.compat.blame.routes import Route
from computespec.kit.compat.fields import DESCRIBING, Field
from computespec.kit.schemas.compiled import parts_for_key
from computespec.kit.schemas.solver.pair import Pair
from computespec.kit.schemas.solver.terms import FALSE, TRUE
from computespec.kit.schemas.solver.translation import Clause


class Novelty:
    def __init__(self, pair: Pair, inquiry: Inquiry) -> None:
        self._terms, self._old, self._new = pair.terms, pair.accepting, pair.rejecting
        self._inquiry = inquiry

    def is_first_declaration(self, route: Route, place: str, clause: Clause) -> bool:
        """Whether a property fails only documents in which nothing was asked of its value."""
        assert clause.step and clause.target is not None
        key = clause.step.data
        is_declaration = clause.place == pointers.join(place, "properties", key)
        if not is_declaration or self._new.term(clause.target) == FALSE:
            return False
        knowing = [at for at in route.old.nodes if self._constrains(route.old, at, key)]
        return not self._may_fail(route, clause, knowing)

    def is_new(self, route: Route, clause: Clause) -> bool:
        """Whether a first declaration is of a key that nothing named, and that may now be used."""
        assert clause.step and clause.target is not None
        key = clause.step.data
        naming = [
            place
            for place, node in route.old.nodes.items()
            if parts_for_key(node, key) or self._lists_keys(route.old, place)
        ]
        if naming and self._may_fail(route, clause, naming):
            return False
        usable = clause.step.reaching(self._terms, self._new.term(clause.target))
        return self._inquiry.is_possible(self._terms.all((self._new.root, route.passing(usable))))

    def _may_fail(self, route: Route, clause: Clause, passed: list[str]) -> bool:
        """Whether a value can fail the clause and pass one of these old subschemas."""
        passes = self._terms.any(map(self._old.term, passed))
        return self._inquiry.may_reach(route, self._terms.all((-clause.term, passes)))

    def _constrains(self, old: Field, place: str, key: str) -> bool:
        node = old.nodes[place]
        needs = node.get("dependentRequired", {})
        lists = (node.get(each, ()) for each in ("properties", "required", "dependentSchemas"))
        return (
            any(key in names for names in (*lists, needs, *needs.values()))
            or any(self._old.term(at) != TRUE for at, _ in old.applied(place, key))
            or not node.keys().isdisjoint(("const", "enum"))
        )

    def _lists_keys(self, old: Field, place: str) -> bool:
        """Whether `propertyNames` picks the keys, by their spelling and not just their length."""
        if "propertyNames" not in old.nodes[place]:
            return False
        at = f"{place}/propertyNames"
        names = Field(self._old.schema.root, {at: self._old.node(at)}, DESCRIBING)
        return any(names.values(keyword) for keyword in ("enum", "const", "pattern"))
