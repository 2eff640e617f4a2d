"""Chooses few tests that between them catch every survivor."""

from collections import defaultdict
from collections.abc import Hashable, Iterator
from dataclasses import dataclass, field
from typing import Any

from computespec.kit.base import pointers
from computespec.kit.base.text import spell_json
from computespec.kit.mutate.edits.keywords import Breadth, Edit
from computespec.kit.mutate.outcomes import Outcome
from computespec.kit.mutate.suites.suite import Suite, Test, TestIndex
from computespec.kit.mutate.witnesses.refining import Spot
from computespec.kit.schemas.solver.terms import kind_of

# A valid test shows several fields, or members of an enum, for as long as it stays this small.
_MOST_SHOWN = 6
_MOST_CHARACTERS_ADDED = 140
# That a description spells out.
LONGEST_VALUE = 48
_OF_MEMBERS = ("enum", "pattern")


@dataclass
class PlannedTest:
    document: Any
    valid: bool
    # The edit that it was made for, and the positions of all that it catches, that one first.
    edit: Edit
    catches: list[int]
    # What a valid one is about: a value, or several that were put into one document.
    shown: list[Spot] = field(default_factory=list)


def plan_tests(
    suite: Suite, edits: list[Edit], survivors: dict[int, Outcome]
) -> tuple[list[PlannedTest], dict[int, str]]:
    """The tests in the order of their edits, and by its position why a survivor gets none."""
    tests, objections = _one_for_each_document(edits, survivors)
    index = TestIndex(suite)

    def serve_with_others(positions: list[int]) -> bool:
        catchers = []
        for position in positions:
            edit = edits[position]
            if not index.reaching(edit.pointer):
                return False
            if (catcher := index.catcher(edit, suite.mutant(edit))) is None:
                return False
            catchers.append(catcher.source)
        for position, test in zip(positions, catchers, strict=True):
            test.catches.append(position)
        return True

    # Each batch of edits made its witnesses alone, so another's may serve a broad edit already.
    for test in sorted(tests, key=lambda each: (each.edit.breadth, -each.catches[0])):
        if test.edit.breadth < Breadth.SUBSCHEMA or not serve_with_others(test.catches):
            index.add(Test([test.document], test.valid, test))
    unserved = {each: why for each, why in objections.items() if not serve_with_others([each])}
    needed = sorted((each.source for each in index.all), key=lambda each: each.catches[0])
    valid = _packed(suite, edits, [each for each in needed if each.valid])
    planned = [*valid, *(each for each in needed if not each.valid)]
    return sorted(planned, key=lambda each: each.catches[0]), unserved


def _one_for_each_document(
    edits: list[Edit], survivors: dict[int, Outcome]
) -> tuple[list[PlannedTest], dict[int, str]]:
    tests: dict[str, PlannedTest] = {}
    objections = {}
    own_first = sorted(survivors, key=lambda at: (survivors[at].is_borrowed, edits[at].breadth, at))
    for position in own_first:
        witness = survivors[position].witness
        assert witness is not None
        if witness.objection:
            objections[position] = witness.objection
        else:
            new = PlannedTest(witness.document, witness.valid, edits[position], [])
            tests.setdefault(repr(witness.document), new).catches.append(position)
    return list(tests.values()), objections


def _packed(suite: Suite, edits: list[Edit], tests: list[PlannedTest]) -> Iterator[PlannedTest]:
    """Put valid tests together where they differ only by one field, or by one item of a list."""
    alike: dict[Hashable, list[PlannedTest]] = defaultdict(list)
    for test in tests:
        test.shown = [_changed_value(suite, test)]
        alike[_likeness(test) or id(test)].append(test)
    for group in alike.values():
        members, document = group[:1], group[0].document
        for test in group[1:]:
            larger = _with(document, test)
            if larger is not None and _will_do(suite, larger, members):
                members, document = [*members, test], larger
            else:
                yield from _checked(suite, edits, members, document)
                members, document = [test], test.document
        yield from _checked(suite, edits, members, document)


def _changed_value(suite: Suite, test: PlannedTest) -> Spot:
    place = test.edit.pointer
    visits = [each for each in suite.reach.visits(test.document) if each.place == place]
    if len(visits) > 1:
        changes = suite.changed(suite.mutant(test.edit), place, [each.value for each in visits])
        visits = [each for each, changed in zip(visits, changes, strict=True) if changed] or visits
    return Spot(test.document, visits[0].pointer if visits else "")


def _entry(test: PlannedTest) -> tuple[Spot, Any] | None:
    """The object or list in which a test could join others, and its own key or index there."""
    document, pointer = test.shown[0]
    is_member = test.edit.keyword in _OF_MEMBERS
    if is_member and len(spell_json(test.shown[0].value)) > LONGEST_VALUE:
        return None
    if not is_member and test.edit.keyword not in ("", "type", "anyOf", "oneOf"):
        return None
    for inner in pointers.lineage(pointer)[:-1]:
        holder, key = Spot(document, inner.rpartition("/")[0]), pointers.split(inner)[-1]
        if isinstance(holder.value, list):
            return (holder, int(key)) if is_member else None
        if not is_member:
            return holder, key
    return None


def _likeness(test: PlannedTest) -> Hashable:
    """Equal for tests that have the same surroundings, and that one sentence can describe."""
    if (entry := _entry(test)) is None:
        return None
    holder, key = entry
    rest = holder.value.copy()
    del rest[key]
    if test.edit.keyword in _OF_MEMBERS:
        topic = test.edit.pointer, test.shown[0].pointer
    else:
        topic = test.edit.keyword and kind_of(test.shown[0].value), ""
    return topic, holder.pointer, repr(holder.holding(rest).document)


def _with(document: Any, test: PlannedTest) -> Any:
    """The document with a test's own field or item added, or None if it has that field."""
    entry = _entry(test)
    assert entry is not None
    own, key = entry
    holder = Spot(document, own.pointer)
    if isinstance(holder.value, list):
        return holder.holding([*holder.value, own.value[key]]).document
    if key in holder.value:
        return None
    return holder.holding({**holder.value, key: own.value[key]}).document


def _will_do(suite: Suite, document: Any, members: list[PlannedTest]) -> bool:
    added = len(spell_json(document)) - len(spell_json(members[0].document))
    is_readable = len(members) < _MOST_SHOWN and added <= _MOST_CHARACTERS_ADDED
    engines = suite.engines
    if not (is_readable and engines.ours(document)):
        return False
    return not (engines.is_disputed(document, valid=True) or engines.is_in_a_loophole(document))


def _checked(
    suite: Suite, edits: list[Edit], members: list[PlannedTest], document: Any
) -> list[PlannedTest]:
    """One test for all the members, unless being together spoils what one of them showed."""
    catches = [position for each in members for position in each.catches]
    if len(members) == 1 or any(suite.mutant(edits[each]).accepts(document) for each in catches):
        return members
    shown = [spot for each in members for spot in each.shown]
    return [PlannedTest(document, True, members[0].edit, catches, shown)]
