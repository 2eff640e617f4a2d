"""Random pairs of schemas, and a check of the search against values tried one by one."""

import copy
import itertools
import json

from computespec.kit.base.errors import ToolError
from computespec.kit.schemas.compiled import compile_schema
from computespec.kit.schemas.loading import load_value
from computespec.kit.schemas.second_engine import second_validator
from computespec.kit.schemas.solver.limits import Undecided, deep_stack
from computespec.kit.schemas.solver.pair import Pair
from computespec.kit.schemas.subschemas import subschemas

KEYS = ["a", "b", "ab", "c"]
SCALARS = [None, True, False, -1, 0, 1, 2, 3, 4, 6, 0.5, 1.5, 0.25, "", *KEYS, "aa", "ba", "abc"]
PATTERNS = ["^a", "b$", "^[ab]*$", "^.$", "a|c", "^(ab)+$", "^(?!a)", "^[^a]", "^a?b?$", "(?<=a)b"]
# It has no automaton.
PATTERNS += [r"(a|b)\1"]
TYPES = ["null", "boolean", "integer", "number", "string", "array", "object"]
THEMES = {
    "scalar": "minimum maximum exclusiveMinimum exclusiveMaximum multipleOf minLength maxLength "
    "pattern enum const type",
    "object": "properties properties patternProperties additionalProperties propertyNames required "
    "minProperties maxProperties dependentRequired dependentSchemas unevaluatedProperties",
    "array": "items prefixItems contains contains minContains maxContains minItems maxItems "
    "uniqueItems unevaluatedItems",
}
LOGIC = ["allOf", "anyOf", "oneOf", "not", "if", "then", "else", "$ref", "type", "enum"]


def random_value(rng, depth=2):
    shape = rng.random()
    if depth == 0 or shape < 0.4:
        return rng.choice(SCALARS)
    if shape < 0.7:
        return [random_value(rng, depth - 1) for _ in range(rng.randrange(5))]
    keys = rng.sample([*KEYS, "", "ba"], rng.randrange(4))
    return {key: random_value(rng, depth - 1) for key in keys}


def random_schema(rng, depth, theme):
    if rng.random() < 0.1:
        return rng.random() < 0.6
    words = THEMES[theme].split() + LOGIC if depth > 0 else [*THEMES["scalar"].split(), "$ref"]
    keywords = rng.sample(words, rng.randint(1, 4 if depth > 0 else 2))
    if depth > 0 and theme == "object" and rng.random() < 0.15:
        return {"oneOf": [random_tagged(rng) for _ in range(rng.randint(2, 4))]}
    keywords += ["if"] if {"then", "else"} & set(keywords) else []
    return {keyword: random_argument(rng, keyword, depth, theme) for keyword in keywords}


def random_tagged(rng):
    tags = {key: {"enum": rng.sample([0, 1, "a", None], rng.randint(1, 2))} for key in "ab"}
    named = {key: tags[key] for key in rng.sample(["a", "b"], rng.randint(1, 2))}
    return {"type": "object", "properties": named, "required": rng.sample("abc", rng.randrange(3))}


def random_argument(rng, keyword, depth, theme):
    def beside():
        return random_schema(rng, depth - 1, theme)

    def beneath():
        return random_schema(rng, depth - rng.randint(1, 2), rng.choice(list(THEMES)))

    def some(choices):
        return rng.sample(choices, rng.randint(1, 2))

    makers = {
        "type": lambda: rng.sample(TYPES, rng.randint(1, 4)),
        "enum": lambda: [random_value(rng, rng.randrange(2)) for _ in range(rng.randint(1, 4))],
        "const": lambda: random_value(rng, 1),
        "minimum maximum exclusiveMinimum exclusiveMaximum": lambda: rng.choice([0, 0.5, 1, 2, 4]),
        "multipleOf": lambda: rng.choice([0.5, 1, 1.5, 2, 3]),
        "pattern": lambda: rng.choice(PATTERNS),
        "uniqueItems": lambda: rng.random() < 0.9,
        "required": lambda: some(KEYS),
        "dependentRequired": lambda: {key: some(KEYS) for key in some(KEYS)},
        "dependentSchemas": lambda: {key: beside() for key in some(KEYS)},
        "properties": lambda: {key: beneath() for key in some(KEYS)},
        "patternProperties": lambda: {pattern: beneath() for pattern in some(PATTERNS)},
        "prefixItems": lambda: [beneath() for _ in range(rng.randint(1, 2))],
        "allOf anyOf oneOf": lambda: [beside() for _ in range(rng.randint(1, 3))],
        "not if then else": beside,
        "$ref": lambda: rng.choice(["#", "#/$defs/x", "#/$defs/x", "#/$defs/y"]),
    }
    for keywords, make in makers.items():
        if keyword in keywords.split():
            return make()
    return rng.randrange(4) if keyword.startswith(("min", "max")) else beneath()


