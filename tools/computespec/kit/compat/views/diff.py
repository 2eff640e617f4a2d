"""A `diff` for a terminal, for a changelog, and placed in the repository's files."""

import os
import re
from collections import Counter
from collections.abc import Iterator
from itertools import groupby
from typing import get_args

from computespec.kit.base.output.annotations import Annotation, Location, Rule
from computespec.kit.base.output.markdown import inert
from computespec.kit.base.terminal import Paint, Style
from computespec.kit.base.text import counted, printable, shortened
from computespec.kit.compat.results import DiffReport, Entry, EntryKind
from computespec.kit.compat.views.edits import other_paths, witness_line

_KINDS: dict[EntryKind, tuple[str, Style, str]] = {
    "removed": ("Removed", "red", "A field, a definition or a version is gone."),
    "narrowed": ("Narrowed", "red", "A field accepts less than it did."),
    "changed": ("Changed", "yellow", "A field accepts other values, or has another annotation."),
    "deprecated": ("Deprecated", "yellow", "A field or a version is no longer to be used."),
    "default": ("Defaults", "yellow", "The default of a field has changed."),
    "added": ("Added", "green", "A field, a definition or a version is new."),
    "widened": ("Widened", "green", "A field accepts more than it did."),
    "documentation": ("Documentation", "dim", "The text or the examples of a field have changed."),
}
_SELF_EVIDENT = ("is new", "is deprecated", "is no longer declared")
# The JSON output has them all.
_MOST_DOCUMENTED = 20
_LONGEST_DESCRIPTION = 160


def diff_text(report: DiffReport, paint: Paint) -> Iterator[str]:
    for heading, entries in _by_subject(report):
        if heading:
            yield printable(f"{heading}:")
        for each in entries:
            if each["change"] != "documentation":
                yield f"{paint(each['change'] + ':', _KINDS[each['change']][1])} {_headline(each)}"
                yield from (f"  {printable(line)}" for line in _evidence(each))
        if fields := _documented(entries):
            yield f"{paint('documentation:', 'dim')} {printable(_first_few(fields))}"
        yield ""
    yield from (printable(f"note: {note}") for note in report["notes"])
    yield printable(summary(report))


def diff_markdown(report: DiffReport, level: int = 2) -> str:
    """A section for each kind of change, under headings of that level. Empty if there is none."""
    blocks = []
    for heading, entries in _by_subject(report):
        if heading:
            blocks.append(f"{'#' * level} {inert(heading)}")
        for change, group in groupby(entries, key=lambda each: each["change"]):
            blocks.append(f"{'#' * (level + bool(heading))} {_KINDS[change][0]}")
            if change == "documentation":
                blocks.append(_first_few([_code(each) for each in _documented(entries)]) + ".")
            else:
                blocks.append("\n".join(map(_bullet, group)))
    if not report["complete"]:
        blocks.append("This list may be incomplete.")
    return "\n\n".join(blocks)


def diff_annotations(report: DiffReport) -> Iterator[Annotation]:
    """None is an error, since `diff` is no gate."""
    for each in report["changes"]:
        title, _, meaning = _KINDS[each["change"]]
        is_at_hand = os.path.isfile(each["file"])
        yield Annotation(
            "warning" if _label(each) else "note",
            title,
            _headline(each),
            Location(each["file"], each["line"]) if is_at_hand else Location(each["schema"], 1),
            Rule(each["change"], meaning),
            details=_evidence(each),
        )
    yield from (Annotation("note", "Note", note) for note in report["notes"])


def summary(report: DiffReport) -> str:
    changes = report["changes"]
    counts = Counter(each["change"] for each in changes)
    since = f" since {report['revision']}" if "revision" in report else ""
    kinds = ", ".join(f"{counts[each]:,} {each}" for each in get_args(EntryKind) if counts[each])
    parts = [
        f"{counted(len(changes), 'change')}{since}: {kinds}" if changes else f"no change{since}"
    ]
    parts += [
        f"{count:,} {label}" for label, count in Counter(map(_label, changes)).items() if label
    ]
    if report["notCompared"]:
        parts.append(f"{counted(len(report['notCompared']), 'new schema')} not compared")
    if not report["complete"]:
        parts.append("the list may be incomplete, so try a longer --timeout")
    return "; ".join(parts)


def _by_subject(report: DiffReport) -> list[tuple[str, list[Entry]]]:
    """The entries of each file and version, under its name where there are several."""
    has_several = report["compared"] + len(report["notCompared"]) > 1
    groups: dict[str, list[Entry]] = {}
    for each in report["changes"]:
        names = each["schema"] if has_several else "", each.get("version", "")
        groups.setdefault(" ".join(filter(None, names)), []).append(each)
    return list(groups.items())


def _label(entry: Entry) -> str:
    """A new property breaks only a document that used its name already, so it has no label."""
    verdict = "compatible" if "newProperty" in entry else entry.get("verdict", "compatible")
    return {"compatible": "", "breaking": "breaking", "unknown": "undecided"}[verdict]


def _headline(entry: Entry) -> str:
    name = "" if "whole" in entry else entry["paths"][0] or "the document"
    return printable(" ".join(filter(None, (name, _remark(entry)))))


def _remark(entry: Entry) -> str:
    """What there is to say beside the kind of change and the first path."""
    message = "" if entry["message"] in _SELF_EVIDENT else entry["message"]
    others = other_paths(entry)
    return f"{message} (also at {others})".strip() if others else message


def _evidence(entry: Entry) -> list[str]:
    if not (label := _label(entry)) or "whole" in entry:
        return []
    place = f"{entry['file']}:{entry['line']}" if entry["line"] else f"#{entry['schemaPath']}"
    witness = f": {witness_line(entry['witness'])}" if "witness" in entry else ""
    return [f"{label} at {place}{witness}"]


def _bullet(entry: Entry) -> str:
    label = _label(entry)
    words = [f"**{label.capitalize()}:**"] if label else []
    if "whole" not in entry:
        words.append(_code(entry["paths"][0]) if entry["paths"][0] else "The document")
    line = " ".join(filter(None, (*words, inert(_remark(entry)))))
    if description := " ".join(entry.get("description", "").split()):
        sentence = re.split(r"(?<=[a-z]{2}\.) (?=[A-Z])", description)[0]
        line += f": {inert(shortened(sentence, _LONGEST_DESCRIPTION))}"
    return f"- {line}"


def _documented(entries: list[Entry]) -> list[str]:
    paths = (each["paths"][0] for each in entries if each["change"] == "documentation")
    return [each or "the document" for each in dict.fromkeys(paths)]


def _first_few(names: list[str]) -> str:
    more = len(names) - _MOST_DOCUMENTED
    return ", ".join(names[:_MOST_DOCUMENTED]) + (f" and {more:,} more" if more > 0 else "")


def _code(text: str) -> str:
    """A code span that no backticks in the text can close."""
    text = printable(text)
    ticks = "`" * (max(map(len, re.findall("`+", text)), default=0) + 1)
    return f"{ticks} {text} {ticks}" if "`" in text else f"`{text}`"
