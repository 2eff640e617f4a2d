"""What every view says: the edits behind a report's changes, and the conclusion."""

from collections import Counter
from collections.abc import Hashable, Iterator
from typing import NamedTuple

from computespec.kit.base.output.workflow import inert_json
from computespec.kit.base.text import brief_json, counted, listed
from computespec.kit.compat.results import Change, CompatReport, Entry, PartReport

# The JSON output has them all, whole.
_LONGEST_WITNESS = 600
_MOST_ACCEPTED = 20
_PROMISES = {
    "backward": "the new schema accepts every document that the old one does",
    "forward": "the old schema accepts every document that the new one does",
    "full": "the two schemas accept the same documents",
}
_OLD_BUNDLE = {
    True: "accepted it",
    False: "already rejected it",
    None: "never saw it (it does not parse)",
}


class Edit(NamedTuple):
    """One thing that an author did, however many families, files and old documents it breaks."""

    change: Change
    echoes: list[Change]

    @property
    def status(self) -> str:
        return "accepted" if self.change.get("accepted") else self.change["verdict"]

    @property
    def headline(self) -> str:
        change = self.change
        families = [each["family"] for each in (change, *self.echoes) if "family" in each]
        labels = [listed(dict.fromkeys(families), "and")] if families else []
        if "version" in change:
            labels.append(change["version"])
        if "newProperty" in change:
            labels.append("new property")
        if "direction" in change:
            labels.append("forward, under the old schema")
        return ": ".join([*labels, change["message"]])

    def details(self, report: CompatReport) -> dict[str, str]:
        change = self.change
        replayed = sum(each["kind"] == "replay" for each in self.echoes)
        details = {
            "schema": _place(change),
            "also at": other_paths(change),
            "old": change.get("old", ""),
            "new": change.get("new", ""),
            "since": listed(change.get("against", ()), "and") if report["revisions"][1:] else "",
            "affects": counted(replayed, "more old document") if replayed else "",
            "reason": change.get("reason", ""),
            "witness": _witness(change),
        }
        return {name: text for name, text in details.items() if text}


def edits_of(report: CompatReport) -> list[Edit]:
    edits: dict[Hashable, Edit] = {}
    # The first edit of each kind in a family, which takes the old documents that fail by that kind.
    causes: dict[Hashable, Edit] = {}
    occurrences: Counter[Hashable] = Counter()
    for change in sorted(report["changes"], key=lambda each: each["kind"] == "replay"):
        owner = change.get("family"), change.get("accepted")
        same = _sameness(change)
        # Within one schema, the comparison has already told edits apart.
        occurrences[same, change.get("schema"), owner] += 1
        key = same, occurrences[same, change.get("schema"), owner]
        edit = causes.get((owner, change.get("cause"))) or edits.setdefault(key, Edit(change, []))
        if edit.change is not change:
            edit.echoes.append(change)
        if change["verdict"] == "breaking":
            causes.setdefault((owner, change.get("cause", change["kind"])), edit)
    return sorted(edits.values(), key=lambda e: ("newProperty" in e.change, e.status == "accepted"))


def worth_showing(edits: list[Edit]) -> tuple[list[Edit], str]:
    """Every edit that fails and the first few that are accepted, with a line on the rest.

    Accepted edits would bury the failing ones, so beside those they are only counted.
    """
    failing = [edit for edit in edits if edit.status != "accepted"]
    shown = failing or edits[:_MOST_ACCEPTED]
    rest = len(edits) - len(shown)
    more = counted(rest, "accepted change" if failing else "more accepted change")
    return shown, f"... and {more}; --format json lists them all." if rest else ""


def status_of(report: CompatReport) -> str:
    if report.get("compared") == 0:
        return "not compared"
    is_excused = report["passed"] and report["verdict"] != "compatible"
    return "accepted" if is_excused else report["verdict"]


def conclusion(report: CompatReport) -> str:
    counts = Counter(map(_noun, edits_of(report)))
    found = listed((counted(number, noun) for noun, number in counts.items()), "and")
    since = f" since {listed(report['revisions'], 'and')}" if report["revisions"] else ""
    fresh, compared = len(report.get("notCompared", ())), report.get("compared", 1)
    if not (compared or fresh):
        return "no schema is among the changed files"
    if not compared:
        return f"{counted(fresh, 'schema is', 'schemas are')} new{since}"
    if not (since or found) and compared == 1:
        return _PROMISES[report["direction"]]
    text = f"{found or 'nothing breaks'}{since}"
    if fresh:
        text += f"; {counted(compared, 'schema')} compared, and {fresh:,} new and not compared"
    if "release" not in report:
        return text
    release = report["release"]
    text += "; no release is needed" if release == "none" else f"; this needs a {release} release"
    if report["verdict"] == "unknown" and not report["passed"]:
        text += ", unless it is proved or accepted"
    return text


COLUMNS = ("Part", "Verdict", "Release", "Replayed")


def row(part: PartReport) -> tuple[str, str, str, str]:
    state = "" if part["state"] == "kept" else f" ({part['state']})"
    name = f"{part['name']} {part['version']}{state}"
    return name, part["verdict"], part["release"], str(part["replayed"] or "")


def remarks(part: PartReport) -> Iterator[str]:
    yield from part["notes"]
    yield from part["additions"]
    for case in part["newFailingCases"]:
        then = _OLD_BUNDLE[case["oldBundleAccepted"]]
        yield f"new failing case {case['id']}: the old bundle {then}"


def _noun(edit: Edit) -> str:
    if edit.status == "accepted":
        return "accepted change"
    if edit.change["kind"] == "requirement":
        return "changed requirement"
    return "breaking change" if edit.status == "breaking" else "undecided change"


def _sameness(change: Change) -> Hashable:
    """Files share a keyword by referring to it. A bundle has its own copy, with the same effect."""
    if change["schemaPath"] is None:
        return id(change)
    where = change["message"] if "family" in change else change.get("file")
    qualities = (change.get(key) for key in ("kind", "verdict", "direction", "reason"))
    return where, change["schemaPath"], *qualities


def _place(change: Change) -> str:
    if change["schemaPath"] is None:
        return ""
    pointer = f"#{change['schemaPath']}"
    return f"{pointer} ({change['file']}:{change['line']})" if "file" in change else pointer


def _witness(change: Change) -> str:
    if change["witness"] is None and change["instancePath"] is None:
        return ""
    return witness_line(change["witness"])


def witness_line(witness: object) -> str:
    line = brief_json(witness, _LONGEST_WITNESS)
    if len(line) > _LONGEST_WITNESS:
        line += " (whole with --format json)"
    return inert_json(line)


def other_paths(change: Change | Entry) -> str:
    """Count the fields that an edit reaches beside the first, or give nothing if there are none."""
    others = len(change.get("paths", ())[1:])
    at_least = "at least " if "morePaths" in change else ""
    return at_least + counted(others, "more path") if others else ""
