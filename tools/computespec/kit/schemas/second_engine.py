"""python-jsonschema, made to follow ECMA-262, as a check on jsonschema-rs. Slow to import."""

from collections.abc import Iterator
from fractions import Fraction
from functools import partial
from itertools import compress
from typing import Any

from jsonschema import Draft202012Validator, ValidationError, validators
from jsonschema.protocols import Validator
from referencing import Registry

from computespec.kit.base import pointers
from computespec.kit.schemas.compiled import compiled_test, target_pointer
from computespec.kit.schemas.matching import matches_by_engine

_STOCK_REFERENCE = Draft202012Validator.VALIDATORS["$ref"]


def second_validator(schema: Any, *, formats: bool = False) -> Validator:
    """A 2020-12 validator that never fetches. `format` asserts only with `formats`."""
    if isinstance(schema, dict):
        # A `$ref` back to a root that names its dialect would switch to the stock validator.
        schema = {keyword: value for keyword, value in schema.items() if keyword != "$schema"}
    checker = Draft202012Validator.FORMAT_CHECKER if formats else None
    keywords = _KEYWORDS | {
        "unevaluatedProperties": partial(_unevaluated_properties, schema),
        "$ref": _References(),
    }
    extended = validators.extend(Draft202012Validator, keywords)  # type: ignore[no-untyped-call]
    validator: Validator = extended(schema, registry=Registry(), format_checker=checker)
    return validator


class _References:
    """The stock `$ref` judges a value again for each way to a definition, and ways multiply."""

    def __init__(self) -> None:
        # While one reference is being followed: by reference and value, that value and its error.
        self._judged: dict[tuple[int, int], tuple[Any, ValidationError | None]] = {}
        self._depth = 0

    def __call__(
        self, validator: Any, reference: str, value: Any, schema: Any
    ) -> list[ValidationError]:
        self._depth += 1
        try:
            if (key := (id(schema), id(value))) not in self._judged:
                errors = _STOCK_REFERENCE(validator, reference, value, schema)
                self._judged[key] = value, next(errors, None)
            error = self._judged[key][1]
            return [ValidationError(error.message)] if error else []
        finally:
            self._depth -= 1
            if not self._depth:
                self._judged.clear()


def _pattern(validator: Any, pattern: str, value: Any, schema: Any) -> Iterator[ValidationError]:
    if isinstance(value, str) and not matches_by_engine(pattern, value):
        yield ValidationError(f"{value!r} does not match {pattern!r}")


def _format(validator: Any, name: str, value: Any, schema: Any) -> Iterator[ValidationError]:
    if (checker := validator.format_checker) and isinstance(value, str):
        # It knows few formats by itself. For the others there is only the first engine's word.
        first = compiled_test({"format": name}, formats=True)
        if not (checker.conforms(value, name) if name in checker.checkers else first(value)):
            yield ValidationError(f"{value!r} is not a {name!r}")


def _passing(validator: Any, branches: list[Any], value: Any) -> Iterator[bool]:
    # The stock keywords gather every error of every branch, which recursion makes exponential.
    return (next(validator.descend(value, branch), None) is None for branch in branches)


def _any_of(validator: Any, branches: Any, value: Any, schema: Any) -> Iterator[ValidationError]:
    if not any(_passing(validator, branches, value)):
        yield ValidationError("it fits no branch of anyOf")


def _one_of(validator: Any, branches: Any, value: Any, schema: Any) -> Iterator[ValidationError]:
    if (count := sum(_passing(validator, branches, value))) != 1:
        yield ValidationError(f"it fits {count} branches of oneOf")


def _multiple_of(validator: Any, step: Any, value: Any, schema: Any) -> Iterator[ValidationError]:
    # The stock keyword divides floats, which rounds and can overflow.
    if validator.is_type(value, "number") and Fraction(str(value)) % Fraction(str(step)):
        yield ValidationError(f"{value!r} is not a multiple of {step!r}")


def _pattern_properties(
    validator: Any, parts: dict[str, Any], value: Any, schema: Any
) -> Iterator[ValidationError]:
    for key in value if isinstance(value, dict) else ():
        for pattern, part in parts.items():
            if matches_by_engine(pattern, key):
                yield from validator.descend(value[key], part, path=key, schema_path=pattern)


def _additional_properties(
    validator: Any, part: Any, value: Any, schema: Any
) -> Iterator[ValidationError]:
    patterns = schema.get("patternProperties", ())
    for key in value if isinstance(value, dict) else ():
        if key not in schema.get("properties", ()) and not any(
            matches_by_engine(p, key) for p in patterns
        ):
            yield from validator.descend(value[key], part, path=key)


def _unevaluated_properties(
    root: Any, validator: Any, part: Any, value: Any, schema: Any
) -> Iterator[ValidationError]:
    # The stock keyword reads patterns as Python does, and fails on those that Python lacks.
    if isinstance(value, dict):
        beside = {word: each for word, each in schema.items() if word != "unevaluatedProperties"}
        for key in value.keys() - set(_evaluated_keys(root, validator, value, beside)):
            yield from validator.descend(value[key], part, path=key)


def _evaluated_keys(root: Any, validator: Any, value: dict[str, Any], node: Any) -> Iterator[str]:
    if isinstance(node, bool):
        return
    if "additionalProperties" in node or "unevaluatedProperties" in node:
        yield from value
    yield from node.get("properties", ())
    yield from (
        k for k in value if any(matches_by_engine(p, k) for p in node.get("patternProperties", ()))
    )
    parts = [*node.get("allOf", ()), *node.get("anyOf", ()), *node.get("oneOf", ())]
    parts += [part for key, part in node.get("dependentSchemas", {}).items() if key in value]
    if "if" in node:
        taken = "then" if any(_passing(validator, [node["if"]], value)) else "else"
        parts += [node["if"], node.get(taken, True)]
    if "$ref" in node:
        parts.append(pointers.resolve(root, target_pointer(node)))
    for part in compress(parts, _passing(validator, parts, value)):
        yield from _evaluated_keys(root, validator, value, part)


_KEYWORDS: dict[str, Any] = {
    "anyOf": _any_of,
    "oneOf": _one_of,
    "format": _format,
    "multipleOf": _multiple_of,
    "pattern": _pattern,
    "patternProperties": _pattern_properties,
    "additionalProperties": _additional_properties,
}
