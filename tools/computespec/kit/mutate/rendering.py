"""A mutation report as text, as GitHub's annotations, and as a SARIF log."""

import os
from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby

from computespec.kit.base.output.annotations import Annotation, Level, Location, Rule
from computespec.kit.base.text import brief_json, counted, listed, shortened
from computespec.kit.mutate.outcomes import OUT_OF_TIME
from computespec.kit.mutate.report import MutationReport, Tally, Uncaught, as_it_stands, catchable
from computespec.kit.reading.spelling import yaml_bytes

_LONGEST_LINE = 120
_LONGEST_DOCUMENT = 400
_SCREEN = 40
_FEW_LINES = 5
_SURVIVORS_A_FIELD = 2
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
_HAS_ERRORS = (
    "The schema has errors, which no score shows. `computespec lint` says how to mend them."
)
_PINS_TODAY = (
    "These tests pin what the schema says today, right or wrong. "
    "Read each against what it should say."
)


def schema_lines(report: MutationReport, *, in_full: bool, could_write: bool) -> Iterator[str]:
    """Unless `in_full`, each list is cut so that the whole fits a screen."""
    now = as_it_stands(report)
    errors = [f"  {each}" for each in report.get("lintErrors", ())]
    opening = [
        [_HAS_ERRORS, *errors] if errors else [],
        [f"wrong test, left out: {problem}" for problem in report["problems"]],
        [f"note: {note}" for note in report["notes"]],
    ]
    survivors = list(_by_field(now["survivors"]))
    others = list(_redundant_and_undecided(now))
    closing = list(summary_lines(report))
    if could_write and report["survivors"]:
        closing.append("Add --write --out FILE.json to write the missing tests.")
    if not in_full and _height(*opening, survivors, *others, closing) > _SCREEN:
        opening, others = list(map(_cut, opening)), list(map(_cut, others))
        closing.append("This is a part of the report. Add --all for the rest.")
        survivors = _worst_fields(now["survivors"], _SCREEN - _height(*opening, *others, closing))
    for lines in filter(None, (*opening, survivors, *others)):
        yield from (*lines, "")
    yield from closing


def _height(*sections: list[str]) -> int:
    return sum(len(each) + 1 for each in sections if each)


def _cut(lines: list[str]) -> list[str]:
    left = len(lines) - _FEW_LINES + 1
    return [*lines[:-left], f"  ... and {left:,} more"] if left > 1 else lines


def _by_field(survivors: list[Uncaught]) -> Iterator[str]:
    for heading, entries in _grouped(survivors).items():
        yield heading
        yield from map(_survivor_line, entries)


def _worst_fields(survivors: list[Uncaught], room: int) -> list[str]:
    """The fields with the most survivors, in so many lines."""
    groups = sorted(_grouped(survivors).items(), key=lambda each: -len(each[1]))
    lines: list[str] = []
    while groups and len(lines) + _SURVIVORS_A_FIELD + 3 <= room:
        heading, entries = groups.pop(0)
        lines.append(f"{heading} ({counted(len(entries), 'survivor')})")
        lines += map(_survivor_line, entries[:_SURVIVORS_A_FIELD])
    if groups:
        left = counted(sum(len(entries) for _, entries in groups), "survivor")
        lines.append(f"... and {counted(len(groups), 'more field')}, with {left}")
    return lines


def _grouped(survivors: list[Uncaught]) -> dict[str, list[Uncaught]]:
    groups: dict[str, list[Uncaught]] = defaultdict(list)
    for each in survivors:
        field = " ".join(filter(None, (each.get("target"), each.get("field"))))
        groups[field or "The document itself"].append(each)
    return groups


