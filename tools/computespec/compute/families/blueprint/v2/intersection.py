"""Whether several value schemas leave room for one value. Recursion ends at their depth limit."""

import math
from collections.abc import Iterator, Sequence
from typing import Any

from computespec.compute.families.component.v2.value_schemas import ValueSchema
from computespec.rules import listed, quote


def all_the_same(schemas: Sequence[ValueSchema]) -> bool:
    return len({schema.meaning for schema in schemas}) == 1


def conflict(schemas: Sequence[ValueSchema]) -> str | None:
    """A clause that names the keywords which cannot hold together, if any cannot."""
    return next(_conflicts(schemas), None)


def _conflicts(schemas: Sequence[ValueSchema]) -> Iterator[str]:
    types = {schema.type for schema in schemas}
    if len(types) > 1 and types != {"integer", "number"}:
        yield f"the types are {listed(sorted(types), 'and')}"
        return
    if not _share_a_member(schemas):
        yield 'no member of an "enum" fits them all'
    if not _leave_a_number(schemas, whole="integer" in types):
        yield "no number keeps all their bounds"
    for lower, upper in (("minLength", "maxLength"), ("minItems", "maxItems")):
        least = max(_given(schemas, lower), default=0)
        most = min(_given(schemas, upper), default=math.inf)
        if least > most:
            yield f"a {quote(lower)} of {quote(least)} exceeds a {quote(upper)} of {quote(most)}"
    if any(_given(schemas, "minItems")):
        items = [schema.items for schema in schemas if schema.items]
        yield from (f'in "items", {each}' for each in _conflicts(items))
    yield from _property_conflicts(schemas)


def _given(schemas: Sequence[ValueSchema], keyword: str) -> list[Any]:
    return [schema.keywords[keyword] for schema in schemas if keyword in schema.keywords]


def _share_a_member(schemas: Sequence[ValueSchema]) -> bool:
    """Whether some member of an `enum` fits every schema. True if none has an `enum`."""
    enums = [schema.members for schema in schemas if schema.members]
    if not enums:
        return True
    shared = (enums[0][key] for key in set(enums[0]).intersection(*enums[1:]))
    return any(not any(schema.fault(member) for schema in schemas) for member in shared)


def _leave_a_number(schemas: Sequence[ValueSchema], whole: bool) -> bool:
    at_least, above = _given(schemas, "minimum"), _given(schemas, "exclusiveMinimum")
    at_most, below = _given(schemas, "maximum"), _given(schemas, "exclusiveMaximum")
    if whole:
        lows = [math.ceil(each) for each in at_least] + [math.floor(each) + 1 for each in above]
        highs = [math.floor(each) for each in at_most] + [math.ceil(each) - 1 for each in below]
        return max(lows, default=-math.inf) <= min(highs, default=math.inf)
    low, high = max(at_least + above, default=-math.inf), min(at_most + below, default=math.inf)
    return low < high or (low == high and low not in above and high not in below)


def _property_conflicts(schemas: Sequence[ValueSchema]) -> Iterator[str]:
    for name in dict.fromkeys(name for names in _given(schemas, "required") for name in names):
        if all(name in schema.properties for schema in schemas):
            inner = [schema.properties[name] for schema in schemas]
            yield from (f"in the property {quote(name)}, {each}" for each in _conflicts(inner))
        else:
            yield f"one requires the property {quote(name)}, which another does not declare"
