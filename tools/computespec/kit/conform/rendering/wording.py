"""What every format says in the same words. Nothing here is escaped yet."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator

from computespec.kit.base.text import counted, unlinked
from computespec.kit.conform.corpus.judging import WRONGLY_ACCEPTED, WRONGLY_REJECTED
from computespec.kit.conform.report import (
    NOT_RUN,
    OUTCOMES,
    CaseResult,
    Claim,
    ConformReport,
    Identity,
    ReportedDiagnostic,
    Summary,
    summarise,
    went_wrong,
)

NO_CLAIM = "Only verdicts were judged, so this run is no conformance claim."
JUDGED = {
    "exact": "exactly the declared diagnostics",
    "at-least": "at least the declared errors",
    "verdict": "verdicts only",
}


def title(report: ConformReport) -> str:
    return name_and_version(report["validator"])


def name_and_version(validator: Identity) -> str:
    return f"{validator['name']} {validator['version']}".strip()


def facts(report: ConformReport) -> Iterator[tuple[str, str]]:
    if corpus := report["corpus"]:
        name = f"{corpus['name']} {corpus['version']}".rstrip()
        yield "Corpus", f"{name}, {counted(corpus['cases'], 'case')}"
        yield "Digest", corpus["digest"]
        yield "Judged", JUDGED[report["judging"]]


def totals(report: ConformReport) -> str:
    summary = report["summary"]
    counts = ", ".join(f"{summary[outcome]:,} {outcome}" for outcome in OUTCOMES)
    known = sum("known" in case for case in report["cases"])
    if known:
        counts += f" ({known:,} known)"
    return f"{counted(summary['total'], 'case')}: {counts}"


def by_family_and_phase(report: ConformReport) -> dict[tuple[str, str], Summary]:
    groups: dict[tuple[str, str], list[CaseResult]] = defaultdict(list)
    for case in report["cases"]:
        groups[case["family"], case["phase"]].append(case)
    return {key: summarise(cases) for key, cases in groups.items()}


def new_failures(report: ConformReport) -> list[CaseResult]:
    """The failures to show in full: all but the known ones and those that were never run."""
    wrong = (case for case in report["cases"] if went_wrong(case) and "known" not in case)
    return [case for case in wrong if case["reasons"] != [NOT_RUN]]


def skips(report: ConformReport) -> Counter[str]:
    skipped = (case for case in report["cases"] if case["outcome"] == "skipped")
    return Counter("; ".join(case["reasons"]) for case in skipped)


def claim_subject(claim: Claim) -> str:
    """The family and its release, unless its label already ends with that."""
    family, release = claim["family"], claim["release"]
    return family if family.endswith(f"/{release}") else f"{family} {release}"


def claimed(report: ConformReport, claim: Claim) -> str:
    """The profile earned, with either "strict" or the number of extra diagnostics."""
    if claim["profile"] is None:
        return "none"
    if report["judging"] == "exact":
        return f"{claim['profile']}, strict"
    return f"{claim['profile']}, {counted(claim['extras'], 'extra diagnostic')}"


def sentences(report: ConformReport) -> dict[str, str]:
    rules = report["requirements"]
    return {each["id"]: unlinked(each["sentence"]) for each in rules if each["sentence"]}


def explanation(case: CaseResult, known_sentences: dict[str, str]) -> Iterator[tuple[str, str]]:
    """The labelled lines that explain a failure. An empty label continues the one before."""
    yield from labelled("case", [case["summary"]] if case["summary"] else [])
    rules = [f"{name} {known_sentences.get(name, '')}".strip() for name in case["requirements"]]
    yield from labelled("rule", rules)
    yield from labelled("clause", [case["clause"]] if case["clause"] else [])
    yield from account(case)


def account(case: CaseResult) -> Iterator[tuple[str, str]]:
    """The part of an explanation that depends on the validator."""
    yield from labelled("why", case["reasons"])
    if evidence := case.get("evidence"):
        # A live check wants something other than diagnostics, and its reasons say what.
        if evidence["want"] or evidence["got"] is not None or case["phase"] != "capability":
            yield from labelled("want", answer_lines(evidence["want"], case["expected"] == "pass"))
        if (got := evidence["got"]) is not None:
            yield from labelled(
                "got", answer_lines(got, all(m["severity"] != "error" for m in got))
            )
        elif case["reasons"] in ([WRONGLY_ACCEPTED], [WRONGLY_REJECTED]):
            yield "got", "valid" if case["reasons"] == [WRONGLY_ACCEPTED] else "invalid"
        yield from labelled("stderr", lines_of(evidence["stderr"]))
        yield from labelled("rerun", [evidence["rerun"]] if evidence["rerun"] else [])
        yield from labelled("kept", [evidence["kept"]] if "kept" in evidence else [])


def lines_of(text: str) -> list[str]:
    """Split at LF alone, so that a CR stays there to be seen."""
    return re.sub(r"\n\Z", "", text).split("\n") if text else []


def answer_lines(diagnostics: list[ReportedDiagnostic], valid: bool) -> list[str]:
    lines = ["valid"] if valid else []
    for each in diagnostics:
        kind = each["phase"] + ("" if each["severity"] == "error" else " warning")
        message = f": {each['message']}" if "message" in each else ""
        lines.append(f"{each['code']} at {each['path'] or 'the root'} ({kind}){message}")
    return lines or ["invalid"]


def labelled(label: str, lines: list[str]) -> Iterator[tuple[str, str]]:
    return ((label if position == 0 else "", line) for position, line in enumerate(lines))
