"""Trades the solver's bare values, such as "" and 0, for ones that a person would have written."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice
from typing import Any

from computespec.kit.base import pointers
from computespec.kit.mutate.suites.reach import Reach, Visit
from computespec.kit.schemas.solver.formats import SAMPLES, has_format

_Test = Callable[[Any], bool]

_MOST_KEPT = 6
_LONGEST_KEPT = 120
_MOST_POLISHED = 200
_WORD = "example"
# No draft has it, but Ajv asserts it.
_FORMAT_ALIASES = {"url": "uri"}


class Polisher:
    def __init__(self, reach: Reach, visits: Iterable[Visit]) -> None:
        """`visits` are those of the author's valid documents."""
        self._reach = reach
        # By subschema: the scalars that the author gave it, and the keys that led to it.
        self._values: dict[str, list[Any]] = defaultdict(list)
        self._keys: dict[str, list[Any]] = defaultdict(list)
        self._learn(visits)
        for place, node in reach.nodes.items():
            if isinstance(node, dict):
                examples = node["examples"] if isinstance(node.get("examples"), list) else []
                for value in [*examples, *([node["default"]] if "default" in node else [])]:
                    self._learn(reach.visits(value, place))

    def polish(self, document: Any, within: str, will_do: _Test, is_disputed: _Test) -> Any:
        """Make each value and free key `within` a pointer the most natural one that will do."""
        start = pointers.resolve(document, within)
        entries = list(islice(_pointers(start, within), _MOST_POLISHED + 1))
        if len(entries) > _MOST_POLISHED:
            return document
        in_dispute = is_disputed(document)
        places: dict[str, list[str]] = defaultdict(list)
        for visit in self._reach.visits(document):
            places[visit.pointer].append(visit.place)
        # Innermost first, since a new key changes the pointers beneath it.
        for pointer in reversed(entries):
            ways = [self._with_other_values, self._with_other_keys]
            for choices in ways[:1] if pointer == within else ways:
                fitting = filter(will_do, choices(document, pointer, places))
                first = list(islice(fitting, 1))
                agreed = (each for each in chain(first, fitting) if not is_disputed(each))
                if better := list(islice(agreed, 1)):
                    document, in_dispute = better[0], False
                elif first and in_dispute:
                    # The dispute may be about another value as well.
                    document = first[0]
        return document

    def _learn(self, visits: Iterable[Visit]) -> None:
        for place, pointer, value in visits:
            # Draft 4 denies that 1.0 is an integer.
            is_whole = isinstance(value, float) and value.is_integer()
            # What stands for every other field, such as `unevaluatedProperties`, has met them all.
            if isinstance(self._reach.nodes[place], dict):
                _keep(self._values[place], int(value) if is_whole else value)
            if pointer:
                _keep(self._keys[place], pointers.split(pointer)[-1])

    def _nodes(self, places: list[str]) -> list[dict[str, Any]]:
        return [node for place in places if isinstance(node := self._reach.nodes[place], dict)]

    def _with_other_values(
        self, document: Any, pointer: str, places: dict[str, list[str]]
    ) -> Iterator[Any]:
        value = pointers.resolve(document, pointer)
        if not isinstance(value, dict | list):
            own = [each for place in places[pointer] for each in self._values.get(place, ())]
            others = _other_values(value, own, self._nodes(places[pointer]))
            for other in {repr(each): each for each in others}.values():
                yield pointers.replaced(document, pointer, other)

    def _with_other_keys(
        self, document: Any, pointer: str, places: dict[str, list[str]]
    ) -> Iterator[Any]:
        above = pointer.rpartition("/")[0]
        holder = pointers.resolve(document, above)
        if not pointer or not isinstance(holder, dict):
            return
        key, nodes = pointers.split(pointer)[-1], self._nodes(places[above])
        declared = {name for node in nodes for name in node.get("properties", ())}
        if key not in declared:
            own = [each for place in places[pointer][:1] for each in self._keys.get(place, ())]
            is_described = bool(self._nodes(places[pointer]))
            word = _WORD if is_described else "unknown"
            for other in (*own, word, *_variants(key)):
                if other not in declared and other not in holder:
                    renamed = {other if each == key else each: holder[each] for each in holder}
                    yield pointers.replaced(document, above, renamed)


def _keep(kept: list[Any], value: Any) -> None:
    is_plain = isinstance(value, int | float) or (
        isinstance(value, str) and 0 < len(value) <= _LONGEST_KEPT
    )
    if is_plain and len(kept) < _MOST_KEPT and value not in kept:
        kept.append(value)


def _pointers(value: Any, pointer: str = "") -> Iterator[str]:
    yield pointer
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield from _pointers(value[key], pointers.join(pointer, key))


def _other_values(value: Any, own: list[Any], nodes: list[dict[str, Any]]) -> list[Any]:
    """The author's values first, then plain ones that are like `value`."""
    if isinstance(value, str):
        return _other_strings(value, own, nodes)
    if value is None or isinstance(value, bool):
        return own
    # A multiple is for a number so near a large bound that doubles cannot tell them apart.
    return [*own, 1.5 if isinstance(value, float) else 1, value, value * 2]


def _other_strings(text: str, own: list[Any], nodes: list[dict[str, Any]]) -> list[Any]:
    named = [
        _FORMAT_ALIASES.get(node["format"], node["format"]) for node in nodes if "format" in node
    ]
    formats = [name for name in named if name in SAMPLES]
    samples = [sample for name in formats for sample in SAMPLES[name]]
    word = "unknown" if any("enum" in node or "const" in node for node in nodes) else _WORD
    near = []
    for good in [each for each in (*own[:1], word, *samples) if isinstance(each, str)]:
        near += [good.ljust(len(text), good[-1])[: len(text)], f"{good}!", f"!{good}"]
    # A pattern beside a format mostly fixes how the text starts or ends.
    for sample in samples:
        near += [f"{text}example.org", f"{text}/a"]
        for cut in range(len(sample)):
            near += [sample[: len(sample) - cut] + text, text + sample[cut:]]
    others = [*own, word, *samples, *near, *_variants(text), text]
    return sorted(others, key=lambda each: not all(has_format(name, each) for name in formats))


def _variants(text: str) -> list[str]:
    if text.isprintable():
        # A pattern that has no `$` by mistake would take a longer word too.
        is_whole = len(text) > 1 and text[-1].isalnum()
        return [] if is_whole else [text + _WORD]
    # Engines differ on most controls, and on a line feed that is last.
    broken = "".join(char if char.isprintable() else "\n" for char in text)
    return ["", f"{_WORD}\n{_WORD}", broken + _WORD, broken]
