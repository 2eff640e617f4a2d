"""Whether the schema bears out a fact of the prose, and whether the prose states a constraint."""

import re
from functools import cache
from typing import Any

from computespec.kit.authoring.agreement.constraints import Constraint, Constraints, spelt
from computespec.kit.authoring.agreement.facts import TYPE_WORDS, Fact
from computespec.kit.base.errors import ToolError
from computespec.kit.base.text import spell_json
from computespec.kit.compat.schemas import proves_compatible
from computespec.kit.schemas.compiled import compiled_test
from computespec.kit.schemas.pattern_tokens import tokens

_WORD = r"(?:[\w-]|\\\.)+"
_ALTERNATION = re.compile(rf"\((?:\?:)?({_WORD}(?:\|{_WORD})+)\)")
# Between integers, each of these says the same as the other at a limit that is one away.
_EXCLUSIVE = {"more than": ("at least", 1), "less than": ("at most", -1)}


def is_borne_out(fact: Fact, schema: Constraints) -> bool:
    patterns = [each for each in schema.found if each.kind == "pattern"]
    if fact.is_predicate and _is_inverted(fact, schema):
        return False
    if any(states([fact], each, schema) for each in schema.found if each.kind != "choices"):
        return True
    if fact.kind == "bound":
        # Which fields exclude each other is the logic of a rule, and no bound.
        if fact.text == "exactly one" and any(each.kind == "name" for each in schema.found):
            return True
        return any(_implies(each.value, fact) for each in patterns if not each.is_negated)
    if fact.kind in ("type", "null") and fact.is_negated and fact.is_predicate:
        return True
    if fact.kind == "type":
        return not schema.types or _has_type(schema, fact.value)
    if fact.kind == "null":
        return "null" in schema.types or any("null" in choices_of(each) for each in schema.found)
    if fact.kind == "presence":
        name, is_required = fact.value
        return bool(is_required == (name in schema.required))
    if fact.kind == "pattern":
        return any(_is_alternative(fact.value, each.value) for each in patterns)
    if fact.kind == "piece":
        piece = re.compile(re.escape(_plain(fact.value)) + r"(?![*+?]|\{[0-9])")
        return any(piece.search(_plain(each.value)) for each in patterns)
    if fact.kind == "prefix":
        return any(_sets_prefix(each, fact) for each in patterns)
    return fact.kind != "unique" and _is_mentioned(fact, schema, patterns)


def _is_mentioned(fact: Fact, schema: Constraints, patterns: list[Constraint]) -> bool:
    """Whether a number, a word or an example is anywhere in the schema."""
    values = [value for each in schema.found for value in choices_of(each)]
    known = {*map(spelt, values), *map(spell_json, values), *schema.names}
    if fact.kind == "number":
        limits = [each.value for each in schema.found if each.kind == "bound"]
        is_counted = (_counts(each.value, fact.value) for each in patterns)
        return spelt(fact.value) in known or fact.value in limits or any(is_counted)
    known |= {word for word, types in TYPE_WORDS.items() if _has_type(schema, types)}
    if "boolean" in schema.types and not any(isinstance(each, bool) for each in values):
        known |= {"true", "false"}
    if fact.value in known or known.issuperset(re.split(r"\.|: ", fact.value)):
        return True
    if fact.kind == "example":
        fitting = (compiled_test({"pattern": each.value})(fact.value) for each in patterns)
        return fact.is_negated or not (patterns or values) or any(fitting)
    return any(_holds(each, fact.value) for each in patterns)


def _is_inverted(fact: Fact, schema: Constraints) -> bool:
    """Whether the prose demands just what the schema forbids, or forbids what it offers."""
    if fact.kind == "type":
        return fact.is_negated and bool(schema.types) and schema.types <= fact.value
    if fact.kind == "null":
        return fact.is_negated and all("null" in each for each in schema.typings or [()])
    offering = [each for each in schema.found if fact.value in map(spelt, choices_of(each))]
    is_opposed = (e.is_negated != fact.is_negated and not e.is_condition for e in offering)
    return bool(offering) and all(is_opposed)


def _has_type(schema: Constraints, types: set[str]) -> bool:
    """A number is more than an integer, so it does not bear one out."""
    return any(
        types <= each and ("fraction" in types or "integer" not in types or "fraction" not in each)
        for each in schema.typings
    )


def _sets_prefix(pattern: Constraint, prefix: Fact) -> bool:
    if prefix.is_negated and not pattern.is_negated:
        other = {"not": {"pattern": f"^{_escaped(prefix.value)}"}}
        return proves_compatible({"type": "string", "pattern": pattern.value}, other)
    is_longer_prefix = re.fullmatch(r"\^(?:[\w/-]|\\\W)+", pattern.value)
    is_opposed = prefix.is_predicate and pattern.is_negated != prefix.is_negated
    is_start = any(each.startswith(f"^{prefix.value}") for each in _spellings(pattern.value))
    return is_start and not (is_longer_prefix or is_opposed)


def _escaped(text: str) -> str:
    """As `re.escape`, which also escapes what ECMA-262 does not allow to be."""
    return re.sub(r"[\\^$.*+?()[\]{}|]", r"\\\g<0>", text)


