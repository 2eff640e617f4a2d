"""Flattens a bundle into tables of fields: one for each object and condition."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from markupsafe import Markup

from computespec.kit.authoring.prose import ID
from computespec.kit.authoring.site.conditions import (
    ENTRY,
    ITEM,
    Path,
    code,
    constraints,
    dotted,
    literal,
    named,
    required_by,
    types,
    worded,
)
from computespec.kit.base import pointers
from computespec.kit.schemas.compiled import target_pointer
from computespec.kit.schemas.subschemas import APPLICATORS, DEFINITIONS, Subschema

# Shared definitions are laid out at each use, which multiplies. Past this many, they are linked.
_MOST_REPEATED_TABLES = 2000
_SHAPING = APPLICATORS - DEFINITIONS
Keywords = dict[str, Any]


class Field(NamedTuple):
    name: str
    type: str
    # `required`, `forbidden` or nothing.
    presence: str
    description: str
    facts: list[Markup]
    examples: list[Markup]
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


class _Position(NamedTuple):
    path: Path = ()
    conditions: tuple[Condition, ...] = ()
    present: frozenset[Path] = frozenset({()})
    # The subschemas being expanded, so that a recursive one ends.
    within: frozenset[int] = frozenset()

    def given(self, test: Subschema, *, holds: bool = True) -> "_Position":
        """The same position, under one more condition."""
        words = worded(test, self.path, self.present)
        # "`a` is given" adds nothing to "`a` is 1".
        implied = words.partition(" is ")[0] + " is given"
        kept = [each for each in self.conditions if each != (True, implied) or not holds]
        present = self.present | set(required_by(test, self.path) if holds else ())
        return self._replace(conditions=(*kept, Condition(holds, words)), present=present)

    def in_form(self, number: int, count: int) -> "_Position":
        """The same position, within one branch of an `anyOf` or a `oneOf`."""
        words = named(self.path) + f" has form {number} of {count}"
        return self._replace(conditions=(*self.conditions, Condition(True, words)))


class Reference:
    """`objects` holds the tables of each object by its dotted path, the document's first."""

    def __init__(self, bundle: Keywords) -> None:
        self._bundle = bundle
        self._visits = 0
        # Where each set of subschemas was first laid out, and the paths that lead there instead.
        self._first: dict[frozenset[int], str] = {}
        self._laid_out_at: dict[str, str] = {}
        self._tables: dict[str, list[Table]] = {}
        self._visit([bundle], _Position())
        filled = {
            path: [table for table in tables if table.fields or table.facts]
            for path, tables in self._tables.items()
        }
        self.objects = {
            path: sorted(tables, key=lambda table: bool(table.conditions))
            for path, tables in filled.items()
            if tables
        }

    def _parts(self, nodes: list[Any]) -> Iterator[Keywords]:
        """The subschemas that apply to a value whenever `nodes` do."""
        for node in nodes:
            if isinstance(node, dict):
                yield node
                if "$ref" in node:
                    yield from self._parts([pointers.resolve(self._bundle, target_pointer(node))])
                yield from self._parts(node.get("allOf", []))

    def _visit(self, nodes: list[Any], position: _Position, *, is_branch: bool = False) -> None:
        parts = [part for part in self._parts(nodes) if id(part) not in position.within]
        if self._is_linked(parts, dotted(position.path)):
            return
        required = [name for part in parts for name in part.get("required", [])]
        position = position._replace(
            present=position.present
            | {position.path}
            | {(*position.path, name) for name in required},
            within=position.within | set(map(id, parts)),
        )
        table = Table(position.conditions)
        self._tables.setdefault(dotted(position.path), []).append(table)
        members: dict[str, list[Any]] = {}
        for part in parts:
            for name, member in part.get("properties", {}).items():
                members.setdefault(name, []).append(member)
            for pattern, member in part.get("patternProperties", {}).items():
                members.setdefault(f"/{pattern}/", []).append(member)
        for name in dict.fromkeys([*members, *required]):
            own = members.get(name, [])
            self._visit(own, position._replace(path=(*position.path, name)))
            row = self._field(name, own, name in required, (*position.path, name))
            says_something = row.type or row.presence or row.description or row.facts
            if says_something or not position.conditions:
                table.fields.append(row)
        if is_branch or not position.path:
            table.facts += [Markup("The value is {}.").format(f) for f in _facts(parts)]
            table.requirements = _cited(parts) if is_branch else []
        for part in parts:
            table.facts += _object_facts(part)
            self._descend(part, position)

    def _is_linked(self, parts: list[Keywords], path: str) -> bool:
        self._visits += 1
        shape = frozenset(id(part) for part in parts if part.keys() & _SHAPING)
        if shape and shape in self._first and self._visits > _MOST_REPEATED_TABLES:
            self._laid_out_at.setdefault(path, self._first[shape])
            return True
        self._first.setdefault(shape, path)
        return False

    def _descend(self, part: Keywords, position: _Position) -> None:
        for step, keyword in ((ITEM, "items"), (ENTRY, "additionalProperties")):
            if isinstance(part.get(keyword), dict):
                self._visit([part[keyword]], position._replace(path=(*position.path, step)))
        for index, item in enumerate(part.get("prefixItems", [])):
            self._visit([item], position._replace(path=(*position.path, f"[{index}]")))
        for keyword in ("anyOf", "oneOf"):
            for number, form in enumerate(part.get(keyword, []), 1):
                self._visit([form], position.in_form(number, len(part[keyword])))
        if "if" in part:
            for branch, holds in (("then", True), ("else", False)):
                under = position.given(part["if"], holds=holds)
                self._visit([part.get(branch)], under, is_branch=True)
        for name, dependent in part.get("dependentSchemas", {}).items():
            self._visit([dependent], position.given({"required": [name]}), is_branch=True)

    def _field(self, name: str, nodes: list[Any], required: bool, path: Path) -> Field:
        parts = list(self._parts(nodes))
        items = list(self._parts([part.get("items") for part in parts]))
        entries = list(self._parts([part.get("additionalProperties") for part in parts]))
        keys = list(self._parts([part.get("propertyNames") for part in parts]))
        facts = [_sentence(fact) for fact in _facts(parts)]
        for label, inner in (("Each item", items), ("Each key", keys), ("Each value", entries)):
            facts += [f"{label} is " + fact for fact in _facts(inner)]
        forms = [list(self._parts([form])) for form in _forms(parts)]
        for number, form in enumerate(forms, 1):
            facts += [f"Form {number} is " + fact for fact in _facts(form)]
        facts += ["Default: " + literal(part["default"]) for part in parts if "default" in part][:1]
        kinds = _types(parts) or list(dict.fromkeys(k for form in forms for k in _types(form)))
        if inner_kinds := " or ".join(_types(items or entries)):
            plural = {"array": f"array of {inner_kinds}", "object": f"map of {inner_kinds}"}
            kinds = [plural.get(kind, kind) for kind in kinds]
        for label, inner in (("An item", items), ("A key", keys), ("A value", entries)):
            facts += [f"{label} may be " + each for each in _examples(inner)]
        steps = ((), (ITEM,), (ENTRY,), (ENTRY, ITEM), ("[0]",))
        paths = [dotted((*path, *step)) for step in steps]
        holders = paths + [self._laid_out_at[each] for each in paths if each in self._laid_out_at]
        return Field(
            name=name,
            type=" or ".join(kinds),
            presence="forbidden" if False in nodes else "required" if required else "",
            description=next((part["description"] for part in parts if "description" in part), ""),
            facts=facts,
            examples=_examples(parts),
            requirements=_cited(parts + items + entries + keys),
            inner=next(filter(self._has_fields, holders), None),
        )

    def _has_fields(self, path: str) -> bool:
        return any(table.fields for table in self._tables.get(path, []))


def _forms(parts: list[Keywords]) -> list[Subschema]:
    return [form for part in parts for key in ("anyOf", "oneOf") for form in part.get(key, [])]


def _types(parts: list[Keywords]) -> list[str]:
    stated = [types(part) for part in parts if "type" in part]
    common = [kind for kind in stated[0] if all(kind in each for each in stated)] if stated else []
    return common or next(iter(stated), [])


def _facts(parts: list[Keywords]) -> list[Markup]:
    return list(dict.fromkeys(fact for part in parts for fact in constraints(part)))


def _examples(parts: list[Keywords]) -> list[Markup]:
    return [literal(each) for part in parts for each in part.get("examples", [])]


def _object_facts(part: Keywords) -> Iterator[Markup]:
    for name, others in part.get("dependentRequired", {}).items():
        yield code(name) + " needs " + Markup(" and ").join(map(code, others)) + "."
    if part.get("additionalProperties") is False:
        yield Markup("No other field is allowed.")


def _cited(parts: list[Keywords]) -> list[str]:
    comments = " ".join(part.get("$comment", "") for part in parts)
    return list(dict.fromkeys(re.findall(ID, comments)))


def _sentence(phrase: Markup) -> Markup:
    return Markup(phrase[0].upper()) + phrase[1:]
