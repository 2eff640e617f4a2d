"""One run of `compat` or `diff`, from the sides that it has paired to its report."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, get_args

from computespec.kit.base.errors import ToolError
from computespec.kit.base.text import listed, quote
from computespec.kit.compat.accepting import Review
from computespec.kit.compat.alignment import Paths
from computespec.kit.compat.contrast import Contrast
from computespec.kit.compat.entries import Lister, entry
from computespec.kit.compat.notes import assumptions
from computespec.kit.compat.report import report_of
from computespec.kit.compat.results import (
    Comparison,
    CompatReport,
    DiffReport,
    Direction,
    Entry,
    EntryKind,
)
from computespec.kit.compat.schemas import compare_pairing
from computespec.kit.compat.sides import Pairing
from computespec.kit.compat.subjects import Named, require_usable, subjects
from computespec.kit.schemas.documents import Origin


class Job(NamedTuple):
    """A pairing, with the options that a manifest may give each of its schemas."""

    pairing: Pairing
    # The revision that the old side is from.
    revision: str | None = None
    formats: bool = False
    direction: Direction = "backward"
    allows_new_properties: bool = False


def run_compat(
    jobs: Sequence[Job],
    review: Review,
    seconds: float | None,
    *,
    removed_fields_break: bool = False,
) -> CompatReport:
    comparisons: dict[str | None, list[Comparison]] = {}
    for pairing, revision, formats, direction, allows_new_properties in jobs:
        if direction not in (choices := get_args(Direction)):
            raise ToolError(f"the direction is {listed(choices)}, not {quote(direction)}")
        comparison = compare_pairing(
            pairing,
            direction,
            seconds=seconds,
            formats=formats,
            removed_fields_break=removed_fields_break,
        )
        review.allows_new_properties = allows_new_properties
        review.mark(comparison["changes"])
        comparisons.setdefault(revision, []).append(comparison)
    directions = {job.direction for job in jobs}
    report = report_of(comparisons, directions.pop() if len(directions) == 1 else "backward")
    report["compared"], report["notCompared"] = _counts(jobs)
    report["notes"] += [f"{name} is new, so it was not compared" for name in report["notCompared"]]
    if not report["compared"]:
        report["verdict"] = "unknown"
    return report


def run_diff(jobs: Sequence[Job], seconds: float | None) -> DiffReport:
    compared, fresh = _counts(jobs)
    report = DiffReport(changes=[], complete=True, compared=compared, notCompared=fresh, notes=[])
    for job in jobs:
        side = job.pairing.new or job.pairing.old
        assert side
        report["notes"] += job.pairing.notes
        entries = [each | {"schema": side.name} for each in _entries(job, seconds, report)]
        report["changes"] += sorted(entries, key=_rank)
        if job.revision is not None:
            report["revision"] = job.revision
    report["notes"] = list(dict.fromkeys(report["notes"]))
    return report


def _counts(jobs: Sequence[Job]) -> tuple[int, list[str]]:
    """How many schemas have an old side, and the names of the others."""
    sides = [(old, new or old) for (old, new, *_), *_ in jobs]
    compared = {side.name for old, side in sides if old and side}
    return len(compared), [*dict.fromkeys(s.name for _, s in sides if s and s.name not in compared)]


def _entries(job: Job, seconds: float | None, report: DiffReport) -> Iterator[Entry]:
    """List the edits of one pairing, and put what else there is to say in the report."""
    old, new = job.pairing[:2]
    if not (old and new):
        side = old or new
        assert side
        require_usable(side)
        sentence = f"{side.name} {'was removed' if old else 'is new'}"
        yield _of_name("removed" if old else "added", Named(sentence, Origin(side.document)))
        return
    # A flaw does not hide what else has changed, and has an entry if it matters.
    found = subjects(old, new._replace(is_tolerant=True), formats=job.formats)
    report["notes"] += found.notes
    yield from (_of_name("removed", each) for each in found.removed)
    yield from (_of_name("added", each) for each in found.added)
    yield from (_of_name("deprecated", each) for each in found.deprecated)
    for subject in found.compared:
        lister = Lister(Contrast(subject, seconds, job.formats))
        report["complete"] &= lister.is_complete
        report["notes"] += assumptions(subject)
        for each in lister.entries():
            yield each | {"version": subject.version} if subject.version else each


def _of_name(change: EntryKind, named: Named) -> Entry:
    made = entry(change, Paths([named.path]), named.sentence, named.origin)
    made["verdict"] = "breaking" if change == "removed" else "compatible"
    made["whole"] = True
    if named.version:
        made["version"] = named.version
    return made


def _rank(made: Entry) -> tuple[int, str, str]:
    return get_args(EntryKind).index(made["change"]), made.get("version", ""), made["paths"][0]
