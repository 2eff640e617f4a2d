"""Turns what the solver found into the document of a case, for a family with prose.

A passing case has to keep the semantic rules too, of which the solver knows nothing. And an edit
that changes no verdict may still change a code, a pointer or a default.
"""

from collections.abc import Iterator
from itertools import islice
from typing import Any, NamedTuple

from computespec.kit.base import pointers
from computespec.kit.base.files import json_bytes
from computespec.kit.base.shrinking import shrunk_value
from computespec.kit.base.trees import Memory
from computespec.kit.base.values import differences
from computespec.kit.engine.pipeline import examine
from computespec.kit.engine.results import Result
from computespec.kit.engine.rules import RuleBroke
from computespec.kit.engine.specification import Family
from computespec.kit.mutate.edits.keywords import Edit
from computespec.kit.mutate.suites.cases import CaseSuite
from computespec.kit.mutate.witnesses.refining import Spot, Witness
from computespec.kit.mutate.witnesses.separation import Separator
from computespec.kit.schemas.compiled import effective_value

_SEEDS = 4
_OF_EVERY_TYPE: tuple[Any, ...] = (None, 1, "x", True, 0.5, [], {})


class Counterexample(NamedTuple):
    document: Any
    # Under the unedited family.
    result: Result
    # The effective values on which the two differ.
    effective: dict[str, Any]


def find_counterexample(
    suite: CaseSuite, separator: Separator, edit: Edit, witness: Witness | None
) -> Counterexample | None:
    """A document on which the edited family gives another result, if one is found.

    If the witness is valid, so is this: no failing case shows what a schema has to admit.
    """
    original, mutant = suite.family, suite.edited(edit)
    must_pass = witness is not None and witness.valid
    best = None
    for document in _candidates(suite, separator, edit, witness):
        found = _compare(original, mutant, document)
        if found and (found.result["valid"] or not must_pass):
            best = min(best or found, found, key=_cost)
            if _cost(best) == (False, 1):
                break
    return _shrunk(original, mutant, best) if best else None


def _cost(counterexample: Counterexample) -> tuple[bool, int]:
    """A good case breaks no unrelated rule, and has one fault at most."""
    result = counterexample.result
    return result["phase"] == "semantic", max(len(result["diagnostics"]), 1)


def _candidates(
    suite: CaseSuite, separator: Separator, edit: Edit, witness: Witness | None
) -> Iterator[Any]:
    passing = [test.documents[0] for test in suite.tests.all if test.valid][:_SEEDS]
    if witness:
        yield witness.document
        yield from (_merged(seed, witness.document) for seed in passing)
    reaching = (each for each in suite.tests.reaching(edit.pointer) if each[0].valid)
    hosts = [Spot(test.documents[0], at.pointer) for test, at in islice(reaching, _SEEDS)]
    if (made := separator.host(edit.pointer)) and made.pointer:
        merged = (_merged(seed, made.document) for seed in passing)
        hosts += [made._replace(document=each) for each in (*merged, made.document)]
    values = [*separator.values(edit), *_OF_EVERY_TYPE]
    for host in hosts:
        try:
            inner = _members(host.document, host.pointer)
        except LookupError:
            # The seed has a value of another shape on the way there.
            continue
        yield host.document
        if host.pointer:
            # A default shows where its field is left out.
            yield _without(host.document, host.pointer)
        yield from (host.holding(value).document for value in values)
        yield from (_without(host.document, each) for each in inner)


def _merged(first: Any, second: Any) -> Any:
    """The first with what the second adds. An item joins the last item of the first's list."""
    if isinstance(first, dict) and isinstance(second, dict):
        return first | {
            key: _merged(first[key], value) if key in first else value
            for key, value in second.items()
        }
    if isinstance(first, list) and isinstance(second, list) and second:
        return [*first[:-1], _merged(first[-1], second[0]), *second[1:]] if first else second
    return first


def _members(document: Any, pointer: str) -> list[str]:
    """The pointer of each member or item of one value."""
    value = pointers.resolve(document, pointer)
    if isinstance(value, list):
        return [pointers.join(pointer, index) for index in range(len(value))]
    return [pointers.join(pointer, key) for key in value] if isinstance(value, dict) else []


def _without(document: Any, pointer: str) -> Any:
    above, key = pointer.rpartition("/")[0], pointers.split(pointer)[-1]
    holder = pointers.resolve(document, above).copy()
    del holder[int(key) if isinstance(holder, list) else key]
    return pointers.replaced(document, above, holder)


def _shrunk(original: Family, mutant: Family, found: Counterexample) -> Counterexample | None:
    """The smallest part of the document that gives the same messages, so its envelope stays."""

    def says_the_same(document: Any) -> bool:
        smaller = _compare(original, mutant, document)
        return smaller is not None and _messages(smaller.result) == _messages(found.result)

    return _compare(original, mutant, shrunk_value(found.document, says_the_same))


def _compare(original: Family, mutant: Family, document: Any) -> Counterexample | None:
    tree = Memory({"/document": json_bytes(document)})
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


def _messages(result: Result) -> list[tuple[str, str]]:
    return sorted((each["path"], each["message"]) for each in result["diagnostics"])
