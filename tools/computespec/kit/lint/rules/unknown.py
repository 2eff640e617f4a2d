"""Keywords and required names that were meant to be something else."""

import re
from collections.abc import Iterator
from functools import cache
from typing import Any

from computespec.kit.base import pointers
from computespec.kit.base.text import listed, nearest, quote
from computespec.kit.lint.findings import Detection
from computespec.kit.lint.prover import Node, Prover
from computespec.kit.schemas.compiled import parts_for_entry
from computespec.kit.schemas.drafts import ANNOTATIONS, CONSTRAINTS, draft_at
from computespec.kit.schemas.subschemas import APPLICATORS, DEFINITIONS

_KEYWORDS = CONSTRAINTS | ANNOTATIONS.keys() | DEFINITIONS | {"$schema"}
# Other tools give these words a meaning. The first may hold what looks like a schema.
_NO_FIELDS = frozenset({"example", "discriminator", "extends", "components", "requires", "meta"})
_NO_SLIPS = frozenset(
    {"id", "comment", "comments", "nullable", "deprecationMessage", "deprecatedMessage"}
    | {"enumDescriptions", "patternErrorMessage", "propertyOrder", "formatMinimum", "formatMaximum"}
)
# Slips that are not near in spelling.
_MEANT = {"min": "minimum", "max": "maximum", "ref": "$ref", "regex": "pattern"}
_MEANT |= {"unique": "uniqueItems", "allowAdditionalProperties": "additionalProperties"}
_MEANT |= {"property": "properties", "props": "properties", "values": "enum"}
_MEANT |= {"minValue": "minimum", "maxValue": "maximum", "dependency": "dependencies"}
_TYPES = ("array", "boolean", "integer", "null", "number", "object", "string")
_MISTAKEN_FOR_FIELDS = ("additionalProperties", "unevaluatedProperties")


def unknown_keywords(prover: Prover, place: str, node: Node) -> Iterator[Detection]:
    fields = []
    for word in node:
        if word in _KEYWORDS or word in _NO_FIELDS or word.startswith(("x-", "_")):
            continue
        prover.budget.check()
        meant, origin = _meant(word), prover.loaded.origin(pointers.join(place, word))
        if origin in prover.referred_into:
            continue
        if (
            meant
            and meant not in prover.loaded.origin(place).value
            and _could_be(meant, node[word])
        ):
            loss = "nothing is checked" if meant in CONSTRAINTS else "no tool reads it"
            message = f"{quote(word)} is no keyword, so {loss}"
            yield Detection("unknown-keyword", origin, message, f"write {quote(meant)}")
        elif _is_schema(node[word]):
            fields.append(word)
    if fields:
        yield _misplaced_fields(prover, place, fields)


def keywords_as_fields(prover: Prover, place: str, node: Node) -> Iterator[Detection]:
    for word in _MISTAKEN_FOR_FIELDS:
        if node["properties"].get(word) is False and _is_meant_as_keyword(prover, place, word):
            yield Detection(
                "unknown-keyword",
                prover.loaded.origin(f"{place}/properties/{word}"),
                f"inside properties, {word} names a field, so the object is not closed",
                "move it out, beside properties",
            )


def _is_meant_as_keyword(prover: Prover, place: str, word: str) -> bool:
    """A schema that describes schemas has such a field, and may ban it under some condition."""
    nodes = [prover.nodes[part] for part in prover.parts(prover.top(place))]
    is_a_field = any(isinstance(node.get("properties", {}).get(word), dict) for node in nodes)
    return word not in prover.nodes[place] and not is_a_field


@cache
def _meant(word: str) -> str | None:
    if word in _NO_SLIPS:
        return None
    return _MEANT.get(word) or nearest(
        word, sorted(_KEYWORDS), closeness=0.75 if len(word) < 7 else 0.82
    )


def _could_be(keyword: str, value: Any) -> bool:
    """Whether the value has the shape that the keyword takes."""
    if keyword in ANNOTATIONS:
        return isinstance(value, ANNOTATIONS[keyword])
    if keyword == "type":
        return all(each in _TYPES for each in (value if isinstance(value, list) else [value]))
    if keyword == "$schema":
        return isinstance(value, str) and draft_at(value) is not None
    if keyword in ("pattern", "$ref"):
        return isinstance(value, str)
    if keyword in ("enum", "required", "allOf", "anyOf", "oneOf", "prefixItems"):
        return isinstance(value, list)
    if keyword in APPLICATORS or keyword == "dependentRequired":
        return isinstance(value, dict | bool)
    return keyword == "const" or not isinstance(value, str | list | dict)


def _is_schema(value: Any) -> bool:
    if not isinstance(value, dict):
        return False
    return any(
        word in value and _could_be(word, value[word])
        for word in ("type", "$ref", "enum", "const", "anyOf", "oneOf", "allOf", "properties")
    )


def _misplaced_fields(prover: Prover, place: str, names: list[str]) -> Detection:
    origin = prover.loaded.origin(pointers.join(place, names[0]))
    verb, them = ("stand", "them") if names[1:] else ("stands", "it")
    message = (
        f"{listed(map(quote, names), 'and')} {verb} where a keyword should, "
        "so no field is declared or checked"
    )
    return Detection(
        "unknown-keyword",
        origin,
        message,
        f"move {them} into properties",
        also=[prover.loaded.origin(pointers.join(place, name)) for name in names[1:]],
    )


def misspelt_fields(prover: Prover, place: str, node: Node) -> Iterator[Detection]:
    """In an open object a wrong name in `required` is no error, but the right one is refused."""
    for index, name in enumerate(node["required"]):
        if name in node.get("properties", ()):
            continue
        nodes = [prover.nodes[part] for part in prover.parts(prover.top(place))]
        if any(parts_for_entry(each, name) for each in nodes):
            continue
        required = {other for each in nodes for other in each.get("required", ())}
        declared = (other for each in nodes for other in each.get("properties", ()))
        optional = (other for other in declared if other not in required)
        if near := next((other for other in optional if _is_slip_for(name, other)), None):
            origin = prover.loaded.origin(f"{place}/required/{index}")
            message = f"{quote(name)} is required and not declared, so {quote(near)} will not do"
            advice = f"write {quote(near)}, or declare {quote(name)}"
            yield Detection("misspelt-field", origin, message, advice)


def _is_slip_for(written: str, meant: str) -> bool:
    """Whether two names differ by case, punctuation, the order of letters, or a letter in many."""
    first, second = (re.sub("[-_ ]", "", each.lower()) for each in (written, meant))
    if re.findall("[0-9]+", first) != re.findall("[0-9]+", second):
        return False
    return sorted(first) == sorted(second) or nearest(first, [second], closeness=0.88) is not None
