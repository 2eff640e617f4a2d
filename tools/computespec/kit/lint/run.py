"""Puts every rule to each schema, and gathers the findings."""

import os
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from computespec.kit.base import pointers
from computespec.kit.base.errors import ToolError
from computespec.kit.base.files import read_bytes
from computespec.kit.base.text import counted, listed, quote
from computespec.kit.base.workers import in_workers
from computespec.kit.engine.manifest import ACCEPT_FILE
from computespec.kit.lint.explaining import Explainer
from computespec.kit.lint.findings import (
    RULES,
    Detection,
    LintFinding,
    LintReport,
    SchemaLocation,
    Unread,
)
from computespec.kit.lint.prover import Prover
from computespec.kit.lint.rules.conditions import vacuous_conditions
from computespec.kit.lint.rules.emptiness import empty_places, unsatisfiable
from computespec.kit.lint.rules.ignored import ignored
from computespec.kit.lint.rules.loading import loading_flaws
from computespec.kit.lint.rules.patterns import inexact_multiples, pattern_flaws
from computespec.kit.lint.rules.properties import property_flaws
from computespec.kit.lint.rules.unions import union_flaws
from computespec.kit.lint.rules.unknown import unknown_keywords
from computespec.kit.lint.rules.values import rejected_values
from computespec.kit.reading.reasons import ReasonsFile
from computespec.kit.schemas.documents import Origin, SchemaDocument
from computespec.kit.schemas.loading import LoadedSchema, Sources, load_document
from computespec.kit.schemas.recognition import container_of, require_schema
from computespec.kit.schemas.solver.limits import deep_stack
from computespec.kit.schemas.sources import read_document

if TYPE_CHECKING:
    from computespec.kit.engine.bare import BareFamily

SECONDS = 60.0
# Starts each id, which tells lint's entries from compat's in the accept file.
LINT_PREFIX = "lint "


class Subject(NamedTuple):
    """A schema to examine."""

    # A path, or a document that has been read already.
    source: str | SchemaDocument
    fragment: str = ""
    sources: Sources = Sources()
    formats: bool = False

    @property
    def name(self) -> str:
        file = self.sources.shown(self.source) if isinstance(self.source, str) else self.source.name
        return f"{file}#{self.fragment}" if self.fragment else file


def findings_of(family: "BareFamily") -> list[LintFinding]:
    """Examine a schema that is loaded already. Its file is not read again."""
    document = family.loaded.documents[0]
    report = lint([Subject(document, family.fragment, family.sources, family.asserts_formats)])
    for error in report["errors"]:
        raise ToolError(error["message"])
    return report["findings"]


def accept_file_in(root: Path) -> Path | None:
    """The accept file beside a manifest, if there is one."""
    path = Path(os.path.relpath(root / ACCEPT_FILE))
    return path if os.path.lexists(path) else None


def lint(
    subjects: Sequence[Subject],
    *,
    accept: Path | None = None,
    seconds: float = SECONDS,
    jobs: int = 1,
) -> LintReport:
    """Examine schemas. One that cannot be read is among the `errors`, and stops no other.

    `seconds` is the solver's time for each. Ids name files from the folder of `accept`.
    """
    top = accept.parent if accept else Path()
    examine = partial(_examine, seconds=seconds, top=top)
    reports = list(in_workers(lambda share: map(examine, share), subjects, jobs))
    # Schemas may share a neighbour, and with it a finding.
    findings = {each["id"]: each for report in reports for each in report["findings"]}
    whole = LintReport(
        findings=list(findings.values()),
        schemas=[name for report in reports for name in report["schemas"]],
        undecided=sum(report["undecided"] for report in reports),
        complete=all(report["complete"] for report in reports),
        notes=list(dict.fromkeys(note for report in reports for note in report["notes"])),
        errors=[error for report in reports for error in report["errors"]],
    )
    if accept:
        paths = (
            each.source for each in subjects if each.name in whole["schemas"] and not each.fragment
        )
        _mark_accepted(
            whole, accept, {_name_from(top, path) for path in paths if isinstance(path, str)}
        )
    return whole


def _examine(subject: Subject, seconds: float, top: Path) -> LintReport:
    report = LintReport(findings=[], schemas=[], undecided=0, complete=False, notes=[], errors=[])
    try:
        with deep_stack():
            loaded = _load(subject)
            prover = Prover(loaded, subject.formats, seconds)
            detections = list(_with_causes(list(_detections(prover))))
    except (ToolError, RecursionError) as error:
        cause = str(error) if isinstance(error, ToolError) else f"{subject.name}: nests too deeply"
        report["errors"].append(Unread(file=subject.name, message=cause))
        return report
    files = [document.name for document in loaded.documents]
    findings = (_finding(each, top) for each in detections)
    report["findings"] = sorted(
        findings,
        key=lambda each: (files.index(each["file"]), each["line"] or 0, each["column"] or 0),
    )
    report["schemas"], report["undecided"] = [subject.name], len(prover.undecided)
    report["complete"] = prover.clock.left > 0
    report["notes"] = list(_notes(subject, prover))
    return report


