"""Structural faults in an author's terms."""

from itertools import chain
from typing import Any

from computespec.kit.base import pointers
from computespec.kit.base.text import LONGEST_LIST, counted, listed, nearest, quote
from computespec.kit.engine.explaining.conditions import because
from computespec.kit.engine.explaining.demands import (
    demand,
    either,
    fields,
    literal,
    nouns_of,
    offered,
    summary,
    that,
    types_of,
)
from computespec.kit.engine.explaining.given import Choices, Given, instead_and_hint
from computespec.kit.engine.explaining.overlaps import several_branches
from computespec.kit.engine.explaining.violations import Violation
from computespec.kit.schemas.compiled import Application, CompiledSchema, parts_for_key

_ROOT = "the document"
_ADMIT_NOTHING: tuple[object, ...] = (("not", {}), ("not", True), ("enum", []))
# Past this, a description that was written for hovering over a field buries the fault.
_LONGEST_ADVICE = 160


def most_telling(group: list[Violation]) -> Violation:
    """Pick the one to word. A condition says most, then choices or a pattern, then a length."""
    return min(
        group, key=lambda v: (not v.at.reason, v.keyword not in ("enum", "const", "pattern"))
    )


class Wording:
    """The messages for a schema that was written with no thought of them."""

    def __init__(self, schema: CompiledSchema, *, has_secrets: bool = False) -> None:
        """With `has_secrets`, no message shows another value than the one that it is about."""
        self.schema = schema
        self.has_secrets = has_secrets
        # By the keywords that ask for them. A list of thousands is gone through only once.
        self._choices: dict[object, Choices] = {}
        self._phrases: dict[object, str] = {}

    def describe(self, group: list[Violation], given: Given, missing: list[str]) -> str:
        """One message for all the violations that share a code and a pointer."""
        first = most_telling(group)
        subject = subject_of(first.at)
        if first.keyword == "additionalProperties" and all(each.other_key for each in group):
            return f"the {fields(_keys(group))} cannot go with {quote(first.other_key)}"
        if first.keyword == "additionalProperties":
            return self._unknown(first, _keys(group), missing)
        if first.cause:
            keys = _keys([each for each in group if each.cause])
            others = f" (also {listed(map(quote, keys[1:]), 'and')})" if keys[1:] else ""
            name = f"the name {quote(first.key)}{others} in {subject}"
            message = self._value(first.cause, name, Given(first.key))
            return self._with_reasons(
                message, [first.cause] if first.cause.keyword == "not" else []
            )
        if first.keyword == "required":
            message = self._missing(group, subject)
        else:
            message = self._value(first, subject, given)
        return self._with_reasons(message, group)

    def _with_reasons(self, message: str, group: list[Violation]) -> str:
        return message

    def _worth_offering(self, choices: list[Any], null: object) -> list[Any]:
        """The values or types that a message lists. `null` is how they spell null."""
        return choices

    def _because(self, violation: Violation) -> str:
        cause = None if self.has_secrets else because(self.schema, violation)
        return f", since {cause}" if cause else ""

    def _missing(self, group: list[Violation], subject: str) -> str:
        by_cause: dict[str, list[Violation]] = {}
        for violation in (each for each in group if not each.options):
            by_cause.setdefault(self._because(violation), []).append(violation)
        clauses = [f"lacks the required {fields(_keys(v))}{why}" for why, v in by_cause.items()]
        clauses += [f"must {self._either(v)}{self._because(v)}" for v in group if v.options]
        return f"{subject} {', and '.join(dict.fromkeys(clauses))}{self._slip(group)}"

    def _slip(self, group: list[Violation]) -> str:
        """Suggest a misspelt key for a missing one. In an open mapping nothing else would."""
        at = group[0].at
        nodes = self.schema.in_place(_outermost(at).node)
        closers = ("additionalProperties", "unevaluatedProperties")
        if self.has_secrets or any(node.get(each) is False for node in nodes for each in closers):
            return ""
        wanted = _keys([each for v in group for option in v.alternatives for each in option])
        strays = [key for key in at.value if not any(parts_for_key(node, key) for node in nodes)]
        for key in strays[:LONGEST_LIST]:
            if near := nearest(key, wanted):
                return f"; did you mean {quote(near)} for {quote(key)}?"
        return ""

    def _unknown(self, violation: Violation, keys: list[str], missing: list[str]) -> str:
        nodes = [option[0].node for option in violation.alternatives]
        if violation.written:
            # Under `unevaluatedProperties`, other subschemas name fields too.
            nodes = self.schema.in_place(violation.node)
        known = self._fields_of(nodes)
        near = {
            key: nearest(key, missing) or known.nearest(key, taken=violation.at.value)
            for key in keys[:LONGEST_LIST]
        }
        parts = (
            quote(key) + (f" (did you mean {quote(near[key])}?)" if near.get(key) else "")
            for key in keys
        )
        message = f"unknown {'field' if len(keys) == 1 else 'fields'} {listed(parts, 'and')}"
        patterns = dict.fromkeys(each for n in nodes for each in n.get("patternProperties", ()))
        if any(near.values()) or any(key in known.words for key in keys):
            return message
        takes = [offered(known.words, "and")] if known.words else []
        takes += [f"names that match {listed(patterns)}"] if patterns else []
        return message + (
            f"; {subject_of(violation.at)} takes {', and '.join(takes)}" if takes else ""
        )

    def _value(self, violation: Violation, subject: str, given: Given) -> str:
        if violation.keyword == "oneOf" and not violation.options:
            return f"{subject} {several_branches(self.schema, violation)}"
        if self._forbids(violation) and subject == _ROOT:
            return f"the schema admits no such document{self._because(violation)}"
        every = [each for option in violation.alternatives for each in option]
        instead, hint = instead_and_hint(every, self._values_for(every), given)
        if self._forbids(violation):
            instead = hint = ""
        message = f"{subject} must {self._either(violation)}{instead}{self._because(violation)}"
        advice = violation.node.get("description", "")
        if violation.keyword == "pattern" and not violation.options:
            is_brief = advice and len(advice) <= _LONGEST_ADVICE and "\n" not in advice
            hint = f". {advice}" if is_brief else ""
        return message + hint

    def _values_for(self, violations: list[Violation]) -> Choices:
        if (key := _keywords(violations)) not in self._choices:
            lists = (each.choices or each.node.get("enum", ()) for each in violations)
            self._choices[key] = Choices(chain.from_iterable(lists))
        return self._choices[key]

    def _fields_of(self, nodes: list[dict[str, Any]]) -> Choices:
        if (key := tuple(map(id, nodes))) not in self._choices:
            named = (each for node in nodes for each in node.get("properties", {}).items())
            self._choices[key] = Choices(name for name, part in named if part is not False)
        return self._choices[key]

    def _forbids(self, violation: Violation) -> bool:
        """Whether the only way to mend it is to take the value out."""
        keyword, limit = violation.keyword, violation.node.get(violation.keyword)
        return not violation.options and (keyword == "false" or (keyword, limit) in _ADMIT_NOTHING)

    def _either(self, violation: Violation) -> str:
        """What would mend a violation, as a phrase that follows "must"."""
        every = [each for option in violation.alternatives for each in option]
        is_plain = len(every) == len(violation.alternatives) and not any(e.options for e in every)
        if not is_plain or any(each.keyword not in ("enum", "const", "type") for each in every):
            return self._phrase(violation)
        if (key := (_keywords(every), bool(violation.options))) not in self._phrases:
            self._phrases[key] = self._phrase(violation)
        return self._phrases[key]

    def _phrase(self, violation: Violation) -> str:
        phrases = []
        for option in violation.alternatives:
            absent = [each for each in option if each.keyword == "required" and not each.options]
            wanted = [[f"have the {fields(_keys(absent))}"]] if absent else []
            others = [each for each in option if each.keyword != "required" or each.options]
            wanted += [self._demands(each, bool(violation.options)) for each in others]
            phrases += wanted[0] if len(wanted) == 1 else [" and ".join(map(either, wanted))]
        return either(phrases)

    def _demands(self, violation: Violation, is_one_of_many: bool) -> list[str]:
        """The phrases for what would mend a violation. Any one of them would."""
        node, keyword, value = violation.node, violation.keyword, violation.at.value
        if violation.options:
            return [self._either(violation)]
        if self._forbids(violation):
            return ["be left out here"]
        choices = node.get("enum") if keyword == "type" else violation.choices
        if choices:
            return [f"be {literal(each)}" for each in self._worth_offering(choices, None)]
        if keyword == "type":
            return self._types(node, is_one_of_many)
        if keyword == "not":
            phrases = summary(self.schema, node["not"], ... if self.has_secrets else value)
            return [_negated(phrases) if phrases else "be left out here"]
        if keyword == "contains":
            return [self._containing(violation)]
        if keyword == "oneOf":
            return ["have only one of its forms"]
        return [demand(keyword, node.get(keyword)) or "match the schema"]

    def _types(self, node: dict[str, Any], is_one_of_many: bool) -> list[str]:
        shown = self._worth_offering(types_of(node["type"]), "null")
        if shown == ["object"] and node.get("required") and not is_one_of_many:
            return [f"be a mapping with the {fields(node['required'])}"]
        return [f"be {noun}" for noun in nouns_of(shown)]

    def _containing(self, violation: Violation) -> str:
        node = violation.node
        if violation.written == "maxContains":
            count = f"at most {counted(int(node['maxContains']), 'item')}"
        else:
            count = f"at least {counted(int(node.get('minContains', 1)), 'item')}"
        phrases = summary(self.schema, node["contains"])
        return f"have {count} {that(phrases) if phrases else 'of the kind that it contains'}"


def _keywords(violations: list[Violation]) -> object:
    return tuple((id(each.at.node), each.keyword) for each in violations)


def _keys(group: list[Violation]) -> list[str]:
    return list(dict.fromkeys(each.key for each in group if each.key is not None))


def _negated(phrases: list[str]) -> str:
    if len(phrases) == 1 and phrases[0].startswith("not "):
        return phrases[0].removeprefix("not ")
    together = " together" if phrases[-1].startswith("have the fields") else ""
    return f"not {' and also '.join(phrases)}{together}"


def _outermost(at: Application) -> Application:
    """The first subschema on the way that applies to this same value."""
    while at.parent and at.parent.pointer == at.pointer:
        at = at.parent
    return at


def subject_of(at: Application) -> str:
    holder = _outermost(at).parent
    if holder is None:
        return _ROOT
    last = pointers.split(at.pointer)[-1]
    return f"item {last} of {subject_of(holder)}" if isinstance(holder.value, list) else quote(last)
