"""Whether one schema accepts all that another does, and if not, which keywords are the cause."""

from collections.abc import Hashable
from contextlib import suppress
from typing import Any

from computespec.kit.base import pointers
from computespec.kit.base.text import brief_json, quote
from computespec.kit.compat.blame.causes import Cause, CauseFinder
from computespec.kit.compat.notes import notes_on
from computespec.kit.compat.results import (
    Change,
    Comparison,
    Direction,
    breaking,
    comparison_of,
    undecided,
)
from computespec.kit.compat.sides import Side
from computespec.kit.compat.subjects import Subjects, load_side, subjects
from computespec.kit.compat.wording import complaint
from computespec.kit.schemas.loading import load_value
from computespec.kit.schemas.solver.limits import Undecided, deep_stack
from computespec.kit.schemas.solver.pair import Pair

SECONDS = 3.0


def compare_in(
    direction: Direction,
    old: Side | None,
    new: Side | None,
    *,
    seconds: float = SECONDS,
    formats: bool = False,
) -> Comparison:
    """Compare backward (old documents, new schema), forward (the reverse) or both ways.

    The changes have ids for an accept file, which hold no revision's name.
    """
    changes: list[Change] = []
    notes: list[str] = []
    # A file that was added or removed has no other direction.
    if direction != "forward" or not (old and new):
        backward = compare_sides(old, new, seconds=seconds, formats=formats)
        changes += backward["changes"]
        notes += backward.get("notes", ())
    if direction != "backward" and old and new:
        forward = compare_sides(new, old, seconds=seconds, formats=formats)
        # What looks removed from here was added.
        changes += [_turned(each) for each in forward["changes"] if each["kind"] != "removal"]
        if direction == "forward":
            notes += [f"going back to the old schema, {each}" for each in forward.get("notes", ())]
    side = new or old
    assert side
    for change in changes:
        change["schema"] = side.document.name
        if change["kind"] == "removal":
            change["ids"] = [change["message"] if new else "removed"]
        if side.path_in_repository and "ids" in change:
            change["ids"] = [f"{side.path_in_repository}: {each}" for each in change["ids"]]
    return comparison_of(changes, notes)


def compare_sides(
    old: Side | None, new: Side | None, *, seconds: float = SECONDS, formats: bool = False
) -> Comparison:
    """Compare backward. A side is None for a file that has been added or removed."""
    if old and new:
        compared = subjects(old, new, formats=formats)
        with deep_stack():
            pair = Pair(compared.old, compared.new, seconds, formats)
            notes = notes_on(pair)
            causes = CauseFinder(pair).causes()
        changes = compared.removals + _changes(causes, compared)
        return comparison_of(changes, compared.notes + notes)
    if new:
        load_side(new)
        return comparison_of([], [f"{new.name} is new, so there is nothing that it could break"])
    assert old
    load_side(old)
    return comparison_of([breaking("removal", f"{old.name} was removed")], [])


def proves_compatible(old: Any, new: Any, *, seconds: float = SECONDS) -> bool:
    """Whether it is proved that `new` accepts all that `old` does. No causes are looked for."""
    with deep_stack(), suppress(Undecided):
        pair = Pair(load_value(old, "the old schema"), load_value(new, "the new schema"), seconds)
        return pair.find(-pair.rejecting.root) is None
    return False


def _changes(causes: list[Cause], compared: Subjects) -> list[Change]:
    """Make one change for each place in the author's files, however often it was restated."""
    distinct: dict[Hashable, Change] = {}
    restated_at: dict[Hashable, str] = {}
    for position, cause in enumerate(causes):
        origin = compared.new.origin(cause.place)
        if compared.by_name and not cause.place:
            origin = origin._replace(pointer=origin.pointer.rpartition("/")[0])
        change = _change(cause, compared)
        change["schemaPath"] = origin.pointer
        if span := origin.span:
            change["file"], change["line"] = origin.file, span.line
        edit: Hashable = origin, cause.is_shown, cause.is_new_property, bool(cause.ids)
        if restated_at.setdefault(edit, cause.place) == cause.place and edit in distinct:
            edit = position
        kept = distinct.setdefault(edit, change)
        if cause.ids:
            kept["ids"] = list(dict.fromkeys([*kept.get("ids", ()), *cause.ids]))
    return list(distinct.values())


def _change(cause: Cause, compared: Subjects) -> Change:
    if isinstance(cause.evidence, str):
        return undecided(cause.place, cause.evidence)
    witness, at, subject = cause.evidence.value, cause.at, ""
    if compared.by_name and at:
        name, *rest = pointers.split(at)
        witness, at = witness[name], pointers.join("", *rest)
        subject = f"in the definition {quote(name)}, "
    value = pointers.resolve(witness, at)
    if cause.is_new_property:
        message = f"{at} is newly declared, and could be {brief_json(value)} before"
        change = breaking("schema", subject + message, witness, at)
        change["newProperty"] = True
        return change
    return breaking(
        "schema", subject + complaint(compared.new, cause.place, at, value), witness, at
    )


def _turned(change: Change) -> Change:
    change["direction"] = "forward"
    if change.pop("newProperty", False):
        change["message"] = f"{change['instancePath']} is no longer declared, so it may be anything"
    if "ids" in change:
        change["ids"] = [f"forward {each}" for each in change["ids"]]
    return change
