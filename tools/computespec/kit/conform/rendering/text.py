"""A report for a terminal: the failures, and then the totals and claims."""

import textwrap
from collections.abc import Iterator

from computespec.kit.base.terminal import Paint, plain
from computespec.kit.base.text import counted, printable, shortened
from computespec.kit.conform.rendering import wording
from computespec.kit.conform.report import (
    OUTCOMES,
    CaseResult,
    ConformReport,
    exit_status,
    name_of,
)

MOST_DOCUMENT_LINES = 60
WIDEST_DOCUMENT_LINE = 200


def text_lines(report: ConformReport, paint: Paint = plain) -> Iterator[str]:
    sentences = wording.sentences(report)
    for case in wording.new_failures(report):
        yield from failure_lines(case, sentences, paint)
        yield ""
    yield paint(printable(wording.title(report)), "bold")
    yield from (f"{label}: {printable(text)}" for label, text in wording.facts(report))
    sections = (_table, _skips, _requirements, _uncovered, _claims, _problems)
    for lines in (list(section(report, paint)) for section in sections):
        yield from ["", *lines] if lines else ()
    yield ""
    yield paint(wording.totals(report), "red" if exit_status(report) else "green")


def failure_lines(
    case: CaseResult, sentences: dict[str, str], paint: Paint = plain
) -> Iterator[str]:
    yield f"{paint(case['outcome'].upper(), 'red')} {paint(printable(name_of(case)), 'bold')}"
    for label, text in wording.explanation(case, sentences):
        yield f"  {paint(f'{label:6}', 'dim')}  {printable(text)}"
    if evidence := case.get("evidence"):
        yield from file_lines(evidence["file"], evidence["document"], paint)
        yield from tree_lines(evidence.get("files", {}), evidence.get("symlinks", {}), paint)


def tree_lines(
    files: dict[str, str], symlinks: dict[str, str], paint: Paint, width: int = 6
) -> Iterator[str]:
    """The files and links around a document. `width` is that of the column of labels."""
    for name, text in files.items():
        yield from file_lines(name, text, paint, width)
    for name, target in symlinks.items():
        yield f"  {paint('link'.ljust(width), 'dim')}  {printable(name)} -> {printable(target)}"


def file_lines(name: str, text: str, paint: Paint, width: int = 6) -> Iterator[str]:
    yield f"  {paint('file'.ljust(width), 'dim')}  {printable(name)}"
    lines = wording.lines_of(text)
    for number, line in enumerate(lines[:MOST_DOCUMENT_LINES], 1):
        cut = shortened(line, WIDEST_DOCUMENT_LINE)
        yield f"  {paint(f'{number:{width - 1}} |', 'dim')} {printable(cut)}"
    if len(lines) > MOST_DOCUMENT_LINES:
        more = counted(len(lines) - MOST_DOCUMENT_LINES, "more line")
        yield paint(f"{'|':>{width + 3}} {more}", "dim")


def _table(report: ConformReport, paint: Paint) -> Iterator[str]:
    rows = wording.by_family_and_phase(report)
    width = max(len("Family"), *(len(printable(family)) for family, _ in rows), 0)
    heads = "".join(f"{outcome.title():>9}" for outcome in OUTCOMES)
    yield paint(f"{'Family':{width}}  {'Phase':10}{heads}", "bold")
    for (family, phase), summary in rows.items():
        counts = "".join(f"{summary[outcome]:9,}" for outcome in OUTCOMES)
        line = f"{printable(family):{width}}  {phase:10}{counts}"
        yield paint(line, "red") if summary["failed"] or summary["errored"] else line


def _skips(report: ConformReport, paint: Paint) -> Iterator[str]:
    for reason, count in wording.skips(report).most_common():
        yield f"{paint('Skipped', 'yellow')} {counted(count, 'case')}: {printable(reason)}"


def _requirements(report: ConformReport, paint: Paint) -> Iterator[str]:
    results = report["requirements"]
    if results:
        passed = sum(each["outcome"] == "passed" for each in results)
        yield f"Requirements: {passed:,} of {len(results):,} passed every case that cites them"
    if unmet := [each["id"] for each in results if each["outcome"] in ("failed", "errored")]:
        yield from _indented(f"Not met: {', '.join(unmet)}")


def _uncovered(report: ConformReport, paint: Paint) -> Iterator[str]:
    for each in report["uncovered"]:
        yield f"{paint('UNCOVERED', 'yellow')} {printable(each['code'])}"
        yield from _indented(each["reason"] or "The ledger gives no reason.")


def _claims(report: ConformReport, paint: Paint) -> Iterator[str]:
    if report["judging"] == "verdict":
        yield wording.NO_CLAIM
    if report["claims"]:
        yield paint("Profiles earned", "bold")
    names = [printable(wording.claim_subject(claim)) for claim in report["claims"]]
    for name, claim in zip(names, report["claims"], strict=True):
        earned = paint(wording.claimed(report, claim), "green" if claim["profile"] else "yellow")
        reason = paint(f"  (short of {claim['reason']})", "dim") if claim["reason"] else ""
        yield f"  {name:{max(map(len, names))}}  {earned}{reason}"


def _problems(report: ConformReport, paint: Paint) -> Iterator[str]:
    return (f"{paint('Problem:', 'red')} {printable(each)}" for each in report["problems"])


def _indented(text: str) -> Iterator[str]:
    return (f"  {printable(line)}" for line in textwrap.wrap(text, 94, break_on_hyphens=False))
