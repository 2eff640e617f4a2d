"""Rules about the answer to `log`: the tail, the search and the per-task files."""

from collections.abc import Iterator, Mapping
from itertools import pairwise
from typing import Any, NamedTuple

from computespec.compute.families.case_folding import fold
from computespec.compute.families.slurm_read.calls import answer_to
from computespec.rules import Document, Finding, counted, listed, pointers, quote

DEFAULT_TAIL_LINES = 200
LONGEST_QUERY = 200
MOST_MATCHES = 500
# A line that a server may have cut is this long, or has the mark at one end.
LONG_LINE = 1000
CUT_MARK = "\u2026"

# Unicode's White_Space. Python's own idea of it has four control characters more.
_WHITE_SPACE = (
    "\t\n\v\f\r \x85\xa0\u1680\u2000\u2001\u2002\u2003\u2004\u2005\u2006\u2007\u2008\u2009\u200a"
    "\u2028\u2029\u202f\u205f\u3000"
)


def search_text(arguments: Mapping[str, Any]) -> str | None:
    """What a `log` call looks for, or None if it asks for the tail."""
    query: str = arguments.get("query", "")[:LONGEST_QUERY]
    return query if query.strip(_WHITE_SPACE) else None


class _Log(NamedTuple):
    arguments: dict[str, Any]
    answer: dict[str, Any]
    query: str | None
    # The most lines that the answer may hold.
    limit: int


def _logs(document: Document) -> Iterator[_Log]:
    """The record's answered `log` call, if that is what it holds."""
    if (answer := answer_to(document, "log")) is not None:
        arguments = document.value["arguments"]
        query, limit = search_text(arguments), int(arguments.get("tail_lines", DEFAULT_TAIL_LINES))
        yield _Log(arguments, answer, query, min(limit, MOST_MATCHES) if query else limit)


def _searches(document: Document) -> Iterator[_Log]:
    return (log for log in _logs(document) if log.query)


def lines_keep_to_the_limit(document: Document) -> Iterator[Finding]:
    for log in _logs(document):
        if (count := len(log.answer["lines"])) > log.limit:
            message = f"{counted(count, 'line')} came back, but {_limit(log)}"
            yield Finding("SLURM-LOG-002", "/answer/lines", message)


def clipped_answer_is_full(document: Document) -> Iterator[Finding]:
    for log in _logs(document):
        if log.answer.get("clipped") and (count := len(log.answer["lines"])) < log.limit:
            message = f'"clipped" is true with only {counted(count, "line")}, but {_limit(log)}'
            yield Finding("SLURM-LOG-003", "/answer/clipped", message)


def _limit(log: _Log) -> str:
    if log.limit < log.arguments.get("tail_lines", 0):
        return f"a search returns up to {log.limit}"
    return f'"tail_lines" is {log.limit}' + ("" if "tail_lines" in log.arguments else " by default")


def selected_echoes_file(document: Document) -> Iterator[Finding]:
    for log in _logs(document):
        asked, selected = log.arguments.get("file"), log.answer.get("selected")
        if selected != asked:
            cause = 'no "file" was asked for' if asked is None else f'"file" is {quote(asked)}'
            message = f'{cause}, so "selected" must be {quote(asked)}, not {quote(selected)}'
            yield Finding("SLURM-LOG-004", "/answer/selected", message)


def search_follows_query(document: Document) -> Iterator[Finding]:
    for _, answer, query, _ in _logs(document):
        if query is None and answer.get("filtered"):
            message = '"filtered" is true, but a call with no query or a blank one gets the tail'
            yield Finding("SLURM-SEARCH-001", "/answer", message, key="filtered")
        elif query and (answer["lines"] or answer.get("note") is None):
            lacking = [] if answer.get("filtered") else ['"filtered": true']
            lacking += [quote(name) for name in ("lnos", "matches") if answer.get(name) is None]
            if lacking:
                message = f"the call has a query, but the answer lacks {listed(lacking, 'and')}"
                yield Finding("SLURM-SEARCH-001", "/answer", message)