def _load(subject: Subject) -> LoadedSchema:
    source = subject.source
    if isinstance(source, str):
        document = read_document(source, subject.sources)
    else:
        # Loading indexes a document, and this one belongs to another load.
        document = SchemaDocument(source.name, source.value, source.path, source.reading)
    if not (subject.fragment or container_of(document.value)):
        require_schema(Origin(document))
    return load_document(
        document,
        subject.fragment,
        subject.sources,
        tolerant=True,
        every_definition=not subject.fragment,
    )


def _detections(prover: Prover) -> Iterator[Detection]:
    yield from loading_flaws(prover)
    yield from unknown_keywords(prover)
    explainer, empty = Explainer(prover), empty_places(prover)
    yield from rejected_values(prover, explainer, empty)
    yield from unsatisfiable(prover, explainer, empty)
    yield from union_flaws(prover, explainer, empty)
    yield from property_flaws(prover, explainer, empty)
    yield from ignored(prover)
    yield from pattern_flaws(prover)
    yield from inexact_multiples(prover)
    yield from vacuous_conditions(prover)


def _with_causes(detections: list[Detection]) -> Iterator[Detection]:
    """Where an ignored keyword is why a union fails, make it that finding's advice."""
    causes = [each for each in detections if each.rule == "ignored-keyword"]
    for found in detections:
        if found.rule in ("unsatisfiable", "dead-branch") and found.witness:
            is_whole = found.rule == "unsatisfiable"
            union = (
                found.origin.pointer + "/oneOf"
                if is_whole
                else found.origin.pointer.rpartition("/")[0]
            )
            for cause in causes:
                places = (cause.origin, *cause.also)
                inside = [
                    each
                    for each in places
                    if each.document is found.origin.document
                    and pointers.within(each.pointer, union)
                ]
                if inside:
                    found = found._replace(
                        advice=f"{cause.message.partition(', so ')[0]}: {cause.advice}"
                    )
                    break
        yield found


def _finding(detection: Detection, top: Path) -> LintFinding:
    origin, place = detection.origin, _location(detection.origin)
    file = _name_from(top, path) if (path := origin.document.path) else origin.file
    # With the count in it, an accepted finding cannot hide one more of its kind.
    count = f" and {len(detection.also)} more" if detection.also else ""
    finding = LintFinding(
        id=f"{LINT_PREFIX}{detection.rule} {file}#{origin.pointer}{count}",
        rule=detection.rule,
        severity=detection.severity or RULES[detection.rule][0],
        file=origin.file,
        line=place["line"],
        column=place["column"],
        schemaPath=origin.pointer,
        message=detection.message,
        advice=detection.advice,
        accepted=False,
    )
    if detection.witness is not None:
        finding["witness"] = detection.witness.value
    if detection.also:
        finding["alsoAt"] = list(map(_location, detection.also))
    return finding


def _name_from(top: Path, path: str) -> str:
    return Path(os.path.relpath(path, top)).as_posix()


def _location(origin: Origin) -> SchemaLocation:
    span = origin.span
    line, column = (span.line, span.column) if span else (None, None)
    return SchemaLocation(file=origin.file, line=line, column=column, schemaPath=origin.pointer)


def _notes(subject: Subject, prover: Prover) -> Iterable[str]:
    loaded = prover.loaded
    if absent := _absent_documents(loaded):
        yield (
            f"{subject.name}: what depends on {listed(map(quote, absent), 'and')} was not judged; "
            "nothing is fetched, so give --resolve a file with that $id"
        )
    if prover.clock.left <= 0:
        left = counted(len(prover.undecided), "subschema")
        yield f"{subject.name}: the time ran out with {left} undecided; raise --timeout"


def _absent_documents(loaded: LoadedSchema) -> list[str]:
    absent = (each for each in loaded.unresolved.values() if each.problem is None)
    return list(dict.fromkeys(each.address.partition("#")[0] for each in absent))


def _mark_accepted(report: LintReport, accept: Path, examined: set[str]) -> None:
    """`examined` holds the files that were examined whole, as ids name them."""
    file = ReasonsFile(accept, read_bytes(accept), "id: reason")
    reasons = file.reasons()
    for finding in report["findings"]:
        if reason := reasons.pop(finding["id"], None):
            finding["accepted"], finding["reason"] = True, " ".join(reason.split())
    for name in reasons:
        subject = name.removeprefix(LINT_PREFIX).partition(" ")[2]
        if name.startswith(LINT_PREFIX) and any(subject.startswith(f"{f}#") for f in examined):
            report["notes"].append(f"{file.place(name)}: the entry {name} matches no finding")
