"""Lays a schema out as tables of fields: one for each object and condition."""

import heapq
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import count
from typing import NamedTuple

from markupsafe import Markup

from computespec.kit.authoring.prose import ID
from computespec.kit.authoring.site.conditions import (
    ENTRY,
    ITEM,
    Path,
    code,
    dotted,
    named,
    required_by,
    worded,
)
from computespec.kit.authoring.site.shapes import Shape
from computespec.kit.schemas.subschemas import Subschema

# Laying a shared definition out at each use multiplies. Past this many tables, it is linked.
MOST_REPEATED_TABLES = 2000
_DEEPEST_FORMS = 2


class Value(NamedTuple):
    """What a field holds, or one of the ways to write that."""

    type: str
    description: str
    facts: list[Markup]
    examples: list[Markup]
    # The object that holds its own fields.
    inner: str | None
    # The ways to write it, or to write what it holds, under the words that introduce them.
    forms: dict[str, list["Value"]]
    # What tells it from the other ways, such as "`kind` is 1".
    where: Markup | None = None


class Field(NamedTuple):
    name: str
    # `required`, `forbidden`, `deprecated` or nothing.
    presence: str
    requirements: list[str]
    value: Value


class Condition(NamedTuple):
    holds: bool
    words: Markup


@dataclass
class Table:
    conditions: tuple[Condition, ...]
    fields: list[Field] = field(default_factory=list)
    facts: list[Markup] = field(default_factory=list)
    requirements: list[str] = field(default_factory=list)
    # Another object, whose fields apply here too.
    same_as: str | None = None


class _Position(NamedTuple):
    path: Path = ()
    # The rank of each step among its siblings, which is the order of reading.
    ranks: tuple[int, ...] = ()
    conditions: tuple[Condition, ...] = ()
    present: frozenset[Path] = frozenset({()})
    # The shapes being laid out, so that a recursive one ends.
    within: frozenset[frozenset[int]] = frozenset()

    def at(self, step: str, rank: int) -> "_Position":
        path = (*self.path, step)
        # Inside a field, it goes without saying that the field is there.
        kept = tuple(each for each in self.conditions if each != (True, named(path) + " is given"))
        return self._replace(path=path, ranks=(*self.ranks, rank), conditions=kept)

    @property
    def length(self) -> tuple[int, int]:
        """Names count first, so `parts[]` is shorter than `meta.part`."""
        return sum(step not in (ITEM, ENTRY) for step in self.path), len(self.path)

    def given(self, test: Subschema, *, holds: bool = True) -> "_Position":
        """The same position, under one more condition."""
        words = worded(test, self.path, self.present)
        # "`a` is given" adds nothing to "`a` is 1".
        implied = words.partition(" is ")[0] + " is given"
        kept = [each for each in self.conditions if each != (True, implied) or not holds]
        present = self.present | set(required_by(test, self.path) if holds else ())
        return self._replace(conditions=(*kept, Condition(holds, words)), present=present)

    def in_form(self, form: Shape, rivals: list[Shape]) -> "_Position":
        """The same position within one of several forms, told by what sets that one apart."""
        if len(rivals) == 1:
            return self
        if test := form.distinction(rivals):
            return self.given(test)
        way = f"in way {rivals.index(form) + 1} of the {len(rivals)} that it allows"
        words = named(self.path) + " is written " + (f"as {form.title}" if form.title else way)
        return self._replace(conditions=(*self.conditions, Condition(True, words)))


