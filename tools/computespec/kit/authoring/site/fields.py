"""Flattens a bundle into tables of fields: one for each object and condition."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from markupsafe import Markup

from computespec.kit.authoring.site.conditions import (
    ENTRY,
    ITEM,
    Path,
    code,
    constraints,
    dotted,
    literal,
    required_by,
    types,
    worded,
)

Node = dict[str, Any]


class Field(NamedTuple):
    name: str
    type: str
    # `required`, `forbidden` or nothing.
    presence: str
    description: str
    facts: list[Markup]
    requirements: list[str]
    # The object that holds its own fields.
    inner: str | None


class Condition(NamedTuple):
    holds: bool
    words: Markup


@dataclass
class Table:
    conditions: tuple[Condition, ...]
    fields: list[Field] = field(default_factory=list)
    facts: list[Markup] = field(default_factory=list)
    requirements: list[str] = field(default_factory=list)


class _Place(NamedTuple):
    path: Path = ()
    conditions: tuple[Condition, ...] = ()
    present: frozenset[Path] = frozenset({()})
    # The subschemas being expanded, so that a recursive one ends.
    within: frozenset[int] = frozenset()

    def given(self, test: Node, *, holds: bool = True) -> "_Place":
        """The same place, under one more condition."""
        words = worded(test, self.path, self.present)
        # "`a` is given" adds nothing to "`a` is 1".
        implied = words.partition(" is ")[0] + " is given"
        kept = [each for each in self.conditions if each != (True, implied) or not holds]
        present = self.present | set(required_by(test, self.path) if holds else ())
        return self._replace(conditions=(*kept, Condition(holds, words)), present=present)


class Reference:
    """`objects` holds the tables of each object by its dotted path, the document's first."""

    def __init__(self, bundle: Node) -> None:
        self._definitions = bundle.get("$defs", {})
        self._tables: dict[str, list[Table]] = {}
        self._visit([bundle], _Place())
        filled = {
            path: [table for table in tables if table.fields or table.facts]
            for path, tables in self._tables.items()
        }
        self.objects = {
            path: sorted(tables, key=lambda table: bool(table.conditions))
            for path, tables in filled.items()
            if tables
        }

    def _parts(self, nodes: list[Any]) -> Iterator[Node]:
        """The subschemas that apply to a value whenever `nodes` do."""
        for node in nodes:
            if isinstance(node, dict):
                yield node
                if "$ref" in node:
                    yield from self._parts([self._definitions[node["$ref"].rpartition("/")[2]]])
                yield from self._parts(node.get("allOf", []))

    def _visit(self, nodes: list[Any], place: _Place, *, is_branch: bool = False) -> None:
        parts = [part for part in self._parts(nodes) if id(part) not in place.within]
        required = [name for part in parts for name in part.get("required", [])]
        place = place._replace(
            present=place.present | {place.path} | {(*place.path, name) for name in required},
            within=place.within | set(map(id, parts)),
        )
        table = Table(place.conditions)
        self._tables.setdefault(dotted(place.path), []).append(table)
        members: dict[str, list[Any]] = {}
        for part in parts:
            for name, member in part.get("properties", {}).items():
                members.setdefault(name, []).append(member)
            for pattern, member in part.get("patternProperties", {}).items():
                members.setdefault(f"/{pattern}/", []).append(member)
        for name in dict.fromkeys([*members, *required]):
            own = members.get(name, [])
            self._visit(own, place._replace(path=(*place.path, name)))
            row = self._field(name, own, name in required, (*place.path, name))
            if row.type or row.presence or row.description or row.facts:
                table.fields.append(row)
        if is_branch or not place.path:
            table.facts += [Markup("The value is {}.").format(f) for f in _facts(parts)]
            table.requirements = _cited(parts) if is_branch else []
        for part in parts:
            table.facts += _object_facts(part)
            self._descend(part, place)

    def _descend(self, part: Node, place: _Place) -> None:
        for step, keyword in ((ITEM, "items"), (ENTRY, "additionalProperties")):
            if isinstance(part.get(keyword), dict):
                self._visit([part[keyword]], place._replace(path=(*place.path, step)))
        if "if" in part:
            for branch, holds in (("then", True), ("else", False)):
                under = place.given(part["if"], holds=holds)
                self._visit([part.get(branch)], under, is_branch=True)
        for name, dependent in part.get("dependentSchemas", {}).items():
            self._visit([dependent], place.given({"required": [name]}), is_branch=True)

    def _field(self, name: str, nodes: list[Any], required: bool, path: Path) -> Field:
        parts = list(self._parts(nodes))
        items = list(self._parts([part.get("items") for part in parts]))
        entries = list(self._parts([part.get("additionalProperties") for part in parts]))
        keys = list(self._parts([part.get("propertyNames") for part in parts]))
        facts = [_sentence(fact) for fact in _facts(parts)]
        for label, inner in (("Each item", items), ("Each key", keys), ("Each value", entries)):
            facts += [f"{label} is " + fact for fact in _facts(inner)]
        facts += ["Default: " + literal(part["default"]) for part in parts if "default" in part][:1]
        kinds = _types(parts)
        if inner_kinds := " or ".join(_types(items or entries)):
            plural = {"array": f"array of {inner_kinds}", "object": f"map of {inner_kinds}"}
            kinds = [plural.get(kind, kind) for kind in kinds]
        holders = (dotted((*path, *step)) for step in ((), (ITEM,), (ENTRY,), (ENTRY, ITEM)))
        return Field(
            name=name,
            type=" or ".join(kinds),
            presence="forbidden" if False in nodes else "required" if required else "",
            description=next((part["description"] for part in parts if "description" in part), ""),
            facts=facts,
            requirements=_cited(parts + items + entries + keys),
            inner=next(filter(self._has_fields, holders), None),
        )

    def _has_fields(self, path: str) -> bool:
        return any(table.fields for table in self._tables.get(path, []))


def _types(parts: list[Node]) -> list[str]:
    stated = [types(part) for part in parts if "type" in part]
    common = [kind for kind in stated[0] if all(kind in each for each in stated)] if stated else []
    return common or next(iter(stated), [])


def _facts(parts: list[Node]) -> list[Markup]:
    return list(dict.fromkeys(fact for part in parts for fact in constraints(part)))


def _object_facts(part: Node) -> Iterator[Markup]:
    for name, others in part.get("dependentRequired", {}).items():
        yield code(name) + " needs " + Markup(" and ").join(map(code, others)) + "."
    if part.get("additionalProperties") is False:
        yield Markup("No other field is allowed.")


def _cited(parts: list[Node]) -> list[str]:
    return list(dict.fromkeys(name for part in parts for name in part.get("$comment", "").split()))


def _sentence(phrase: Markup) -> Markup:
    return Markup(phrase[0].upper()) + phrase[1:]
