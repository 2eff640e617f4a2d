"""`unevaluatedProperties` and `unevaluatedItems`, restated without their surroundings."""

from __future__ import annotations

import itertools
import math
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from computespec.kit.schemas.references import Place
from computespec.kit.schemas.solver.limits import Undecided
from computespec.kit.schemas.solver.terms import TRUE, Op, Term, Terms

if TYPE_CHECKING:
    from computespec.kit.schemas.solver.translation import Translation

_MOST_CONDITIONS = 8
# A subschema that applies to the same value, and when its annotations count.
_Neighbour = tuple[Term, Place, dict[str, Any]]


def unevaluated(translation: Translation, place: Place, keyword: str) -> Term:
    rest = translation.term(place.at(keyword))
    try:
        (_, _, own), *others = _neighbours(translation, place, TRUE)
        neighbours = [(TRUE, place, {k: v for k, v in own.items() if k != keyword}), *others]
        restate = _properties if keyword == "unevaluatedProperties" else _items
        return translation.terms.all(list(restate(translation, neighbours, rest)))
    except Undecided as why:
        return translation.terms.atom(Op.OPAQUE, (f"`{keyword}` {why}", (id(translation), place)))


def _neighbours(translation: Translation, place: Place, when: Term) -> Iterator[_Neighbour]:
    terms, references = translation.terms, translation.references
    node = references.node(place)
    if isinstance(node, bool):
        return
    place = references.enter(place)
    yield when, place, node
    beneath: list[tuple[Place, Term]] = []
    for keyword in node:
        here = place.at(keyword)
        if keyword in ("$ref", "$dynamicRef"):
            target = references.follow(place, keyword)
            if not isinstance(target, Place):
                raise Undecided("depends on another document")
            beneath.append((target, TRUE))
        elif keyword == "allOf":
            beneath += [(branch, TRUE) for branch in translation.branches(here)]
        elif keyword in ("anyOf", "oneOf"):
            beneath += [(each, translation.term(each)) for each in translation.branches(here)]
        elif keyword in ("if", "then", "else") and "if" in node:
            passes = translation.term(place.at("if"))
            beneath.append((here, -passes if keyword == "else" else passes))
        elif keyword == "dependentSchemas":
            beneath += [(here.at(key), terms.atom(Op.FIELD, key, TRUE)) for key in node[keyword]]
    for target, condition in beneath:
        yield from _neighbours(translation, target, terms.all((when, condition)))


def _properties(
    translation: Translation, neighbours: list[_Neighbour], rest: Term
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


def _items(translation: Translation, neighbours: list[_Neighbour], rest: Term) -> Iterator[Term]:
    terms = translation.terms
    reaches, covers = [], []
    for when, place, node in neighbours:
        endless = "items" in node or "unevaluatedItems" in node
        reaches.append((when, math.inf if endless else len(node.get("prefixItems", ()))))
        if "contains" in node:
            covers.append((when, translation.term(place.at("contains"))))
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
