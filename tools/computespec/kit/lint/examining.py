"""Puts every rule to one schema."""

import os
from collections.abc import Hashable, Iterable
from pathlib import Path
from typing import NamedTuple

from computespec.kit.base import pointers
from computespec.kit.base.errors import ToolError
from computespec.kit.base.text import counted, listed, quote
from computespec.kit.lint.budget import Budget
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
from computespec.kit.lint.rules import detections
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
    budget = Budget(seconds)
    try:
        with deep_stack():
            loaded = _load(subject)
            prover = Prover(loaded, subject.formats, budget)
            found = _with_causes(_grouped(detections(prover)))
    except (ToolError, RecursionError) as error:
        cause = str(error) if isinstance(error, ToolError) else f"{subject.name}: nests too deeply"
        report["errors"].append(Unread(file=subject.name, message=cause))
        return report
    order = {document.name: index for index, document in enumerate(loaded.documents)}
    report["findings"] = sorted(
        (_finding(each, top) for each in found),
        key=lambda each: (order[each["file"]], each["line"] or 0, each["column"] or 0),
    )
    report["schemas"] = [subject.name]
    report["undecided"] = len(set(filter(prover.is_written, budget.undecided)))
    report["complete"] = not (budget.is_spent and budget.undecided)
    report["notes"] = list(_notes(loaded, report))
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


def _grouped(found: list[Detection]) -> list[Detection]:
    groups: dict[Hashable, list[Detection]] = {}
    for each in found:
        key = (each.origin, each.message) if each.group is None else each.group
        groups.setdefault((each.rule, each.origin.document, key), []).append(each)
    merged = []
    for group in groups.values():
        places = dict.fromkeys(place for each in group for place in (each.origin, *each.also))
        merged.append(group[0]._replace(also=list(places)[1:]))
    return merged


def _with_causes(found: list[Detection]) -> list[Detection]:
    """Where an error comes from a keyword that the draft ignores, that is the thing to mend."""
    ignored_within: dict[Origin, list[tuple[Origin, Detection]]] = {}
    for cause in (each for each in found if each.cause):
        for origin in (cause.origin, *cause.also):
            for outer in pointers.lineage(origin.pointer):
                within = ignored_within.setdefault(Origin(origin.document, outer), [])
                within.append((origin, cause))
    merged, explained = [], set()
    for each in found:
        for origin, cause in ignored_within.get(each.rests_on, ()) if each.rests_on else ():
            each = each._replace(advice=f"{cause.cause}: {cause.advice}")
            explained.add(origin)
        merged.append(each)
    return [each for each in merged if not (each.cause and explained >= {each.origin, *each.also})]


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


def _notes(loaded: LoadedSchema, report: LintReport) -> Iterable[str]:
    [name] = report["schemas"]
    if absent := _absent_documents(loaded):
        yield (
            f"{name}: what depends on {listed(map(quote, absent), 'and')} was not judged; "
            "nothing is fetched, so give --resolve a file with that $id"
        )
    if not report["complete"]:
        left = counted(report["undecided"], "subschema")
        yield f"{name}: the time ran out with {left} undecided; raise --timeout"


def _absent_documents(loaded: LoadedSchema) -> list[str]:
    absent = (each for each in loaded.unresolved.values() if each.problem is None)
    return list(dict.fromkeys(each.address.partition("#")[0] for each in absent))
