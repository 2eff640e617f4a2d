"""Reads a table of fields, places it in the schema, and compares each row with its field."""

import json
import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from computespec.kit.authoring.agreement.objects import ANY_TYPE, Field, Form, Shape, shapes_at
from computespec.kit.authoring.agreement.terms import StatedType
from computespec.kit.authoring.prose import CODE_SPAN, Table
from computespec.kit.base.text import brief_json, listed
from computespec.kit.base.values import same_json

_POINTER = re.compile(r"\b[Ff]ields? of (?:[^`./]*`)?(/[^\s`]*)")
_NAMES = re.compile(r"`[^`]+`(?:(?:,| and|, and) `[^`]+`)*")
_VALUE = r"`[^`]*`|\"[^\"]*\"|true|false|null|empty|-?[0-9]+(?:,[0-9]{3})*(?:\.[0-9]+)?"
_DEFAULT = re.compile(
    rf"\b(?:Default:?|[Tt]he default is|[Dd]efaults to|, default) ({_VALUE})"
    rf"|({_VALUE})(?=, the default| \(the default\)| by default)"
)
_PRESENCES = {"yes": "required", "no": "optional", "": "optional"}
_NULLABLE = ("nullable", "required, or null")


class Mismatch(NamedTuple):
    """What the prose says, and what the schema says at a pointer."""

    said: str
    actual: str
    pointer: str


class FieldRow(NamedTuple):
    name: str
    type: str
    # None where the table has no such column.
    presence: str | None
    # The default as it is written, and the rest of the last cell.
    default: str | None
    content: str
    line: int


class FieldGroup(NamedTuple):
    """The rows of a table that describe one object, and what the prose says of where that is."""

    rows: list[FieldRow]
    pointer: str | None
    labels: list[str]


def field_groups(table: Table) -> list[FieldGroup]:
    """A table of fields has a column of names in backticks, and after it one headed Type."""
    heads = [head.lower() for head in table.header]
    if "type" not in heads:
        return []
    columns = reversed(range(heads.index("type")))
    names = next(
        (c for c in columns if all(_NAMES.fullmatch(r.cells[c]) for r in table.rows)), None
    )
    if names is None:
        return []
    presence = next((h for h in ("", "presence", "required", "required?") if h in heads), None)
    groups: dict[str, list[FieldRow]] = {}
    label = ""
    for cells, line in table.rows:
        label = cells[0] if names and cells[0] else label
        row = dict(zip(heads, cells, strict=True))
        content = cells[-1] if heads[-1] not in ("type", presence, "default") else ""
        stated = _DEFAULT.search(content)
        default = (stated and (stated[1] or stated[2])) or row.get("default", "").strip(
            "-\u2013\u2014"
        )
        if stated and stated[1]:
            content = content.replace(stated[0], "")
        word = None if presence is None else row[presence].strip("*").lower()
        word = word if word is None else _PRESENCES.get(word, word)
        groups.setdefault(label, []).extend(
            FieldRow(name, row["type"], word, default or None, content, line)
            for name in _spans(cells[names])
        )
    head = _spans(table.header[names])
    return [_group(rows, _spans(label) + head, table.lead) for label, rows in groups.items()]


def _group(rows: list[FieldRow], spans: list[str], lead: str) -> FieldGroup:
    pointers = [each for each in spans if each.startswith("/")] or _POINTER.findall(lead)[-1:]
    labels = [each for each in spans if not each.startswith("/")]
    return FieldGroup(rows, pointers[0].rstrip("/") if pointers else None, labels)


def _spans(text: str) -> list[str]:
    return [span[2] for span in CODE_SPAN.finditer(text)]


def place(group: FieldGroup, root: Any, forms: list[Form]) -> list[Form]:
    """The forms that fit the rows best, among those that the group's pointer and labels allow.

    With neither, a form has to have at least half of the rows' fields.
    """
    names = {row.name for row in group.rows}
    forms = [form for form in forms if form.labels.issuperset(group.labels)]
    if group.pointer is not None:
        there = {shape.identity for shape in shapes_at(root, group.pointer)}
        forms = [form for form in forms if form.shape.identity in there]
    fits = [_fit(form, names) for form in forms]
    best = max(fits, default=(0, 0))
    if 2 * best[0] < len(names) and group.pointer is None and not group.labels:
        return []
    return [form for form, fit in zip(forms, fits, strict=True) if fit == best]


