"""The subschemas that may apply to a field, which is how two schemas are laid side by side."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any

from computespec.kit.base import pointers
from computespec.kit.schemas.schema import target_pointer
from computespec.kit.schemas.solver.evaluation import matches
from computespec.kit.schemas.subschemas import IN_PLACE, children

# A key, an index, or None for any key or index that is not named.
Segment = str | int | None
_FOR_ANY = ("items", "additionalProperties", "unevaluatedItems", "unevaluatedProperties")
_OF_ENTRIES = {*_FOR_ANY, "properties", "patternProperties", "prefixItems"}
# `if` and `not` only test a value.
_DESCRIBING = IN_PLACE - {"if", "not"}
# Recursive unions meet in a great many combinations. One of them has to hold something fresh.
_MOST_MEETINGS = 4


class Field:
    """The subschemas of one schema in the normal form, by their places, that meet at a value."""

    def __init__(
        self, root: Any, starts: Iterable[tuple[str, Any]], through: frozenset[str] = IN_PLACE
    ) -> None:
        self._root = root
        self._through = through
        self.nodes: dict[str, dict[str, Any]] = {}
        pending = list(starts)
        for place, node in pending:
            if isinstance(node, dict) and place not in self.nodes:
                self.nodes[place] = node
                if node.get("$ref", "").startswith("#"):
                    target = target_pointer(node)
                    pending.append((target, pointers.resolve(root, target)))
                if not through.isdisjoint(node):
                    inner = children({k: value for k, value in node.items() if k in through})
                    pending += [(pointers.join(place, *steps), each) for steps, each in inner]

    def beneath(self, segment: Segment) -> "Field":
        return Field(self._root, self.entry(segment), self._through)

    def entry(self, segment: Segment) -> list[tuple[str, Any]]:
        return [each for place in self.nodes for each in self.applied(place, segment)]

    def applied(self, place: str, segment: Segment) -> Iterator[tuple[str, Any]]:
        """The subschemas that one of this field's own applies to an entry."""
        node = self.nodes[place]
        found: list[tuple[tuple[str | int, ...], Any]] = []
        if isinstance(segment, str) and segment in node.get("properties", ()):
            found.append((("properties", segment), node["properties"][segment]))
        if isinstance(segment, int) and segment < len(node.get("prefixItems", ())):
            found.append((("prefixItems", segment), node["prefixItems"][segment]))
        for pattern, inner in node.get("patternProperties", {}).items():
            if segment is None or (isinstance(segment, str) and matches(pattern, segment)):
                found.append((("patternProperties", pattern), inner))
        if segment is None or not found:
            rest = {str: _FOR_ANY[1::2], int: _FOR_ANY[::2]}.get(type(segment), _FOR_ANY)
            found += [((keyword,), node[keyword]) for keyword in rest if keyword in node]
        return ((pointers.join(place, *steps), inner) for steps, inner in found)

    @property
    def collections(self) -> list[str]:
        """The places of its subschemas that describe entries."""
        return [place for place, node in self.nodes.items() if not _OF_ENTRIES.isdisjoint(node)]

    @property
    def segments(self) -> list[Segment]:
        """Those for which it has a subschema."""
        found: list[Segment] = []
        for node in self.nodes.values():
            found += [*node.get("properties", ()), *range(len(node.get("prefixItems", ())))]
            if any(keyword in node for keyword in (*_FOR_ANY, "patternProperties")):
                found.append(None)
        return list(dict.fromkeys(found))

    def values(self, keyword: str) -> dict[str, Any]:
        """By the keyword's place."""
        return {f"{at}/{keyword}": n[keyword] for at, n in self.nodes.items() if keyword in n}


def named(field: str, segment: Segment) -> str:
    """A field's name is a pointer, with `*` for any key or index."""
    return pointers.join(field, "*" if segment is None else segment)


def shared_fields(old: Any, new: Any, edited: set[str]) -> Iterator[tuple[str, Field, Field]]:
    """The fields that both describe, but for the unedited, and the entries of a repeated one."""
    pending = [("", Field(old, [("", old)], _DESCRIBING), Field(new, [("", new)], _DESCRIBING))]
    seen: set[frozenset[tuple[bool, str]]] = set()
    meetings: Counter[tuple[bool, str]] = Counter()
    for name, before, after in pending:
        yield name, before, after
        places = frozenset((f is after, at) for f in (before, after) for at in f.collections)
        if places not in seen and any(meetings[each] < _MOST_MEETINGS for each in places):
            seen.add(places)
            meetings.update(places)
            known = set(before.segments)
            for segment in (each for each in after.segments if each in known):
                was, now = ([at for at, _ in each.entry(segment)] for each in (before, after))
                if was != now or not edited.isdisjoint(now):
                    beneath = before.beneath(segment), after.beneath(segment)
                    pending.append((named(name, segment), *beneath))
