"""The ways in which two replies to one sample differ, as far as the adapter's hello claims."""

import math
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, Literal, NamedTuple

from computespec.kit.base import pointers
from computespec.kit.base.values import differences
from computespec.kit.conform.corpus.judging import PROFILES, Answer, Profile
from computespec.kit.conform.validators.interface import Breakdown
from computespec.kit.engine.results import PHASES
from computespec.kit.engine.specification import Family
from computespec.kit.fuzz.samples import Sample
from computespec.kit.reading import read
from computespec.kit.reading.model import MOST_FAULTS, FaultKind

Nature = Literal[
    "missing",
    "extra",
    "misplaced",
    "misclassified",
    "effective",
    "deferred",
    "adapter-crash",
    "reference-crash",
]


class Kind(NamedTuple):
    """What disagreements are grouped by."""

    family: str
    nature: Nature
    # Empty if it is not about one diagnostic, or if the family has no such code.
    code: str = ""
    requirements: tuple[str, ...] = ()


class _Judged(NamedTuple):
    code: str
    path: str
    phase: str
    severity: str


def kinds_of_difference(
    family: Family,
    profile: Profile,
    sample: Sample,
    ours: Answer | Breakdown,
    theirs: Answer | Breakdown,
) -> list[Kind]:
    """How two replies differ. Effective values and deferrals count if the reference has them."""
    label = family.part.label
    if isinstance(ours, Breakdown):
        return [Kind(label, "reference-crash")]
    if isinstance(theirs, Breakdown):
        return [Kind(label, "adapter-crash")]
    if kinds := sorted(set(_of_diagnostics(family, profile, ours, theirs))):
        return [] if _may_have_stopped(family, sample, ours, theirs) else kinds
    if not accepts(ours):
        return []
    if ours.effective is not None and differing_values(ours.effective, theirs.effective):
        kinds.append(Kind(label, "effective"))
    if ours.deferred is not None and theirs.deferred is not None:
        names = set(ours.deferred) ^ set(theirs.deferred)
        known = {(name,) if name in family.requirements else () for name in names}
        kinds += (Kind(label, "deferred", "", each) for each in sorted(known))
    return kinds


def accepts(answer: Answer) -> bool:
    return all(each.get("severity", "error") != "error" for each in answer.diagnostics)


def differing_values(ours: Any, theirs: Any) -> list[str]:
    """The pointers at which two effective values differ."""
    found = {at for at, _ in differences(ours, theirs)} | {
        at for at, _ in differences(theirs, ours)
    }
    return sorted(at for at in found if not _is_beyond_a_double(ours, theirs, at))


def _may_have_stopped(family: Family, sample: Sample, ours: Answer, theirs: Answer) -> bool:
    """Whether both refused to parse it where a reader may stop early, as at a limit."""
    sides = [list(each.diagnostics) for each in (ours, theirs)]
    if not all(side and side[0]["phase"] == "parser" for side in sides):
        return False
    limits: list[FaultKind] = ["too-deep"]
    # Only this profile expands aliases, and a core that lacks it has no rule for the fault.
    if family.profile.name == "open":
        limits.append("expansion-too-large")
    named = [family.fault(kind) for kind in limits if kind in family.named_faults]
    codes = {report["code"] for each in named for report in each["reports"]}
    if any(each["code"] in codes for side in sides for each in side):
        return True
    return len(read(sample.files[sample.document], family.profile).faults) >= MOST_FAULTS


def _is_beyond_a_double(ours: Any, theirs: Any, pointer: str) -> bool:
    """Whether they differ only in a number that an adapter may round or write as null."""
    try:
        exact, given = pointers.resolve(ours, pointer), pointers.resolve(theirs, pointer)
    except LookupError:
        return False
    if type(exact) not in (int, float):
        return False
    try:
        if given is None:
            return not math.isfinite(exact) or float(exact) != exact
        return type(given) in (int, float) and float(given) == float(exact)
    except OverflowError:
        return given is None


def _of_diagnostics(
    family: Family, profile: Profile, ours: Answer, theirs: Answer
) -> Iterator[Kind]:
    wanted = {_judged(each): each["requirement"] for each in ours.diagnostics}
    given = set(map(_judged, theirs.diagnostics))
    missing = {each for each in wanted.keys() - given if each.phase in PROFILES[profile]}
    extra = given - wanted.keys()
    # Once the two part ways in one phase, what either says in a later one follows from that.
    first = min((each.phase for each in missing | extra), key=PHASES.index, default=None)
    label = family.part.label
    paired = set()
    for each in missing:
        alike = {other for other in extra if other.code == each.code}
        paired |= alike
        if first in (each.phase, *(other.phase for other in alike)):
            nature: Nature = "misplaced" if alike else "missing"
            if any(other.path == each.path for other in alike):
                nature = "misclassified"
            yield Kind(label, nature, each.code, (wanted[each],))
    for each in extra - paired:
        if each.phase == first:
            names = tuple(_requirements_giving(family, each))
            yield Kind(label, "extra", each.code if names else "", names)


def _judged(diagnostic: Mapping[str, Any]) -> _Judged:
    severity = diagnostic.get("severity", "error")
    return _Judged(diagnostic["code"], diagnostic["path"], diagnostic["phase"], severity)


def _requirements_giving(family: Family, diagnostic: _Judged) -> Iterable[str]:
    """The requirements that give the code at such a pointer, or else all that give it."""
    giving = [
        (name, report["pointer"])
        for name, requirement in family.requirements.items()
        for report in requirement["reports"]
        if report["code"] == diagnostic.code
    ]
    there = [
        name for name, at in giving if at is not None and pointers.matches(at, diagnostic.path)
    ]
    anywhere = [name for name, at in giving if at is None]
    return dict.fromkeys(there or anywhere or [name for name, _ in giving])
