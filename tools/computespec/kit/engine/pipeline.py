"""The one way in: bytes, parser, schema, family rules, diagnostics."""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple, get_args

from computespec.kit.base.errors import ToolError
from computespec.kit.base.text import listed, suggestion
from computespec.kit.base.trees import Tree
from computespec.kit.engine.definition import Deferred, Document, Finding
from computespec.kit.engine.excerpts import Excerpts, secrets_of
from computespec.kit.engine.modules import BREAKAGES, name_of, place_of, place_of_function
from computespec.kit.engine.parsing import parser_findings
from computespec.kit.engine.results import (
    Deferral,
    Diagnostic,
    Examination,
    Need,
    Phase,
    Result,
    severity_of,
)
from computespec.kit.engine.root import Root
from computespec.kit.engine.specification import Family, Specification
from computespec.kit.reading import Reading, Span


class RuleBroke(ToolError):
    """Rules rely on the schema, so loosening it can hand one a value that it cannot read."""


def examine(
    family: Family,
    tree: Tree,
    path: str,
    root: str | Root | None = None,
    *,
    offered: frozenset[str] | None = None,
    reading: Reading | None = None,
    for_people: bool = False,
) -> Examination:
    """Judge the document at `path`. Raises `Unreadable` when a file cannot be read.

    `root` is the folder that rules may look into. `offered` is a catalog's offering, and adds the
    capability phase. `reading` saves reading a file again that the caller has just read.
    `for_people` cuts the faults of a document in a lookalike format down to the one that says so.
    """
    if reading is None or reading.profile != family.profile:
        reading = family.read(tree, path)
    placed = parser_findings(family, reading)
    deferred: list[Deferred] = []
    if not placed:
        findings = _structural(family, reading)
        if findings and for_people:
            findings = _unless_lookalike(family, reading.value, findings)
        if not findings:
            folder = Root(tree, root) if isinstance(root, str) else root
            document = document_of(family, reading.value, path, folder)
            findings, deferred = _apply(family, family.definition.rules, document)
            capability_rules = family.definition.capability_rules
            if offered is None:
                deferred += [Deferred(name, "catalog") for name in capability_rules]
            elif not _has_error(family, findings):
                findings += _apply(family, capability_rules.values(), document, offered)[0]
        placed = [(finding, None) for finding in findings]
        for later in reading.following:
            placed += [(f, later.locate(f.path, f.key)) for f in _structural(family, later)]
    diagnostics = _diagnostics(family, reading, placed) if placed else []
    failed = next((each["phase"] for each in diagnostics if each["severity"] == "error"), None)
    result = Result(
        file=path,
        family=family.name,
        specVersion=family.version,
        valid=failed is None,
        phase=failed,
        diagnostics=diagnostics,
        deferred=[Deferral(requirement=name, needs=needs) for name, needs in deferred],
    )
    return Examination(result, reading)


def document_of(family: Family, value: Any, path: str, root: Root | None) -> Document:
    return Document(value, path, root, family.schema, _Neighbours(family.specification))


class _Neighbours(NamedTuple):
    """The `Examiner` of a specification. Two of one are equal, so that a rule can cache by it."""

    specification: Specification

    def __call__(
        self,
        family: str,
        tree: Tree,
        path: str,
        root: str | Root | None = None,
        *,
        reading: Reading | None = None,
    ) -> Examination:
        return examine(self.specification.family(family), tree, path, root, reading=reading)


def _structural(family: Family, reading: Reading) -> list[Finding]:
    if reading.finite and family.schema.accepts(reading.value):
        return []
    from computespec.kit.engine.structural import structural_findings

    secrets = family.specification.conventions.secrets
    return structural_findings(family, reading.value, secrets_of(secrets, reading))


def _unless_lookalike(family: Family, value: Any, findings: list[Finding]) -> list[Finding]:
    lookalike = family.specification.conventions.lookalike
    cause = lookalike(value) if lookalike else None
    found = {(each.requirement, each.path) for each in findings}
    return [cause] if cause and (cause.requirement, cause.path) in found else findings


def _apply(
    family: Family, rules: Iterable[Callable[..., Any]], *arguments: object
) -> tuple[list[Finding], list[Deferred]]:
    findings: list[Finding] = []
    deferred: dict[Deferred, None] = {}
    for rule in rules:
        try:
            given = rule(*arguments)
            if given is None or isinstance(given, Finding | Deferred):
                problem = f"returned {given!r}; it has to yield its findings, or return a list"
                raise _broke(family, rule, place_of_function(rule), problem)
            for each in given:
                if misreport := _misreport(family, each):
                    raise _broke(family, rule, place_of_function(rule, given), misreport)
                if isinstance(each, Deferred):
                    deferred[each] = None
                else:
                    findings.append(each)
        except ToolError:
            raise
        except BREAKAGES as error:
            hint = "does the schema admit a shape that the rule does not expect?"
            place = place_of(error) or place_of_function(rule)
            raise _broke(family, rule, place, f"broke with {error!r}; {hint}") from error
    return findings, list(deferred)


def _misreport(family: Family, given: object) -> str | None:
    """What is wrong with something that a rule gave."""
    if not isinstance(given, Finding | Deferred):
        return f"gave {given!r}, which is no Finding"
    name, known = given.requirement, family.requirements
    if name not in known:
        hint = suggestion(str(name), known) or "."
        return (
            f"reports {name}, which no requirement declares{hint} "
            "If it is new, add it to the prose and run `computespec bundle`"
        )
    if isinstance(given, Deferred):
        needs = get_args(Need)
        return None if given.needs in needs else f"defers for {given.needs!r}, not {listed(needs)}"
    codes = [report["code"] for report in known[name]["reports"]]
    if not codes:
        return f"reports {name}, a {known[name]['kind']} that has no code"
    if given.code not in (None, *codes):
        return f"reports {given.code}, but {name} gives {listed(codes)}"
    if not isinstance(given.path, str) or given.path[:1] not in ("", "/"):
        return f'reports at {given.path!r}, which is no JSON Pointer such as "/items/0"'
    if not isinstance(given.message, str):
        return f"gave the message {given.message!r}, which is no string"
    return None


def _broke(family: Family, rule: Callable[..., Any], place: str, problem: str) -> RuleBroke:
    return RuleBroke(f"{place}: the {family.part.label} rule {name_of(rule)} {problem}")


def _code(family: Family, finding: Finding) -> str:
    return finding.code or family.requirement(finding.requirement)["reports"][0]["code"]


def _has_error(family: Family, findings: Iterable[Finding]) -> bool:
    return any(severity_of(_code(family, finding)) == "error" for finding in findings)


def _diagnostics(
    family: Family, reading: Reading, placed: list[tuple[Finding, Span | None]]
) -> list[Diagnostic]:
    excerpts = Excerpts(family.specification.conventions.secrets, reading)
    diagnostics = []
    for finding, known_span in placed:
        span = known_span or reading.locate(finding.path, finding.key)
        code = _code(family, finding)
        phase: Phase = family.requirement(finding.requirement)["phase"] or "semantic"
        diagnostics.append(
            Diagnostic(
                code=code,
                path=finding.path,
                phase=phase,
                severity=severity_of(code),
                message=finding.message,
                line=span.line,
                column=span.column,
                requirement=finding.requirement,
                source=excerpts.line(span.line),
            )
        )
        if finding.keyword is not None and (place := family.place_of(finding.keyword)):
            diagnostics[-1]["schema"] = place
    return sorted(diagnostics, key=lambda each: (each["line"], each["column"]))
