"""Which subschemas lead to which, and which values of a document each one may be asked about."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from computespec.kit.base import pointers
from computespec.kit.schemas.schema import compiled_test, target_pointer
from computespec.kit.schemas.subschemas import IN_PLACE, children

_IN_PLACE = IN_PLACE | {"$ref"}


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
        self._out: dict[str, list[Link]] = {}
        self._into: dict[str, list[Link]] = {"": []}
        pending = [""]
        for place in pending:
            self._out[place] = list(_links(place, self.nodes[place]))
            for link in self._out[place]:
                if link.target not in self.nodes:
                    self.nodes[link.target] = pointers.resolve(root, link.target)
                    pending.append(link.target)
                self._into.setdefault(link.target, []).append(link)
        self._order = {place: position for position, place in enumerate(self.nodes)}
        self.places = {id(node): place for place, node in self.nodes.items()}

    def scope(self, place: str, levels: int | None) -> Scope:
        """All that leads to a subschema through so many entries at most, or through any number."""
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
        """How the subschema comes to describe an entry of an object or array, if it does."""
        return next(
            (link for link in self._into.get(place, ()) if link.steps[0] not in _IN_PLACE), None
        )

    def visits(self, value: Any, place: str = "") -> list[Visit]:
        """Every branch and condition counts, whether the value takes it or not."""
        found = [Visit(place, "", value)]
        seen = set()
        for place, pointer, value in found:
            for link in self._out[place]:
                for inner, entry in self._subjects(link, pointer, value):
                    key = (link.target, inner, id(entry))
                    if key not in seen:
                        seen.add(key)
                        found.append(Visit(link.target, inner, entry))
        return found

    def _subjects(self, link: Link, pointer: str, value: Any) -> list[tuple[str, Any]]:
        keyword = link.steps[0]
        if keyword in _IN_PLACE:
            return [(pointer, value)]
        if keyword == "properties":
            keys = [link.steps[1]] if isinstance(value, dict) and link.steps[1] in value else []
        elif keyword == "propertyNames":
            return [(pointer, key) for key in value] if isinstance(value, dict) else []
        else:
            keys = _keys(self.nodes[link.holder], link.steps, value)
        return [(pointers.join(pointer, key), value[key]) for key in keys]


def _links(place: str, node: Any) -> Iterator[Link]:
    if isinstance(node, dict):
        for steps, _ in children(node):
            if steps[0] != "$defs":
                yield Link(place, steps, pointers.join(place, *steps))
        if "$ref" in node:
            yield Link(place, ("$ref",), target_pointer(node))


def _keys(node: dict[str, Any], steps: tuple[str | int, ...], value: Any) -> list[Any]:
    match steps, value:
        case ("patternProperties", pattern), dict():
            return list(filter(compiled_test({"pattern": pattern}), value))
        case ("additionalProperties" | "unevaluatedProperties",), dict():
            patterns = [compiled_test({"pattern": p}) for p in node.get("patternProperties", ())]
            others = (key for key in value if key not in node.get("properties", ()))
            return [key for key in others if not any(matches(key) for matches in patterns)]
        case ("prefixItems", int(index)), list():
            return [index] if index < len(value) else []
        case ("items" | "unevaluatedItems",), list():
            return list(range(len(node.get("prefixItems", ())), len(value)))
        case ("contains",), list():
            return list(range(len(value)))
    return []
