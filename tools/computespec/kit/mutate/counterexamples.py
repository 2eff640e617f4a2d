"""Finds a small document that a family and its mutant judge differently."""

import json
from collections.abc import Iterator
from typing import Any, NamedTuple

from computespec.kit.base import pointers
from computespec.kit.base.trees import Memory
from computespec.kit.base.values import differences
from computespec.kit.engine.effective import effective_value
from computespec.kit.engine.pipeline import RuleBroke, examine
from computespec.kit.engine.results import Result
from computespec.kit.engine.specification import Family
from computespec.kit.mutate.edits import Edit
from computespec.kit.mutate.suite import Suite, everything_consulted
from computespec.kit.schemas.schema import Application
from computespec.kit.schemas.solver import distinguish

_SECONDS_A_SEARCH = 1.0
_SEEDS = 3
_OF_EVERY_TYPE: tuple[Any, ...] = (None, 1, "x", True, 0.5, [], {})


class Counterexample(NamedTuple):
    document: Any
    # Under the unedited family.
    result: Result
    # The effective values on which the two differ.
    effective: dict[str, Any]


def tell_apart(suite: Suite, edit: Edit) -> Counterexample | None:
    original = suite.family
    mutant = original.with_bundle(edit.apply(original.schema.root))
    found = (_compare(original, mutant, each) for each in _candidates(suite, mutant, edit))
    best = min(filter(None, found), key=_cost, default=None)
    while best:
        smaller = (_compare(original, mutant, each) for each in _with_less(best.document))
        bound = _cost(best)
        better = next((each for each in smaller if each and _cost(each) < bound), None)
        if better is None:
            break
        best = better
    return best


def _cost(counterexample: Counterexample) -> tuple[bool, int, int]:
    """A good case breaks no unrelated rule, has one fault at most, and is short."""
    result = counterexample.result
    size = len(json.dumps(counterexample.document))
    return result["phase"] == "semantic", max(len(result["diagnostics"]), 1), size


def _candidates(suite: Suite, mutant: Family, edit: Edit) -> Iterator[Any]:
    schema = suite.family.schema
    yield from _either_way(schema.root, mutant.schema.root)
    # An edit that changes only a code or a default needs a valid document that comes this way.
    place = edit.pointer
    if edit.keyword == "default" and "/properties/" in place:
        place = place.rpartition("/properties/")[0]
    seeds = [each.baseline.value for each, _ in suite.reaching(place) if each.case.passes]
    if not seeds and place:
        seeds = list(_either_way(schema.root, pointers.replaced(schema.root, place, False)))
    values = [*_either_way(*map(schema.standalone, suite.isolate(edit)))]
    node = pointers.resolve(schema.root, place)
    for seed in seeds[:_SEEDS]:
        yield seed
        consulted = everything_consulted(schema, Application(schema.root, seed, ""))
        for at in [each for each in consulted if each.node is node][:_SEEDS]:
            for value in (*values, *_OF_EVERY_TYPE, *_with_less(at.value, deep=False)):
                yield pointers.replaced(seed, at.pointer, value)


def _either_way(one: dict[str, Any], other: dict[str, Any]) -> Iterator[Any]:
    for accepts, rejects in ((one, other), (other, one)):
        if witness := distinguish(accepts, rejects, seconds=_SECONDS_A_SEARCH):
            yield witness.value


def _with_less(value: Any, *, deep: bool = True) -> Iterator[Any]:
    """The value without each one of its members, the outermost first."""
    keys: list[Any] = []
    if isinstance(value, dict):
        keys = list(value)
        yield from ({k: v for k, v in value.items() if k != key} for key in keys)
    elif isinstance(value, list):
        keys = list(range(len(value)))
        yield from (value[:key] + value[key + 1 :] for key in keys)
    for key in keys if deep else ():
        for smaller in _with_less(value[key]):
            yield pointers.replaced(value, pointers.join("", key), smaller)


def _compare(original: Family, mutant: Family, document: Any) -> Counterexample | None:
    tree = Memory({"/document": json.dumps(document).encode()})
    try:
        ours, reading = examine(original, tree, "/document")
    except RuleBroke:
        return None
    # Rules rely on the schema, so they must not see what only a mutant of it lets through.
    judge = mutant.with_rules(()) if ours["phase"] == "structural" else mutant
    theirs = examine(judge, tree, "/document", reading=reading).result
    if _pairs(ours) != _pairs(theirs):
        return Counterexample(document, ours, {})
    if not ours["valid"]:
        return None
    before, after = (effective_value(family.schema, document) for family in (original, mutant))
    changed = dict(differences(before, after))
    return Counterexample(document, ours, changed) if changed else None


def _pairs(result: Result) -> set[tuple[str, str]]:
    return {(each["code"], each["path"]) for each in result["diagnostics"]}