def _survivor_line(entry: Uncaught) -> str:
    refusal = f"; no test was written: {entry['reason']}" if "reason" in entry else ""
    return f"  {_place(entry)}: {_edit_text(entry)}{refusal}"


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
    for lines in filter(None, _redundant_and_undecided(report)):
        yield from (*lines, "")
    titles = ("Mutants", "Caught", "Equivalent", "Excused", "Undecided", "Survived")
    yield f"{'Family':18}" + "".join(f"{title:>11}" for title in titles)
    for name, tally in (*report["families"].items(), ("all", report)):
        figures = [tally["total"], tally["caught"], tally["equivalent"], tally["excused"]]
        figures += [tally["undecided"], _survived(tally)]
        yield f"{name:18}" + "".join(f"{figure:11}" for figure in figures)
    if "against" in report:
        yield f"Only the keywords that have changed since {report['against']} were edited."
    yield from _incompleteness(report)
    if report["written"]:
        yield ""
        yield f"{_drafted(report)}. `computespec check cases` says how to finish each."
    elif report["survivors"]:
        yield ""
        yield f"{counted(_survived(report), 'survivor')}. Add a case for each; --write drafts them."
    if report["undecided"]:
        yield "Give each undecided edit a case, or an excuse in the family's excused-mutants.yaml."


def summary_lines(report: MutationReport) -> Iterator[str]:
    now = as_it_stands(report)
    if excluded := report.get("excluded"):
        yield f"Left out the keywords of {listed(excluded, 'and')}."
    elif excluded is not None:
        yield "--exclude matches no file of this schema."
    yield from _what_was_written(report)
    before = f" (was {report['score']:g}%)" if now is not report else ""
    scope = f" to what has changed since {report['against']}" if "against" in report else ""
    if scope and not now["total"]:
        yield f"No keyword was added or changed since {report['against']}, so none was edited."
    else:
        yield (
            f"Score {now['score']:g}%{before}: the tests catch {now['caught']:,} of "
            f"{counted(catchable(now), 'edit')}{scope}. {_survived(now):,} survived, "
            f"{now['undecided']:,} undecided; {now['equivalent']:,} more proved equivalent."
        )
    yield from _incompleteness(now)


def _what_was_written(report: MutationReport) -> Iterator[str]:
    if removed := report.get("removed"):
        yield f"Removed {counted(len(removed), 'generated test')} that the schema has outdated."
    if added := report.get("added"):
        served = [each for each in report["survivors"] if "draft" in each]
        where = os.path.commonpath(report["written"]) or os.curdir
        yield (
            f"Wrote {counted(len(added), 'test')} to {where}, for {len(served):,} of "
            f"{counted(len(report['survivors']), 'survivor')}."
        )
        yield _PINS_TODAY


def annotations(report: MutationReport) -> Iterator[Annotation]:
    for error in report.get("lintErrors", ()):
        yield Annotation("warning", "`computespec lint` finds an error in the schema", error)
    for problem in report["problems"]:
        yield Annotation("error", "Wrong before any edit", problem)
    for note in report["notes"]:
        yield Annotation("note", "Doubtful test", note)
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


def _redundant_and_undecided(report: MutationReport) -> Iterator[list[str]]:
    for title, entries in (
        ("Redundant or unreachable: these edits change nothing.", report["equivalentEdits"]),
        ("Undecided: no test notices these, nor is one known.", report["undecidedEdits"]),
    ):
        lines = []
        examined = (each for each in entries if each.get("reason") != OUT_OF_TIME)
        for _, alike in groupby(examined, lambda each: (_place(each), each.get("reason"))):
            first, *others = alike
            edits = listed((each["edit"] for each in (first, *others)), "and")
            why = f" ({first['reason']})" if "reason" in first else ""
            lines.append(f"  {_place(first)}: {edits} at {first['at']}{why}")
        yield [title, *lines] if lines else []


def _incompleteness(report: MutationReport) -> Iterator[str]:
    if not report["complete"]:
        late = sum(each.get("reason") == OUT_OF_TIME for each in report["undecidedEdits"])
        tail = f", and the {counted(late, 'edit')} left count as undecided" if late else ""
        yield f"The time ran out: this is the part that was done{tail}. Raise --timeout."


def _drafted(report: MutationReport) -> str:
    served = sum("draft" in each for each in report["survivors"])
    survivors = counted(len(report["survivors"]), "survivor")
    return f"Wrote {counted(len(report['written']), 'draft')} for {served:,} of {survivors}"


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
    """The edit, with the document that shows it or else the reason why none does."""
    if "witness" not in entry:
        return f"{entry['edit']} ({entry['reason']})" if "reason" in entry else entry["edit"]
    change = "would reject" if entry["valid"] else "would accept"
    return f"{entry['edit']}: {change} {brief_json(entry['witness'], _LONGEST_DOCUMENT)}"
