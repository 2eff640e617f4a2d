"""Which subschemas lead to which, and which values of a document each one may be asked about."""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from computespec.kit.base import pointers
from computespec.kit.schemas.compiled import parts_for_entry, target_pointer
from computespec.kit.schemas.subschemas import APPLICATORS, IN_PLACE, children

_IN_PLACE = IN_PLACE | {"$ref"}
_OF_ENTRIES = APPLICATORS - IN_PLACE
_OF_OTHER_KEYS = frozenset({"patternProperties", "additionalProperties", "unevaluatedProperties"})


class Link(NamedTuple):
    """One subschema applies another. Each is named by its place, which is its pointer."""

    holder: str
    steps: tuple[str | int, ...]
    target: str


class Visit(NamedTuple):
    place: str
    # Into the document. For a key under `propertyNames`, the pointer of its object.
    pointer: str
    value: Any


class Scope(NamedTuple):
    """The subschemas around an edit."""

    inside: set[str]
    # Those of them that describe an entry, and whose holder is inside too.
    opened: set[str]
    # The only ones through which a verdict gets out, the nearest to the root first.
    tops: list[str]


class Reach:
    def __init__(self, root: dict[str, Any]) -> None:
        # All that the root leads to, the nearest first.
        self.nodes: dict[str, Any] = {"": root}
        self._in_place: dict[str, list[str]] = {}
        self._into: dict[str, list[Link]] = {"": []}
        pending = [""]
        for place in pending:
            links = list(_links(place, self.nodes[place]))
            self._in_place[place] = [each.target for each in links if each.steps[0] in _IN_PLACE]
            for link in links:
                if link.target not in self.nodes:
                    self.nodes[link.target] = pointers.resolve(root, link.target)
                    pending.append(link.target)
                self._into.setdefault(link.target, []).append(link)
        self._order = {place: position for position, place in enumerate(self.nodes)}
        self._tags = {
            f"{place}/then": tags_of(node["if"])
            for place, node in self.nodes.items()
            if isinstance(node, dict) and "if" in node
        }
        self.places = {id(node): place for place, node in self.nodes.items()}

    def scope(self, place: str, levels: int | None) -> Scope:
        """The subschemas that lead to `place` through at most `levels` keys or indexes."""
        inside, opened = {place}, set()
        pending = [(place, 0)]
        while pending:
            each, level = pending.pop(0)
            for holder, steps, _ in self._into.get(each, ()):
                is_entry = steps[0] not in _IN_PLACE
                if is_entry and level == levels:
                    continue
                if is_entry:
                    opened.add(each)
                if holder not in inside:
                    inside.add(holder)
                    pending.append((holder, level + 1 if is_entry else level))
        tops = [each for each in inside - opened if not each or self.entrance(each)]
        return Scope(inside, opened, sorted(tops, key=self._order.__getitem__))

    def entrance(self, place: str) -> Link | None:
        """The link by which a subschema describes an entry of an object or array, if any."""
        return next(
            (link for link in self._into.get(place, ()) if link.steps[0] not in _IN_PLACE), None
        )

    def field(self, place: str) -> str:
        """The pointer of the nearest value that a subschema is about. `*` is any key or index."""
        steps: list[str | int] = []
        while place and place in self._into:
            place, (keyword, *key), _ = self._into[place][0]
            if keyword not in _IN_PLACE and keyword != "propertyNames":
                steps += key if keyword in ("properties", "prefixItems") else ["*"]
        return pointers.join("", *reversed(steps))

    def visits(self, value: Any, place: str = "") -> list[Visit]:
        """Each subschema and the value that it meets, in every branch that it may take."""
        found = [Visit(place, "", value)]
        seen = set()
        for place, pointer, value in found:
            for target, inner, entry in self._next_visits(place, pointer, value):
                key = (target, inner, id(entry))
                if key not in seen:
                    seen.add(key)
                    found.append(Visit(target, inner, entry))
        return found

    def _next_visits(self, place: str, pointer: str, value: Any) -> Iterator[tuple[str, str, Any]]:
        node = self.nodes[place]
        if isinstance(node, bool):
            return
        for target in self._in_place[place]:
            tags = self._tags.get(target)
            if not (tags and isinstance(value, dict)) or tags.items() <= value.items():
                yield target, pointer, value
        if _OF_ENTRIES.isdisjoint(node):
            return
        if isinstance(value, dict):
            keys: Iterable[Any] = value
            if _OF_OTHER_KEYS.isdisjoint(node):
                keys = [key for key in value if key in node.get("properties", ())]
            unevaluated = "unevaluatedProperties"
            if "propertyNames" in node:
                yield from ((f"{place}/propertyNames", pointer, key) for key in value)
        else:
            keys, unevaluated = (
                range(len(value) if isinstance(value, list) else 0),
                "unevaluatedItems",
            )
        for key in keys:
            ways = [steps for steps, _ in parts_for_entry(node, key)]
            if not ways and unevaluated in node:
                ways.append((unevaluated,))
            if "contains" in node and isinstance(value, list):
                ways.append(("contains",))
            for steps in ways:
                yield pointers.join(place, *steps), pointers.join(pointer, key), value[key]


def tags_of(node: Any) -> dict[str, str]:
    """By key, the strings that an object has to hold to pass a subschema."""
    if not isinstance(node, dict) or "properties" not in node:
        return {}
    fields = {key: node["properties"].get(key) for key in node.get("required", ())}
    return {
        key: field["const"]
        for key, field in fields.items()
        if isinstance(field, dict) and isinstance(field.get("const"), str)
    }


def _links(place: str, node: Any) -> Iterator[Link]:
    if isinstance(node, dict):
        for steps, _ in children(node):
            if steps[0] != "$defs":
                yield Link(place, steps, pointers.join(place, *steps))
        if "$ref" in node:
            yield Link(place, ("$ref",), target_pointer(node))
