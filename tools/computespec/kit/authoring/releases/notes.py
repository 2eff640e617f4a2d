"""A release's notes, written from its comparison with the release before."""

from collections.abc import Iterator

from computespec.kit.base.output.markdown import inert
from computespec.kit.compat.accepting import is_editorial
from computespec.kit.compat.report import specification_report
from computespec.kit.compat.results import CompatReport, RevisionComparison
from computespec.kit.compat.views.edits import edits_of
from computespec.kit.compat.views.markdown import edit_item, section
from computespec.kit.engine.specification import Family

_SUMMARIES = {
    "none": "Nothing has changed since {}.",
    "patch": "Since {}, only wording and cases have changed. No verdict has.",
    "minor": "Every document that was valid under {} still is.",
}


def release_notes(family: Family, since: RevisionComparison | None) -> str:
    lines = [f"# {inert(family.name)} {family.release}\n"]
    if since is None:
        lines.append(f"The first release of {inert(family.name)} {family.version}.")
    else:
        lines += _changes(specification_report([since]))
    return "\n".join(lines) + "\n"


def _changes(report: CompatReport) -> Iterator[str]:
    edits = edits_of(report)
    editorial = [edit for edit in edits if is_editorial(edit.change)]
    reviewed = [edit for edit in edits if not is_editorial(edit.change)]
    previous = inert(report["revision"])
    if reviewed:
        yield f"A document that was valid under {previous} may be affected by the changes below."
    else:
        yield _SUMMARIES[report["release"]].format(previous)
    for heading, group in (("Accepted changes", reviewed), ("Editorial changes", editorial)):
        if group:
            yield f"\n## {heading}"
        for edit in group:
            yield from edit_item(edit, report)
    parts = report["parts"]
    yield from section("## Additions", [each for part in parts for each in part["additions"]])
    cases = [case["id"] for part in parts for case in part["newFailingCases"]]
    yield from section("## New failing cases", cases)
