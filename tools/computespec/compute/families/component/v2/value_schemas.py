"""What a value schema accepts. A value may be secret, so no message holds any part of one.

Recursion ends at the depth limit of a schema or of the YAML profile.
"""

import operator
from collections.abc import Callable, Hashable, Iterator
from functools import cached_property
from typing import Any

from computespec.compute.families.component.v2.patterns import matcher
from computespec.rules import listed, quote

_TYPES = {str: "string", bool: "boolean", type(None): "null", list: "array", dict: "object"}
# By keyword: whether a size or a number breaks the bound, and the words for that.
_BOUNDS = {
    "minimum": (operator.lt, "is less than"),
    "maximum": (operator.gt, "is more than"),
    "exclusiveMinimum": (operator.le, "is not more than"),
    "exclusiveMaximum": (operator.ge, "is not less than"),
    "minLength": (operator.lt, "is shorter than"),
    "maxLength": (operator.gt, "is longer than"),
    "minItems": (operator.lt, "has fewer items than"),
    "maxItems": (operator.gt, "has more items than"),
}


class ValueSchema:
    """A sound value schema, prepared once so that judging a value costs only the value's size."""

    def __init__(self, keywords: dict[str, Any], is_secret: bool = False) -> None:
        self.keywords = keywords
        self.type: str = keywords["type"]
        # The members of a secret's `enum` are as good as its value.
        self.is_secret = is_secret
        # By identity. Empty if there is no `enum`.
        self.members = {identity(member): member for member in keywords.get("enum", ())}
        self.items = ValueSchema(keywords["items"], is_secret) if "items" in keywords else None
        self.properties = {
            name: ValueSchema(inner, is_secret)
            for name, inner in keywords.get("properties", {}).items()
        }

    @classmethod
    def of(cls, declared: dict[str, Any]) -> "ValueSchema":
        """The schema of a value input or an output."""
        return cls(declared["schema"], declared.get("sensitive", False))

    def fault(self, value: Any) -> str | None:
        """The end of a sentence about a value that does not satisfy it."""
        return next(self._faults(value), None)

    @cached_property
    def meaning(self) -> Hashable:
        """A key that is equal for schemas that differ only in the order of keys and of sets."""
        inner = {
            "enum": frozenset(self.members),
            "required": frozenset(self.keywords.get("required", ())),
            "items": self.items and self.items.meaning,
            "properties": frozenset((name, each.meaning) for name, each in self.properties.items()),
        }
        return frozenset((key, inner.get(key, value)) for key, value in self.keywords.items())

    @cached_property
    def _matcher(self) -> Callable[[str], object]:
        return matcher(self.keywords["pattern"])

    @cached_property
    def _choices(self) -> str:
        return "" if self.is_secret else f": {listed(map(quote, self.members.values()))}"

    def _faults(self, value: Any) -> Iterator[str]:
        keywords, kind = self.keywords, _type_of(value)
        if not fits(kind, self.type):
            is_unquoted = self.type == "string" and kind in ("integer", "number", "boolean")
            advice = "; put it in quotes" if is_unquoted else ""
            yield f"is of type {kind}, but its schema says {self.type}{advice}"
            return
        if self.members and identity(value) not in self.members:
            yield f'is not in the schema\'s "enum"{self._choices}'
        measure = len(value) if isinstance(value, str | list) else value
        for keyword in sorted(_BOUNDS.keys() & keywords.keys()):
            breaks, words = _BOUNDS[keyword]
            if breaks(measure, keywords[keyword]):
                yield f"{words} the schema's {quote(keyword)}, {quote(keywords[keyword])}"
        if "pattern" in keywords and self._matcher(value) is None:
            yield f"does not match the pattern {quote(keywords['pattern'])}"
        if keywords.get("uniqueItems") and len(set(map(identity, value))) < len(value):
            yield 'repeats an item, but its schema says "uniqueItems"'
        if self.items:
            for fault in filter(None, map(self.items.fault, value)):
                yield f"has an item that {fault}"
        if kind == "object":
            yield from self._property_faults(value)

    def _property_faults(self, value: dict[str, Any]) -> Iterator[str]:
        for name in self.keywords.get("required", ()):
            if name not in value:
                yield f"lacks the required property {quote(name)}"
        for name, inner in value.items():
            if name not in self.properties:
                yield "has a property that its schema does not declare"
            elif fault := self.properties[name].fault(inner):
                yield f"has a property {quote(name)} that {fault}"


def fits(given_type: str, wanted_type: str) -> bool:
    return given_type == wanted_type or (given_type, wanted_type) == ("integer", "number")


def identity(value: Any) -> Hashable:
    """A key that is equal for values that JSON holds equal: 1.0 is 1, and true is not."""
    if isinstance(value, str):
        return value
    if isinstance(value, dict):
        return frozenset((name, identity(each)) for name, each in value.items())
    if isinstance(value, list):
        return tuple(map(identity, value))
    return _type_of(value), value


def _type_of(value: Any) -> str:
    return _TYPES.get(type(value)) or ("integer" if value == int(value) else "number")
