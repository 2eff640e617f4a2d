"""`unevaluatedProperties` and `unevaluatedItems`, restated without their surroundings."""

from __future__ import annotations

import itertools
import math
from collections.abc import Iterator
from typing import Any, Protocol

from computespec.kit.base.pointers import join
from computespec.kit.schemas.solver.limits import Undecided
from computespec.kit.schemas.solver.terms import TRUE, Op, Term, Terms

_MOST_CONDITIONS = 8
# A subschema that applies to the same value, and when its annotations count.
_Neighbour = tuple[Term, str, dict[str, Any]]


class Translator(Protocol):
    """What is needed here of the translation under way. A place is a pointer."""

    terms: Terms

    def node(self, place: str) -> Any: ...

    def term(self, place: str) -> Term: ...

    def target(self, place: str) -> str | None: ...

    def branches(self, place: str) -> list[str]: ...


def unevaluated(translation: Translator, place: str, keyword: str) -> Term:
    rest = translation.term(join(place, keyword))
    try:
        (_, _, own), *others = _neighbours(translation, place, TRUE)
        neighbours = [(TRUE, place, {k: v for k, v in own.items() if k != keyword}), *others]
        restate = _properties if keyword == "unevaluatedProperties" else _items
        return translation.terms.all(list(restate(translation, neighbours, rest)))
    except Undecided as why:
        return translation.terms.atom(Op.OPAQUE, (f"`{keyword}` {why}", (id(translation), place)))


def _neighbours(translation: Translator, place: str, when: Term) -> Iterator[_Neighbour]:
    terms, node = translation.terms, translation.node(place)
    if isinstance(node, bool):
        return
    yield when, place, node
    beneath: list[tuple[str, Term]] = []
    for keyword in node:
        here = join(place, keyword)
        if keyword == "$ref":
            if (target := translation.target(place)) is None:
                raise Undecided("depends on another document")
            beneath.append((target, TRUE))
        elif keyword == "allOf":
            beneath += [(branch, TRUE) for branch in translation.branches(here)]
        elif keyword in ("anyOf", "oneOf"):
            beneath += [(each, translation.term(each)) for each in translation.branches(here)]
        elif keyword in ("if", "then", "else") and "if" in node:
            passes = translation.term(join(place, "if"))
            beneath.append((here, -passes if keyword == "else" else passes))
        elif keyword == "dependentSchemas":
            beneath += [(join(here, key), terms.atom(Op.FIELD, key, TRUE)) for key in node[keyword]]
    for target, condition in beneath:
        yield from _neighbours(translation, target, terms.all((when, condition)))


def _properties(
    translation: Translator, neighbours: list[_Neighbour], rest: Term
) -> Iterator[Term]:
    terms = translation.terms
    names: dict[str, list[Term]] = {}
    covers = []
    for when, _, node in neighbours:
        for name in node.get("properties", ()):
            names.setdefault(name, []).append(when)
        if "additionalProperties" in node or "unevaluatedProperties" in node:
            covers.append((when, TRUE))
        covers += [(when, terms.atom(Op.MATCH, each)) for each in node.get("patternProperties", ())]
    for excused, covered in _cases(terms, covers):
        stray = terms.all((-terms.among(names), -covered))
        yield terms.any((excused, -terms.atom(Op.MEMBER, None, stray, -rest)))
        for name, conditions in names.items():
            key = terms.all((terms.among([name]), -covered))
            yield terms.any((excused, *conditions, -terms.atom(Op.MEMBER, None, key, -rest)))


def _items(translation: Translator, neighbours: list[_Neighbour], rest: Term) -> Iterator[Term]:
    terms = translation.terms
    reaches, covers = [], []
    for when, place, node in neighbours:
        endless = "items" in node or "unevaluatedItems" in node
        reaches.append((when, math.inf if endless else len(node.get("prefixItems", ()))))
        if "contains" in node:
            covers.append((when, translation.term(join(place, "contains"))))
    for excused, covered in _cases(terms, covers):
        for start in {reach for _, reach in reaches} - {math.inf}:
            further = [when for when, reach in reaches if reach > start]
            stray = terms.atom(Op.COUNT, (start, 1), terms.all((-rest, -covered)))
            yield terms.any((excused, *further, -stray))


def _cases(terms: Terms, covers: list[tuple[Term, Term]]) -> Iterator[tuple[Term, Term]]:
    """For each set of covers that might not count: that one does, and what the others cover."""
    conditions: dict[Term, list[Term]] = {}
    for when, cover in covers:
        conditions.setdefault(cover, []).append(when)
    doubtful = [cover for cover, whens in conditions.items() if TRUE not in whens]
    if len(doubtful) > _MOST_CONDITIONS:
        raise Undecided("depends on too many branches")
    for count in range(len(doubtful) + 1):
        for absent in itertools.combinations(doubtful, count):
            excused = terms.any(when for cover in absent for when in conditions[cover])
            yield excused, terms.any(cover for cover in conditions if cover not in absent)
