"""A release's notes, written from its comparison with the release before."""

import json
from collections.abc import Iterator

from computespec.kit.authoring.releases.records import Released
from computespec.kit.authoring.releases.revisions import compare_release, own_review
from computespec.kit.base.output.markdown import inert
from computespec.kit.compat.accepting import is_editorial
from computespec.kit.compat.comparing import diff
from computespec.kit.compat.report import specification_report
from computespec.kit.compat.results import CompatReport
from computespec.kit.compat.views.diff import diff_markdown
from computespec.kit.compat.views.edits import edits_of
from computespec.kit.compat.views.markdown import edit_item, section
from computespec.kit.engine.specification import Family

_SUMMARIES = {
    "none": "Nothing has changed since {}.",
    "patch": "Since {}, only wording and cases have changed. No verdict has.",
    "minor": "Every document that was valid under {} still is.",
}


def release_notes(family: Family, previous: Released | None) -> str:
    lines = [f"# {inert(family.name)} {family.release}\n"]
    if previous is None:
        lines.append(f"The first release of {inert(family.name)} {family.version}.")
    else:
        specification = family.specification
        since = compare_release(specification, previous, review=own_review(specification))
        fields = diff_markdown(diff(json.loads(previous.schema()), family.schema.root), 3)
        lines += _changes(specification_report([since]), fields)
    return "\n".join(lines) + "\n"


def _changes(report: CompatReport, fields: str) -> Iterator[str]:
    edits = edits_of(report)
    editorial = [edit for edit in edits if is_editorial(edit.change)]
    reviewed = [edit for edit in edits if not is_editorial(edit.change)]
    previous = inert(report["revision"])
    if reviewed:
        yield f"A document that was valid under {previous} may be affected by the changes below."
    else:
        yield _SUMMARIES[report["release"]].format(previous)
    if fields:
        yield f"\n## Fields\n\n{fields}"
    # Major version 0 may break documents with no entry that accepts it.
    is_accepted = all(edit.status == "accepted" for edit in reviewed)
    title = "Accepted changes" if is_accepted else "Breaking changes"
    for heading, group in ((title, reviewed), ("Editorial changes", editorial)):
        if group:
            yield f"\n## {heading}"
        for edit in group:
            yield from edit_item(edit, report)
    parts = report["parts"]
    yield from section("## Additions", [each for part in parts for each in part["additions"]])
    cases = [case["id"] for part in parts for case in part["newFailingCases"]]
    yield from section("## New failing cases", cases)