def states(facts: list[Fact], constraint: Constraint, schema: Constraints) -> bool:
    """Whether some facts say all that a constraint does."""
    if constraint.kind == "choices":
        return not unstated_choices(facts, constraint)
    if constraint.kind == "bound":
        is_whole = "fraction" not in schema.types or "imum" not in constraint.keyword
        actual = _bound(constraint.relation, constraint.value, is_whole)
        return any(
            f.kind == "bound" and _bound(f.relation, f.value, is_whole) == actual for f in facts
        )
    if constraint.kind == "pattern":
        facts = [fact for fact in facts if fact.is_negated == constraint.is_negated]
        spellings = {f"^{f.value}$" for f in facts if f.kind == "piece"}
        spellings |= {f"^{_escaped(f.value)}" for f in facts if f.kind == "prefix"}
        whole = [fact.value for fact in facts if fact.kind == "pattern"]
        if whole:
            spellings |= {*whole, "|".join(whole)}
        return any(_same_language(each, constraint.value) for each in spellings)
    if constraint.kind == "name":
        words = (fact.value for fact in facts if fact.kind == "word")
        return any(constraint.value in word.split(".") for word in words)
    return any(fact.kind == "unique" for fact in facts)


def choices_of(constraint: Constraint) -> list[Any]:
    """The members of an `enum`, or the words that a pattern offers as alternatives."""
    if constraint.kind == "pattern":
        groups = _ALTERNATION.findall(constraint.value)
        return [word.replace("\\", "") for group in groups for word in group.split("|")]
    return constraint.value if constraint.kind == "choices" else []


def unstated_choices(facts: list[Fact], constraint: Constraint) -> list[Any]:
    words = {spelt(fact.value) for fact in facts if fact.kind in ("word", "number", "null")}
    words |= {word.partition(": ")[2] for word in words}
    return [each for each in choices_of(constraint) if not {spelt(each), spell_json(each)} & words]


def _bound(relation: str, limit: float, is_whole: bool) -> tuple[str, float]:
    inclusive, step = _EXCLUSIVE.get(relation, (relation, 0)) if is_whole else (relation, 0)
    return inclusive, limit + step


def _implies(pattern: str, bound: Fact) -> bool:
    """Whether a bound is that of a pattern's lengths, or counts its parts as "one or more" does."""
    relation, limit = _bound(bound.relation, bound.value, is_whole=True)
    if bound.text.lower() == "one or more" or bound.text.lower().startswith("exactly"):
        return limit == 1 or _counts(pattern, limit)
    if not isinstance(limit, int) or limit < 0 or not _has_length(pattern, limit, limit):
        return False
    if relation == "at least":
        return limit == 0 or not _has_length(pattern, 0, limit - 1)
    return not _has_length(pattern, limit + 1, None)


def _counts(pattern: str, number: float) -> bool:
    """Whether a number is a count in a pattern, or a length that it singles out."""
    quantifiers = (token.text for token in tokens(pattern) if token.kind == "quantifier")
    if any(str(number) in re.findall("[0-9]+", each) for each in quantifiers):
        return True
    if not isinstance(number, int) or number < 1:
        return False
    return [_has_length(pattern, n, n) for n in range(number - 1, number + 2)] == [0, 1, 0]


@cache
def _has_length(pattern: str, shortest: int, longest: int | None) -> bool:
    lengths = {"minLength": shortest} | ({} if longest is None else {"maxLength": longest})
    return not proves_compatible({"type": "string", "pattern": pattern, **lengths}, False)


def _same_language(stated: str, pattern: str) -> bool:
    return stated == pattern or (_is_within(stated, pattern) and _is_within(pattern, stated))


def _is_alternative(stated: str, pattern: str) -> bool:
    """Whether a pattern is one of those that another joins, as `^(a|b)$` joins `^a$` and `^b$`."""
    return bool(re.search(rf"[(|]{re.escape(_plain(stated)[1:-1])}[|)]", _plain(pattern)))


@cache
def _is_within(inner: str, outer: str) -> bool:
    try:
        return proves_compatible({"pattern": inner}, {"pattern": outer})
    except ToolError:
        return False


def _holds(pattern: Constraint, word: str) -> bool:
    """Whether a pattern spells a word out, or a forbidding one forbids it."""
    if pattern.is_negated and compiled_test({"pattern": pattern.value})(word):
        return True
    whole = rf"(?<![A-Za-z0-9]){re.escape(word)}(?![A-Za-z0-9])"
    sought = whole if word[-1].isalnum() else re.escape(word)
    return any(re.search(sought, each) for each in _spellings(pattern.value))


def _plain(pattern: str) -> str:
    return pattern.replace("(?:", "(")


def _spellings(pattern: str) -> list[str]:
    """A pattern's text with no escapes and `[Aa]` as `a`, with and without its optional letters."""
    unescaped = re.sub(r"\\([^A-Za-z0-9])", r"\1", pattern)
    text = re.sub(r"(?i)\[([a-z])\1\]", lambda letters: letters[1].lower(), unescaped)
    return [re.sub(r"([A-Za-z])\?", kept, text) for kept in (r"\1", "")]
