"""Puts a schema's constraints and its `if` tests into words."""

import re
from collections.abc import Iterator
from typing import Any, TypeGuard

from markupsafe import Markup

from computespec.kit.base import pointers
from computespec.kit.base.text import counted, spell_json
from computespec.kit.engine.explaining.demands import BOUNDS, SIZES, types_of
from computespec.kit.schemas.compiled import target_pointer
from computespec.kit.schemas.subschemas import APPLICATORS, Subschema

Path = tuple[str, ...]
ITEM, ENTRY = "[]", "{name}"
DISTINCT = Markup("a list with no item twice")
# A pattern that only picks a word from each of some lists, such as `^(a|b)\.(c|d)$`.
_CHOICE = r"\((?:\?:)?(\w[\w-]*(?:\|\w[\w-]*)*)\)"
_CHOICES = re.compile(rf"\^{_CHOICE}(?:(?P<joint>\\\.|[-_:/]){_CHOICE}(?:(?P=joint){_CHOICE})*)?\$")
_WORDED = {"properties", "additionalProperties", "not", "allOf", "anyOf", "oneOf", "contains"}
_UNWORDED = (APPLICATORS - _WORDED) | {"dependentRequired", "minContains", "maxContains"}


def dotted(path: Path) -> str:
    return ".".join(path).replace(".[", "[")


def named(path: Path) -> Markup:
    return code(dotted(path)) if path else Markup("the document")


def code(text: str) -> Markup:
    return Markup("<code>{}</code>").format(text)


def literal(value: Any) -> Markup:
    return code(spell_json(value))


def types(node: dict[str, Any]) -> list[str]:
    return types_of(node.get("type", []))


def constraints(node: dict[str, Any]) -> Iterator[Markup]:
    """What a value is, besides its type. Each phrase can follow "is"."""
    if "const" in node:
        yield Markup("exactly ") + literal(node["const"])
    if "enum" in node:
        opening = "exactly " if len(node["enum"]) == 1 else "one of "
        yield opening + Markup(", ").join(map(literal, node["enum"]))
    for keyword, phrase in BOUNDS.items():
        if keyword in node:
            yield Markup(f"{phrase} {node[keyword]:,}")
    for measure, nouns in SIZES.items():
        least, most = node.get(f"min{measure}"), node.get(f"max{measure}")
        if least:
            yield Markup("not empty" if least == 1 else f"at least {counted(least, *nouns)} long")
        if most is not None:
            yield Markup(f"at most {counted(most, *nouns)} long" if most else "empty")
    if node.get("uniqueItems"):
        yield DISTINCT
    if "pattern" in node:
        yield _spelt_out(node["pattern"]) or Markup("text that matches ") + code(node["pattern"])
    if is_plain(ban := node.get("not")):
        phrases = list(constraints(ban)) or _of_type(ban)
        opening = "not " if len(phrases) == 1 else "not at once "
        yield opening + Markup(" and ").join(map(_bare, phrases))


def is_plain(test: Any) -> TypeGuard[dict[str, Any]]:
    """Whether a subschema says something of a value itself, and nothing of what it holds."""
    if not isinstance(test, dict) or test.keys() & {*_WORDED, *_UNWORDED, "required", "$ref"}:
        return False
    return any(constraints(test)) or "type" in test


def _bare(phrase: Markup) -> Markup:
    return Markup(phrase.removeprefix("exactly "))


def _of_type(test: dict[str, Any]) -> list[Markup]:
    return [Markup("of type ") + " or ".join(types(test))] if types(test) else []


def _spelt_out(pattern: str) -> Markup | None:
    found = _CHOICES.fullmatch(pattern)
    if found is None:
        return None
    choices = [
        "one of " + Markup(", ").join(map(code, words.split("|")))
        for words in re.findall(_CHOICE, pattern)
    ]
    if not found["joint"]:
        return choices[0]
    lines = Markup(";<br>then ").join(choices)
    opening = Markup("made of {} words joined by {}:<br>first {}")
    return opening.format(len(choices), code(found["joint"][-1]), lines)


def required_by(test: Subschema, path: Path) -> Iterator[Path]:
    if isinstance(test, bool):
        return
    for name in test.get("required", []):
        yield (*path, name)
        yield from required_by(test.get("properties", {}).get(name, {}), (*path, name))


def worded(test: Subschema, path: Path, present: frozenset[Path]) -> Markup:
    """An `if` about the value at `path`. `present` holds fields that are sure to be there."""
    return Markup(" and ").join(_clauses(test, path, present)) or named(path) + " is anything"


def _clauses(test: Subschema, path: Path, present: frozenset[Path]) -> Iterator[Markup]:
    if isinstance(test, bool):
        yield from [] if test else [named(path) + " is absent"]
        return
    subject = named(path) if path in present else named(path) + ", if given,"
    if "$ref" in test:
        steps = pointers.split(target_pointer(test))
        yield subject + " fits " + ("the definition " + code(steps[-1]) if steps else "this schema")
    if test.keys() & _UNWORDED or test.get("additionalProperties") is False:
        yield subject + " fits " + literal(test)
        return
    required, properties = test.get("required", []), test.get("properties", {})
    kinds = [] if required else _of_type(test)
    own = {keyword: value for keyword, value in test.items() if keyword != "not"}
    if phrases := [*kinds, *constraints(own)]:
        yield subject + " is " + _bare(Markup(", ").join(phrases))
    present |= {(*path, name) for name in required}
    for name in dict.fromkeys([*required, *properties]):
        about = list(_clauses(properties.get(name, {}), (*path, name), present))
        yield from about or ([named((*path, name)) + " is given"] if name in required else [])
    for part in test.get("allOf", []):
        yield from _clauses(part, path, present)
    for keyword, opening in (("anyOf", "either "), ("oneOf", "just one holds of: ")):
        if keyword in test:
            options = [_bracketed(list(_clauses(each, path, present))) for each in test[keyword]]
            yield (opening if options[1:] else "") + Markup(" or ").join(options)
    if "contains" in test:
        item = (*path, ITEM)
        yield "for some item " + worded(test["contains"], item, present | {item})
    if "not" in test:
        yield Markup("it is not so that ") + worded(test["not"], path, present)
    if isinstance(each := test.get("additionalProperties"), dict):
        entry = (*path, ENTRY)
        if each.keys() == {"not"}:
            yield Markup("there is no entry where ") + worded(each["not"], entry, present | {entry})
        else:
            yield Markup("in every entry ") + worded(each, entry, present | {entry})


def _bracketed(clauses: list[Markup]) -> Markup:
    words = Markup(" and ").join(clauses) or Markup("anything")
    return "(" + words + ")" if clauses[1:] else words
