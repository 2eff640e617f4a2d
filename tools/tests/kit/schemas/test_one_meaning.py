"""`validate`, the solver and Node give one answer on generated patterns and numbers."""

import json
import os
import random
import shutil
import subprocess
from fractions import Fraction

import pytest

from computespec.kit.base.errors import ToolError
from computespec.kit.library import load_schema
from computespec.kit.reading.by_suffix import read_by_suffix
from computespec.kit.schemas.first_engine import GaveUp
from computespec.kit.schemas.solver.evaluation import Evaluation
from computespec.kit.schemas.solver.terms import Terms
from computespec.kit.schemas.solver.translation import Translation

SEED = int(os.environ.get("COMPUTESPEC_SEED", "1"))
ATOMS = [
    r"a",
    r"b",
    r"a",
    r"b",
    r"A",
    r"_",
    r"-",
    r"1",
    r"é",
    r"🌳",
    r"<",
    r".",
    r"\d",
    r"\D",
    r"\w",
    r"\W",
    r"\s",
    r"\S",
    r"\<",
    r"\>",
    r"\-",
    r"\/",
    r"\_",
    r"\#",
    r"\.",
    r"\n",
    r"\r",
    r"\t",
    r"\v",
    r"\f",
    r"\0",
    r"\x61",
    r"\cJ",
    r"\u00e9",
    r"\ud83c\udf33",
    r"\ud83c",
    r"\A",
    r"\z",
    r"\Z",
    r"\a",
    r"\e",
    r"\h",
    r"\R",
    r"\k",
    r"\12",
    r"\8",
    r"\c",
    r"{",
    r"}",
    r"]",
    r"{,2}",
    r"&",
    r"~",
    r"\p{L}",
    r"\P{Lu}",
]
MEMBERS = [
    r"a",
    r"b",
    r"a-c",
    r"A-Z",
    r"0-9",
    r"_",
    r"é",
    r"🌳",
    r"-",
    r"-",
    r"^",
    r"[",
    r"&",
    r"&&",
    r"~~",
    r"--",
    r".",
    r"\d",
    r"\w",
    r"\W",
    r"\s",
    r"\S",
    r"\b",
    r"\B",
    r"\<",
    r"\]",
    r"\-",
    r"\n",
    r"\1",
    r"\w-.",
    r"[:alpha:",
    r"\u00e0-\u00ff",
    r"\ud800-\udfff",
    r"\u0020-\ud7ff",
    r"\p{Ll}",
]
ASSERTIONS = ("^", "$", r"\b", r"\B")
GROUPS = ("(", "(", "(?:", "(?:", "(?=", "(?!", "(?<=", "(?<!", "(?<n>")
QUANTIFIERS = ("",) * 8 + ("*", "+", "?", "*?", "+?", "{2}", "{0,2}", "{1,}", "{0}")
LETTERS = "aaabbAz_-1é<>. \n\r\b\u00a0\u0085\u2028\ufeff٣&[{🌳"
MATCH = """
const compiled = (pattern) => {
  for (const flags of ["u", ""]) try { return new RegExp(pattern, flags) } catch {}
};
answer(([pattern, texts]) => {
  const regex = compiled(pattern);
  // V8 also looks between the halves of a pair, which the standard does not.
  const whole = regex && new RegExp(`^[^]*?(?:${pattern})`, regex.flags);
  return regex ? [regex.unicode, texts.map((text) => whole.test(text))] : null;
});
"""
COMPARE = """
const scaled = (text) => {
  const [, whole, part, power] = /^(-?\\d+)\\.?(\\d*)(?:e(-?\\d+))?$/.exec(text);
  return BigInt(whole + part) * 10n ** BigInt(400 + Number(power ?? 0) - part.length);
};
answer(([keyword, ...texts]) => {
  const [limit, value] = texts.map(scaled);
  if (keyword == "multipleOf") return value % limit == 0n;
  return {minimum: value >= limit, exclusiveMaximum: value < limit, const: value == limit}[keyword];
});
"""
needs_node = pytest.mark.skipif(not shutil.which("node"), reason="needs Node")


def ask_node(script, questions):
    prelude = (
        "const answer = (one) => console.log(JSON.stringify("
        "JSON.parse(require('fs').readFileSync(0, 'utf8')).map(one)));"
    )
    command = ["node", "-e", prelude + script]
    return json.loads(subprocess.check_output(command, input=json.dumps(questions), text=True))


def solver_for(schema):
    terms = Terms()
    root = Translation(terms, schema.family.loaded).root
    return lambda value: Evaluation(terms, value).holds(root)


def random_pattern(chance, depth=0):
    def piece():
        roll = chance.random()
        if roll < 0.15:
            return chance.choice(ASSERTIONS)
        if roll < 0.4 and depth < 2:
            atom = f"{chance.choice(GROUPS)}{random_pattern(chance, depth + 1)})"
        elif roll < 0.55:
            atom = (
                chance.choice(("[", "[^"))
                + "".join(chance.choices(MEMBERS, k=chance.randrange(4)))
                + "]"
            )
        else:
            atom = chance.choice(
                (r"\1", r"\2") if roll < 0.62 else ATOMS[:4] if roll < 0.75 else ATOMS
            )
        return atom + chance.choice(QUANTIFIERS)

    branches = range(chance.choice((1, 1, 2)))
    return "|".join("".join(piece() for _ in range(chance.randrange(4))) for _ in branches)


