"""The bounds, patterns and choices that a schema sets on a field, or for a requirement."""

import re
from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass, field
from functools import cached_property, partial
from typing import Any, Literal, NamedTuple

from computespec.kit.authoring.agreement.objects import (
    ANY_TYPE,
    MEMBERS,
    Field,
    choices_in,
    types_in,
)
from computespec.kit.authoring.prose import ID
from computespec.kit.base import pointers
from computespec.kit.base.text import spell_json
from computespec.kit.engine.explaining.demands import BOUNDS, SIZES
from computespec.kit.engine.index import Requirement
from computespec.kit.schemas.subschemas import DEFINITIONS, IN_PLACE, children, subschemas

_SIZE_BOUNDS = {f"{end}{size}": BOUNDS[f"{end}imum"] for end in ("min", "max") for size in SIZES}
_BRANCHES = ("then", "else", "dependentSchemas")


class Constraint(NamedTuple):
    """One keyword. A `name` is a field that is required or forbidden under some condition."""

    kind: Literal["bound", "unique", "pattern", "choices", "name"]
    keyword: str
    value: Any
    pointer: str
    # Gives the file and line of a pointer into its schema.
    line_of: Callable[[str], str]
    # Beneath a `not`.
    is_negated: bool = False
    # Beneath an `if`, where it says when a rule applies.
    is_condition: bool = False

    def where(self) -> str:
        return self.line_of(self.pointer)

    @property
    def key(self) -> Hashable:
        return self.line_of, self.pointer, self.kind == "name" and self.value

    @property
    def relation(self) -> str:
        """Of a bound, in words, such as `at least`."""
        return (BOUNDS | _SIZE_BOUNDS)[self.keyword]


@dataclass
class Constraints:
    """What the subschemas behind one row or requirement demand, and the names that they use."""

    found: list[Constraint] = field(default_factory=list)
    names: set[str] = field(default_factory=set)
    # Of the fields on the way to them, those that are required.
    required: set[str] = field(default_factory=set)
    # The types that each subschema allows, where it does not allow all.
    typings: set[frozenset[str]] = field(default_factory=set)
    # Each gives the file and line of a subschema that the search started from.
    places: list[Callable[[], str]] = field(default_factory=list)

    @property
    def types(self) -> frozenset[str]:
        return frozenset().union(*self.typings)

    def add(self, other: "Constraints") -> None:
        self.found += other.found
        self.names |= other.names
        self.required |= other.required
        self.typings |= other.typings
        self.places += other.places


class _Visit(NamedTuple):
    pointer: str
    is_negated: bool = False
    is_condition: bool = False
    is_in_branch: bool = False
    is_in_field: bool = False


