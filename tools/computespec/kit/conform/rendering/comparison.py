"""One self-contained page that sets several reports side by side."""

import base64
import hashlib
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path, PurePath

from computespec.kit.base.files import read_text
from computespec.kit.base.output.html import Templates
from computespec.kit.conform.rendering import wording
from computespec.kit.conform.report import (
    OUTCOMES,
    CaseResult,
    ConformReport,
    Evidence,
    name_of,
    summarise,
)
from computespec.kit.engine.results import PHASES

TEMPLATES = Path(__file__).with_name("templates")
# One case across the reports; None where a report did not select it.
_Row = list[CaseResult | None]
_NO_CLAUSE = "No clause"
_CODE_SPAN = re.compile(r"(?<!`)`([^`]+)`(?!`)")


def comparison_page(named_reports: Sequence[tuple[str, ConformReport]]) -> str:
    """A report's name, such as its file's, is used only to tell like validators apart."""
    reports = [report for _, report in named_reports]
    cases = [case for report in reports for case in report["cases"]]
    templates = Templates(TEMPLATES, spell_out=True, outcomes=OUTCOMES, zip=zip)
    return templates.fill(
        "comparison.html",
        reports=reports,
        names=_column_names(named_reports),
        heading=_heading(reports),
        families=list(dict.fromkeys(case["family"] for case in cases)),
        phases=[phase for phase in PHASES if any(case["phase"] == phase for case in cases)],
        clauses=_by_clause(reports),
        sentences={k: v for report in reports for k, v in wording.sentences(report).items()},
        style=f":root {{ --columns: {len(reports)}; }}\n{_asset('comparison.css')}",
        script=_asset("comparison.js"),
        allow=_allow,
        code_pieces=_CODE_SPAN.split,
        documents=_documents,
        links=_links,
        name_of=name_of,
        summarise=summarise,
        wording=wording,
    )


def _heading(reports: list[ConformReport]) -> str:
    names = {PurePath(each["corpus"]["name"]).name for each in reports if each["corpus"]}
    return f"{names.pop()} conformance" if len(names) == 1 else "Conformance"


def _column_names(named_reports: Sequence[tuple[str, ConformReport]]) -> list[str]:
    uses = Counter(report["validator"]["name"] for _, report in named_reports)
    return [
        name if uses[name] == 1 else f"{name} ({fallback})"
        for fallback, report in named_reports
        for name in [report["validator"]["name"]]
    ]


def _by_clause(reports: list[ConformReport]) -> list[tuple[str, list[_Row]]]:
    """The title of each clause, in reading order, with its cases."""
    rows: dict[str, _Row] = defaultdict(lambda: [None] * len(reports))
    titles: dict[str, str] = {}
    for column, report in enumerate(reports):
        titles |= report["clauses"]
        for case in report["cases"]:
            rows[name_of(case)][column] = case
    by_title = defaultdict(list)
    for row in rows.values():
        clause = next(filter(None, row))["clause"] or _NO_CLAUSE
        by_title[titles.get(clause, clause)].append(row)
    parts = list(dict.fromkeys(title.partition("§")[0] for title in titles.values()))
    return sorted(by_title.items(), key=lambda clause: _reading_order(clause[0], parts))


def _reading_order(title: str, parts: list[str]) -> tuple[bool, int, str]:
    """The parts as the reports give them, which is the core first, and §4.10 after §4.9."""
    part = title.partition("§")[0]
    padded = re.sub(r"[0-9]+", lambda number: number[0].zfill(8), title)
    return title == _NO_CLAUSE, parts.index(part) if part in parts else len(parts), padded


def _documents(row: _Row) -> Iterable[tuple[str, str]]:
    """The name and the text of a failing case's document, and of each file around it."""
    return dict.fromkeys(
        file
        for each in _evidence(row)
        for file in ((each["file"], each["document"]), *each.get("files", {}).items())
    )


def _links(row: _Row) -> Iterable[tuple[str, str]]:
    return dict.fromkeys(
        link for each in _evidence(row) for link in each.get("symlinks", {}).items()
    )


def _evidence(row: _Row) -> list[Evidence]:
    return [result["evidence"] for result in row if result and "evidence" in result]


def _asset(name: str) -> str:
    # A browser hashes the text with its line ends made LF.
    return read_text(TEMPLATES / name).replace("\r\n", "\n")


def _allow(text: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()}'"
