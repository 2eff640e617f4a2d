"""Every single edit to a bundle."""

import json
from collections.abc import Iterator
from typing import Any, NamedTuple

from computespec.kit.base import pointers
from computespec.kit.mutate.patterns import pattern_edits
from computespec.kit.schemas.subschemas import children, subschemas

_COUNTS = frozenset(
    f"{end}{noun}"
    for end in ("min", "max")
    for noun in ("Length", "Items", "Properties", "Contains")
)
_BOUNDS = _COUNTS | {"minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum"}
_DROPPED = _BOUNDS | {"type", "enum", "const", "pattern", "multipleOf", "uniqueItems"}
_DROPPED |= {"$ref", "not", "contains"}


class Edit(NamedTuple):
    # The subschema that is changed, and what it becomes.
    pointer: str
    words: str
    node: dict[str, Any]
    # The one keyword that differs.
    keyword: str

    def apply(self, bundle: dict[str, Any]) -> dict[str, Any]:
        edited: dict[str, Any] = pointers.replaced(bundle, self.pointer, self.node)
        return edited


def bundle_edits(bundle: dict[str, Any]) -> Iterator[Edit]:
    for pointer, node in subschemas(bundle):
        for keyword, value in node.items():
            if keyword in _DROPPED:
                rest = {key: each for key, each in node.items() if key != keyword}
                yield Edit(pointer, f"drop {keyword}", rest, keyword)
            for words, new in _changes(keyword, value, node):
                yield Edit(pointer, words, {**node, keyword: new}, keyword)
        for steps, child in children(node):
            if child is False:
                place = pointers.join("", *steps)
                words = (
                    "open the object"
                    if steps == ("additionalProperties",)
                    else f"allow {place[1:]}"
                )
                yield Edit(pointer, words, pointers.replaced(node, place, True), str(steps[0]))


def _changes(keyword: str, value: Any, node: dict[str, Any]) -> Iterator[tuple[str, Any]]:
    if keyword == "required":
        yield from ((f"drop required {name}", rest) for name, rest in _without_each(value))
    elif keyword == "dependentRequired":
        for key, names in value.items():
            for name, rest in _without_each(names):
                yield f"drop {name} from what {key} requires", {**value, key: rest}
    elif keyword in ("enum", "type") and isinstance(value, list) and len(value) > 1:
        yield from (
            (f"remove {json.dumps(m)} from {keyword}", rest) for m, rest in _without_each(value)
        )
    elif keyword in ("anyOf", "oneOf") and len(value) > 1:
        for index, (_, rest) in enumerate(_without_each(value)):
            yield f"drop branch {index} of {keyword}", rest
    elif keyword in _BOUNDS:
        yield f"raise {keyword} by one", value + 1
        if value > 0 or keyword not in _COUNTS:
            yield f"lower {keyword} by one", value - 1
    elif keyword == "pattern":
        yield from pattern_edits(value)
    elif keyword == "default":
        yield "change the default", _another(value, node)


def _without_each(items: list[Any]) -> Iterator[tuple[Any, list[Any]]]:
    for index, item in enumerate(items):
        yield item, items[:index] + items[index + 1 :]


def _another(default: Any, node: dict[str, Any]) -> Any:
    if others := [choice for choice in node.get("enum", ()) if choice != default]:
        return others[0]
    if isinstance(default, bool):
        return not default
    return default + 1 if isinstance(default, int | float) else f"not {default}"
