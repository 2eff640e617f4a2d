"""Whether several value schemas leave room for one value. Recursion ends at their depth limit."""

import math
from collections import Counter
from collections.abc import Hashable, Iterator
from typing import Any

from computespec.compute.families.component.v2.values import identity, value_fault
from computespec.kit.base.text import listed, quote

Schema = dict[str, Any]


def all_the_same(schemas: list[Schema]) -> bool:
    return len(schemas) == 1 or len(set(map(_identity, schemas))) == 1


def conflict(schemas: list[Schema]) -> str | None:
    """A clause that names the keywords which cannot hold together, if any cannot."""
    return next(_conflicts(schemas), None)


def _identity(schema: Schema) -> Hashable:
    keywords = dict(schema)
    for keyword in schema.keys() & {"enum", "required"}:
        keywords[keyword] = frozenset(map(identity, schema[keyword]))
    if "items" in schema:
        keywords["items"] = _identity(schema["items"])
    if "properties" in schema:
        properties = schema["properties"].items()
        keywords["properties"] = frozenset((name, _identity(each)) for name, each in properties)
    return frozenset(keywords.items())


def _conflicts(schemas: list[Schema]) -> Iterator[str]:
    types = {schema["type"] for schema in schemas}
    if len(types) > 1 and types != {"integer", "number"}:
        yield f"the types are {listed(sorted(types), 'and')}"
        return
    if any("enum" in schema for schema in schemas) and not _share_a_member(schemas):
        yield 'no member of an "enum" fits them all'
    if not _leave_a_number(schemas, whole="integer" in types):
        yield "no number keeps all their bounds"
    for lower, upper in (("minLength", "maxLength"), ("minItems", "maxItems")):
        least = max(_given(schemas, lower), default=0)
        most = min(_given(schemas, upper), default=math.inf)
        if least > most:
            yield f"a {quote(lower)} of {quote(least)} exceeds a {quote(upper)} of {quote(most)}"
    if any(_given(schemas, "minItems")):
        yield from (f'in "items", {each}' for each in _conflicts(_given(schemas, "items")))
    yield from _property_conflicts(schemas)


def _given(schemas: list[Schema], keyword: str) -> list[Any]:
    return [schema[keyword] for schema in schemas if keyword in schema]


def _share_a_member(schemas: list[Schema]) -> bool:
    """Enums are met as sets, so that two long ones do not cost their product."""
    first, *others = _given(schemas, "enum")
    members = {identity(member): member for member in first}
    shared = set(members).intersection(*(map(identity, other) for other in others))
    rests = [{k: v for k, v in schema.items() if k != "enum"} for schema in schemas]
    return any(not any(value_fault(rest, members[key]) for rest in rests) for key in shared)


def _leave_a_number(schemas: list[Schema], whole: bool) -> bool:
    at_least, above = _given(schemas, "minimum"), _given(schemas, "exclusiveMinimum")
    at_most, below = _given(schemas, "maximum"), _given(schemas, "exclusiveMaximum")
    if whole:
        lows = [math.ceil(each) for each in at_least] + [math.floor(each) + 1 for each in above]
        highs = [math.floor(each) for each in at_most] + [math.ceil(each) - 1 for each in below]
        return max(lows, default=-math.inf) <= min(highs, default=math.inf)
    low, high = max(at_least + above, default=-math.inf), min(at_most + below, default=math.inf)
    return low < high or (low == high and low not in above and high not in below)


def _property_conflicts(schemas: list[Schema]) -> Iterator[str]:
    declarations = _given(schemas, "properties")
    declared = Counter(name for properties in declarations for name in properties)
    for name in dict.fromkeys(name for names in _given(schemas, "required") for name in names):
        if declared[name] < len(schemas):
            yield f"one requires the property {quote(name)}, which another does not declare"
        else:
            inner = [properties[name] for properties in declarations]
            yield from (f"in the property {quote(name)}, {each}" for each in _conflicts(inner))
