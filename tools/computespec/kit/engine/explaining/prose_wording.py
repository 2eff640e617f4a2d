"""Structural faults in the words of a specification's own schema."""

from typing import Any

from computespec.kit.engine.explaining.given import Given
from computespec.kit.engine.explaining.violations import Violation
from computespec.kit.engine.explaining.wording import Wording, most_telling, subject_of


class ProseWording(Wording):
    """Its titles and descriptions are written for messages, and null stands for "left out"."""

    def describe(self, group: list[Violation], given: Given, missing: list[str]) -> str:
        first = most_telling(group)
        if not _is_mismatch(first):
            return super().describe(group, given, missing)
        return _mismatch(first, str(given) if names_a_form(first, given) else subject_of(first.at))

    def _with_reasons(self, message: str, group: list[Violation]) -> str:
        reasons = dict.fromkeys(filter(None, map(_reason, group)))
        return f"{message}. {' '.join(reasons)}" if reasons else message

    def _worth_offering(self, choices: list[Any], null: object) -> list[Any]:
        return [each for each in choices if each != null] or choices

    def _because(self, violation: Violation) -> str:
        return "" if violation.at.reason else super()._because(violation)

    def _value(self, violation: Violation, subject: str, given: Given) -> str:
        if _is_mismatch(violation):
            return _mismatch(violation, subject)
        # A `then` or an `else` that admits nothing, and whose description says what would do.
        is_outcome = violation.at.steps in (("then",), ("else",)) and violation.at.reason
        if is_outcome and violation.keyword == "not" and self._forbids(violation):
            return f"{subject} is not valid as written"
        return super()._value(violation, subject, given)

    def _forbids(self, violation: Violation) -> bool:
        wants_null = violation.keyword == "type" and violation.node["type"] == "null"
        return (wants_null and not violation.options) or super()._forbids(violation)


def _is_mismatch(violation: Violation) -> bool:
    return violation.keyword == "pattern" and not violation.options


def names_a_form(violation: Violation, given: Given) -> bool:
    """Whether a message may show the value, and say what titled form it fails to have."""
    return _is_mismatch(violation) and "title" in violation.node and not given.secret


def _reason(violation: Violation) -> str | None:
    node, keyword = violation.node, violation.keyword
    forbids = keyword in ("not", "contains", "oneOf") or node.get(keyword) == "null"
    return violation.at.reason or (node.get("description") if forbids else None)


def _mismatch(violation: Violation, what: str) -> str:
    node = violation.node
    advice = node.get("description") or f"It must match {node['pattern']}"
    verdict = f"a valid {node['title'].lower()}" if "title" in node else "valid"
    return f"{what} is not {verdict}. {advice}"