def _fit(form: Form, names: set[str]) -> tuple[int, int]:
    own = {field.name for field in form.own_fields}
    return sum(form.field(name) is not None for name in names), -len(own ^ names)


def mismatches(
    row: FieldRow, stated: StatedType | None, form: Form, field: Field
) -> Iterator[Mismatch]:
    if stated:
        if row.presence in _NULLABLE:
            stated = stated._replace(types=stated.types | {"null"})
        yield from _type_mismatches(stated, field.value, "is")
    yield from _presence_mismatches(row, form, field)
    given = field.value.with_keyword("default")
    pointer = f"{given.pointer}/default" if given else field.pointer
    actual = brief_json(given.node["default"]) if given else "none"
    if row.default and not (given and _spells(row.default, given.node["default"])):
        yield Mismatch(f"has the default {row.default}", actual, pointer)
    # That null is the default is what "nullable" says.
    elif not row.default and given and given.node["default"] is not None:
        yield Mismatch("has no default", actual, pointer)


def _presence_mismatches(row: FieldRow, form: Form, field: Field) -> Iterator[Mismatch]:
    if row.presence is None:
        return
    holder = field.holder
    guard = form.guard if holder is form.shape else field.guard
    is_required = holder.always_requires(field.name, guard)
    listing = (e for e in holder.layers if field.name in e.node.get("required", ()))
    pointer = next((f"{each.pointer}/required" for each in listing), field.pointer)
    if row.presence in ("required", "optional", *_NULLABLE):
        agrees = is_required == row.presence.startswith("required")
    else:
        # Any other words, such as "see §4", say that it depends.
        agrees = not is_required and holder.may_require(field.name)
    if not agrees:
        actual = "optional" if pointer == field.pointer else "only sometimes required"
        said = row.presence if "required" in row.presence or " " not in row.presence else None
        said = said or f'only sometimes required ("{row.presence}")'
        yield Mismatch(f"is {said}", "required" if is_required else actual, pointer)


def _type_mismatches(stated: StatedType, shape: Shape, verb: str) -> Iterator[Mismatch]:
    actual, wanted = shape.types, stated.types
    if stated.names_an_object and shape.fields:
        wanted |= actual - {"null"}
    typed = shape.with_keyword("type")
    pointer = f"{typed.pointer}/type" if typed else shape.layers[0].pointer
    if actual != wanted:
        yield Mismatch(f"{verb} {_in_words(wanted)}", _in_words(actual), pointer)
    elif "map" in stated.nouns and shape.has_fields():
        yield Mismatch(f"{verb} a map", "an object with fields of its own", pointer)
    elif {"object", "map"} & {*stated.nouns} == {"object"} and shape.is_map and not shape.fields:
        yield Mismatch(f"{verb} an object", "a map", pointer)
    elif stated.members and shape.members.layers:
        yield from _type_mismatches(stated.members, shape.members, "has members that are each")
    elif stated.members and stated.members.types != ANY_TYPE:
        said = f"has members that are each {_in_words(stated.members.types)}"
        yield Mismatch(said, _in_words(ANY_TYPE), pointer)


def row_for(field: Field) -> str:
    """Write the start of a row that agrees with a field."""
    types = re.sub(r"\b(?:an?|of) | type", "", _in_words(field.value.types))
    types = types.replace("object", "map") if field.value.is_map else types
    is_required = field.holder.always_requires(field.name, field.guard)
    return f"| `{field.name}` | {types} | {'required' if is_required else 'optional'} |"


def _in_words(types: frozenset[str]) -> str:
    if types >= ANY_TYPE - {"null"}:
        return "of any type" if "null" in types else "of any type but null"
    nouns = {"string": "a string", "fraction": "a number", "integer": "an integer"}
    nouns |= {"boolean": "a boolean", "array": "a list", "object": "an object", "null": "null"}
    shown = types - {"integer"} if "fraction" in types else types
    return listed(noun for name, noun in nouns.items() if name in shown) or "forbidden"


def _spells(written: str, value: Any) -> bool:
    text = written.strip("`")
    if text == value or (written == "empty" and value in ("", [], {})):
        return True
    try:
        return same_json(json.loads(text if "`" in written else text.replace(",", "")), value)
    except ValueError:
        return False
