"""The fault of a value that fits several branches of a `oneOf`, and its likely cause."""

from collections import Counter
from typing import Any

from computespec.kit.base.text import LONGEST_QUOTE, listed, quote, shortened
from computespec.kit.engine.explaining.demands import fields, summary, that, types_of
from computespec.kit.engine.explaining.violations import Violation
from computespec.kit.schemas.compiled import CompiledSchema, parts_for_key
from computespec.kit.schemas.drafts import CONSTRAINTS

_Nodes = list[dict[str, Any]]
# These only lead to other subschemas, which are looked at themselves.
_LEADING = {"type", "$ref", "allOf"}
_BOUNDS = {"minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "multipleOf"}
_OF_STRINGS = {"pattern", "minLength", "maxLength"}
_OF_LISTS = {each for each in CONSTRAINTS if each.lower().endswith(("items", "contains"))}
_OF_MAPPINGS = {each for each in CONSTRAINTS if each.lower().endswith(("properties", "required"))}
_OF_MAPPINGS |= {"propertyNames", "dependentSchemas", "dependencies"}
_TYPED = _BOUNDS | _OF_STRINGS | _OF_LISTS | _OF_MAPPINGS
# By the type of a value: its noun, and which of those keywords bear on it.
_KINDS: dict[type, tuple[str, set[str]]] = {
    str: ("any string", _OF_STRINGS),
    list: ("any list", _OF_LISTS),
    dict: ("any mapping", _OF_MAPPINGS),
    bool: ("true and false", set()),
    type(None): ("null", set()),
}


def several_branches(schema: CompiledSchema, violation: Violation) -> str:
    """The rest of a sentence whose subject is the value."""
    value = violation.at.value
    passing = {
        number: branch
        for number, branch in enumerate(violation.node["oneOf"], 1)
        if schema.surely_satisfies(branch, value)
    }
    nodes = [schema.in_place(each) for each in passing.values()]
    if isinstance(value, dict) and len(telling := _telling_keys(value, nodes)) > 1:
        return f"must have only one of the {fields(telling)}"
    names = [_name(each) for each in passing.values()]
    uses = Counter(names)
    forms = [
        quote(name) if name and uses[name] == 1 else _numbered(schema, number, branch)
        for name, (number, branch) in zip(names, passing.items(), strict=True)
    ]
    short = [form.partition(" (one ")[0] for form in forms]
    cause = _cause(schema, value, list(passing.values()), nodes, short)
    return f"must fit exactly one form, but fits {listed(forms, 'and')}; {cause}"


def _telling_keys(value: dict[str, Any], branches: list[_Nodes]) -> list[str]:
    """For each branch, a key of the value that it requires and some other does not."""
    needs = [{key for node in nodes for key in node.get("required", ())} for nodes in branches]
    shared = set.intersection(*needs)
    own = [[key for key in value if key in keys and key not in shared] for keys in needs]
    return list(dict.fromkeys(keys[0] for keys in own if keys))


def _name(branch: Any) -> str:
    node = branch if isinstance(branch, dict) else {}
    name: str = node.get("title") or node.get("$ref", "#")[1:].rpartition("/")[2]
    return name


def _numbered(schema: CompiledSchema, number: int, branch: Any) -> str:
    phrases = summary(schema, branch)[:2]
    return f"form {number}" + (
        f" (one {shortened(that(phrases), LONGEST_QUOTE)})" if phrases else ""
    )


def _cause(
    schema: CompiledSchema, value: Any, passing: list[Any], branches: list[_Nodes], forms: list[str]
) -> str:
    mend = "the schema likely means anyOf"
    if isinstance(value, dict) and (tag := _absent_tag(schema, value, branches)):
        return f"add the field {quote(tag)}, which tells them apart"
    noun, own = _KINDS.get(type(value), ("any number", _BOUNDS))
    idle = _LEADING | (_TYPED - own)
    for form, nodes in zip(forms, branches, strict=True):
        if all(node.keys() & CONSTRAINTS <= idle for node in nodes):
            formats = [node["format"] for node in nodes if "format" in node and own is _OF_STRINGS]
            if formats and not schema.formats:
                return f"the format {quote(formats[0])} would tell them apart under --formats"
            if not any("type" in node for node in nodes):
                return f'{form} has no "type", so it takes {noun}'
            if not formats and not _is_integer_branch(nodes):
                return f"{form} takes {noun}, so {mend}"
    if _asked(branches[0]) == _asked(branches[1]):
        return f"{forms[0]} and {forms[1]} ask the same, so no value can fit only one"
    for form, nodes in zip(forms, branches, strict=True) if isinstance(value, dict) else ():
        is_open = not any("additionalProperties" in node for node in nodes)
        strays = [key for key in value if not any(parts_for_key(node, key) for node in nodes)]
        if is_open and strays:
            return f"{form} is open, so it also takes the {fields(strays)}"
    return f"they overlap, so {mend}"


def _is_integer_branch(nodes: _Nodes) -> bool:
    return any("integer" in types_of(node.get("type", [])) for node in nodes)


def _asked(nodes: _Nodes) -> list[dict[str, Any]]:
    asked = ({key: node[key] for key in node.keys() & CONSTRAINTS - {"$ref"}} for node in nodes)
    return [each for each in asked if each]


def _absent_tag(
    schema: CompiledSchema, value: dict[str, Any], branches: list[_Nodes]
) -> str | None:
    """A field that the value lacks, and that the first two branches hold to different choices."""
    first, second = (
        {
            key: choices
            for node in nodes
            for key, part in node.get("properties", {}).items()
            for each in schema.in_place(part)
            if (choices := [each["const"]] if "const" in each else each.get("enum"))
        }
        for nodes in branches[:2]
    )
    for key in (each for each in first if each in second and each not in value):
        if not any(choice in second[key] for choice in first[key]):
            return str(key)
    return None
