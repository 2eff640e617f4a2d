"""Joins the comparisons of one run, over several files or revisions, into one report."""

import json
from collections.abc import Mapping, Sequence

from computespec.kit.compat.results import (
    RELEASES,
    Change,
    Comparison,
    CompatReport,
    Direction,
    PartReport,
    RevisionComparison,
    comparison_of,
    greatest,
    verdict_of,
)


def report_of(
    comparisons: Mapping[str | None, Sequence[Comparison]], direction: Direction
) -> CompatReport:
    """Join comparisons, given by revision or under None. A change since several is listed once."""
    changes: dict[tuple[str, int], Change] = {}
    notes: list[str] = []
    for revision, group in comparisons.items():
        for comparison in group:
            notes += comparison.get("notes", ())
            seen: list[str] = []
            for change in comparison["changes"]:
                identity = _identity(change)
                kept = changes.setdefault((identity, seen.count(identity)), change)
                seen.append(identity)
                if revision is not None:
                    kept["against"] = list(dict.fromkeys([*kept.get("against", ()), revision]))
    whole = comparison_of(list(changes.values()), notes)
    return CompatReport(
        verdict=whole["verdict"],
        passed=all(change.get("accepted") for change in whole["changes"]),
        direction=direction,
        changes=whole["changes"],
        notes=list(dict.fromkeys(notes)),
        revisions=[each for each in comparisons if each is not None],
    )


def specification_report(
    comparisons: Sequence[RevisionComparison], direction: Direction = "backward"
) -> CompatReport:
    """Join a specification's comparisons. Each part shows the greatest release that it needs."""
    by_revision: dict[str | None, list[Comparison]] = {}
    for each in comparisons:
        by_revision.setdefault(each["revision"], []).append(each)
    report = report_of(by_revision, direction)
    parts: dict[tuple[str, str], list[PartReport]] = {}
    for comparison in comparisons:
        for part in comparison["parts"]:
            parts.setdefault((part["name"], part["version"]), []).append(part)
    report["revision"], report["commit"] = comparisons[0]["revision"], comparisons[0]["commit"]
    report["release"] = greatest(each["release"] for each in comparisons)
    report["parts"] = [
        max(versions, key=lambda part: RELEASES.index(part["release"]))
        for versions in parts.values()
    ]
    return report


def joined(first: CompatReport, second: CompatReport) -> CompatReport:
    """One report for a manifest's families and its tables."""
    changes, notes = first["changes"] + second["changes"], first["notes"] + second["notes"]
    whole = second | first
    whole["verdict"], whole["changes"], whole["notes"] = verdict_of(changes), changes, notes
    whole["passed"] = first["passed"] and second["passed"]
    whole["compared"] = second["compared"] + len(first["parts"])
    return whole


def _identity(change: Change) -> str:
    # Replayed documents share the ids of their cause, and other messages quote a witness.
    named = change["message"] if change["kind"] == "replay" else change.get("ids")
    what: object = named or (change["message"], change["schemaPath"], change.get("schema"))
    return json.dumps([change["kind"], change["verdict"], change.get("family"), what])