class ConstraintFinder:
    def __init__(self, root: Any, line_of: Callable[[str], str]) -> None:
        self._root, self._line_of = root, line_of

    def of_field(self, field: Field) -> Constraints:
        """Those on a field's value, and on its keys and members, but not on the fields within."""
        starts = [_Visit(pointer) for pointer, _ in field.entries]
        gathered = self._gather(starts, lambda visit, name: False, lambda node: True)
        gathered.found = [each for each in gathered.found if not each.is_condition]
        return gathered

    def of_requirement(self, requirement: Requirement) -> Constraints:
        """Those at and beneath each `$comment` that cites it, as far as its pointers reach."""
        templates = [report["pointer"] for report in requirement["reports"]]
        named = {segment for each in templates for segment in pointers.split(each or "")}
        is_anywhere = None in templates
        ends_in_any = any(each.endswith("}") for each in templates if each)

        def enters(visit: _Visit, name: str) -> bool:
            is_next = ends_in_any and not visit.is_in_field
            return is_anywhere or is_next or visit.is_in_branch or name in named

        def belongs(node: dict[str, Any]) -> bool:
            return requirement["id"] in (cited := _cited(node)) or not cited

        citing = self._citing.get(requirement["id"], [])
        steps = self._steps_to(citing)
        starts = [
            _Visit(at, is_in_branch=not {*at.split("/")}.isdisjoint(_BRANCHES)) for at in citing
        ]
        tests = (f"{at}/if" for at, (keyword, *_) in steps if keyword in ("then", "else"))
        starts += [_Visit(test, is_condition=True) for test in tests]
        gathered = self._gather(starts, enters, belongs)
        for at, (keyword, *names) in steps:
            if keyword in ("properties", "dependentSchemas"):
                gathered.names.update(names)
                gathered.required |= {*pointers.resolve(self._root, at).get("required", ())}
        return gathered

    def _gather(
        self,
        pending: list[_Visit],
        enters: Callable[[_Visit, str], bool],
        belongs: Callable[[dict[str, Any]], bool],
    ) -> Constraints:
        gathered, seen = Constraints(), set()
        gathered.places = [partial(self._line_of, visit.pointer) for visit in pending]
        for visit in pending:
            node = pointers.resolve(self._root, visit.pointer)
            if visit in seen or not isinstance(node, dict) or not belongs(node):
                continue
            seen.add(visit)
            gathered.found += _constraints_in(node, visit, self._line_of)
            gathered.names |= set(_names_in(node))
            gathered.typings |= {types_in(node)} - {ANY_TYPE}
            if "$ref" in node:
                pending.append(visit._replace(pointer=node["$ref"][1:], is_in_branch=False))
            for steps, _ in children(node):
                keyword = steps[0]
                inner = visit._replace(
                    pointer=pointers.join(visit.pointer, *steps),
                    is_negated=visit.is_negated != (keyword == "not"),
                    is_condition=visit.is_condition or keyword == "if",
                    is_in_branch=visit.is_in_branch or keyword in _BRANCHES,
                )
                if keyword == "properties":
                    if visit.is_condition or enters(visit, str(steps[-1])):
                        pending.append(inner._replace(is_in_field=True))
                elif keyword in (*IN_PLACE, *MEMBERS, "propertyNames", "contains"):
                    pending.append(inner)
        return gathered

    @cached_property
    def _citing(self) -> dict[str, list[str]]:
        citing: dict[str, list[str]] = {}
        for pointer, node in subschemas(self._root):
            for name in _cited(node):
                citing.setdefault(name, []).append(pointer)
        return citing

    @cached_property
    def _parents(self) -> dict[str, list[tuple[str, Any]]]:
        """For each subschema, those that hold it or refer to it, and by which steps."""
        parents: dict[str, list[tuple[str, Any]]] = {}
        for pointer, node in subschemas(self._root):
            if "$ref" in node:
                parents.setdefault(node["$ref"][1:], []).append((pointer, ("$ref",)))
            for steps, _ in children(node):
                if steps[0] not in DEFINITIONS:
                    parents.setdefault(pointers.join(pointer, *steps), []).append((pointer, steps))
        return parents

    def _steps_to(self, starts: list[str]) -> list[tuple[str, Any]]:
        """Each step on any way from the root to some subschemas, and where it is taken."""
        steps, pending = [], list(starts)
        for pointer in pending:
            steps += (above := self._parents.get(pointer, []))
            pending += [parent for parent, _ in above if parent not in pending]
        return steps


def spelt(value: Any) -> str:
    return value if isinstance(value, str) and value else spell_json(value)


def _cited(node: dict[str, Any]) -> list[str]:
    return [word for word in node.get("$comment", "").split() if re.fullmatch(ID, word)]


def _constraints_in(
    node: dict[str, Any], visit: _Visit, line_of: Callable[[str], str]
) -> Iterator[Constraint]:
    def constraint(kind: Any, keyword: str, value: Any, *steps: str) -> Constraint:
        pointer = pointers.join(visit.pointer, keyword, *steps)
        return Constraint(
            kind, keyword, value, pointer, line_of, visit.is_negated, visit.is_condition
        )

    for keyword, value in node.items():
        # A size of at least 0 says nothing, and one of at most 0 forbids rather than bounds.
        if keyword in BOUNDS or (keyword in _SIZE_BOUNDS and value):
            yield constraint("bound", keyword, value)
        elif keyword == "uniqueItems" and value:
            yield constraint("unique", keyword, value)
        elif keyword == "pattern":
            yield constraint("pattern", keyword, value)
        elif keyword in ("enum", "const"):
            yield constraint("choices", keyword, choices_in({keyword: value}))
        elif keyword == "required" and visit.is_in_branch:
            yield from (constraint("name", keyword, name) for name in value)
        elif keyword == "properties" and visit.is_in_branch:
            forbidden = (name for name, part in value.items() if part is False)
            yield from (constraint("name", keyword, name, name) for name in forbidden)


def _names_in(node: dict[str, Any]) -> Iterator[str]:
    """What prose may mention of a subschema: its fields, and its default."""
    if "default" in node:
        yield spelt(node["default"])
    for keyword in ("properties", "required", "dependentSchemas", "dependentRequired"):
        yield from node.get(keyword, ())
    for names in node.get("dependentRequired", {}).values():
        yield from names
