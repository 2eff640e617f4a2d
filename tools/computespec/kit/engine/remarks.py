"""What a bare schema says of a value besides its faults: warnings, and what went unchecked."""

import copy
from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import Any

from computespec.kit.base import pointers
from computespec.kit.base.text import printable, quote, shortened, suggestion
from computespec.kit.engine.definition import Finding
from computespec.kit.engine.specification import Family
from computespec.kit.schemas.compiled import Application, CompiledSchema
from computespec.kit.schemas.kubernetes import KEPT_FIELDS, OWN_FORMAT, RULES
from computespec.kit.schemas.subschemas import subschemas

# The second is VS Code's, and most of SchemaStore uses it.
_DEPRECATING = ("deprecated", "deprecationMessage")
_OF_KUBERNETES = (KEPT_FIELDS, OWN_FORMAT, RULES)
_LONGEST_ADVICE = 160


@lru_cache(maxsize=256)
def is_unremarkable(family: Family) -> Callable[[Any], bool]:
    """The quickest test that a value is valid, with no warning and nothing left unchecked."""
    schema = family.schema
    if not _has(family, *_DEPRECATING, *_OF_KUBERNETES):
        return schema.accepts
    return lambda value: (
        schema.accepts(value) and not (warnings(family, value) or unchecked_rules(family, value))
    )


def warnings(family: Family, value: Any) -> list[Finding]:
    """Each use of something deprecated, and each field that Kubernetes would drop."""
    found: list[Finding] = []
    if _has(family, *_DEPRECATING) and not _undeprecated(family.schema).accepts(value):
        found += _deprecated_uses(family.schema, value)
    if _has(family, KEPT_FIELDS):
        found += _dropped_fields(family.schema, value)
    return found


def unchecked_rules(family: Family, value: Any) -> list[tuple[str, str]]:
    """The pointer and the name of each check that only a Kubernetes server can make."""
    found = []
    for at, node in _applied(family.schema, value) if _has(family, RULES, OWN_FORMAT) else ():
        rules = node.get(RULES) if at.value is not None else None
        for rule in rules if isinstance(rules, list) else ():
            text = rule.get("rule") if isinstance(rule, dict) else rule
            found.append((at.pointer, f"the CEL rule {quote(' '.join(str(text).split()))}"))
        if OWN_FORMAT in node and isinstance(at.value, str):
            found.append((at.pointer, f"Kubernetes' format {quote(node[OWN_FORMAT])}"))
    return found


def _has(family: Family, *keywords: str) -> bool:
    # A specification with prose reports only what that declares.
    return not (family.has_prose or family.schema.engine.keywords.isdisjoint(keywords))


def _applied(schema: CompiledSchema, value: Any) -> Iterator[tuple[Application, dict[str, Any]]]:
    for at in schema.applications(Application(schema.root, value, "")):
        if isinstance(at.node, dict):
            yield at, at.node


def _advice(node: dict[str, Any]) -> str | None:
    """What a deprecated subschema says to do instead, which may be nothing. Else None."""
    if isinstance(message := node.get("deprecationMessage"), str):
        return printable(shortened(" ".join(message.split()), _LONGEST_ADVICE))
    return "" if node.get("deprecated") is True else None


@lru_cache(maxsize=256)
def _undeprecated(schema: CompiledSchema) -> CompiledSchema:
    """The schema in which whatever is deprecated admits nothing."""
    root = copy.deepcopy(schema.root)
    for _, node in subschemas(root, having=set(_DEPRECATING)):
        if _advice(node) is not None:
            node["enum"] = []
    return CompiledSchema(root, formats=schema.formats)


def _deprecated_uses(schema: CompiledSchema, value: Any) -> list[Finding]:
    found: dict[str, Finding] = {}
    for at, node in _applied(schema, value):
        advice = _advice(node)
        if advice is not None and at.pointer not in found and not _has_another_way(schema, at):
            keyword = next(each for each in reversed(_DEPRECATING) if each in node)
            message = f"{_subject(at)} is deprecated" + (f". {advice}" if advice else "")
            place = f"{at.location}/{keyword}"
            found[at.pointer] = Finding("deprecated", at.pointer, message, keyword=place)
    return list(found.values())


def _has_another_way(schema: CompiledSchema, at: Application) -> bool:
    """Whether an `anyOf` on the way also takes the value by a branch with nothing deprecated."""
    strict = _undeprecated(schema)
    while at.parent:
        if at.steps[:1] == ("anyOf",):
            branches = pointers.resolve(strict.root, at.parent.location)["anyOf"]
            if any(strict.satisfies(each, at.value) for each in branches):
                return True
        at = at.parent
    return False


def _subject(at: Application) -> str:
    from computespec.kit.engine.explaining.wording import subject_of

    way = at
    while way.parent and way.parent.pointer == at.pointer:
        if way.steps[:1] in (("anyOf",), ("oneOf",), ("then",), ("else",)):
            return f"this form of {subject_of(at)}"
        way = way.parent
    return subject_of(at)


def _dropped_fields(schema: CompiledSchema, value: Any) -> Iterator[Finding]:
    for at, node in _applied(schema, value):
        if KEPT_FIELDS in node and isinstance(at.value, dict):
            unused = [key for key in node[KEPT_FIELDS] if key not in at.value]
            for key in (each for each in at.value if each not in node[KEPT_FIELDS]):
                message = f"Kubernetes drops the unknown field {quote(key)}, or kubectl refuses it"
                yield Finding(
                    "dropped-field", at.pointer, message + suggestion(key, unused), key=key
                )
