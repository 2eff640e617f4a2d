"""Properties that are declared or required, and that no valid object can hold."""

from collections.abc import Iterator
from typing import NamedTuple

from computespec.kit.base import pointers
from computespec.kit.base.text import listed, quote
from computespec.kit.lint.explaining import CLOSED_OUT, demands
from computespec.kit.lint.findings import Detection
from computespec.kit.lint.prover import Node, Prover
from computespec.kit.lint.rules.emptiness import empty_part
from computespec.kit.schemas.compiled import parts_for_entry
from computespec.kit.schemas.drafts import CONSTRAINTS
from computespec.kit.schemas.solver.terms import Op
from computespec.kit.schemas.solver.translation import Clause
from computespec.kit.schemas.subschemas import IN_PLACE, UNIONS

_CLOSERS = ("/additionalProperties", "/unevaluatedProperties", "/propertyNames")
# Without one of these, a property can be held whenever its own subschema accepts something.
INTERFERING = (IN_PLACE - {"if"}) | {"$ref", "required", "patternProperties", "propertyNames"}
INTERFERING |= {"dependentRequired", "maxProperties", "enum", "const"}
_MENTIONING = IN_PLACE | {"$ref", "properties", "required"}


class _Mention(NamedTuple):
    name: str
    # Of the declaration, or of the entry in `required`.
    place: str
    holder: str
    is_required: bool = False


def property_flaws(prover: Prover, place: str, node: Node) -> Iterator[Detection]:
    is_alias = node.keys() & CONSTRAINTS == {"$ref"}
    if (
        is_alias
        or place != _scope(prover, place)
        or prover.is_empty(place)
        or prover.is_test(place)
    ):
        return
    # It accepts something, so if that is an object, it has all that is required.
    is_plain = node.get("type") == "object" and node.keys() & INTERFERING == {"required"}
    if not (is_plain or node.keys().isdisjoint(_MENTIONING)):
        yield from _Object(prover, place).dead()


def _scope(prover: Prover, place: str) -> str:
    """The branch of a union that a subschema is part of, or else the value's outermost one."""
    while place != prover.top(place) and prover.holders[place][1][0] not in UNIONS:
        place = prover.holders[place][0]
    return place


