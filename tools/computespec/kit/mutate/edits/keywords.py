"""Every single edit to a schema in the normal form."""

from collections import Counter
from collections.abc import Iterator
from enum import IntEnum
from typing import Any, NamedTuple

from computespec.kit.base import pointers
from computespec.kit.base.text import spell_json
from computespec.kit.mutate.edits.patterns import pattern_edits
from computespec.kit.schemas.drafts import ASSERTIONS
from computespec.kit.schemas.subschemas import IN_PLACE, Subschema, children, subschemas

# From this length, work that is done for each member must not go through all the others.
LONG_ENUM = 32
_COUNTS = frozenset(
    f"{end}{noun}"
    for end in ("min", "max")
    for noun in ("Length", "Items", "Properties", "Contains")
)
_OTHER_STRICTNESS = {
    "minimum": "exclusiveMinimum",
    "maximum": "exclusiveMaximum",
    "exclusiveMinimum": "minimum",
    "exclusiveMaximum": "maximum",
}
_BOUNDS = _COUNTS | _OTHER_STRICTNESS.keys()
_DROPPED = _BOUNDS | ASSERTIONS | {"$ref", "not", "contains"}
_OTHER_UNION = {"anyOf": "oneOf", "oneOf": "anyOf"}
# Their subschemas describe the entries of an object or an array.
_OF_ENTRIES = frozenset(
    {"properties", "patternProperties", "additionalProperties", "unevaluatedProperties"}
    | {"prefixItems", "items", "unevaluatedItems"}
)


class Breadth(IntEnum):
    """A test that catches a narrow edit tends to catch the broader ones around it."""

    POINT = 0
    PART = 1
    KEYWORD = 2
    SUBSCHEMA = 3


class Edit(NamedTuple):
    # The subschema that is changed, and what it becomes.
    pointer: str
    words: str
    node: Subschema
    # From that subschema to what differs: a keyword, and perhaps one member of its value.
    steps: tuple[str | int, ...]
    # Whether the subschema then accepts more. If not, it accepts less.
    loosens: bool
    breadth: Breadth = Breadth.PART
    # If it changes nothing, that shows no flaw in the schema, and it is not counted.
    is_speculative: bool = False
    # The string that it takes out of an `enum`, which is then the only value that it affects.
    removed: str | None = None
    # Where it drops an alternative from a `pattern`, a pattern of some strings that took it.
    lost: str | None = None
    # The keys of any `properties` that it brings in.
    new_keys: frozenset[str] = frozenset()

    @property
    def keyword(self) -> str:
        return str(self.steps[0]) if self.steps else ""

    @property
    def place(self) -> str:
        return pointers.join(self.pointer, *self.steps)

    def apply(self, schema: dict[str, Any]) -> dict[str, Any]:
        edited: dict[str, Any] = pointers.replaced(schema, self.pointer, self.node)
        return edited


def keyword_edits(schema: dict[str, Any]) -> Iterator[Edit]:
    """The edits that are made to every schema, and that a specification's cases have to catch."""
    for pointer, node in subschemas(schema):
        for keyword in node:
            if keyword in _DROPPED:
                yield _dropping(pointer, node, keyword)
            if keyword == "enum" and len(node[keyword]) > 1:
                yield from _member_removals(pointer, node)
            if keyword == "pattern":
                yield from _pattern_edits(pointer, node)
            for words, new, loosens, member in _changes(keyword, node):
                yield Edit(pointer, words, {**node, keyword: new}, (keyword, *member), loosens)
        for steps, child in children(node):
            place = pointers.join("", *steps)
            if child is False and steps[0] == "$defs":
                yield Edit(pointer + place, "allow any value", True, (), loosens=True)
            elif child is False:
                is_closed = steps == ("additionalProperties",)
                words = "open the object" if is_closed else f"allow {place[1:]}"
                yield Edit(pointer, words, pointers.replaced(node, place, True), steps, True)


def further_edits(schema: dict[str, Any], *, formats: bool) -> Iterator[Edit]:
    """The edits that are made only to a bare schema, which has no ledger of rules to cover."""
    for pointer, node in subschemas(schema):
        for keyword, value in node.items():
            for edit in _rewritings(pointer, node, keyword):
                yield edit._replace(is_speculative=True)
            if keyword in _OTHER_UNION or (formats and keyword == "format"):
                yield _dropping(pointer, node, keyword)
            elif keyword == "patternProperties":
                for pattern in value:
                    yield from _key_pattern_edits(pointer, node, pattern)
        for steps, child in children(node):
            if child is not False:
                yield from _whole_subschema_edits(pointer, node, steps)


def _dropping(pointer: str, node: dict[str, Any], keyword: str) -> Edit:
    breadth = Breadth.SUBSCHEMA if keyword in IN_PLACE | {"$ref"} else Breadth.KEYWORD
    return Edit(pointer, f"drop {keyword}", _without(node, keyword), (keyword,), True, breadth)


def _member_removals(pointer: str, node: dict[str, Any]) -> Iterator[Edit]:
    members = node["enum"]
    uses = Counter(each for each in members if isinstance(each, str))
    for index, member in enumerate(members):
        removed = member if isinstance(member, str) else None
        if len(members) >= LONG_ENUM and removed is not None and uses[removed] == 1:
            edited = {**node, "allOf": [*node.get("allOf", ()), {"not": {"const": removed}}]}
        else:
            edited = {**node, "enum": _without(members, index)}
        words = f"remove {spell_json(member, ascii_only=True)} from enum"
        yield Edit(pointer, words, edited, ("enum", index), loosens=False, removed=removed)


