"""The one way in: bytes, parser, schema, family rules, diagnostics."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from computespec.kit.base.errors import ToolError
from computespec.kit.base.text import listed
from computespec.kit.base.trees import Tree
from computespec.kit.engine.definition import Document, Finding
from computespec.kit.engine.excerpts import Excerpts, secrets_of
from computespec.kit.engine.family import Family
from computespec.kit.engine.results import Diagnostic, Phase, Result, severity_of
from computespec.kit.engine.root import Root
from computespec.kit.reading import Fault, Reading, Span, read


class RuleBroke(ToolError):
    """Rules rely on the schema, so loosening it can hand one a value that it cannot read."""


class Examination(NamedTuple):
    result: Result
    reading: Reading

    @property
    def value(self) -> Any:
        return self.reading.value


def examine(
    family: Family,
    tree: Tree,
    path: str,
    root: str | Root | None = None,
    *,
    offered: frozenset[str] | None = None,
    reading: Reading | None = None,
) -> Examination:
    """Judge the document at `path`. Raises `Unreadable` when a file cannot be read.

    `root` is the folder that rules may look into. `offered` is a catalog's offering, and adds the
    capability phase. `reading` saves reading a file again that the caller has just read.
    """
    definition = family.definition
    if reading is None or reading.profile != definition.profile:
        reading = read(tree.read(path, definition.profile.largest + 1), definition.profile)
    placed = _parser(reading.faults) if reading.faults else []
    if not placed:
        findings = _structural(family, reading)
        if not findings:
            folder = Root(tree, root) if isinstance(root, str) else root
            document = Document(reading.value, path, folder, family.specification)
            findings = _semantic(family, document)
            if offered is not None and not _has_error(family, findings):
                for capability_rule in definition.capability_rules.values():
                    findings += capability_rule(document, offered)
        placed = [(finding, None) for finding in findings]
    diagnostics = _diagnostics(family, reading, placed) if placed else []
    failed = next((each["phase"] for each in diagnostics if each["severity"] == "error"), None)
    result = Result(
        file=path, family=family.name, valid=failed is None, phase=failed, diagnostics=diagnostics
    )
    return Examination(result, reading)


def _parser(faults: Iterable[Fault]) -> list[tuple[Finding, Span | None]]:
    """One finding for each rule, at its first breach: an alias bomb is one mistake, not 400."""
    by_rule: dict[str, list[Fault]] = {}
    for fault in faults:
        by_rule.setdefault(fault.requirement, []).append(fault)
    placed: list[tuple[Finding, Span | None]] = []
    for (requirement, message, line, column), *others in by_rule.values():
        if lines := sorted({each.line for each in others} - {line}):
            message += f" (also on line{'s' * (len(lines) > 1)} {listed(map(str, lines), 'and')})"
        placed.append((Finding(requirement, "", message), Span(line, column, line)))
    return placed


def _structural(family: Family, reading: Reading) -> list[Finding]:
    if reading.finite and family.schema.accepts(reading.value):
        return []
    from computespec.kit.engine.structural import structural_findings

    findings = structural_findings(family, reading.value, secrets_of(family.definition, reading))
    if reading.finite and not findings:
        raise family.undeclared("the schema refuses a document through a keyword")
    return findings


def _semantic(family: Family, document: Document) -> list[Finding]:
    findings: list[Finding] = []
    for rule in family.definition.rules:
        try:
            findings += rule(document)
        except (ArithmeticError, AttributeError, LookupError, TypeError, ValueError) as error:
            raise RuleBroke(
                f"the {family.name} rule {rule.__name__} broke with {error!r}; "
                "the schema admits a shape that the rule does not expect"
            ) from error
    return findings


def _code(family: Family, finding: Finding) -> str:
    return finding.code or family.requirement(finding.requirement)["reports"][0]["code"]


def _has_error(family: Family, findings: Iterable[Finding]) -> bool:
    return any(severity_of(_code(family, finding)) == "error" for finding in findings)


def _diagnostics(
    family: Family, reading: Reading, placed: list[tuple[Finding, Span | None]]
) -> list[Diagnostic]:
    excerpts = Excerpts(family.definition, reading)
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
    return sorted(diagnostics, key=lambda each: (each["line"], each["column"]))