def random_pair(rng):
    """Mostly a schema and a small edit of it, since unrelated schemas are easy to tell apart."""
    theme = rng.choice(list(THEMES))
    definitions = {"x": random_schema(rng, 1, theme), "y": random_schema(rng, 1, "object")}
    old = {"allOf": [random_schema(rng, rng.randint(1, 3), theme)], "$defs": definitions}
    new = copy.deepcopy(old)
    if rng.random() < 0.25:
        new["allOf"] = [random_schema(rng, 2, theme)]
    for _ in range(rng.randint(1, 2)):
        _, node = rng.choice(list(subschemas(new)))
        keyword = rng.choice([each for each in node if each != "$defs"] or ["type"])
        if rng.random() < 0.4:
            node.pop(keyword, None)
        else:
            node[keyword] = random_argument(rng, keyword, 1, theme)
    return (old, new) if rng.random() < 0.5 else (new, old)


def trial_values(rng):
    few = [None, 0, 1, 0.5, "a", "b", [], {}]
    arrays = [list(each) for n in range(4) for each in itertools.product(few, repeat=n)]
    objects = [
        dict(zip(keys, values, strict=True))
        for n in range(3)
        for keys in itertools.combinations(KEYS, n)
        for values in itertools.product(few, repeat=n)
    ]
    return SCALARS + arrays + objects + [random_value(rng, 3) for _ in range(1500)]


def audit(old, new, values):
    """What the search says of a pair. Fails if the engines show that to be wrong."""
    shown = json.dumps([old, new])
    with deep_stack():
        try:
            pair = Pair(load_value(old), load_value(new), seconds=2)
            witness = pair.find(-pair.rejecting.root)
        except ToolError:
            return "refused"
        except Undecided:
            return "unknown"
    fast = [compile_schema(each).is_valid for each in (old, new)]
    slow = [second_validator(each).is_valid for each in (old, new)]

    def breaks(engines, value):
        return engines[0](value) and not engines[1](value)

    if witness:
        assert breaks(fast, witness.value) or breaks(slow, witness.value), (shown, witness)
        return "breaking"
    for value in values:
        assert not (breaks(fast, value) and breaks(slow, value)), (shown, value)
    return "compatible"


def random_pattern(rng, depth=3):
    pieces = []
    for _ in range(rng.randint(1, 3)):
        shape = rng.random()
        if shape < 0.2:
            pieces.append(rng.choice(["^", "$", r"\b", r"\B"]))
        elif shape < 0.3 and depth:
            pieces.append(f"(?{rng.choice('=!')}{random_pattern(rng, depth - 1)})")
        elif shape < 0.4:
            behind = rng.choice(["a", "-", "^", "ab|b", "^a*", "[^a]{2}", "a.*", "(?<!a)b"])
            pieces.append(f"(?<{rng.choice('=!')}{behind})")
        else:
            atom = rng.choice(["a", "b", "-", ".", "[ab]", "[^a]", r"\w", r"\s", "[+-a]", r"\x61"])
            if shape < 0.6 and depth:
                atom = f"({random_pattern(rng, depth - 1)}|{rng.choice(['', 'b', 'a$'])})"
            pieces.append(atom + rng.choice(["", "", "*", "+?", "?", "{2}", "{1,2}", "{2,}"]))
    return "".join(pieces)
