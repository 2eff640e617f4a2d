"""Judging a document in which some values cannot be known, such as those under `!Ref`."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from computespec.kit.base import pointers
from computespec.kit.schemas.compiled import CompiledSchema
from computespec.kit.schemas.documents import Origin, SchemaDocument
from computespec.kit.schemas.loaded import LoadedSchema
from computespec.kit.schemas.solver.evaluation import Evaluation
from computespec.kit.schemas.solver.limits import deep_stack
from computespec.kit.schemas.solver.terms import Terms
from computespec.kit.schemas.solver.translation import Translation
from computespec.kit.schemas.subschemas import Subschema, subschemas


class PartlyKnown(CompiledSchema):
    """A schema as it bears on one such document: `value` fails only what it would in any case."""

    def __init__(self, schema: CompiledSchema, value: Any, unknown: Iterable[str]) -> None:
        # It shares all that the schema has compiled.
        vars(self).update(vars(schema))
        self._translation, self._places = _translated(schema)
        # Each stand-in is a string of its own, which engines can read and identity tells apart.
        stand_ins = {pointer: f"unknown value {pointer}" for pointer in unknown}
        self.value = _with_stand_ins(value, "", stand_ins, _ancestors(stand_ins))
        self._stand_ins = {id(each): each for each in stand_ins.values()}
        self._evaluations = {
            id(part): Evaluation(self._translation.terms, part, self._stand_ins)
            for pointer in _ancestors(stand_ins)
            if (part := _at(self.value, pointer)) is not None
        }

    def is_unknown(self, value: Any) -> bool:
        return id(value) in self._stand_ins

    def satisfies(self, node: Subschema, value: Any) -> bool:
        return self._truth(node, value) is not False

    def surely_satisfies(self, node: Subschema, value: Any) -> bool:
        return self._truth(node, value) is True

    def meets(self, node: dict[str, Any], keyword: str, value: Any) -> bool:
        if self.is_unknown(value):
            return True
        if keyword in ("enum", "const") and id(value) in self._evaluations:
            # It may equal any choice that is a mapping, or a list, as it is.
            choices = node["enum"] if keyword == "enum" else [node["const"]]
            if type(value) in map(type, choices):
                return True
        return super().meets(node, keyword, value)

    def _truth(self, node: Subschema, value: Any) -> bool | None:
        if isinstance(node, bool) or id(value) not in self._evaluations:
            return super().satisfies(node, value)
        with deep_stack():
            term = self._translation.term(self._places[id(node)])
            return self._evaluations[id(value)].holds(term)


@lru_cache(maxsize=32)
def _translated(schema: CompiledSchema) -> tuple[Translation, dict[int, str]]:
    document = SchemaDocument("the schema", schema.root)
    loaded = LoadedSchema(schema.root, [document], {}, frozenset(), {"": Origin(document)})
    with deep_stack():
        translation = Translation(Terms(), loaded, schema.formats)
    return translation, {id(node): place for place, node in subschemas(schema.root)}


def _ancestors(places: Iterable[str]) -> set[str]:
    """The places, and all that they lie in."""
    return {each for pointer in places for each in pointers.lineage(pointer)}


def _at(value: Any, pointer: str) -> Any:
    try:
        return pointers.resolve(value, pointer)
    except LookupError:
        # It lies within another unknown value.
        return None


def _with_stand_ins(value: Any, pointer: str, stand_ins: dict[str, str], way: set[str]) -> Any:
    if pointer not in way or pointer in stand_ins:
        return stand_ins.get(pointer, value)
    copy = value.copy()
    for key in value if isinstance(value, dict) else range(len(value)):
        copy[key] = _with_stand_ins(value[key], pointers.join(pointer, key), stand_ins, way)
    return copy
