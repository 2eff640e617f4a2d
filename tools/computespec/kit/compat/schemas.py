"""Whether one schema accepts all that another does, and if not, which changes are the cause."""

from collections.abc import Iterator
from contextlib import suppress
from math import inf
from typing import Any

from computespec.kit.base import pointers
from computespec.kit.base.text import brief_json, quote
from computespec.kit.compat.accepting import prefix_ids
from computespec.kit.compat.alignment import Alignment, Paths, length_of
from computespec.kit.compat.blame.causes import DECLARED, NEW_PROPERTY, Use
from computespec.kit.compat.blame.identity import short_hash
from computespec.kit.compat.blame.server_rules import SERVER_KEYWORDS
from computespec.kit.compat.contrast import Break, Contrast, time_for
from computespec.kit.compat.differences import differences, shown
from computespec.kit.compat.fields import named
from computespec.kit.compat.notes import assumptions, dropped_fields, notes_on
from computespec.kit.compat.results import (
    Change,
    Comparison,
    Direction,
    breaking,
    comparison_of,
    undecided,
)
from computespec.kit.compat.sides import Pairing, Side
from computespec.kit.compat.subjects import Named, Subject, require_usable, subjects
from computespec.kit.compat.wording import complaint
from computespec.kit.schemas.documents import Origin
from computespec.kit.schemas.editing import edited_places
from computespec.kit.schemas.loading import load_value
from computespec.kit.schemas.solver.limits import Clock, Undecided, deep_stack
from computespec.kit.schemas.solver.pair import Pair


def compare_pairing(
    pairing: Pairing,
    direction: Direction,
    *,
    seconds: float | None = None,
    formats: bool = False,
    removed_fields_break: bool = False,
) -> Comparison:
    """Compare two sides, or account for one that has no counterpart. Ids name no revision."""
    old, new, label, notes = pairing
    side = new or old
    assert side
    if old and new:
        comparison = compare_in(
            direction,
            old,
            new,
            seconds=seconds,
            formats=formats,
            removed_fields_break=removed_fields_break,
        )
    else:
        require_usable(side)
        removal = breaking("removal", f"{side.name} was removed")
        removal["ids"], removal["schema"] = ["removed"], side.document.name
        comparison = comparison_of([] if new else [removal], [])
    for change in comparison["changes"] if label else ():
        prefix_ids(change, label)
    comparison["notes"] = [*notes, *comparison.get("notes", ())]
    return comparison


def compare_in(
    direction: Direction,
    old: Side,
    new: Side,
    *,
    seconds: float | None = None,
    formats: bool = False,
    removed_fields_break: bool = False,
) -> Comparison:
    """Compare backward (old documents, new schema), forward (the reverse) or both ways."""
    found = subjects(old, new, formats=formats)
    # What others refer to by name is missed in either direction.
    changes, notes = [_removal(each) for each in found.removed], found.notes
    for subject in found.compared:
        contrast = Contrast(subject, seconds, formats)
        backward = contrast.breaks() if direction != "forward" else []
        forward = contrast.breaks(forward=True) if direction != "backward" else []
        own = [*map(_change, backward), *(_turned(_change(each)) for each in forward)]
        for sentence, origin, paths in dropped_fields(contrast, backward):
            if removed_fields_break:
                own.append(_placed(breaking("removal", sentence), origin, paths))
                own[-1]["ids"] = [_id(paths, [Use((), "removed")])]
            else:
                notes.append(_of_version(subject.version, sentence))
        for change in own if subject.version else ():
            change["version"] = subject.version
            prefix_ids(change, subject.version)
        changes += own
        notes += assumptions(subject)
        notes += [_of_version(subject.version, each) for each in notes_on(contrast)]
    notes += [f"{each.sentence}, so it was not compared" for each in found.added if each.version]
    for change in changes:
        change["schema"] = new.document.name
    return comparison_of(changes, notes)


