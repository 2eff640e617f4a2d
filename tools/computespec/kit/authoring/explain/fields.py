"""Finds what a field's path stands for: what it holds, and the rules that are about it."""

import re
from collections.abc import Callable, Iterator
from typing import Any, NotRequired, TypedDict

from computespec.kit.authoring.agreement.objects import ANY_MEMBER, Shape, forms_in
from computespec.kit.base import pointers
from computespec.kit.engine.explaining.demands import demand
from computespec.kit.engine.specification import Family


class InnerField(TypedDict):
    name: str
    required: bool
    description: str | None


class FieldRule(TypedDict):
    # Its scoped id.
    name: str
    sentence: str


class ExplainedField(TypedDict):
    family: str
    specVersion: str
    # A pointer, with `*` for any key or index.
    path: str
    required: bool
    description: str | None
    # Each can follow "must".
    demands: list[str]
    default: NotRequired[Any]
    # Its own, or those of each of its entries.
    fields: list[InnerField]
    rules: list[FieldRule]
    # What became of it in the family's newest version.
    successor: str | None


# A pointer, whether the field is required, and its value.
_Found = tuple[str, bool, Shape]


def explain_field(families: list[Family], path: str) -> list[ExplainedField]:
    """Every field that a path leads to, in the newest version of each family that has one.

    The path is a pointer, or names joined by dots. It may start with a version or a family, be only
    the end of a field's path, and leave out the keys of maps.
    """
    version, _, rest = path.partition("/")
    if of_version := [each for each in families if each.version == version]:
        families, path = of_version, rest
    steps = pointers.split(path) if path.startswith("/") else re.findall(r"[^./\[\]]+", path)
    if not steps:
        return []
    if len(steps) > 1 and (named := [each for each in families if each.name == steps[0]]):
        families, steps = named, steps[1:]
    from_the_top = _in_newest_versions(families, _from_the_top, steps)
    # Any word at all could be a key, so that is the last reading to try.
    if from_the_top and not from_the_top[0]["path"].endswith("*"):
        return from_the_top
    return _in_newest_versions(families, _from_anywhere, steps) or from_the_top


def field_names(families: list[Family]) -> set[str]:
    forms = (form for family in families for form in forms_in(family.schema.root))
    return {field.name for form in forms for field in form.own_fields}


def _in_newest_versions(
    families: list[Family], search: Callable[[Family, list[str]], list[_Found]], steps: list[str]
) -> list[ExplainedField]:
    newest = {each.name: (each, found) for each in families if (found := search(each, steps))}
    hits = [(family, *each) for family, found in newest.values() for each in found]
    named = [each for each in hits if not each[1].endswith("*")]
    return [_explained(*each) for each in named or hits]


def _from_the_top(family: Family, steps: list[str]) -> list[_Found]:
    top = Shape(family.schema.root, [("", frozenset())])
    return list(_follow(("", True, top), steps))[:1]


def _from_anywhere(family: Family, steps: list[str]) -> list[_Found]:
    found: dict[str, _Found] = {}
    for form in forms_in(family.schema.root):
        if any(field.name == steps[0] for field in form.own_fields):
            start = form.pointer.replace(ANY_MEMBER, "*"), True, form.shape
            for each in list(_follow(start, steps))[:1]:
                found.setdefault(each[0], each)
    return list(found.values())


def _follow(start: _Found, steps: list[str]) -> Iterator[_Found]:
    """Where the steps lead, the likeliest reading first."""
    pointer, _, shape = start
    if not steps:
        yield start
        return
    for field in shape.fields:
        if field.name == steps[0]:
            required = shape.always_requires(field.name, field.guard)
            yield from _follow(
                (pointers.join(pointer, field.name), required, field.value), steps[1:]
            )
    if shape.members.layers and not shape.fields:
        member = f"{pointer}/*", False, shape.members
        if any(field.name == steps[0] for field in shape.members.fields):
            yield from _follow(member, steps)
        yield from _follow(member, steps[1:])


def _explained(family: Family, pointer: str, required: bool, shape: Shape) -> ExplainedField:
    holder = shape if shape.fields else shape.members
    inner = {
        field.name: InnerField(
            name=field.name,
            required=holder.always_requires(field.name, frozenset()),
            description=_description(field.value),
        )
        for field in holder.fields
    }
    explained = ExplainedField(
        family=family.name,
        specVersion=family.version,
        path=pointer,
        required=required,
        description=" ".join(filter(None, map(_description, (shape, shape.members)))) or None,
        demands=_demands(shape),
        fields=list(inner.values()),
        rules=_rules(family, pointer, shape),
        successor=_successor(family, pointer),
    )
    if layer := shape.with_keyword("default"):
        explained["default"] = layer.node["default"]
    return explained


def _description(shape: Shape) -> str | None:
    layer = shape.with_keyword("description")
    return layer.node["description"] if layer else None


def _demands(shape: Shape) -> list[str]:
    """What is asked of the value whatever the rest of the document says."""
    keywords = [each for layer in shape.layers if not layer.guard for each in layer.node.items()]
    said_otherwise = ("required", "type") if shape.with_keyword("enum") else ("required",)
    phrases = (demand(word, limit) for word, limit in keywords if word not in said_otherwise)
    return list(dict.fromkeys(filter(None, phrases)))


def _rules(family: Family, pointer: str, shape: Shape) -> list[FieldRule]:
    """The requirements that the field's schema cites, or that report at it or at its entries."""
    cited = {name for layer in shape.layers for name in layer.node.get("$comment", "").split()}
    places = [pointer, f"{pointer}/*"] if shape.members.layers else [pointer]
    return [
        FieldRule(name=family.scoped(name), sentence=requirement["sentence"])
        for name, requirement in family.requirements.items()
        if name in cited
        or any(_reports_at(report["pointer"], places) for report in requirement["reports"])
    ]


def _reports_at(template: str | None, places: list[str]) -> bool:
    """A template's last segment may stand for several fields, and its rule be about another."""
    return template is not None and any(
        pointers.matches(template, place) and (place.endswith("*") or not template.endswith("}"))
        for place in places
    )


def _successor(family: Family, pointer: str) -> str | None:
    """What the newest version says of the field, or else of the nearest field that holds it."""
    newest = family.specification.versions_of(family.name)[-1]
    former = newest.definition.former_fields if newest.version != family.version else {}
    for place in pointers.lineage(pointer)[:-1]:
        name = pointers.split(place)[-1]
        # Beneath a field that was renamed too, only a name that no other field had can tell.
        is_unique = bool(former) and len(_from_anywhere(family, [name])) == 1
        for template, words in former.items():
            if pointers.matches(template, place) or (is_unique and template.endswith(f"/{name}")):
                return f'In {newest.version}, "{name}" {words}.'
    return None
