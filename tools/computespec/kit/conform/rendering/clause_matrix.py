"""The body of the comparison page: clauses, their cases, and the evidence of each failure."""

import re
from collections import defaultdict
from collections.abc import Iterator

from computespec.kit.conform.rendering import wording
from computespec.kit.conform.rendering.markup import Markup, tag, with_code
from computespec.kit.conform.report import (
    OUTCOMES,
    CaseResult,
    ConformReport,
    Summary,
    name_of,
    summarise,
)

# One case across the reports; None where a report did not select it.
Row = list[CaseResult | None]
_NO_CLAUSE = "No clause"


def clause_matrix(names: list[str], reports: list[ConformReport]) -> Iterator[Markup]:
    rows: dict[str, Row] = defaultdict(lambda: [None] * len(reports))
    titles: dict[str, str] = {}
    sentences: dict[str, str] = {}
    for column, report in enumerate(reports):
        titles |= report["clauses"]
        sentences |= wording.sentences(report)
        for case in report["cases"]:
            rows[name_of(case)][column] = case
    by_title = defaultdict(list)
    for row in rows.values():
        clause = _any(row)["clause"] or _NO_CLAUSE
        by_title[titles.get(clause, clause)].append(row)
    parts = list(dict.fromkeys(title.partition("§")[0] for title in titles.values()))
    for title in sorted(by_title, key=lambda title: _reading_order(title, parts)):
        yield _clause(title, by_title[title], names, sentences)


def counts(summary: Summary) -> list[Markup]:
    """Failures as a number, out of the cases that were asked. Skips are no failures."""
    wrong, skipped = summary["failed"] + summary["errored"], summary["skipped"]
    asked = summary["total"] - skipped
    failures = [tag("b", f"{wrong:,}"), f" of {asked:,} failed"] if asked else []
    aside = f"{skipped:,} skipped" if skipped else "" if asked else "not run"
    return [tag(f"span.failures.{'failed' if wrong else 'passed'}", failures), tag("small", aside)]


def bar(summary: Summary) -> Markup:
    """Drawn as SVG, since the page's security policy allows no style attribute."""
    parts, start = [], 0
    for outcome in OUTCOMES:
        parts.append(tag(f"rect.{outcome}", x=str(start), width=str(summary[outcome]), height="1"))
        start += summary[outcome]
    box = f"0 0 {start or 1} 1"
    return tag("svg.bar", parts, viewBox=box, preserveAspectRatio="none", aria_hidden="true")


def _clause(title: str, rows: list[Row], names: list[str], sentences: dict[str, str]) -> Markup:
    tallies = (_tally(summarise(filter(None, column))) for column in zip(*rows, strict=True))
    part, section, rest = title.partition("§")
    heading = [tag("span.part", part), section + rest] if section else [title]
    return tag(
        "details.clause",
        tag("summary.row", tag("span.name", heading), tallies),
        (_case(row, names, sentences) for row in rows),
    )


def _tally(summary: Summary) -> Markup:
    """The script keeps it in step with the filters."""
    return tag("span.cell.tally", counts(summary), bar(summary))


def _case(row: Row, names: list[str], sentences: dict[str, str]) -> Markup:
    case = _any(row)
    label = tag("span.name", tag("code", name_of(case)), " ", tag("small", case["summary"]))
    rules = (
        tag("p.rule", tag("b", name), " ", with_code(sentences.get(name, "")))
        for name in case["requirements"]
    )
    answers = [
        _answer(name, result)
        for name, result in zip(names, row, strict=True)
        if result and result["outcome"] != "passed"
    ]
    evidence = [result["evidence"] for result in row if result and "evidence" in result]
    documents = dict.fromkeys((each["file"], each["document"]) for each in evidence)
    panes = tag(
        "div.panes", tag("div", [_document(*each) for each in documents]), tag("div", answers)
    )
    return tag(
        "details.case",
        tag("summary.row", label, map(_outcome, row)),
        tag("div.detail", rules, panes if answers else ""),
        data_family=case["family"],
        data_phase=case["phase"],
        data_outcomes=" ".join(result["outcome"] if result else "absent" for result in row),
    )


def _outcome(result: CaseResult | None) -> Markup:
    if result is None:
        return tag("span.cell.absent", "not run")
    known = tag("small", "known") if "known" in result else ""
    return tag("span.cell", tag(f"span.pill.{result['outcome']}", result["outcome"]), known)


def _answer(name: str, result: CaseResult) -> Markup:
    lines = [("known", result["known"])] if "known" in result else []
    lines += wording.account(result)
    terms = (
        (tag("dt", label), tag("dd.command" if label == "rerun" else "dd", text))
        for label, text in lines
    )
    return tag(f"section.answer.{result['outcome']}", tag("h3", name), tag("dl", *terms))


def _document(file: str, text: str) -> Markup:
    lines = (tag("li", line) for line in wording.lines_of(text))
    return tag("figure.document", tag("figcaption", file), tag("ol", lines))


def _any(row: Row) -> CaseResult:
    return next(filter(None, row))


def _reading_order(title: str, parts: list[str]) -> tuple[bool, int, str]:
    """The parts as the reports give them, which is the core first, and §4.10 after §4.9."""
    part = title.partition("§")[0]
    padded = re.sub(r"[0-9]+", lambda number: number[0].zfill(8), title)
    return title == _NO_CLAUSE, parts.index(part) if part in parts else len(parts), padded
