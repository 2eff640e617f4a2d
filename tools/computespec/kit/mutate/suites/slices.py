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
_ANY: tuple[Any, ...] = (True, {})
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
        for _, node in subschemas(root, having={"properties", "enum"}):
            self._words.update(node.get("properties", ()), tags_of(node).values())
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
        names: dict[str, str] = {}
        targets: list[str] = []

        def is_other_form(node: Any) -> bool:
            return any(t in self._words and t not in words for t in tags_of(node).values())

        def cut(node: Any, is_object: bool = False) -> Any:
            """With `is_object`, its verdict on any other value does not matter."""
            if isinstance(node, bool):
                return node
            is_object = is_object or node.get("type") == "object"
            if is_object and is_other_form(node):
                return False
            if is_object and is_other_form(node.get("if")):
                node = {key: value for key, value in node.items() if key not in _CONDITIONAL} | {
                    "allOf": [*node.get("allOf", ()), node.get("else", True)]
                }
            kept = {}
            for keyword, value in node.items():
                if keyword in _LEFT_OUT:
                    continue
                if keyword == "properties":
                    value = {key: cut(value[key]) for key in value.keys() & words}
                elif keyword == "$ref":
                    if (target := target_pointer(node)) not in names:
                        names[target] = f"#/$defs/{len(targets)}"
                        targets.append(target)
                    value = names[target]
                elif keyword == "allOf":
                    value = [part for each in value if (part := cut(each, is_object)) not in _ANY]
                    if not value:
                        continue
                elif keyword in APPLICATORS:
                    is_same = is_object and keyword in IN_PLACE
                    value = map_children(keyword, value, cut_object if is_same else cut_child)
                elif keyword == "enum" and id(value) in self._enums:
                    strings, others = self._enums[id(value)]
                    value = [*strings & words, *others]
                kept[keyword] = value
            return kept

        def cut_child(_: object, child: Any) -> Any:
            return cut(child)

        def cut_object(_: object, child: Any) -> Any:
            return cut(child, is_object=True)

        top = cut(pointers.resolve(root, place))
        definitions = {str(n): cut(pointers.resolve(root, each)) for n, each in enumerate(targets)}
        return {"allOf": [top], "$defs": definitions}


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