def line_numbers_fit_the_lines(document: Document) -> Iterator[Finding]:
    for log in _searches(document):
        numbers, count = log.answer.get("lnos"), len(log.answer["lines"])
        if numbers is None:
            continue
        if len(numbers) != count:
            message = f'"lnos" has {counted(len(numbers), "number")} for {counted(count, "line")}'
            yield Finding("SLURM-SEARCH-002", "/answer/lnos", message)
        elif fall := next((pair for pair in pairwise(numbers) if pair[0] >= pair[1]), None):
            message = f"line numbers must rise, but {quote(fall[1])} follows {quote(fall[0])}"
            yield Finding("SLURM-SEARCH-002", "/answer/lnos", message)


def matches_counts_the_lines(document: Document) -> Iterator[Finding]:
    for log in _searches(document):
        matches, count = log.answer.get("matches"), len(log.answer["lines"])
        if matches not in (None, count):
            message = f'"matches" is {quote(matches)}, but {counted(count, "line")} came back'
            yield Finding("SLURM-SEARCH-003", "/answer/matches", message)


def total_matches_fits_clipped(document: Document) -> Iterator[Finding]:
    for log in _searches(document):
        total, count = log.answer.get("total_matches"), len(log.answer["lines"])
        if log.answer.get("clipped"):
            fits, wanted = total is not None and total > count, "is clipped, so {} must exceed"
        elif count == MOST_MATCHES:
            # The search's own limit drops matches too, and need not be called clipping.
            fits, wanted = total is None or total >= count, "is full, so {} must be at least"
        else:
            fits, wanted = total in (None, count), "is not clipped, so {} must equal"
        if not fits:
            found = "missing" if total is None else quote(total)
            yield Finding(
                "SLURM-SEARCH-004",
                "/answer/total_matches",
                f"the answer {wanted.format(quote('total_matches'))} "
                f"the {counted(count, 'line')} returned, but it is {found}",
            )


def lines_hold_the_query(document: Document) -> Iterator[Finding]:
    for log in _searches(document):
        sought, message = _folded(log.query or ""), f"this line does not hold {quote(log.query)}"
        for index, line in enumerate(log.answer["lines"]):
            maybe_cut = len(line) >= LONG_LINE or CUT_MARK in (line[:1], line[-1:])
            if not maybe_cut and sought not in _folded(line):
                yield Finding("SLURM-SEARCH-005", pointers.join("/answer/lines", index), message)


def _folded(text: str) -> str:
    """Fold case as widely as any server may, even one that pairs the Turkish i's with i."""
    return fold(text.replace("\u0130", "i").replace("\u0131", "i")).replace("\u0307", "")


def records_run_forwards(document: Document) -> Iterator[Finding]:
    for log in _logs(document):
        first, last = log.answer.get("first_record"), log.answer.get("last_record")
        if first is not None and last is not None and first > last and log.answer["lines"]:
            message = f"the last record, {quote(last)}, comes before the first, {quote(first)}"
            yield Finding("SLURM-CENTRAL-006", "/answer/last_record", message)


def incarnation_needs_a_central_record(document: Document) -> Iterator[Finding]:
    for log in _logs(document):
        if "incarnation" in log.arguments and "coverage" not in log.answer:
            yield Finding(
                "SLURM-CENTRAL-007",
                "/arguments/incarnation",
                'the answer has no "coverage", so the cluster is not centrally read '
                'and had to refuse "incarnation"',
            )


RULES = (
    lines_keep_to_the_limit,
    clipped_answer_is_full,
    selected_echoes_file,
    search_follows_query,
    line_numbers_fit_the_lines,
    matches_counts_the_lines,
    total_matches_fits_clipped,
    lines_hold_the_query,
    records_run_forwards,
    incarnation_needs_a_central_record,
)
