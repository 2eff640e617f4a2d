"""Judges documents by the slice of a schema that they can reach, which is quick to compile.

A slice lacks the `properties` whose keys, the members of long enums whose strings, and the forms
whose tags are nowhere in the documents. So it gives them the whole schema's verdict, at a cost that
does not grow with it.
"""

from collections.abc import Callable, Iterable
from typing import Any

from computespec.kit.base import pointers
from computespec.kit.mutate.edits.keywords import LONG_ENUM, Edit
from computespec.kit.mutate.suites.reach import tags_of
from computespec.kit.schemas.compiled import target_pointer, verdict_of
from computespec.kit.schemas.drafts import ANNOTATIONS
from computespec.kit.schemas.subschemas import APPLICATORS, IN_PLACE, map_children, subschemas

_LEFT_OUT = ANNOTATIONS.keys() - {"format"} | {"$defs", "$id", "$schema", "markdownDescription"}

_CONDITIONAL = ("if", "then", "else")
_IDLE_BRANCH = {"allOf": True, "anyOf": False, "oneOf": False}
# Documents that differ by a word take turns, so a small slice grows rather than starts afresh.
_MOST_WORDS_KEPT = 40


class Slicer:
    def __init__(self, root: dict[str, Any], *, formats: bool) -> None:
        self.root = root
        self.formats = formats
        # The keys and strings that decide what a slice holds.
        self._words: set[str] = set()
        # By the identity of a long enum: its strings, and its other members.
        self._enums: dict[int, tuple[set[str], list[Any]]] = {}
        # By the identity of a subschema.
        self._tags: dict[int, set[str]] = {}
        for _, node in subschemas(root, having={"properties", "enum"}):
            self._tags[id(node)] = set(tags_of(node).values())
            self._words.update(node.get("properties", ()), self._tags[id(node)])
            if len(members := node.get("enum", ())) >= LONG_ENUM:
                strings = {each for each in members if isinstance(each, str)}
                self._enums[id(members)] = strings, [m for m in members if not isinstance(m, str)]
                self._words |= strings

    def words(self, value: Any, also: Iterable[str] = ()) -> set[str]:
        """The keys and strings of a value that the schema knows, or that are among `also`."""
        found: set[str] = set()
        pending = [value]
        for each in pending:
            if isinstance(each, str):
                found.add(each)
            elif isinstance(each, dict):
                found.update(each)
                pending += each.values()
            elif isinstance(each, list):
                pending += each
        return (found & self._words) | found.intersection(also)

    def sliced(self, root: dict[str, Any], place: str, words: set[str]) -> dict[str, Any]:
        """A schema that judges values with only these words as one subschema of `root` does."""
        return _Slice(self, root, words).of(place)

    def members(self, enum: list[Any], words: set[str]) -> list[Any]:
        if id(enum) not in self._enums:
            return enum
        strings, others = self._enums[id(enum)]
        return [*strings & words, *others]

    def is_other_form(self, node: Any, words: set[str]) -> bool:
        """Whether an object has to hold a tag that is not among the words, to pass a subschema."""
        tags = self._tags.get(id(node))
        if tags is None:
            tags = self._words.intersection(tags_of(node).values())
        return not tags <= words


class _Slice:
    def __init__(self, slicer: Slicer, root: dict[str, Any], words: set[str]) -> None:
        self._slicer = slicer
        self._root = root
        self._words = words
        # By pointer, the number of each subschema that is referred to.
        self._numbers: dict[str, int] = {}
        self._targets: list[Any] = []

    def of(self, place: str) -> dict[str, Any]:
        top = self._cut(pointers.resolve(self._root, place))
        definitions = {str(n): self._cut(each) for n, each in enumerate(self._targets)}
        return {"allOf": [top], "$defs": definitions}

    def _cut(self, node: Any, is_object: bool = False) -> Any:
        """With `is_object`, its verdict on any other value does not matter."""
        if isinstance(node, bool):
            return node
        is_object = is_object or node.get("type") == "object"
        if is_object and self._slicer.is_other_form(node, self._words):
            return False
        if is_object and "if" in node and self._slicer.is_other_form(node["if"], self._words):
            rest = {key: value for key, value in node.items() if key not in _CONDITIONAL}
            node = rest | {"allOf": [*node.get("allOf", ()), node.get("else", True)]}
        kept: dict[str, Any] = {}
        for keyword, value in node.items():
            if keyword == "$ref":
                if (reference := self._reference(target_pointer(node))) is None:
                    return False
                kept[keyword] = reference
            elif keyword not in _LEFT_OUT:
                kept[keyword] = self._value(keyword, value, is_object and keyword in IN_PLACE)
        if kept.get("allOf") == [True]:
            del kept["allOf"]
        return kept or True

    def _value(self, keyword: str, value: Any, is_object: bool) -> Any:
        if keyword == "properties":
            return {key: self._cut(value[key]) for key in value.keys() & self._words}
        if keyword in _IDLE_BRANCH:
            idle, branches = _IDLE_BRANCH[keyword], (self._cut(each, is_object) for each in value)
            return [each for each in branches if each is not idle] or [idle]
        if keyword in APPLICATORS:
            return map_children(keyword, value, lambda _, child: self._cut(child, is_object))
        return self._slicer.members(value, self._words) if keyword == "enum" else value

    def _reference(self, pointer: str) -> str | None:
        """None if no value with these words passes what it refers to."""
        if pointer not in self._numbers:
            node = pointers.resolve(self._root, pointer)
            if self._slicer.is_other_form(node, self._words) and node.get("type") == "object":
                return None
            self._numbers[pointer] = len(self._targets)
            self._targets.append(node)
        return f"#/$defs/{self._numbers[pointer]}"


class Mutant:
    """A schema with one edit, or with none."""

    def __init__(self, slicer: Slicer, edit: Edit | None = None) -> None:
        self._slicer = slicer
        self._root = edit.apply(slicer.root) if edit else slicer.root
        self._own_words = edit.new_keys if edit else ()
        # By place: the words that a slice was made for, and its test.
        self._compiled: dict[str, tuple[set[str], Callable[[Any], bool]]] = {}

    def accepts(self, document: Any) -> bool:
        return self.test_for(document)(document)

    def test_for(self, values: Any, place: str = "") -> Callable[[Any], bool]:
        """The test of one subschema, good for a value and for all that is within it."""
        words = self._slicer.words(values, self._own_words)
        known = self._compiled.get(place)
        if known is None or not words <= known[0]:
            words |= known[0] if known and len(known[0]) < _MOST_WORDS_KEPT else set()
            sliced = self._slicer.sliced(self._root, place, words)
            known = self._compiled[place] = words, verdict_of(sliced, formats=self._slicer.formats)
        return known[1]
