"""What keywords ask of a value, as phrases that follow "must"."""

from collections.abc import Iterable
from typing import Any

from computespec.kit.base.text import LONGEST_LIST, brief_json, counted, listed, quote
from computespec.kit.schemas.compiled import CompiledSchema
from computespec.kit.schemas.kubernetes import UNIQUE_BY
from computespec.kit.schemas.subschemas import Subschema

_TYPES = {
    "string": "a string",
    "integer": "a whole number",
    "number": "a number",
    "object": "a mapping",
    "array": "a list",
    "null": "null",
}
BOUNDS = {
    "minimum": "at least",
    "maximum": "at most",
    "exclusiveMinimum": "more than",
    "exclusiveMaximum": "less than",
    "multipleOf": "a multiple of",
}
SIZES = {
    "Length": ("character", "characters"),
    "Items": ("item", "items"),
    "Properties": ("entry", "entries"),
}
# Up to here a list of choices is shown whole: the one that is wanted may be the last.
_MOST_CHOICES = 30
# A summary of a subschema stops here, since a reader would.
_DEEPEST = 3


def demand(keyword: str, limit: Any) -> str | None:
    """The phrase for a keyword that holds no subschema, or None if it asks nothing."""
    if keyword == "type":
        return f"be {listed(nouns_of(types_of(limit)))}"
    if keyword in ("enum", "const"):
        return f"be {offered(map(literal, limit if keyword == 'enum' else [limit]))}"
    if keyword in BOUNDS:
        return f"be {BOUNDS[keyword]} {limit}"
    if keyword[:3] in ("min", "max") and keyword[3:] in SIZES:
        if (keyword[:3], limit) in (("min", 1), ("max", 0)):
            return "not be empty" if limit else "be empty"
        bound = "at least" if keyword.startswith("min") else "at most"
        return f"have {bound} {counted(int(limit), *SIZES[keyword[3:]])}"
    if keyword == "required" and limit:
        return f"have the {fields(limit)}"
    if keyword == UNIQUE_BY:
        return f"not have two items with the same {listed(map(quote, limit), 'and')}"
    if keyword == "pattern":
        return f"match {limit}"
    if keyword == "format":
        return f"be in the format {quote(limit)}"
    return "not repeat an item" if (keyword, limit) == ("uniqueItems", True) else None


def summary(
    schema: CompiledSchema,
    node: Subschema,
    value: Any = ...,
    depth: int = 0,
    seen: set[int] | None = None,
) -> list[str]:
    """What a subschema asks. Given a value that passes it, only what that had to meet."""
    # References may lead to one definition by many ways.
    seen = set() if seen is None else seen
    if isinstance(node, bool) or depth > _DEEPEST or id(node) in seen:
        return []
    seen.add(id(node))
    phrases: list[str] = []
    parts = [*([schema.target(node)] if "$ref" in node else []), *node.get("allOf", ())]
    for branches in (node.get("anyOf", ()), node.get("oneOf", ())):
        if value is not ...:
            parts += [each for each in branches if schema.satisfies(each, value)][:1]
        elif all(each := [summary(schema, part, depth=depth + 1) for part in branches]) and each:
            phrases.append(either(" and ".join(option) for option in each))
    for name, part in node.get("properties", {}).items():
        if name in (value if isinstance(value, dict) else node.get("required", [name])):
            inner = value.get(name, ...) if isinstance(value, dict) else ...
            wanted = summary(schema, part, inner, depth + 1)
            if choices := [each for each in wanted if each.startswith('be "')] or wanted[:1]:
                phrases.append(f"have a field {quote(name)} that {_conjugated(choices[0])}")
    described = [name for name in node.get("required", ()) if quote(name) not in " ".join(phrases)]
    own = {**node, "required": described}
    # A type is seldom the point where anything else is asked.
    words = [word for word in own if word != "type" and (word != "format" or schema.formats)]
    phrases += filter(None, (demand(word, own[word]) for word in words))
    phrases += [phrase for part in parts for phrase in summary(schema, part, value, depth, seen)]
    phrases += [
        f"not {each}" for each in summary(schema, node.get("not", True), depth=depth + 1)[:1]
    ]
    if not phrases and "type" in node:
        return [f"be {listed(nouns_of(types_of(node['type'])))}"]
    return list(dict.fromkeys(phrases))


def that(phrases: list[str]) -> str:
    """Join phrases into a relative clause, such as `that is "a" and matches x`."""
    return f"that {' and '.join(map(_conjugated, phrases))}"


def either(phrases: Iterable[str]) -> str:
    """Join phrases as alternatives, saying each verb once: `be "a" or a list, or match x`."""
    by_verb: dict[str, dict[str, None]] = {}
    for phrase in phrases:
        verb = "have the field" if phrase.startswith("have the field ") else phrase.split()[0]
        if verb == "not":
            # "not a or b" would mean neither.
            verb = phrase
        by_verb.setdefault(verb, {})[phrase.removeprefix(verb).strip()] = None
    return ", or ".join(f"{verb} {offered(objects)}".strip() for verb, objects in by_verb.items())


def offered(choices: Iterable[str], conjunction: str = "or") -> str:
    """List choices, cutting the list later than `listed` does."""
    words = list(choices)
    if LONGEST_LIST < len(words) <= _MOST_CHOICES:
        words = [", ".join(words[:-1]), words[-1]]
    return listed(words, conjunction)


def literal(value: Any) -> str:
    """Quote a value, spelling out a mapping or a list."""
    return brief_json(value) if isinstance(value, dict | list) else quote(value)


def fields(names: list[str]) -> str:
    return f"{'field' if len(names) == 1 else 'fields'} {listed(map(quote, names), 'and')}"


def nouns_of(types: list[str]) -> list[str]:
    return [
        n for each in types for n in (["true", "false"] if each == "boolean" else [_TYPES[each]])
    ]


def types_of(keyword: str | list[str]) -> list[str]:
    return keyword if isinstance(keyword, list) else [keyword]


def _conjugated(phrase: str) -> str:
    verb, _, rest = phrase.partition(" ")
    if verb == "not":
        return f"is not{rest[2:]}" if rest.startswith("be ") else f"does {phrase}"
    return f"{ {'be': 'is', 'have': 'has', 'match': 'matches'}[verb] } {rest}"
