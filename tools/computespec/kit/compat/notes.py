"""What a comparison remarks on, though it breaks no document."""

from collections.abc import Iterator

from computespec.kit.base.text import listed, quote
from computespec.kit.compat.defaults import differences
from computespec.kit.compat.fields import shared_fields
from computespec.kit.schemas.solver.limits import OutOfTime
from computespec.kit.schemas.solver.pair import Pair

# Of the time that is left. The search for faults has the rest.
_SHARE = 0.15


def notes_on(pair: Pair) -> list[str]:
    old, new = pair.accepting.schema, pair.rejecting.schema
    notes = [*dict.fromkeys((*old.notes, *new.notes)), *_annotation_notes(pair)]
    unseen = {each.address.partition("#")[0] for s in (old, new) for each in s.unresolved.values()}
    if unseen:
        names = listed(map(quote, sorted(unseen)), "and")
        notes.append(f"unresolved, and taken to be unchanged: {names}; --resolve adds files")
    return notes


def _annotation_notes(pair: Pair) -> Iterator[str]:
    old, new = pair.accepting.schema, pair.rejecting.schema
    pair.clock.allow(_SHARE)
    fields = pair.clock.watch(shared_fields(old.root, new.root, pair.rejecting.edited))
    try:
        for difference in differences(fields, ("format", "default")):
            origin = new.origin(difference.place)
            note = difference.message + (
                f" ({origin.file}:{span.line})" if (span := origin.span) else ""
            )
            is_idle = difference.keyword == "format" and not pair.rejecting.formats
            yield f"{note}; it asserts only under --formats" if is_idle else note
    except OutOfTime:
        yield "the time ran out before every format and default was compared"
