"""Patterns that match more than they seem to, and what engines read in different ways."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import groupby

from computespec.kit.base import pointers
from computespec.kit.base.text import brief_json, listed, quote
from computespec.kit.lint.findings import Detection
from computespec.kit.lint.prover import Node, Prover
from computespec.kit.schemas.matching import as_ecma
from computespec.kit.schemas.pattern_tokens import Token, tokens
from computespec.kit.schemas.solver.facts import Found
from computespec.kit.schemas.solver.terms import Op

_DEPTH = {"group": 1, "end-group": -1}
_BINDING = {"^": "^ binds only to the first alternative", "$": "$ binds only to the last"}
_MULTIPLES_TRIED = 100


def pattern_flaws(prover: Prover, place: str, node: Node) -> Iterator[Detection]:
    keyed = node.get("patternProperties", ())
    written = {pointers.join(place, "patternProperties", each): each for each in keyed}
    if "pattern" in node:
        written[f"{place}/pattern"] = node["pattern"]
    for at, pattern in written.items():
        found = None
        if not as_ecma(pattern)[1]:
            found = _foreign(prover, at, pattern)
        elif "|" in pattern and not prover.is_test(place):
            found = _loose(prover, at, pattern)
        if found:
            yield found._replace(group=pattern)


def _foreign(prover: Prover, place: str, pattern: str) -> Detection:
    origin = prover.loaded.origin(place)
    foreign = next((each.text for each in tokens(pattern) if each.kind == "foreign"), None)
    if foreign or as_ecma(pattern)[0] is None:
        what = quote(foreign) if foreign else "this syntax"
        message = f"ECMA-262 does not have {what}, so validators in JavaScript refuse or misread it"
        return Detection("engines-disagree", origin, message, "write the pattern in ECMA-262")
    message = "this is no pattern in Unicode mode, so Ajv refuses the whole schema by default"
    advice = (
        "escape a lone { } or ], put - last in a class, "
        "and escape no other punctuation than ^$\\.*+?()[]{}|/"
    )
    return Detection("engines-disagree", origin, message, advice)


def _loose(prover: Prover, place: str, pattern: str) -> Detection | None:
    options = _alternatives(tokens(pattern))
    anchors = [each for option in options for each in option if each.kind == "anchor"]
    bare = ["".join(each.text for each in option if each not in anchors) for option in options]
    # `^x|x$` is a way to say "at either end".
    if len(set(bare)) < max(len(bare), 2):
        return None
    outer = {options[0][0]: "^", options[-1][-1]: "$"}
    if anchors and all(outer.get(each) == each.text for each in anchors):
        start, end = ("".join(each.text for each in anchors if each.text == sign) for sign in "^$")
        cause = listed((_BINDING[each.text] for each in anchors), "and")
    elif not anchors and all(map(_is_word, options)):
        start, end, cause = "^", "$", "a pattern matches anywhere in a string unless it is anchored"
    elif _has_a_word_adrift(options):
        start, end, cause = "^", "$", "each alternative needs its own anchors"
    else:
        return None
    anchored = f"{start}({'|'.join(bare)}){end}"
    goal = [prover.terms.atom(Op.MATCH, pattern), -prover.terms.atom(Op.MATCH, anchored)]
    if (holder := place.removesuffix("/pattern")) != place and holder in prover.nodes:
        goal.append(prover.term(holder))
    if not (witness := prover.example(place, *goal)):
        return None
    message = f"{brief_json(witness.value)} matches, since {cause}"
    origin = prover.loaded.origin(place)
    return Detection("loose-pattern", origin, message, f"write {anchored}", witness)


def _alternatives(found: list[Token]) -> list[list[Token]]:
    """Split at the outermost bars, looking inside a group that is the whole pattern."""
    depths, depth = [], 0
    for token in found:
        depth += _DEPTH.get(token.kind, 0)
        depths.append(depth)
    if found[0].text in ("(", "(?:") and all(depths[:-1]) and len(found) > 2:
        return _alternatives(found[1:-1])
    pairs = zip(found, depths, strict=True)
    runs = groupby(pairs, lambda pair: pair[0].kind == "bar" and not pair[1])
    return [[token for token, _ in run] for is_bar, run in runs if not is_bar]


def _is_word(option: list[Token]) -> bool:
    """Whether it opens with two letters or digits, and does not plainly take any ending."""
    is_open = [each.text for each in option[-2:]] in ([".", "*"], [".", "+"])
    return len(option) > 1 and all(each.text.isalnum() for each in option[:2]) and not is_open


def _has_a_word_adrift(options: list[list[Token]]) -> bool:
    """Whether one alternative has both anchors, and another is a word that may start anywhere."""
    is_whole = any((option[0].text, option[-1].text) == ("^", "$") for option in options)
    return is_whole and any(map(_is_word, options))


def inexact_multiple(prover: Prover, place: str, node: Node) -> Iterator[Detection]:
    """Engines that divide floats refuse some true multiples of a decimal fraction."""
    step = node["multipleOf"]
    for times in range(_MULTIPLES_TRIED if isinstance(step, float) and step % 1 else 0):
        number = float(Fraction(str(step)) * times)
        if number / step % 1 and prover.holds(prover.term(place), number):
            yield Detection(
                "engines-disagree",
                prover.loaded.origin(f"{place}/multipleOf"),
                f"{number} is a multiple of {step}, "
                "but Ajv and python-jsonschema divide floats and refuse it",
                "count in whole units, or drop multipleOf",
                Found(number),
                group=step,
            )
            return
