"""A lint report as text, Markdown, JUnit XML and annotations."""

from collections.abc import Iterator

from computespec.kit.base.output.annotations import Annotation, Location, Rule
from computespec.kit.base.terminal import Paint, Style, plain
from computespec.kit.base.text import brief_json, counted, listed, printable
from computespec.kit.lint.findings import RULES, LintFinding, LintReport, SchemaLocation, failing

_LONGEST_WITNESS = 200


def text_lines(report: LintReport, paint: Paint = plain) -> Iterator[str]:
    """Accepted findings are only counted."""
    for finding in failing(report, warnings=True):
        yield from finding_lines(finding, paint)
        yield ""
    yield from map(printable, report["notes"])
    yield summary(report, paint)


def finding_lines(finding: LintFinding, paint: Paint = plain) -> Iterator[str]:
    colour: Style = "red" if finding["severity"] == "error" else "yellow"
    label = paint(f"{finding['severity']} {finding['rule']}", colour)
    place = paint(printable(str(_location(finding))), "bold")
    yield f"{place}: {label}: {printable(finding['message'])}"
    for name, detail in _details(finding).items():
        yield f"  {paint(f'{name}:', 'dim')} {printable(detail)}"


def summary(report: LintReport, paint: Paint = plain) -> str:
    errors, open_ = failing(report), failing(report, warnings=True)
    counts = [
        (len(errors), counted(len(errors), "error")),
        (len(open_) - len(errors), counted(len(open_) - len(errors), "warning")),
        (
            len(report["findings"]) - len(open_),
            f"{len(report['findings']) - len(open_):,} accepted",
        ),
    ]
    found = ", ".join(words for count, words in counts if count) or "no findings"
    text = f"{counted(len(report['schemas']), 'schema')} checked: {found}"
    if report["undecided"]:
        text += f"; {counted(report['undecided'], 'subschema')} not fully decided"
    if report["errors"]:
        text += f"; {counted(len(report['errors']), 'schema')} could not be checked"
    return paint(text, "red" if errors or report["errors"] else "yellow" if open_ else "green")


def annotations(report: LintReport) -> Iterator[Annotation]:
    for finding in report["findings"]:
        severity, meaning = RULES[finding["rule"]]
        yield Annotation(
            "note" if finding["accepted"] else finding["severity"],
            meaning,
            finding["message"],
            _location(finding),
            Rule(finding["rule"], meaning, level=severity),
            details=[f"{name}: {detail}" for name, detail in _details(finding).items()],
            accepted=finding.get("reason"),
            properties={"id": finding["id"], "schemaPath": finding["schemaPath"]},
        )
    yield from (Annotation("error", "Could not be checked", e["message"]) for e in report["errors"])
    yield from (Annotation("note", "Lint: note", note) for note in report["notes"])


def markdown(report: LintReport) -> str:
    from computespec.kit.base.output.markdown import inert, table

    blocks = ["## Lint", f"{inert(summary(report))}."]
    rows = [
        (_location(each), f"{each['severity']} {each['rule']}", each["message"], each["advice"])
        for each in failing(report, warnings=True)
    ]
    if rows:
        blocks.append(table(["Place", "Rule", "What is wrong", "Fix"], rows))
    if remarks := [*(each["message"] for each in report["errors"]), *report["notes"]]:
        blocks.append("\n".join(f"- {inert(each)}" for each in remarks))
    return "\n\n".join(blocks)


def junit(report: LintReport, *, fail_on_warning: bool = False) -> str:
    """A test for each finding, and one that passes for each schema that has none."""
    from computespec.kit.base.output.junit import Entry, junit_xml

    failures = {each["id"] for each in failing(report, warnings=fail_on_warning)}
    entries = [
        Entry(
            each["file"],
            f"{each['rule']} #{each['schemaPath']}",
            "failure" if each["id"] in failures else "skipped" if each["accepted"] else None,
            each.get("reason", each["message"]),
            "\n".join(finding_lines(each)),
        )
        for each in report["findings"]
    ]
    flawed = {each["file"] for each in report["findings"]}
    entries += [Entry(name, "lint") for name in report["schemas"] if name not in flawed]
    entries += [Entry(each["file"], "lint", "error", each["message"]) for each in report["errors"]]
    return junit_xml("computespec lint", entries)


def _location(finding: SchemaLocation) -> Location:
    return Location(finding["file"], finding["line"], finding["column"])


def _details(finding: LintFinding) -> dict[str, str]:
    details: dict[str, str] = {}
    if "witness" in finding:
        shown = brief_json(finding["witness"], _LONGEST_WITNESS)
        details |= {} if shown in finding["message"] else {"witness": shown}
    if also := finding.get("alsoAt"):
        details["also at"] = listed(dict.fromkeys(_brief(each, finding) for each in also), "and")
    return details | {"fix": finding["advice"], "id": finding["id"]}


def _brief(other: SchemaLocation, finding: LintFinding) -> str:
    if other["file"] == finding["file"] and other["line"]:
        return f"{other['line']}:{other['column']}"
    return str(_location(other)) if other["line"] else f"#{other['schemaPath']}"
