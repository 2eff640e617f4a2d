"""python-jsonschema, made to follow ECMA-262, as a check on jsonschema-rs. Slow to import."""

from collections.abc import Iterator
from fractions import Fraction
from functools import lru_cache
from typing import Any

import regress
from jsonschema import Draft202012Validator, ValidationError, validators
from jsonschema.protocols import Validator
from referencing import Registry


def second_validator(schema: Any) -> Validator:
    """A 2020-12 validator that never fetches."""
    if isinstance(schema, dict):
        # A `$ref` back to a root that names its dialect would switch to the stock validator.
        schema = {keyword: value for keyword, value in schema.items() if keyword != "$schema"}
    validator: Validator = _Validator(schema, registry=Registry())
    return validator


@lru_cache(maxsize=1024)
def _regex(pattern: str) -> Any:
    try:
        return regress.Regex(pattern, "u")
    except regress.RegressError:
        # Many published schemas escape characters, such as `\-`, that Unicode mode refuses.
        return regress.Regex(pattern)


def _matches(pattern: str, text: str) -> bool:
    return _regex(pattern).find(text) is not None


def _pattern(validator: Any, pattern: str, value: Any, schema: Any) -> Iterator[ValidationError]:
    if isinstance(value, str) and not _matches(pattern, value):
        yield ValidationError(f"{value!r} does not match {pattern!r}")


def _multiple_of(validator: Any, step: Any, value: Any, schema: Any) -> Iterator[ValidationError]:
    # The stock keyword divides floats, which rounds and can overflow.
    if validator.is_type(value, "number") and Fraction(str(value)) % Fraction(str(step)):
        yield ValidationError(f"{value!r} is not a multiple of {step!r}")


def _pattern_properties(
    validator: Any, parts: dict[str, Any], value: Any, schema: Any
) -> Iterator[ValidationError]:
    for key in value if isinstance(value, dict) else ():
        for pattern, part in parts.items():
            if _matches(pattern, key):
                yield from validator.descend(value[key], part, path=key, schema_path=pattern)


def _additional_properties(
    validator: Any, part: Any, value: Any, schema: Any
) -> Iterator[ValidationError]:
    patterns = schema.get("patternProperties", ())
    for key in value if isinstance(value, dict) else ():
        if key not in schema.get("properties", ()) and not any(_matches(p, key) for p in patterns):
            yield from validator.descend(value[key], part, path=key)


_Validator: Any = validators.extend(  # type: ignore[no-untyped-call]
    Draft202012Validator,
    {
        "multipleOf": _multiple_of,
        "pattern": _pattern,
        "patternProperties": _pattern_properties,
        "additionalProperties": _additional_properties,
    },
)
