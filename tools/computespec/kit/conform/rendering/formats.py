"""Renders a report in the format that `--format` names. JSON is the report itself."""

from collections.abc import Iterator

from computespec.kit.base.output.junit import Entry, junit_xml
from computespec.kit.base.terminal import Paint, plain
from computespec.kit.conform.rendering import wording
from computespec.kit.conform.rendering.markdown import markdown
from computespec.kit.conform.rendering.text import failure_lines, text_lines
from computespec.kit.conform.report import ConformReport

# Besides text and JSON, which every command has.
FORMATS = ("junit", "markdown")


def render(report: ConformReport, form: str, paint: Paint = plain) -> str:
    if form == "text":
        return "".join(f"{line}\n" for line in text_lines(report, paint))
    return _junit(report) if form == "junit" else markdown(report)


def _junit(report: ConformReport) -> str:
    """One test for each case, and one for each other problem of the run."""
    properties = [(label.lower(), text) for label, text in wording.facts(report)]
    properties += [
        (f"profile.{claim['family']}", wording.claimed(report, claim)) for claim in report["claims"]
    ]
    if report["judging"] == "verdict":
        properties.append(("claim", wording.NO_CLAIM))
    return junit_xml(wording.title(report), _entries(report), properties)


def _entries(report: ConformReport) -> Iterator[Entry]:
    sentences = wording.sentences(report)
    for case in report["cases"]:
        entry = Entry(case["family"], case["id"], message="; ".join(case["reasons"]))
        if case["outcome"] == "passed":
            yield entry
        elif case["outcome"] == "skipped":
            yield entry._replace(status="skipped")
        elif "known" in case:
            # As pytest writes an expected failure: not a pass, and no reason to stop a build.
            yield entry._replace(status="skipped", message=f"known failure: {case['known']}")
        else:
            yield entry._replace(
                status="failure" if case["outcome"] == "failed" else "error",
                detail="\n".join(failure_lines(case, sentences)),
            )
    for number, problem in enumerate(report["problems"], 1):
        yield Entry("run", f"problem {number}", "failure", problem)
