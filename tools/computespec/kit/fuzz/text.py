"""A run's report for a terminal: each disagreement, and then the totals."""

from collections.abc import Iterator

from computespec.kit.base.terminal import Paint
from computespec.kit.base.text import counted, printable
from computespec.kit.conform.rendering import wording
from computespec.kit.conform.rendering.text import file_lines, tree_lines
from computespec.kit.fuzz.comparing import Nature
from computespec.kit.fuzz.report import Disagreement, FuzzReport, Response

_HEADLINES: dict[Nature, str] = {
    "missing": "only the reference gives {}",
    "extra": "only the adapter gives {}",
    "misplaced": "the two give {} at different pointers",
    "misclassified": "the two give {} in different phases or with different severities",
    "effective": "the effective values differ",
    "deferred": "only one of the two defers a rule",
    "adapter-crash": "the adapter broke down",
    "reference-crash": "the reference crashed",
}
_LABEL_WIDTH = len("reference")
_MOST_RULES = 3


def text_lines(report: FuzzReport, paint: Paint) -> Iterator[str]:
    for found in report["disagreements"]:
        yield from _disagreement(found, paint)
        yield ""
    validator = report["validator"]
    title = wording.name_and_version(validator)
    yield paint(printable(f"{title}, at the {validator['profile']} profile"), "bold")
    yield f"Families: {', '.join(report['families'])}"
    yield f"Seed: {report['seed']}"
    if report["skipped"]:
        yield f"Skipped {counted(report['skipped'], 'document')} as unsupported"
    for each in report["known"]:
        where = f"{each['family']} {each['subject']}, in {counted(each['count'], 'document')}"
        yield f"{paint('Known:', 'yellow')} {printable(where)}: {printable(each['reason'])}"
    yield from (f"{paint('Problem:', 'red')} {printable(each)}" for each in report["problems"])
    kinds = len(report["disagreements"])
    what = "new disagreement" if report["known"] else "disagreement"
    outcome = f"{counted(kinds, 'kind')} of {what}" if kinds else f"no {what}"
    tried = f"{counted(report['tried'], 'document')}, {report['reachedRules']:,} past the schema"
    yield paint(f"{tried}: {outcome}", "red" if kinds or report["problems"] else "green")


def _disagreement(found: Disagreement, paint: Paint) -> Iterator[str]:
    headline = _HEADLINES[found["kind"]].format(found["code"] or "a code that the family lacks")
    times = counted(found["count"], "document")
    yield f"{paint('DISAGREE', 'red')} {paint(found['family'], 'bold')}: {headline} ({times})"
    rules = [f"{each['id']} {each['sentence']}" for each in found["requirements"]]
    if len(rules) > _MOST_RULES:
        rules[_MOST_RULES:] = [f"or one of {len(rules) - _MOST_RULES} more"]
    labelled = [
        *wording.labelled("rule", rules),
        *wording.labelled("reference", list(_said(found["reference"]))),
        *wording.labelled("adapter", list(_said(found["adapter"]))),
        *wording.labelled("stderr", wording.lines_of(found["adapter"].get("stderr", ""))),
        *wording.labelled("pin it", [found["newCase"]] if "newCase" in found else []),
        *wording.labelled("root", [] if found["root"] is None else [found["root"] or "."]),
    ]
    for label, text in labelled:
        yield f"  {paint(f'{label:{_LABEL_WIDTH}}', 'dim')}  {printable(text)}"
    yield from file_lines(found["file"], found["document"], paint, _LABEL_WIDTH)
    yield from tree_lines(found["files"], found["symlinks"], paint, _LABEL_WIDTH)


def _said(side: Response) -> Iterator[str]:
    if "crash" in side:
        yield side["crash"]
        return
    yield from wording.answer_lines(side["diagnostics"], bool(side["valid"]))
    if "deferred" in side:
        yield f"defers {', '.join(side['deferred']) or 'nothing'}"
    for pointer, value in side.get("effective", {}).items():
        yield f"{pointer or 'the root'} is {value}"
