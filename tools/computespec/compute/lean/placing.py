"""Moves each diagnostic to the file at fault, and adds what only the work tree can show.

A validator reports everything on `coverage.yaml`, since that is the document it was given.
"""

import os
from collections.abc import Iterator

from computespec.compute.families import site_profile
from computespec.compute.families.coverage.audit import Audit
from computespec.compute.families.coverage.backing import Evidence, gather_evidence
from computespec.compute.families.coverage.readme import README, Match
from computespec.compute.families.layout import COVERAGE_FILE, SITES_FOLDER
from computespec.kit.base import pointers
from computespec.kit.base.text import quote
from computespec.kit.base.trees import DISK, Unreadable
from computespec.kit.engine.results import Diagnostic
from computespec.kit.engine.root import Root

_BAD_PROFILE, _MENTION, _BAD_README = "COV-PROFILE-001", "COV-README-001", "COV-README-002"
_NO_LINE = Match(1, 1, None)


class Placed(Diagnostic):
    file: str


def place_diagnostics(found: list[Diagnostic], audit: Audit, folder: str) -> Iterator[Placed]:
    reported = {each["requirement"]: each for each in found}

    def placed(file: str, diagnostic: Diagnostic) -> Placed:
        return {"file": os.path.normpath(os.path.join(folder, file)), **diagnostic}

    def moved(requirement: str, file: str, message: str, match: Match = _NO_LINE) -> Placed:
        entry = placed(file, reported[requirement])
        entry["message"] = message
        entry["line"], entry["column"], entry["source"] = match
        return entry

    for each in found:
        if each["requirement"] not in (_BAD_PROFILE, _MENTION, _BAD_README):
            yield placed(COVERAGE_FILE, each)
    for refusal in audit.profiles.refusals:
        yield from (placed(refusal.file, each) for each in refusal.diagnostics)
        if not refusal.diagnostics and _BAD_PROFILE in reported:
            yield moved(_BAD_PROFILE, refusal.file, refusal.reason)
    if _BAD_README in reported:
        yield moved(_BAD_README, README, audit.readme.fault or "")
    if _MENTION in reported:
        yield from (moved(_MENTION, README, m.message, m.match) for m in audit.unbacked_mentions)
    backers = {each.file: each for job in audit.jobs for each in job.evidence.receipts}
    for file, backer in backers.items():
        yield from (placed(file, each) for each in backer.warnings)


def with_uncommitted(found: list[Diagnostic], audit: Audit) -> list[Diagnostic]:
    """Tell the author where what is missing from HEAD lies on the disk."""
    disk = Root(DISK, audit.root.path)
    unbacked = {job.pointer: job.id for job in audit.jobs if not job.evidence.receipts}
    try:
        on_disk = gather_evidence(disk, audit.examine, unbacked.values())
    except Unreadable:
        # It was only for a hint; the verdict rests on the commit.
        return found
    hinted = [each.copy() for each in found]
    for each in hinted:
        if each["requirement"] == "COV-BACK-001":
            each["message"] += _receipt_hint(audit.root, on_disk[unbacked[each["path"]]])
        elif each["requirement"] == "COV-SITE-003":
            name = pointers.resolve(audit.coverage, each["path"])
            file = f"{SITES_FOLDER}/{name}{site_profile.SUFFIX}"
            if disk.locate(file).status == "file":
                each["message"] = (
                    f"no site profile is called {quote(name)}; {file} is present but not committed"
                )
    return hinted


def _receipt_hint(head: Root, on_disk: Evidence) -> str:
    if on_disk.receipts:
        file = on_disk.receipts[0].file
        if head.locate(file).status == "missing":
            return f"; {file} is present but not committed"
        return f"; as the files stand {file} would back it, but that change is not committed"
    for file, why in on_disk.near_misses.items():
        if head.locate(file).status == "missing":
            return f"; {file} is present but not committed, and {why}"
    return ""
