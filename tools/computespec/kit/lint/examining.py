"""Puts every rule to one schema."""

import os
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from computespec.kit.base import pointers
from computespec.kit.base.errors import ToolError
from computespec.kit.base.text import counted, listed, quote
from computespec.kit.lint.explaining import Explainer
from computespec.kit.lint.findings import (
    ID_PREFIX,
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
from computespec.kit.lint.rules.unknown import misspelt_fields, unknown_keywords
from computespec.kit.lint.rules.values import rejected_values
from computespec.kit.schemas.documents import Origin, SchemaDocument
from computespec.kit.schemas.loading import LoadedSchema, Sources, load_document
from computespec.kit.schemas.recognition import container_of, require_schema
from computespec.kit.schemas.solver.limits import deep_stack
from computespec.kit.schemas.sources import read_document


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


def examine(subject: Subject, seconds: float, top: Path) -> LintReport:
    """A schema that cannot be read is among the `errors`. Ids name files from `top`."""
    report = LintReport(findings=[], schemas=[], undecided=0, complete=False, notes=[], errors=[])
    try:
        with deep_stack():
            loaded = _load(subject)
            prover = Prover(loaded, subject.formats, seconds)
            detections = _with_causes(list(_detections(prover)))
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
    yield from misspelt_fields(prover)
    explainer, empty = Explainer(prover), empty_places(prover)
    yield from rejected_values(prover, explainer, empty)
    yield from unsatisfiable(prover, explainer, empty)
    yield from union_flaws(prover, explainer, empty)
    yield from property_flaws(prover, explainer, empty)
    yield from ignored(prover)
    yield from pattern_flaws(prover)
    yield from inexact_multiples(prover)
    yield from vacuous_conditions(prover)


def _with_causes(detections: list[Detection]) -> list[Detection]:
    """Where an error comes from a keyword that the draft ignores, that is the thing to mend."""
    causes = [each for each in detections if each.cause]
    merged, explained = [], set()
    for found in detections:
        if outer := found.rests_on:
            for cause in causes:
                places = {cause.origin, *cause.also}
                inside = {each for each in places if _lies_in(each, outer)}
                if inside:
                    found = found._replace(advice=f"{cause.cause}: {cause.advice}")
                    explained |= inside
        merged.append(found)
    return [each for each in merged if not (each.cause and explained >= {each.origin, *each.also})]


def _lies_in(inner: Origin, outer: Origin) -> bool:
    return inner.document is outer.document and pointers.within(inner.pointer, outer.pointer)


def _finding(detection: Detection, top: Path) -> LintFinding:
    origin, place = detection.origin, _location(detection.origin)
    file = name_from(top, path) if (path := origin.document.path) else origin.file
    # With the count in it, an accepted finding cannot hide one more of its kind.
    count = f" and {len(detection.also)} more" if detection.also else ""
    finding = LintFinding(
        id=f"{ID_PREFIX}{detection.rule} {file}#{origin.pointer}{count}",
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


def name_from(top: Path, path: str) -> str:
    """A file as an id names it."""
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