def proves_compatible(old: Any, new: Any, *, seconds: float | None = None) -> bool:
    """Whether it is proved that `new` accepts all that `old` does. No causes are looked for."""
    subject = Subject(load_value(old, "the old schema"), load_value(new, "the new schema"))
    with deep_stack(), suppress(Undecided):
        pair = Pair(subject.old, subject.new, time_for(subject, seconds))
        return pair.find(-pair.rejecting.root) is None
    return False


def changed_defaults(old: dict[str, Any], new: dict[str, Any]) -> Iterator[Change]:
    """The defaults that differ between two bundles, each of which a specification promises."""
    alignment = Alignment(old, new, edited_places(old, new), Clock(inf))
    for each in differences(alignment, "default".__eq__):
        # A field that has just become nullable gains the default null, which changes nothing.
        if each.lost or (not each.had and any(value is not None for value in each.has.values())):
            field = named("", *each.fields[0].segments)
            message = each.message(field, shown(each.had.values()), shown(each.has.values()))
            yield breaking("default", message, path=next(iter(each.has), None))


def _of_version(version: str, sentence: str) -> str:
    return f"{version}: {sentence}" if version else sentence


def _removal(gone: Named) -> Change:
    change = breaking("removal", gone.sentence)
    change["ids"] = [gone.sentence]
    return change


def _change(found: Break) -> Change:
    cause, evidence = found.cause, found.evidence
    if evidence is None:
        doubt, field = str(cause.evidence), found.paths.listed[0] or "the document"
        if cause.keyword in SERVER_KEYWORDS:
            doubt = f"{field} {doubt}"
        elif cause.uses:
            doubt = f"{field} may fail {cause.keyword or 'its new schema'}: {doubt}"
        change = undecided(cause.place, doubt)
    else:
        at, value = evidence.at, evidence.value
        if cause.is_new_property:
            message = f"{at} is newly declared, and could be {brief_json(value)} before"
        elif found.stray is not None:
            at, value = pointers.join(at, found.stray), value[found.stray]
            message = complaint(found.schema, cause.place, at, value)
        else:
            message = complaint(found.schema, cause.place, at, value)
        if evidence.definition is not None:
            message = f"in the definition {quote(evidence.definition)}, {message}"
        change = breaking("schema", message, evidence.witness, at)
        if cause.is_new_property:
            change["newProperty"] = True
    if cause.uses:
        change["ids"] = [_id(found.paths, cause.uses)]
        change["fieldIds"] = [_field_ids(use) for use in cause.uses if not use.is_shortcut]
    return _placed(change, found.origin, found.paths)


def _placed(change: Change, origin: Origin, paths: Paths) -> Change:
    change["schemaPath"], change["paths"] = origin.pointer, paths.listed
    if not paths.is_whole:
        change["morePaths"] = True
    if span := origin.span:
        change["file"], change["line"] = origin.file, span.line
    return change


def _id(paths: Paths, uses: list[Use]) -> str:
    """Name an edit by what it asks of which fields, so that a further break has another name."""
    first, *others = listed = sorted(paths.listed, key=lambda path: (*length_of(path), path))
    demands = sorted({use.demand + use.when + use.detail for use in uses})
    if not (others or demands[1:]):
        return f"{first or 'the document'}: {demands[0]}"
    more = f" and {len(others)} more" if others else ""
    demand = min(use.demand for use in uses)
    return f"{first or 'the document'}{more}: {demand} ({short_hash((listed, demands))})"


def _field_ids(use: Use) -> list[str]:
    """The id that an edit would have if it broke only this field, and that of the first release."""
    field = named("", *use.segments) or "the document"
    released = (
        use.demand.replace(DECLARED, NEW_PROPERTY)
        if use.demand.startswith(DECLARED)
        else use.demand
    )
    return [f"{field}: {use.demand}{use.when}{use.detail}", f"{field}: {released}{use.when}"]


def _turned(change: Change) -> Change:
    change["direction"] = "forward"
    if change.pop("newProperty", False):
        change["message"] = f"{change['instancePath']} is no longer declared, so it may be anything"
    prefix_ids(change, "forward", " ")
    return change