class _Object:
    """All the subschemas that describe one value, or that do so in one branch of a union."""

    def __init__(self, prover: Prover, top: str) -> None:
        self._prover, self._top = prover, top
        self._term = prover.term(top)
        self._clauses = prover.translation.clauses(top)
        self._parts = prover.parts(top)
        self._is_branch = top != prover.top(top)
        self._own = {part for part in self._parts if prover.top(part) == prover.top(top)}
        self._certain = prover.certain_parts(top)

    def dead(self) -> Iterator[Detection]:
        prover, top = self._prover, self._top
        mentions = [each for part in self._parts for each in self._suspects(part)]
        if not mentions or "object" not in prover.declared_kinds(top):
            return
        if prover.refutes(top, self._term, prover.terms.kind("object")):
            yield from () if self._is_branch else self._no_object()
            return
        by_cause: dict[tuple[Clause, ...], list[_Mention]] = {}
        dead = self._unholdable(list(dict.fromkeys(each.name for each in mentions)))
        for name in filter(self._is_held_elsewhere, dead) if self._is_branch else dead:
            conflict = prover.conflict(top, self._clauses, prover.field(name))
            named = (each for each in mentions if each.name == name)
            slip = next((each for each in named if self._is_slip(each, conflict, dead)), None)
            if slip and empty_part(prover, conflict) is None:
                by_cause.setdefault(tuple(conflict), []).append(slip)
        required = [each for own in by_cause.values() for each in own if each.is_required]
        for cause, own in by_cause.items():
            # A field that brings in a `then` which requires a dead one is only a consequence.
            others = [each.place for each in required if each not in own]
            if not any(pointers.within(place, each.place) for place in others for each in cause):
                yield self._detection(list(cause), own)

    def _suspects(self, part: str) -> Iterator[_Mention]:
        """What a part declares or requires, less what nothing else has a say in."""
        prover, node = self._prover, self._prover.nodes[part]
        is_own = part in self._own
        is_alone = len(self._parts) == 1 and node.keys() & INTERFERING <= {"required"}
        for name in () if is_alone else node.get("properties", ()):
            place = pointers.join(part, "properties", name)
            if (is_own or self._is_constrained(name, part)) and not prover.is_empty(place):
                yield from [] if prover.is_ban(place) else [_Mention(name, place, part)]
        for index, name in enumerate(node.get("required", ()) if is_own else ()):
            yield _Mention(name, f"{part}/required/{index}", part, is_required=True)

    def _is_constrained(self, name: str, holder: str) -> bool:
        self._prover.budget.check()
        others = (self._prover.nodes[part] for part in self._certain if part != holder)
        return any(
            "propertyNames" in node
            or "unevaluatedProperties" in node
            or parts_for_entry(node, name)
            for node in others
        )

    def _unholdable(self, names: list[str]) -> list[str]:
        """Ask about many at once, since most objects can hold all their fields together."""
        prover = self._prover
        goal = self._term, *map(prover.field, names)
        if len(names) == 1:
            return names if prover.refutes(self._top, *goal) else []
        if prover.example(self._top, *goal):
            return []
        half = len(names) // 2
        return self._unholdable(names[:half]) + self._unholdable(names[half:])

    def _is_held_elsewhere(self, name: str) -> bool:
        """If no other branch can hold it either, the finding is made for the union as a whole."""
        prover = self._prover
        outer = _scope(prover, prover.holders[self._top][0])
        return not prover.refutes(outer, prover.term(outer), prover.field(name))

    def _is_slip(self, mention: _Mention, conflict: list[Clause], dead: list[str]) -> bool:
        """Whether it is a flaw of its own, and not a ban, a dead branch or a narrowing."""
        prover, holder = self._prover, mention.holder
        if self._is_dead_branch(holder) or self._is_dead_branch(self._top):
            return False
        if mention.is_required:
            return True
        fields = [each.place for each in conflict if each.step and each.step.op == Op.FIELD]
        if any(map(prover.is_ban, fields)) or any(c.place.endswith("/not") for c in conflict):
            return False
        if holder in self._own:
            return True
        definition = prover.top(holder)
        if prover.refutes(definition, prover.term(definition), prover.field(mention.name)):
            return False
        if not any(each.place.endswith(_CLOSERS) for each in conflict):
            return holder in self._certain and mention.place in fields
        # To close out some fields of a shared definition is a way to pick the others.
        is_shared = len(prover.users.get(definition, ())) > 1
        return not is_shared or prover.nodes[holder]["properties"].keys() <= set(dead)

    def _is_dead_branch(self, place: str) -> bool:
        prover = self._prover
        while place != prover.top(place):
            holder, (keyword, *_) = prover.holders[place]
            if keyword in UNIONS and prover.refutes(
                place, prover.term(prover.top(place)), prover.term(place)
            ):
                return True
            place = holder
        return False

    def _detection(self, conflict: list[Clause], mentions: list[_Mention]) -> Detection:
        first = mentions[0]
        # A shared definition may be sound elsewhere, so the finding goes where it is used.
        place = first.place if first.holder in self._own else self._top
        origin = self._prover.loaded.origin(place)
        names = listed((quote(each.name) for each in mentions), "or")
        subject = "no object that takes this branch" if self._is_branch else "no valid object"
        cause = demands(self._prover, conflict, origin)
        message = f"{subject} can hold {names}, since it must {cause}"
        is_closed_out = any(each.place.endswith(_CLOSERS[0]) for each in conflict)
        advice = CLOSED_OUT if is_closed_out else "drop or correct one of these"
        also = [self._prover.loaded.origin(each.place) for each in mentions if each.place != place]
        return Detection("dead-property", origin, message, advice, also=also)

    def _no_object(self) -> Iterator[Detection]:
        """The subschema accepts values of other kinds, but no object."""
        prover = self._prover
        conflict = prover.conflict(self._top, self._clauses, prover.terms.kind("object"))
        required = [each for each in conflict if pointers.split(each.place)[-2:-1] == ["required"]]
        is_inherited = any(
            prover.refutes(part, prover.term(part), prover.terms.kind("object"))
            for part in self._certain
            if part not in self._own
        )
        if required and not is_inherited and empty_part(prover, conflict) is None:
            own = (each.place for each in required if each.place.rsplit("/", 2)[0] in self._own)
            origin = prover.loaded.origin(next(own, self._top))
            message = (
                f"no object is valid here, since it must {demands(self._prover, conflict, origin)}"
            )
            yield Detection("dead-property", origin, message, "drop or correct one of these")
