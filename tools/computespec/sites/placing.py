"""Moves each diagnostic to the file at fault, and adds what only the work tree can show.

A validator reports everything on `coverage.yaml`, since that is the document it was given.
"""

import os
from collections.abc import Iterator

from computespec.base import pointers
from computespec.base.trees import DISK, Unreadable
from computespec.engine.results import Diagnostic
from computespec.engine.root import Root
from computespec.families import coverage, site_profile
from computespec.families.coverage.audit import Audit
from computespec.families.coverage.backing import Evidence, gather_evidence
from computespec.families.coverage.readme import README, Match

_NO_LINE = Match(1, 1, None)


class Placed(Diagnostic):
    file: str


def place_diagnostics(found: list[Diagnostic], audit: Audit, folder: str) -> Iterator[Placed]:
    def placed(file: str, diagnostic: Diagnostic) -> Placed:
        return {"file": os.path.normpath(os.path.join(folder, file)), **diagnostic}

    def moved(file: str, diagnostic: Diagnostic, message: str, match: Match) -> Placed:
        entry = placed(file, diagnostic)
        entry["message"] = message
        entry["line"], entry["column"], entry["source"] = match
        return entry

    elsewhere = dict.fromkeys(("COV-PROFILE-001", "COV-README-001", "COV-README-002"), found[:0])
    for each in found:
        if each["requirement"] in elsewhere:
            elsewhere[each["requirement"]] = [each]
        else:
            yield placed(coverage.FILE, each)
    for refusal in audit.profiles.refusals:
        yield from (placed(refusal.file, each) for each in refusal.diagnostics)
        if not refusal.diagnostics:
            for each in elsewhere["COV-PROFILE-001"]:
                yield moved(refusal.file, each, refusal.reason, _NO_LINE)
    for each in elsewhere["COV-README-002"]:
        yield moved(README, each, audit.readme.fault or "", _NO_LINE)
    for each in elsewhere["COV-README-001"]:
        yield from (moved(README, each, m.message, m.match) for m in audit.unbacked_mentions)
    backers = {each.file: each for job in audit.jobs for each in job.evidence.receipts}
    for file, backer in backers.items():
        yield from (placed(file, each) for each in backer.warnings)


def with_uncommitted(found: list[Diagnostic], audit: Audit) -> list[Diagnostic]:
    """Tell the author where what is missing from HEAD lies on the disk."""
    disk = Root(DISK, audit.root.path)
    unbacked = [job for job in audit.jobs if not job.evidence.receipts]
    try:
        on_disk = gather_evidence(disk, audit.receipts, (job.id for job in unbacked))
    except Unreadable:
        # It was only for a hint; the verdict rests on the commit.
        return found
    evidence = {job.pointer: on_disk[job.id] for job in unbacked}
    hinted = []
    for each in found:
        hint = ""
        if each["requirement"] == "COV-BACK-001":
            hint = "".join(f"; {text}" for text in _hints(audit.root, evidence[each["path"]]))
        elif each["requirement"] == "COV-SITE-003":
            name = pointers.resolve(audit.coverage, each["path"])
            file = f"{site_profile.FOLDER}/{name}{site_profile.SUFFIX}"
            if disk.locate(file).status == "file":
                hint = f"; {file} is present but not committed"
        hinted.append(each.copy())
        hinted[-1]["message"] = each["message"].removesuffix("?" if hint else "") + hint
    return hinted


def _hints(head: Root, evidence: Evidence) -> Iterator[str]:
    for backer in evidence.receipts[:1]:
        if head.locate(backer.file).status == "missing":
            yield f"{backer.file} is present but not committed"
        else:
            yield "on disk it is in order, but that change is not committed"
    for file, why in evidence.near_misses.items():
        if not evidence.receipts and head.locate(file).status == "missing":
            yield f"{file} is present but not committed, and {why}"
            return
