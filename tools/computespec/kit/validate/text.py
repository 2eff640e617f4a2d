"""A validation report for people."""

from collections.abc import Iterator

from computespec.kit.base.terminal import Paint, plain
from computespec.kit.base.text import counted, listed, printable
from computespec.kit.engine.parsing import also_on
from computespec.kit.engine.results import Diagnostic, Need, Result, Unchecked
from computespec.kit.engine.specification import Specification
from computespec.kit.validate.report import Validation

_LACKING: dict[Need, str] = {
    "root": "without the neighbouring files",
    "catalog": "without a catalog's contents",
    "server": "without a server",
}


def text_lines(
    report: Validation, specification: Specification | None, paint: Paint = plain
) -> Iterator[str]:
    """`specification` is the one that judged, or None for bare schemas."""
    for result in report["results"]:
        for diagnostic in result["diagnostics"]:
            yield from diagnostic_lines(result["file"], diagnostic, paint)
        if "unchecked" in result:
            yield from unchecked_lines(result)
    if specification:
        yield from deferred_lines(report, specification)
    yield from closing_lines(report, paint)


def diagnostic_lines(file: str, diagnostic: Diagnostic, paint: Paint = plain) -> Iterator[str]:
    line, column, source = diagnostic["line"], diagnostic["column"], diagnostic["source"]
    is_error = diagnostic["severity"] == "error"
    label = paint(f"{diagnostic['severity']} {diagnostic['code']}", "red" if is_error else "yellow")
    place = paint(f"{printable(file)}:{line}:{column}", "bold")
    yield f"{place}: {label}: {printable(diagnostic['message'])}"
    gutter = " " * max(5, len(str(line)))
    if source is not None and source.strip():
        source = source.replace("\t", " ")
        yield f"{paint(f'{line:>5} |', 'dim')} {printable(source)}"
        indent = " " * _width(printable(source[: column - 1]))
        yield f"{paint(f'{gutter} |', 'dim')} {indent}{paint('^', 'red' if is_error else 'yellow')}"
    yield paint(f"{gutter} = {printable(grounds(diagnostic))}", "dim")
    yield ""


def grounds(diagnostic: Diagnostic) -> str:
    """What is broken, and by which value: a rule of the prose, or a bare schema's keyword."""
    at = f" at {diagnostic['path']}" if diagnostic["path"] else ""
    if "schema" not in diagnostic:
        return f"rule {diagnostic.get('rule', diagnostic['requirement'])}{at}"
    place = diagnostic["schema"]
    within = f":{place['line']}:{place['column']}" if place["line"] else f"#{place['pointer']}"
    return f"keyword {place['keyword']} ({place['file']}{within}){at}"


def unchecked_in(result: Result) -> Iterator[Unchecked]:
    """What was not checked, once for each reason, since a template may have 400 `!Ref`s."""
    by_reason: dict[str, list[Unchecked]] = {}
    for each in result.get("unchecked", ()):
        by_reason.setdefault(each["reason"], []).append(each)
    for first, *others in by_reason.values():
        also = also_on({each["line"] for each in others} - {first["line"]})
        at = f" (at {first['path']})" if first["path"] and not also else ""
        yield {**first, "reason": f"{first['reason']}{at}{also}"}


def unchecked_lines(result: Result) -> Iterator[str]:
    for each in unchecked_in(result):
        place = f"{result['file']}:{each['line']}:{each['column']}"
        yield printable(f"{place}: not checked: {each['reason']}")


def deferred_lines(report: Validation, specification: Specification) -> Iterator[str]:
    """One line for each thing that was lacking, however many documents lacked it.

    No offline run decides a capability requirement, so those would be noise on every run.
    """
    usual_names = {each["usualName"] for each in report["results"] if "usualName" in each}
    families = {(each.name, each.version): each for each in specification.families}
    files: dict[Need, dict[str, None]] = {}
    requirements: dict[Need, set[str]] = {}
    for result in report["results"]:
        for each in result["deferred"]:
            family = families[result["family"] or "", result["specVersion"] or ""]
            if family.requirement(each["requirement"])["phase"] != "capability":
                files.setdefault(each["needs"], {})[result["file"]] = None
                requirements.setdefault(each["needs"], set()).add(
                    family.scoped(each["requirement"])
                )
    for needs, names in requirements.items():
        first, *others = files[needs]
        where = printable(first)
        if others:
            where += f" (and {counted(len(others), 'other file')})"
        rules = counted(len(names), "rule")
        yield f"{where}: {rules} not checked {_LACKING[needs]}: {listed(sorted(names), 'and')}"
        if needs == "root" and usual_names:
            yield f"  A file sees its neighbours only if it is named {listed(sorted(usual_names))}."


def closing_lines(report: Validation, paint: Paint = plain) -> Iterator[str]:
    if unchecked := "capability" in report and report["capability"]["unchecked"]:
        yield "Capability rules not checked, because a catalog cannot decide them:"
        for rule in unchecked:
            yield " ".join([" ", rule["requirement"], *rule["codes"]])
    if report["results"]:
        yield summary(report, paint)


def summary(report: Validation, paint: Paint = plain) -> str:
    results = report["results"]
    invalid = sum(not result["valid"] for result in results)
    warnings = sum(d["severity"] == "warning" for each in results for d in each["diagnostics"])
    parts = [f"{len(results) - invalid:,} valid"]
    parts += [f"{invalid:,} invalid"] if invalid else []
    parts += [counted(warnings, "warning")] if warnings else []
    records = sum(result.get("records", 0) for result in results)
    within = f" with {counted(records, 'record')}" if records else ""
    text = f"{counted(len(results), 'document')}{within} checked: {', '.join(parts)}"
    if partly := sum("unchecked" in result for result in results):
        text += f"; {partly:,} only in part"
    if report["errors"]:
        text += f"; {counted(len(report['errors']), 'file')} could not be checked"
    return paint(text + passed_over(report), "red" if invalid or report["errors"] else "green")


def passed_over(report: Validation) -> str:
    """The clause that counts what the walks left out, or an empty string."""
    counts, parts = report.get("passedOver"), []
    if counts and counts["others"]:
        parts.append(counted(counts["others"], "other file"))
    if counts and counts["ignored"]:
        parts.append(f"{counted(counts['ignored'], 'path')} that git ignores")
    if counts and "folders" in counts:
        parts.append(counted(counts["folders"], "linked or vendored folder"))
    if counts and "excluded" in counts:
        parts.append(counted(counts["excluded"], "excluded path"))
    if report["skipped"]:
        parts.append(counted(len(report["skipped"]), "link"))
    return f"; passed over {listed(parts, 'and')}" if parts else ""


def _width(text: str) -> int:
    """The width in terminal cells, so that the caret stands under its character."""
    import unicodedata

    return sum(
        0 if unicodedata.combining(char) else 2 if unicodedata.east_asian_width(char) in "WF" else 1
        for char in text
    )
