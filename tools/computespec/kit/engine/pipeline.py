"""The one way in: bytes, parser, schema, family rules, diagnostics."""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from computespec.kit.base import pointers
from computespec.kit.base.text import quote
from computespec.kit.base.trees import Tree
from computespec.kit.engine.definition import Deferred, Document, Finding
from computespec.kit.engine.excerpts import Excerpts, secrets_of
from computespec.kit.engine.parsing import parser_findings
from computespec.kit.engine.remarks import unchecked_rules, warnings
from computespec.kit.engine.results import (
    Deferral,
    Diagnostic,
    Examination,
    Result,
    Unchecked,
    severity_of,
)
from computespec.kit.engine.root import Root
from computespec.kit.engine.rules import apply_rules
from computespec.kit.engine.specification import Family, Specification
from computespec.kit.reading import Reading, Span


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
    `for_people` cuts the faults of a document in a lookalike format down to the one that says so,
    and adds a bare schema's remarks.
    """
    if reading is None or reading.profile != family.profile:
        reading = family.read(tree, path)
    placed = parser_findings(family, reading)
    deferred: list[Deferred] = []
    unchecked: list[Unchecked] = []
    if not placed:
        findings = _structural(family, reading)
        if findings and for_people:
            findings = _unless_lookalike(family, reading.value, findings)
        if not findings:
            folder = Root(tree, root) if isinstance(root, str) else root
            document = document_of(family, reading.value, path, folder)
            findings, deferred = apply_rules(family, family.definition.rules, document)
            capability_rules = family.definition.capability_rules
            if offered is None:
                deferred += [Deferred(name, "catalog") for name in capability_rules]
            elif not _has_error(family, findings):
                findings += apply_rules(family, capability_rules.values(), document, offered)[0]
        placed = [(finding, None) for finding in findings]
        for later in reading.following:
            placed += [(f, later.locate(f.path, f.key)) for f in _structural(family, later)]
        for part in (reading, *reading.following):
            unchecked += _unchecked(family, part, for_people)
            if for_people:
                placed += [(f, part.locate(f.path, f.key)) for f in _warnings(family, part)]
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
    if unchecked:
        result["unchecked"] = unchecked
    return Examination(result, reading)


def document_of(family: Family, value: Any, path: str, root: Root | None) -> Document:
    return Document(value, path, root, family.schema, _Neighbours(family.specification))


class _Neighbours(NamedTuple):
    """The `Examiner` of a specification. Two of one are equal, so that a rule can cache by it."""

    specification: Specification

    def __call__(self, family: str, *arguments: Any, **options: Any) -> Examination:
        return examine(self.specification.family(family), *arguments, **options)


def _structural(family: Family, reading: Reading) -> list[Finding]:
    if reading.finite and family.schema.accepts(reading.value):
        return []
    from computespec.kit.engine.structural import structural_findings

    secrets = family.specification.conventions.secrets
    hidden = secrets_of(secrets, reading)
    return structural_findings(
        family, reading.value, hidden, reading.unknown, finite=reading.finite
    )


def _warnings(family: Family, reading: Reading) -> list[Finding]:
    """Less those about what is written within an unknown value."""
    return [
        each
        for each in warnings(family, reading.value)
        if reading.unknown.keys().isdisjoint(pointers.lineage(each.path)[0 if each.key else 1 :])
    ]


def _unchecked(family: Family, reading: Reading, for_people: bool) -> Iterator[Unchecked]:
    reasons = [
        (pointer, f"the value under {quote(tag)}, which only its application knows")
        for pointer, tag in reading.unknown.items()
    ]
    for pointer, reason in reasons + (unchecked_rules(family, reading.value) if for_people else []):
        line, column, _ = reading.locate(pointer, None)
        yield Unchecked(path=pointer, line=line, column=column, reason=reason)


def _unless_lookalike(family: Family, value: Any, findings: list[Finding]) -> list[Finding]:
    lookalike = family.specification.conventions.lookalike
    cause = lookalike(value) if lookalike else None
    found = {(each.requirement, each.path) for each in findings}
    return [cause] if cause and (cause.requirement, cause.path) in found else findings


def _code(family: Family, finding: Finding) -> str:
    return finding.code or family.requirement(finding.requirement)["reports"][0]["code"]


def _rule_name(family: Family, requirement: str) -> str:
    """The id after its version, unless its prose has only a first version."""
    specification = family.specification
    own = specification.index(*family.part)["requirements"]
    part = family.part if any(each["id"] == requirement for each in own) else family.core
    has_others = sum(each.name == part.name for each in specification.parts) > 1
    return f"{part.version}/{requirement}" if has_others else part.scoped(requirement)


def _has_error(family: Family, findings: Iterable[Finding]) -> bool:
    return any(severity_of(_code(family, finding)) == "error" for finding in findings)


def _diagnostics(
    family: Family, reading: Reading, placed: list[tuple[Finding, Span | None]]
) -> list[Diagnostic]:
    phases = [family.requirement(finding.requirement)["phase"] for finding, _ in placed]
    secrets = family.specification.conventions.secrets
    excerpts = Excerpts(secrets, reading, fits_schema="structural" not in phases)
    diagnostics = []
    for (finding, known_span), phase in zip(placed, phases, strict=True):
        span = known_span or reading.locate(finding.path, finding.key)
        code = _code(family, finding)
        diagnostics.append(
            Diagnostic(
                code=code,
                path=finding.path,
                phase=phase or "semantic",
                severity=severity_of(code),
                message=finding.message,
                line=span.line,
                column=span.column,
                requirement=finding.requirement,
                source=excerpts.line(span.line),
            )
        )
        if family.has_prose:
            diagnostics[-1]["rule"] = _rule_name(family, finding.requirement)
        if finding.keyword is not None and (place := family.place_of(finding.keyword)):
            diagnostics[-1]["schema"] = place
    return sorted(diagnostics, key=lambda each: (each["line"], each["column"]))