class Reference:
    """`objects` holds the tables of each object by its dotted path, the document's first."""

    def __init__(self, root: Subschema, most_repeated: int = MOST_REPEATED_TABLES) -> None:
        self._repeats_left = most_repeated
        self._tables: dict[Path, list[Table]] = {}
        self._ranks: dict[Path, tuple[int, ...]] = {}
        self._rows: list[tuple[Table, Path, Shape, bool]] = []
        # Where each shape was first laid out, and where each use of one is.
        self._first: dict[frozenset[int], Path] = {}
        self._homes: dict[tuple[Path, frozenset[int]], Path] = {}
        shape = Shape(root, [root])
        self.title = shape.title
        self.description: str = shape.first("description", "")
        # A heap, so that a shared definition is first met at its shortest path.
        self._arrivals = count()
        self._pending = [((0, 0), next(self._arrivals), shape, _Position())]
        while self._pending:
            self._lay_out(*heapq.heappop(self._pending)[2:])
        self._with_fields = {path[:-1] for _, path, _, _ in self._rows}
        for table, path, member, is_required in self._rows:
            row = self._field(path, member, is_required)
            if row.presence or any(row.value) or not table.conditions:
                table.fields.append(row)
        # Of a document that is no object, or that has several forms.
        self.whole = None if shape.members else self._value(shape, ())
        self.objects = {
            dotted(path): sorted(filled, key=lambda table: bool(table.conditions))
            for path in sorted(self._tables, key=self._ranks.__getitem__)
            if (filled := [each for each in self._tables[path] if self._is_shown(each, path)])
        }

    def _is_shown(self, table: Table, path: Path) -> bool:
        has_company = path in self._with_fields or not path
        return bool(table.fields or (table.facts and has_company) or table.same_as is not None)

    def _lay_out(self, shape: Shape, position: _Position, *, is_branch: bool = False) -> None:
        path, identity = position.path, shape.identity
        table = Table(position.conditions)
        self._tables.setdefault(path, []).append(table)
        self._ranks.setdefault(path, position.ranks)
        self._homes[path, identity] = path
        if identity and identity in self._first:
            self._repeats_left -= 1
            if self._repeats_left < 0 or identity in position.within:
                home = self._homes[path, identity] = self._first[identity]
                is_elsewhere = is_branch and shape.members and home != path
                table.same_as = dotted(home) if is_elsewhere else None
                return
        self._first.setdefault(identity, path)
        required = shape.each("required")
        position = position._replace(
            present=position.present | {path} | {(*path, name) for name in required},
            within=position.within | {identity},
        )
        inner = {name: shape.of() for name in [*shape.members, *required]} | shape.members
        self._rows += [
            (table, (*path, name), each, name in required) for name, each in inner.items()
        ]
        inner |= {ITEM: shape.items, ENTRY: shape.entries}
        inner |= {f"[{n}]": shape.of(item) for n, item in enumerate(shape.first("prefixItems", []))}
        for rank, (step, each) in enumerate(inner.items()):
            if each.identity or each.each("required"):
                beneath = position.at(step, rank)
                heapq.heappush(self._pending, (beneath.length, next(self._arrivals), each, beneath))
        if is_branch or (not path and shape.members):
            table.facts += [Markup("The value is {}.").format(each) for each in shape.phrases]
            table.requirements = _cited(shape) if is_branch else []
        table.facts += _object_facts(shape, position)
        self._lay_out_branches(shape, position)

    def _lay_out_branches(self, shape: Shape, position: _Position) -> None:
        objects = [form for form in shape.forms if form.members]
        for form in shape.forms:
            self._lay_out(form, position.in_form(form, objects) if form.members else position)
        for part in shape.parts:
            for branch, holds in (("then", True), ("else", False)):
                if "if" in part and branch in part:
                    under = position.given(part["if"], holds=holds)
                    self._lay_out(shape.of(part[branch]), under, is_branch=True)
            for name, dependent in part.get("dependentSchemas", {}).items():
                under = position.given({"required": [name]})
                self._lay_out(shape.of(dependent), under, is_branch=True)

    def _field(self, path: Path, shape: Shape, is_required: bool) -> Field:
        presence = "required" if is_required else "deprecated" if shape.first("deprecated") else ""
        cited = _cited(shape, shape.items, shape.entries, shape.under("propertyNames"))
        presence = "forbidden" if shape.is_forbidden else presence
        return Field(path[-1], presence, cited, self._value(shape, path))

    def _value(self, shape: Shape, path: Path, depth: int = 0) -> Value:
        path = self._homes.get((path, shape.identity), path)
        forms = {}
        for words, inner, steps in (
            ("It may be", shape, ()),
            ("Each item may be", shape.items, (ITEM,)),
            ("Each value may be", shape.entries, (ENTRY,)),
        ):
            home = self._homes.get(((*path, *steps), inner.identity), (*path, *steps))
            listable = inner.forms if depth < _DEEPEST_FORMS else []
            values = [
                self._value(form, home, depth + 1)._replace(where=_where(form, listable))
                for form in listable
            ]
            # The type alone tells the forms that say nothing more.
            if any(any(value[1:]) for value in values):
                forms[words] = values
        return Value(
            type=shape.type,
            description=shape.first("description", shape.title if path or depth else ""),
            facts=shape.facts(),
            examples=shape.examples,
            inner=self._inner(shape, path),
            forms=forms,
        )

    def _inner(self, shape: Shape, path: Path, depth: int = 0) -> str | None:
        """The nearest object at or beneath a value that has a table of fields."""
        path = self._homes.get((path, shape.identity), path)
        if (shape.members or shape.each("required")) and path in self._with_fields:
            return dotted(path)
        beneath = [(form, path) for form in shape.forms]
        beneath += [(shape.items, (*path, ITEM)), (shape.entries, (*path, ENTRY))]
        beneath += [(shape.of(item), (*path, "[0]")) for item in shape.first("prefixItems", [])[:1]]
        found = (
            self._inner(*each, depth + 1) for each in beneath if each[0].identity and depth < 3
        )
        return next((each for each in found if each is not None), None)


def _where(form: Shape, rivals: list[Shape]) -> Markup | None:
    test = form.distinction(rivals) if form.members else None
    return worded(test, (), frozenset({()})) if test else None


def _object_facts(shape: Shape, position: _Position) -> Iterator[Markup]:
    for keyword, branches in shape.unions:
        if all(each.only_requires for each in branches):
            options = (Markup(" with ").join(map(code, each.each("required"))) for each in branches)
            how_many = "exactly" if keyword == "oneOf" else "at least"
            yield Markup("Give {} one of: {}.").format(how_many, Markup(", ").join(options))
    for part in shape.parts:
        for name, others in part.get("dependentRequired", {}).items():
            yield code(name) + " needs " + Markup(" and ").join(map(code, others)) + "."
    yield from (each + "." for each in shape.bans(position.path, position.present))
    closers = (shape.first("additionalProperties"), shape.first("unevaluatedProperties"))
    if shape.members and any(each is False for each in closers):
        yield Markup("No other field is allowed.")


def _cited(*shapes: Shape) -> list[str]:
    comments = " ".join(part.get("$comment", "") for shape in shapes for part in shape.parts)
    return list(dict.fromkeys(re.findall(ID, comments)))
