"""The subschemas that may apply to a field, which is how two schemas are laid side by side."""

from collections import Counter
from collections.abc import Collection, Iterator
from typing import Any

from computespec.kit.base import pointers
from computespec.kit.schemas.compiled import parts_for_entry, target_pointer
from computespec.kit.schemas.subschemas import IN_PLACE, children

# A key, an index, or None for any key or index that is not named.
Segment = str | int | None
_FOR_ANY = ("items", "additionalProperties", "unevaluatedItems", "unevaluatedProperties")
_UNNAMED = (*_FOR_ANY, "patternProperties")
_OF_ENTRIES = {*_UNNAMED, "properties", "prefixItems"}
# `if` and `not` only test a value.
_DESCRIBING = IN_PLACE - {"if", "not"}
# Recursive unions meet in a great many combinations. One of them has to hold something fresh.
_MOST_MEETINGS = 4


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
        pending = list(starts.items())
        for place, node in pending:
            if isinstance(node, dict) and place not in self.nodes:
                self._admit(place, node)
                if node.get("$ref", "").startswith("#"):
                    target = target_pointer(node)
                    pending.append((target, pointers.resolve(root, target)))
                if not through.isdisjoint(node):
                    inner = children({k: value for k, value in node.items() if k in through})
                    pending += [(pointers.join(place, *steps), each) for steps, each in inner]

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
    def segments(self) -> Collection[Segment]:
        """The keys and indexes for which it has a subschema."""
        return self._naming.keys()

    def values(self, keyword: str) -> dict[str, Any]:
        """The values of one keyword in its subschemas, by the keyword's place."""
        return {f"{at}/{keyword}": n[keyword] for at, n in self.nodes.items() if keyword in n}


def named(field: str, segment: Segment) -> str:
    """Name an entry of a field: a pointer, with `*` for any key or index."""
    return pointers.join(field, "*" if segment is None else segment)


def shared_fields(old: Any, new: Any, edited: set[str]) -> Iterator[tuple[str, Field, Field]]:
    """The fields that both describe, but for the unedited, and the entries of a repeated one."""
    pending = [("", {"": old}, {"": new})]
    queued: set[tuple[tuple[str, ...], tuple[str, ...]]] = set()
    seen: set[frozenset[tuple[bool, str]]] = set()
    meetings: Counter[tuple[bool, str]] = Counter()
    for name, was, now in pending:
        before, after = Field(old, was, _DESCRIBING), Field(new, now, _DESCRIBING)
        yield name, before, after
        places = frozenset((f is after, at) for f in (before, after) for at in f.collections)
        if places not in seen and any(meetings[each] < _MOST_MEETINGS for each in places):
            seen.add(places)
            meetings.update(places)
            for segment in [each for each in after.segments if each in before.segments]:
                was, now = before.entry(segment), after.entry(segment)
                starts = tuple(was), tuple(now)
                if starts not in queued and (starts[0] != starts[1] or not edited.isdisjoint(now)):
                    queued.add(starts)
                    pending.append((named(name, segment), was, now))