def _pattern_edits(pointer: str, node: dict[str, Any]) -> Iterator[Edit]:
    for words, pattern, loosens, lost in pattern_edits(node["pattern"]):
        yield Edit(pointer, words, {**node, "pattern": pattern}, ("pattern",), loosens, lost=lost)


def _changes(
    keyword: str, node: dict[str, Any]
) -> Iterator[tuple[str, Any, bool, tuple[str | int, ...]]]:
    """Each change to a keyword's value: its words, the new value, if it loosens, and the member."""
    value = node[keyword]
    if keyword == "required":
        for index, name in enumerate(value):
            yield f"drop required {name}", _without(value, index), True, (index,)
    elif keyword == "dependentRequired":
        for key, names in value.items():
            for index, name in enumerate(names):
                rest = {**value, key: _without(names, index)}
                yield f"drop {name} from what {key} requires", rest, True, (key, index)
    elif keyword == "type" and isinstance(value, list) and len(value) > 1:
        for index, member in enumerate(value):
            yield f'remove "{member}" from type', _without(value, index), False, (index,)
    elif keyword in _OTHER_UNION and len(value) > 1:
        for index in range(len(value)):
            yield f"drop branch {index} of {keyword}", _without(value, index), False, (index,)
    # A float may be too large to move by one.
    elif keyword in _BOUNDS and value + 1 != value:
        is_upper = "max" in keyword.lower()
        yield f"raise {keyword} by one", value + 1, is_upper, ()
        if value > 0 or keyword not in _COUNTS:
            yield f"lower {keyword} by one", value - 1, not is_upper, ()
    elif keyword == "default":
        yield "change the default", _another(value, node), False, ()


def _rewritings(pointer: str, node: dict[str, Any], keyword: str) -> Iterator[Edit]:
    """The edits that replace a keyword with one that its author might have written instead."""
    value, steps = node[keyword], (keyword,)
    other = (_OTHER_STRICTNESS | _OTHER_UNION).get(keyword)
    if other and other not in node:
        renamed = {**_without(node, keyword), other: value}
        loosens = other in ("minimum", "maximum", "anyOf")
        if keyword in _OTHER_UNION:
            words = f"turn {keyword} into {other}"
            yield Edit(pointer, words, renamed, steps, loosens, Breadth.SUBSCHEMA)
        # Among integers, this is a move by one.
        elif node.get("type") != "integer":
            words = f"make {keyword} {'inclusive' if loosens else 'exclusive'}"
            yield Edit(pointer, words, renamed, steps, loosens, Breadth.POINT)
    elif keyword == "type":
        names = [value] if isinstance(value, str) else value
        for old, new in (("integer", "number"), ("number", "integer")):
            if old in names and new not in names:
                swapped = {**node, "type": [new if name == old else name for name in names]}
                yield Edit(pointer, f"turn {old} into {new}", swapped, steps, new == "number")
    elif keyword == "multipleOf":
        yield Edit(pointer, "double multipleOf", {**node, keyword: value * 2}, steps, False)
    elif keyword == "uniqueItems" and not value:
        yield Edit(pointer, "turn uniqueItems on", {**node, keyword: True}, steps, False)


def _key_pattern_edits(pointer: str, node: dict[str, Any], pattern: str) -> Iterator[Edit]:
    parts, steps = node["patternProperties"], ("patternProperties", pattern)
    for words, new, loosens, _ in pattern_edits(pattern):
        if new not in parts:
            edited = {**node, steps[0]: {**_without(parts, pattern), new: parts[pattern]}}
            yield Edit(pointer, f"{words} of {pattern}", edited, steps, loosens, Breadth.PART, True)


def _whole_subschema_edits(
    pointer: str, node: dict[str, Any], steps: tuple[str | int, ...]
) -> Iterator[Edit]:
    keyword, place = str(steps[0]), pointers.join("", *steps)
    if keyword in _OF_ENTRIES:
        yield Edit(pointer + place, "allow no value", False, (), False, Breadth.SUBSCHEMA)
    # A property of any other object is dropped as good as whole by the edits inside it.
    has_fallback = isinstance(node.get("additionalProperties"), dict)
    if keyword == "patternProperties" or (keyword == "properties" and has_fallback):
        edited = {**node, keyword: _without(node[keyword], steps[1])}
    elif keyword in _OF_ENTRIES - {"properties"} | {"allOf", "then", "else", "dependentSchemas"}:
        edited = pointers.replaced(node, place, True)
    else:
        return
    yield Edit(pointer, f"drop {place[1:]}", edited, steps, True, Breadth.SUBSCHEMA, True)


def _without(whole: Any, key: Any) -> Any:
    rest = whole.copy()
    del rest[key]
    return rest


def _another(default: Any, node: dict[str, Any]) -> Any:
    if others := [choice for choice in node.get("enum", ()) if choice != default]:
        return others[0]
    if isinstance(default, bool):
        return not default
    return default + 1 if isinstance(default, int | float) else f"not {default}"
