"""A mutation report as text, as GitHub's annotations, and as a SARIF log."""

import os
from collections import Counter
from collections.abc import Iterator
from itertools import groupby

from computespec.kit.base.output.annotations import Annotation, Level, Location, Rule
from computespec.kit.base.text import brief_json, counted, listed, shortened
from computespec.kit.mutate.outcomes import OUT_OF_TIME
from computespec.kit.mutate.report import MutationReport, Tally, Uncaught, as_it_stands, catchable
from computespec.kit.reading.spelling import yaml_bytes

_LONGEST_LINE = 120
_LONGEST_DOCUMENT = 400
# By list: the level, the id of the rule, and its title.
_KINDS: dict[str, tuple[Level, str, str]] = {
    "survivors": ("warning", "untested", "No test notices this edit"),
    "undecidedEdits": (
        "warning",
        "undecided",
        "No test notices this edit, which may change nothing",
    ),
    "equivalentEdits": ("note", "redundant", "Redundant or unreachable keyword"),
}
_PINS_TODAY = (
    "These tests pin what the schema says today, right or wrong. "
    "Read each against what it should say."
)


def schema_lines(report: MutationReport, *, could_write: bool) -> Iterator[str]:
    for problem in report["problems"]:
        yield f"wrong test, left out: {problem}"
    if report["problems"]:
        yield ""
    now = as_it_stands(report)
    for each in now["survivors"]:
        yield f"{_place(each)}: {each['edit']} at {each['at']}"
        yield f"  {_witness_text(each)}"
        yield from _outcome_of_writing(each)
    if now["survivors"]:
        yield ""
    yield from _redundant_and_undecided(now)
    yield from summary_lines(report)
    if could_write and report["survivors"]:
        yield "Add --write --out DIR to write the missing tests."


def family_lines(report: MutationReport) -> Iterator[str]:
    for problem in report["problems"]:
        yield f"problem: {problem}"
    for each in report["survivors"]:
        yield f"{each['family']} {each['at']}: {each['edit']}"
        if "witness" in each:
            yield "  this document tells it apart:"
            for line in yaml_bytes(each["witness"]).decode().splitlines():
                yield f"    {shortened(line, _LONGEST_LINE)}"
        yield from _outcome_of_writing(each)
        yield ""
    yield from _redundant_and_undecided(report)
    titles = ("Mutants", "Caught", "Equivalent", "Excused", "Undecided", "Survived")
    yield f"{'Family':18}" + "".join(f"{title:>11}" for title in titles)
    for name, tally in (*report["families"].items(), ("all", report)):
        figures = [tally["total"], tally["caught"], tally["equivalent"], tally["excused"]]
        figures += [tally["undecided"], _survived(tally)]
        yield f"{name:18}" + "".join(f"{figure:11}" for figure in figures)
    yield from _incompleteness(report)
    if report["written"]:
        yield ""
        yield f"{_wrote(report, 'draft')}. `computespec check cases` says how to finish each."
    elif report["survivors"]:
        yield ""
        yield f"{counted(_survived(report), 'survivor')}. Add a case for each; --write drafts them."
    if report["undecided"]:
        yield "Give each undecided edit a case, or an excuse in the family's excused-mutants.yaml."


def summary_lines(report: MutationReport) -> Iterator[str]:
    now = as_it_stands(report)
    if report["written"]:
        folders = Counter(map(os.path.dirname, report["written"]))
        yield f"{_wrote(report, 'test')}."
        yield from (f"  {number:,} in {folder}" for folder, number in folders.items())
        yield _PINS_TODAY
    before = f" (was {report['score']:g}%)" if now is not report else ""
    yield (
        f"Score {now['score']:g}%{before}: the tests catch {now['caught']:,} of "
        f"{counted(catchable(now), 'edit')}. {_survived(now):,} survived, "
        f"{now['undecided']:,} undecided; {now['equivalent']:,} more proved equivalent."
    )
    yield from _incompleteness(now)


def annotations(report: MutationReport) -> Iterator[Annotation]:
    for problem in report["problems"]:
        yield Annotation("error", "Wrong before any edit", problem)
    for (level, name, title), entries in _by_line(report):
        first = entries[0]
        said = "; ".join(map(_edit_text, entries))
        if "file" in first:
            location = Location(first["file"], first["line"], first["column"])
            yield Annotation(level, title, said, location, Rule(name, title))
        else:
            yield Annotation(level, title, f"{_place(first)}: {said}", rule=Rule(name, title))
    for sentence in _incompleteness(report):
        yield Annotation("warning", "Incomplete", sentence)


def _by_line(report: MutationReport) -> Iterator[tuple[tuple[Level, str, str], list[Uncaught]]]:
    now = as_it_stands(report)
    lists = (now["survivors"], now["undecidedEdits"], now["equivalentEdits"])
    for kind, entries in zip(_KINDS.values(), lists, strict=True):
        examined = (
            each for each in entries if each.get("reason") != OUT_OF_TIME or "witness" in each
        )
        yield from ((kind, list(group)) for _, group in groupby(examined, _place))


def _redundant_and_undecided(report: MutationReport) -> Iterator[str]:
    for title, entries in (
        ("Redundant or unreachable: these edits change nothing.", report["equivalentEdits"]),
        ("Undecided: no test notices these, nor is one known.", report["undecidedEdits"]),
    ):
        if examined := [each for each in entries if each.get("reason") != OUT_OF_TIME]:
            yield title
            for _, alike in groupby(examined, lambda each: (_place(each), each.get("reason"))):
                first, *others = alike
                edits = listed((each["edit"] for each in (first, *others)), "and")
                why = f" ({first['reason']})" if "reason" in first else ""
                yield f"  {_place(first)}: {edits} at {first['at']}{why}"
            yield ""


def _incompleteness(report: MutationReport) -> Iterator[str]:
    if not report["complete"]:
        late = sum(each.get("reason") == OUT_OF_TIME for each in report["undecidedEdits"])
        tail = f", and the {counted(late, 'edit')} left count as undecided" if late else ""
        yield f"The time ran out: this is the part that was done{tail}. Raise --timeout."


def _wrote(report: MutationReport, noun: str) -> str:
    served = sum("draft" in each for each in report["survivors"])
    survivors = counted(len(report["survivors"]), "survivor")
    return f"Wrote {counted(len(report['written']), noun)} for {served:,} of {survivors}"


def _outcome_of_writing(entry: Uncaught) -> Iterator[str]:
    if "draft" in entry:
        yield f"  drafted as {entry['draft']}"
    elif "reason" in entry:
        yield f"  no test can be written: {entry['reason']}"


def _survived(tally: Tally) -> int:
    return catchable(tally) - tally["caught"] - tally["undecided"]


def _place(entry: Uncaught) -> str:
    if "file" not in entry:
        return f"{entry['family']} {entry['at']}"
    return f"{entry['file']}:{entry['line']}:{entry['column']}"


def _edit_text(entry: Uncaught) -> str:
    detail = _witness_text(entry) if "witness" in entry else entry.get("reason")
    return f"{entry['edit']} ({detail})" if detail else entry["edit"]


def _witness_text(entry: Uncaught) -> str:
    change = "would be rejected" if entry["valid"] else "would be accepted"
    return f"{change}: {brief_json(entry['witness'], _LONGEST_DOCUMENT)}"
