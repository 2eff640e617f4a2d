"""One self-contained page that sets several reports side by side."""

import base64
import hashlib
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path, PurePath

from computespec.kit.base.files import read_text
from computespec.kit.conform.rendering import wording
from computespec.kit.conform.rendering.clause_matrix import bar, clause_matrix, counts
from computespec.kit.conform.rendering.markup import Markup, tag
from computespec.kit.conform.report import OUTCOMES, ConformReport, Summary, summarise
from computespec.kit.engine.results import PHASES

_SHOWN = {
    "wrong": "Failed or errored",
    "differ": "Outcomes differ",
    "skipped": "Skipped",
    "passed": "Passed",
}
_LEGEND = {
    "passed": "the right answer",
    "failed": "a wrong answer",
    "errored": "no usable answer",
    "skipped": "not asked or not supported, and no failure",
}


def comparison_page(named_reports: Sequence[tuple[str, ConformReport]]) -> str:
    """A report's name, such as its file's, is used only to tell like validators apart."""
    reports = [report for _, report in named_reports]
    names = _column_names(named_reports)
    style = f":root {{ --columns: {len(reports)}; }}\n{_asset('comparison.css')}"
    script = _asset("comparison.js")
    policy = f"default-src 'none'; style-src {_allow(style)}; script-src {_allow(script)}"
    head = tag(
        "head",
        tag("meta", charset="utf-8"),
        tag("meta", name="viewport", content="width=device-width, initial-scale=1"),
        tag("meta", http_equiv="Content-Security-Policy", content=policy),
        tag("title", f"Conformance: {', '.join(names)}"),
        tag("style", Markup(style)),
    )
    body = tag(
        "main",
        tag("h1", _heading(reports)),
        _mixed_corpora(reports),
        tag("section.cards", map(_card, names, reports)),
        _profiles(names, reports),
        tag("h2", "Failures by clause"),
        _legend(),
        tag(
            "div.sticky",
            _filters(names, reports),
            tag("div.row.heads", tag("span", id="count", role="status"), _sorters(names)),
        ),
        tag("div", clause_matrix(names, reports), id="clauses"),
        tag("p.empty", "No case matches these filters.", id="empty", hidden=""),
    )
    page = tag("html", head, tag("body", body, tag("script", Markup(script))), lang="en")
    return f"<!doctype html>\n{page}\n"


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


def _heads(names: list[str]) -> Iterator[Markup]:
    return (tag("span.cell", name, title=name) for name in names)


def _sorters(names: list[str]) -> Iterator[Markup]:
    return (
        tag("button.cell", name, value=str(column), title=f"Sort by the failures of {name}")
        for column, name in enumerate(names)
    )


def _legend() -> Markup:
    entries = (tag("li", tag(f"span.pill.{each}", each), f" {_LEGEND[each]}") for each in OUTCOMES)
    note = (
        "A number counts the cases that failed or errored. Pick a validator's name to sort by it."
    )
    return tag("div.legend", tag("ul", entries), tag("p", note))


def _mixed_corpora(reports: list[ConformReport]) -> str:
    if len({report["corpus"]["digest"] for report in reports if report["corpus"]}) < 2:
        return ""
    return tag("p.notice", "These results come from different corpora. Cases are paired by name.")


def _card(name: str, report: ConformReport) -> Markup:
    summary, validator = report["summary"], report["validator"]
    outcomes = (
        tag(
            f"li.{outcome if summary[outcome] else 'absent'}",
            tag("b", f"{summary[outcome]:,}"),
            f" {outcome}",
        )
        for outcome in OUTCOMES
    )
    facts = (
        (tag("dt", label), tag("dd", text, title=text)) for label, text in wording.facts(report)
    )
    return tag(
        "article.card",
        tag("h2", name, " ", tag("small", f"{validator['version']} {validator['kind']}".strip())),
        bar(summary),
        tag("ul.counts", outcomes),
        tag("dl.facts", *facts),
        tag("p.note", wording.NO_CLAIM) if report["judging"] == "verdict" else "",
        (tag("p.notice", problem) for problem in report["problems"]),
    )


def _profiles(names: list[str], reports: list[ConformReport]) -> list[Markup]:
    families = dict.fromkeys(case["family"] for report in reports for case in report["cases"])
    rows = (
        tag(
            "div.row", tag("span.family", family), (_standing(report, family) for report in reports)
        )
        for family in families
    )
    heads = tag("div.row.heads", tag("span", "Family"), _heads(names))
    return [tag("h2", "Profiles and failures by family"), tag("section.profiles", heads, rows)]


def _standing(report: ConformReport, family: str) -> Markup:
    summary = summarise(case for case in report["cases"] if case["family"] == family)
    return tag("span.cell", _claim(report, family, summary), counts(summary))


def _claim(report: ConformReport, family: str, summary: Summary) -> Markup:
    claim = next((each for each in report["claims"] if each["family"] == family), None)
    if claim is None:
        return tag("span.claim.absent", "no claim")
    profile, _, terms = wording.claimed(report, claim).partition(", ")
    # A reason counts the failures of one profile, which would be read as the family's total.
    if not terms and not summary["failed"] + summary["errored"]:
        terms = claim["reason"] or ""
    return tag(
        "span.claim",
        tag(f"span.pill.{'passed' if claim['profile'] else 'absent'}", profile),
        tag("small", terms),
        title=f"Short of {claim['reason']}" if claim["reason"] else "The highest profile",
    )


def _filters(names: list[str], reports: list[ConformReport]) -> Markup:
    cases = [case for report in reports for case in report["cases"]]
    families = sorted({case["family"] for case in cases})
    phases = [phase for phase in PHASES if any(case["phase"] == phase for case in cases)]
    by_failures = [(str(n), f"Most failures of {name}") for n, name in enumerate(names)]
    hint = "Search cases, rules, codes and documents"
    return tag(
        "form",
        tag("input", type="search", name="search", placeholder=hint, aria_label=hint),
        _menu("family", "Every family", ((each, each) for each in families)),
        _menu("phase", "Every phase", ((each, each) for each in phases)),
        _menu("outcome", "Every outcome", _SHOWN.items()),
        _menu("validator", "Any validator", ((str(n), name) for n, name in enumerate(names))),
        _menu("sort", "In reading order", [("all", "Most failures first"), *by_failures]),
        tag("button", "Clear", type="reset"),
        id="filters",
    )


def _menu(name: str, default: str, choices: Iterable[tuple[str, str]]) -> Markup:
    options = (tag("option", text, value=value) for value, text in [("", default), *choices])
    return tag("select", options, name=name, aria_label=name.title())


def _asset(name: str) -> str:
    # A browser hashes the text with its line ends made LF.
    return read_text(Path(__file__).with_name(name)).replace("\r\n", "\n")


def _allow(text: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()}'"
