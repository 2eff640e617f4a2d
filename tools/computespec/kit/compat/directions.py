"""Compares two sides backward (old documents, new schema), forward (the reverse) or both ways."""

from computespec.kit.compat.results import Change, Comparison, Direction, comparison_of
from computespec.kit.compat.schemas import SECONDS, compare_sides
from computespec.kit.compat.sides import Side


def compare_in(
    direction: Direction,
    old: Side | None,
    new: Side | None,
    *,
    seconds: float = SECONDS,
    formats: bool = False,
) -> Comparison:
    """Its changes are ready for an accept file: they have ids, which hold no revision's name."""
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


def _turned(change: Change) -> Change:
    change["direction"] = "forward"
    if change.pop("newProperty", False):
        change["message"] = f"{change['instancePath']} is no longer declared, so it may be anything"
    if "ids" in change:
        change["ids"] = [f"forward {each}" for each in change["ids"]]
    return change