@needs_node
def test_patterns_mean_what_node_says():
    chance = random.Random(SEED)
    questions = []
    for _ in range(500):
        pattern = chance.choice(("{}", "^(?:{})$")).format(random_pattern(chance))
        letters = (LETTERS, "ab", pattern + "ab")
        texts = [
            "".join(chance.choices(chance.choice(letters), k=chance.randrange(4)))
            for _ in range(25)
        ]
        questions.append((pattern, texts))
    wrong, compared = [], 0
    for (pattern, texts), answer in zip(questions, ask_node(MATCH, questions), strict=True):
        if answer is None:
            continue
        is_unicode, verdicts = answer
        # Outside Unicode mode Node has no properties and splits 🌳 in two. We never do.
        if not is_unicode and any(each in pattern for each in (r"\p", r"\P", "🌳", r"\ud83c")):
            continue
        try:
            schema = load_schema({"pattern": pattern})
        except ToolError as error:
            if "engines read differently" not in str(error):
                wrong.append((pattern, str(error)))
            continue
        solver = solver_for(schema)
        for text, expected in zip(texts, verdicts, strict=True):
            if is_unicode or "🌳" not in text:
                compared += 1
                if [schema.is_valid(text), solver(text)] != [expected, expected]:
                    wrong.append((pattern, text, expected, schema.is_valid(text)))
                    break
    assert wrong == []
    assert compared > 5_000


@needs_node
def test_numbers_mean_what_node_says(tmp_path):
    chance = random.Random(SEED)

    def near(digits, power):
        """Spellings of a number, of the integer that its float is, and of its neighbours."""
        whole = [int(Fraction(f"{digits}e{power}")), int(float(f"{digits}e{power}"))]
        beside = [str(each + step) for each in whole for step in (-1, 0, 1)]
        return [f"{digits}e{power}"] * 4 + [f"{digits}.{'0' * 20}1e{power}", *beside]

    questions = []
    for _ in range(200):
        spellings = near(
            chance.choice((1, 3, -7, 1999, 9007199254740993)), chance.randrange(-25, 40)
        )
        keyword = chance.choice(("minimum", "exclusiveMaximum", "const", "multipleOf"))
        steps = ("0.01", "10", "3", "1e22", "1e-7")
        limit = chance.choice(steps if keyword == "multipleOf" else spellings)
        questions.append((keyword, limit, chance.choice(spellings)))
    for (keyword, *texts), expected in zip(questions, ask_node(COMPARE, questions), strict=True):
        read = [read_by_suffix(text.encode(), "a.json").value for text in texts]
        # A program's floats stand for the numbers that JSON spells them as.
        floats = [
            float(t) if Fraction(repr(float(t))) == Fraction(t) else n
            for t, n in zip(texts, read, strict=True)
        ]
        for limit, value in (
            (read[0], read[1]),
            floats,
            (read[0], floats[1]),
            (floats[0], read[1]),
        ):
            schema = load_schema({keyword: limit})
            verdicts = [schema.is_valid(value), not schema.errors(value), solver_for(schema)(value)]
            assert verdicts == [expected] * 3, (keyword, limit, value)


@pytest.mark.parametrize(
    ("pattern", "good", "bad"),
    [
        (r"^\<[a-z]+\>$", "<b>", "b"),
        (r"\bb", "éb", "ab"),
        (r"^\ud83c\udf33$", "🌳", "a"),
        (r"^([ -\ud7ff]|[\ud800-\udbff][\udc00-\udfff])*$", "oak", "\n"),
        (r"^[\p{L}\_]{1,255}$", "é_", "{"),
        (r"(?i)^(?P<word>[a-z]+)\z", "OAK", "1"),
        (r"^(?:(['`])[a-z]*\1| )+$", "'a' `b`", "'a`"),
    ],
)
def test_a_pattern_means_the_same_for_a_value_and_for_a_key(pattern, good, bad):
    for_values = load_schema({"pattern": pattern})
    for_keys = load_schema({"patternProperties": {pattern: True}, "additionalProperties": False})
    assert [for_values.is_valid(good), for_values.is_valid(bad)] == [True, False]
    assert [for_keys.is_valid({good: 1}), for_keys.is_valid({bad: 1})] == [True, False]


HARD, LONG = {"pattern": r"^(?:(a+)+\1b|a+!)$"}, "a" * 40 + "!"
NEVER = {"pattern": r"^(a+)+\1b$"}


@pytest.mark.parametrize(
    ("schema", "value"),
    [
        (HARD, LONG),
        ({"not": HARD}, LONG),
        ({"oneOf": [HARD, NEVER]}, LONG),
        ({"not": {"allOf": [HARD, {"not": NEVER}]}}, LONG),
        ({"items": {"if": {"$ref": "#/$defs/a"}, "then": False}, "$defs": {"a": HARD}}, [LONG]),
        ({"patternProperties": {HARD["pattern"]: False}}, {LONG: 1}),
    ],
)
def test_a_match_that_is_given_up_is_no_verdict(schema, value):
    loaded = load_schema(schema)
    for call in (loaded.is_valid, loaded.errors):
        with pytest.raises(GaveUp, match=r"gave up matching the pattern .* of 41 characters"):
            call(value)
    assert solver_for(loaded)(value) is None
