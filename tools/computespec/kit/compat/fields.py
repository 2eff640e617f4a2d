"""The subschemas of one schema that may apply to a field."""

from collections.abc import Collection
from typing import Any

from computespec.kit.base import pointers
from computespec.kit.schemas.compiled import parts_for_entry, target_pointer
from computespec.kit.schemas.drafts import ANNOTATIONS
from computespec.kit.schemas.subschemas import IN_PLACE, children

# A key, an index, or None for any key or index that is not named.
Segment = str | int | None
_FOR_ANY = ("items", "additionalProperties", "unevaluatedItems", "unevaluatedProperties")
_UNNAMED = (*_FOR_ANY, "patternProperties")
_OF_ENTRIES = {*_UNNAMED, "properties", "prefixItems"}
# `if` and `not` only test a value.
DESCRIBING = IN_PLACE - {"if", "not"}
_TESTING = ("if", "not", "contains", "propertyNames")
_LIMITING_KEYS = ("additionalProperties", "unevaluatedProperties", "propertyNames")
_LEADING_ON = {*ANNOTATIONS, "$ref", "allOf"}


class Field:
    """The subschemas of one schema in the normal form, by their places, that meet at a value."""

    def __init__(
        self, root: Any, starts: dict[str, Any], through: frozenset[str] = IN_PLACE
    ) -> None:
        self._root = root
        self._through = through
        self.nodes: dict[str, dict[str, Any]] = {}
        # By key or index, the places that name it.
        self._naming: dict[Segment, list[str]] = {}
        # The places that describe entries which they do not name.
        self._general: list[str] = []
        self._conditional: set[str] = set()
        pending = [(place, node, False) for place, node in starts.items()]
        for place, node, is_conditional in pending:
            if isinstance(node, dict) and place not in self.nodes:
                self._admit(place, node)
                if is_conditional:
                    self._conditional.add(place)
                if node.get("$ref", "").startswith("#"):
                    target = target_pointer(node)
                    pending.append((target, pointers.resolve(root, target), is_conditional))
                if not through.isdisjoint(node):
                    inner = children({k: value for k, value in node.items() if k in through})
                    pending += [
                        (pointers.join(place, *steps), each, is_conditional or steps[0] != "allOf")
                        for steps, each in inner
                    ]

    def _admit(self, place: str, node: dict[str, Any]) -> None:
        self.nodes[place] = node
        if _OF_ENTRIES.isdisjoint(node):
            return
        for segment in (*node.get("properties", ()), *range(len(node.get("prefixItems", ())))):
            self._naming.setdefault(segment, []).append(place)
        if any(isinstance(node.get(keyword), dict) for keyword in _UNNAMED):
            self._general.append(place)
        if not node.keys().isdisjoint(_UNNAMED):
            self._naming.setdefault(None, [])

    def is_conditional(self, place: str) -> bool:
        """Whether a place is in a subschema that applies only in a branch, or on a condition."""
        holder = next((each for each in pointers.lineage(place) if each in self.nodes), None)
        return holder in self._conditional

    def with_descendants(self) -> list["Field"]:
        """This field, and each that lies beneath it. A recursive one comes once."""
        fields, seen = [self], set(self.nodes)
        for field in fields:
            for inner in map(field.beneath, field.segments):
                if not seen.issuperset(inner.nodes):
                    seen.update(inner.nodes)
                    fields.append(inner)
        return fields

    def beneath(self, segment: Segment) -> "Field":
        return Field(self._root, self.entry(segment), self._through)

    def entry(self, segment: Segment) -> dict[str, Any]:
        """The subschemas of an entry, but for `true` and `false`."""
        return {
            at: inner
            for place in self._naming.get(segment, []) + self._general
            for at, inner in self.applied(place, segment)
            if isinstance(inner, dict)
        }

    def applied(self, place: str, segment: Segment) -> list[tuple[str, Any]]:
        """The subschemas that one of this field's own applies to an entry."""
        node = self.nodes[place]
        if segment is None:
            found = children({keyword: node[keyword] for keyword in _UNNAMED if keyword in node})
        else:
            found = parts_for_entry(node, segment)
            rest = "unevaluatedProperties" if isinstance(segment, str) else "unevaluatedItems"
            if not found and rest in node:
                found = [((rest,), node[rest])]
        return [(pointers.join(place, *steps), inner) for steps, inner in found]

    @property
    def collections(self) -> list[str]:
        """The places of its subschemas that describe entries."""
        return [place for place, node in self.nodes.items() if not _OF_ENTRIES.isdisjoint(node)]

    @property
    def asserting(self) -> frozenset[str]:
        """The places of its subschemas that do more than annotate and refer to others."""
        return frozenset(at for at, node in self.nodes.items() if not _LEADING_ON.issuperset(node))

    def declarations(self, key: Segment) -> list[str]:
        """The places at which `properties` describes a key, other than to ban it."""
        return [
            pointers.join(place, "properties", key)
            for place in self._naming.get(key, ())
            if isinstance(key, str) and self.nodes[place]["properties"][key] is not False
        ]

    @property
    def segments(self) -> Collection[Segment]:
        """The keys and indexes for which it has a subschema."""
        return self._naming.keys()

    @property
    def limits_keys(self) -> bool:
        """Whether it may refuse a key that it does not declare."""
        limits = (node.get(each, True) for node in self.nodes.values() for each in _LIMITING_KEYS)
        return any(each not in (True, {}) for each in limits)

    def has_pattern_for(self, key: str) -> bool:
        """Whether a pattern picks out a key, and asks something of its value."""
        applied = (each for place in self.nodes for each in self.applied(place, key))
        return any(
            at.split("/")[-2] == "patternProperties" and node not in ({}, True, False)
            for at, node in applied
        )

    def tests(self) -> list["Field"]:
        """The fields in its subschemas that only test a value, and so describe none."""
        starts = {at: node for each in _TESTING for at, node in self.values(each).items()}
        return Field(self._root, starts).with_descendants() if starts else []

    def values(self, keyword: str) -> dict[str, Any]:
        """The values of one keyword in its subschemas, by the keyword's place."""
        return {f"{at}/{keyword}": n[keyword] for at, n in self.nodes.items() if keyword in n}


def named(field: str, *segments: Segment) -> str:
    """Name an entry of a field: a pointer, with `*` for any key or index."""
    return pointers.join(field, *("*" if each is None else each for each in segments))
