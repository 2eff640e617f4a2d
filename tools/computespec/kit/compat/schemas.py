"""Whether one schema accepts all that another does, and if not, which keywords are the cause."""

from collections.abc import Hashable
from contextlib import suppress
from pathlib import Path
from typing import Any

from computespec.kit.base import pointers
from computespec.kit.base.text import quote
from computespec.kit.compat.blame.faults import Fault, FaultFinder
from computespec.kit.compat.notes import notes_on
from computespec.kit.compat.results import Change, Comparison, breaking, comparison_of, undecided
from computespec.kit.compat.sides import Side, read_file
from computespec.kit.compat.subjects import Subjects, load_side, subjects
from computespec.kit.compat.wording import brief, complaint
from computespec.kit.schemas.documents import SchemaDocument
from computespec.kit.schemas.loading import load_value
from computespec.kit.schemas.solver.limits import Undecided, deep_stack
from computespec.kit.schemas.solver.pair import Pair

SECONDS = 3.0


def compare(old: Any, new: Any, *, seconds: float = SECONDS, formats: bool = False) -> Comparison:
    """Whether `new` accepts every document that `old` does. Raises `ToolError` for a bad schema."""
    before, after = SchemaDocument("the old schema", old), SchemaDocument("the new schema", new)
    return compare_sides(Side(before), Side(after), seconds=seconds, formats=formats)


def compare_files(
    old: Path, new: Path, *, seconds: float = SECONDS, formats: bool = False
) -> Comparison:
    """As `compare`, for two files in JSON or YAML."""
    before, after = (Side(read_file(str(path))) for path in (old, new))
    return compare_sides(before, after, seconds=seconds, formats=formats)


def compare_sides(
    old: Side | None, new: Side | None, *, seconds: float = SECONDS, formats: bool = False
) -> Comparison:
    """A side is None for a file that has been added or removed."""
    if old and new:
        compared = subjects(old, new, formats=formats)
        with deep_stack():
            pair = Pair(compared.old, compared.new, seconds, formats)
            notes = notes_on(pair)
            faults = FaultFinder(pair).faults()
        changes = compared.removals + _changes(faults, compared)
        return comparison_of(changes, compared.notes + notes)
    if new:
        load_side(new)
        return comparison_of([], [f"{new.name} is new, so there is nothing that it could break"])
    assert old
    load_side(old)
    return comparison_of([breaking("removal", f"{old.name} was removed")], [])


def proves_compatible(old: Any, new: Any, *, seconds: float = SECONDS) -> bool:
    """As `compare`, for a caller who does not need the causes."""
    with deep_stack(), suppress(Undecided):
        pair = Pair(load_value(old, "the old schema"), load_value(new, "the new schema"), seconds)
        return pair.find(-pair.rejecting.root) is None
    return False


def _changes(faults: list[Fault], compared: Subjects) -> list[Change]:
    """Each at the author's own place, which may have been restated more than once."""
    distinct: dict[Hashable, Change] = {}
    restated_at: dict[Hashable, str] = {}
    for position, fault in enumerate(faults):
        origin = compared.new.origin(fault.place)
        if compared.by_name and not fault.place:
            origin = origin._replace(pointer=origin.pointer.rpartition("/")[0])
        change = _change(fault, compared)
        change["schemaPath"] = origin.pointer
        if span := origin.span:
            change["file"], change["line"] = origin.file, span.line
        edit: Hashable = origin, fault.is_shown, fault.is_new_property, bool(fault.ids)
        if restated_at.setdefault(edit, fault.place) == fault.place and edit in distinct:
            edit = position
        kept = distinct.setdefault(edit, change)
        if fault.ids:
            kept["ids"] = list(dict.fromkeys([*kept.get("ids", ()), *fault.ids]))
    return list(distinct.values())


def _change(fault: Fault, compared: Subjects) -> Change:
    if isinstance(fault.evidence, str):
        return undecided(fault.place, fault.evidence)
    witness, at, subject = fault.evidence.value, fault.at, ""
    if compared.by_name and at:
        name, *rest = pointers.split(at)
        witness, at = witness[name], pointers.join("", *rest)
        subject = f"in the definition {quote(name)}, "
    value = pointers.resolve(witness, at)
    if fault.is_new_property:
        message = f"{at} is newly declared, and could be {brief(value)} before"
        change = breaking("schema", subject + message, witness, at)
        change["newProperty"] = True
        return change
    return breaking(
        "schema", subject + complaint(compared.new, fault.place, at, value), witness, at
    )
