"""Runs a family's rules, and says where one of them breaks or reports what no prose declares."""

from collections.abc import Callable, Iterable
from typing import Any, get_args

from computespec.kit.base.errors import ToolError
from computespec.kit.base.text import listed, suggestion
from computespec.kit.engine.definition import Deferred, Finding
from computespec.kit.engine.modules import BREAKAGES, name_of, place_of, place_of_function
from computespec.kit.engine.results import Need
from computespec.kit.engine.specification import Family

_GIVEN = (Finding, Deferred)
_NEEDS = get_args(Need)


class RuleBroke(ToolError):
    """Rules rely on the schema, so loosening it can hand one a value that it cannot read."""


def apply_rules(
    family: Family, rules: Iterable[Callable[..., Any]], *arguments: object
) -> tuple[list[Finding], list[Deferred]]:
    findings: list[Finding] = []
    deferred: dict[Deferred, None] = {}
    for rule in rules:
        try:
            given = rule(*arguments)
            if given is None or isinstance(given, _GIVEN):
                problem = f"returned {given!r}; it has to yield its findings, or return a list"
                raise _broke(family, rule, place_of_function(rule), problem)
            for each in given:
                if misreport := _misreport(family, each):
                    raise _broke(family, rule, place_of_function(rule, given), misreport)
                if isinstance(each, Deferred):
                    deferred[each] = None
                else:
                    findings.append(each)
        except ToolError:
            raise
        except BREAKAGES as error:
            hint = "does the schema admit a shape that the rule does not expect?"
            place = place_of(error) or place_of_function(rule)
            raise _broke(family, rule, place, f"broke with {error!r}; {hint}") from error
    return findings, list(deferred)


def _misreport(family: Family, given: object) -> str | None:
    """What is wrong with something that a rule gave."""
    if not isinstance(given, _GIVEN):
        return f"gave {given!r}, which is no Finding"
    name, known = given.requirement, family.requirements
    if name not in known:
        hint = suggestion(str(name), known) or "."
        return (
            f"reports {name}, which no requirement declares{hint} "
            "If it is new, add it to the prose and run `computespec bundle`"
        )
    if isinstance(given, Deferred):
        is_known = given.needs in _NEEDS
        return None if is_known else f"defers for {given.needs!r}, not {listed(_NEEDS)}"
    codes = [report["code"] for report in known[name]["reports"]]
    if not codes:
        return f"reports {name}, a {known[name]['kind']} that has no code"
    if given.code not in (None, *codes):
        return f"reports {given.code}, but {name} gives {listed(codes)}"
    if not isinstance(given.path, str) or given.path[:1] not in ("", "/"):
        return f'reports at {given.path!r}, which is no JSON Pointer such as "/items/0"'
    if not isinstance(given.message, str):
        return f"gave the message {given.message!r}, which is no string"
    return None


def _broke(family: Family, rule: Callable[..., Any], place: str, problem: str) -> RuleBroke:
    return RuleBroke(f"{place}: the {family.part.label} rule {name_of(rule)} {problem}")
