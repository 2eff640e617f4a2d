"""What stops a validator from loading a schema: references, ids, patterns and the metaschema."""

from collections.abc import Iterator
from functools import cache
from typing import Any

import jsonschema_rs

from computespec.kit.base import pointers
from computespec.kit.base.text import quote, shortened
from computespec.kit.lint.findings import Detection
from computespec.kit.lint.prover import Prover
from computespec.kit.schemas.documents import Origin, SchemaDocument
from computespec.kit.schemas.drafts import ANNOTATIONS, CONSTRAINTS, DRAFTS
from computespec.kit.schemas.subschemas import APPLICATORS, map_children

# By the loader's kind of flaw: the rule, and how to mend it.
_MENDS = {
    "broken-ref": ("broken-ref", "correct the reference, or add what it names"),
    "endless-ref": ("broken-ref", "move one of the references under a field or an item"),
    "duplicate-id": ("duplicate-id", "give each its own, or drop those that nothing refers to"),
    "metaschema": ("invalid-keyword", "correct it, since validators refuse the schema or skip it"),
    "bad-pattern": ("invalid-pattern", "correct it, and write each backslash twice in JSON"),
}
_METASCHEMAS = {
    "4": "http://json-schema.org/draft-04/schema#",
    "6": "http://json-schema.org/draft-06/schema#",
    "7": "http://json-schema.org/draft-07/schema#",
    "2019-09": "https://json-schema.org/draft/2019-09/schema",
    "2020-12": "https://json-schema.org/draft/2020-12/schema",
}
_LONGEST_CAUSE = 160


def loading_flaws(prover: Prover) -> Iterator[Detection]:
    loaded = prover.loaded
    for flaw in loaded.flaws:
        rule, advice = _MENDS[flaw.kind]
        message = flaw.message.replace(f" at {flaw.origin.pointer.rpartition('/')[0]} ", " ")
        message = message.replace(
            f"not a schema at {flaw.origin.pointer}", "no schema may have this"
        )
        *_, holder, name = "", "", *pointers.split(flaw.origin.pointer)
        if holder == "properties" and name in CONSTRAINTS | ANNOTATIONS.keys():
            is_entry = message.endswith("not a mapping, true or false")
            advice = "if it is a keyword, move it out of properties" if is_entry else advice
        yield Detection(rule, flaw.origin, message, advice)
    reported = {flaw.origin for flaw in loaded.flaws}
    faulty = [each for each in loaded.documents if not _is_well_formed(each)]
    for origin in map(loaded.origin, prover.nodes if faulty else ()):
        if origin.document in faulty and isinstance(origin.value, dict):
            yield from _breaches(origin, reported)
    for document in loaded.documents:
        yield from _repeated_keys(document)


@cache
def _metaschema(draft: str) -> jsonschema_rs.Validator:
    address = _METASCHEMAS[draft]
    schema = {"$schema": address, "$ref": address}
    return jsonschema_rs.validator_for(schema, validate_formats=False, offline=True)


def _is_well_formed(document: SchemaDocument) -> bool:
    """A quick test of a whole file. OpenAPI's and Kubernetes' dialects have no metaschema."""
    draft = document.scope().draft.name
    return draft not in DRAFTS or _metaschema(draft).is_valid(document.value)


def _breaches(origin: Origin, reported: set[Origin]) -> Iterator[Detection]:
    """What its own draft forbids, and the loader lets by because it changes no verdict."""
    draft = origin.document.scope(origin.pointer).draft.name
    shallow = {
        keyword: map_children(keyword, value, _emptied) if keyword in APPLICATORS else value
        for keyword, value in origin.value.items()
    }
    errors = list(_metaschema(draft).iter_errors(shallow)) if draft in DRAFTS else []
    # One about the whole, such as a flag that lacks its bound, may follow from one about a keyword.
    for error in [each for each in errors if each.instance_path] or errors:
        here, keyword = origin.at(*error.instance_path[:2]), origin.at(*error.instance_path[:1])
        is_entry = "".join(map(str, error.instance_path[:1])) in APPLICATORS
        if reported.isdisjoint((here, keyword)):
            reported.add(here if is_entry else keyword)
            cause = shortened(error.message, _LONGEST_CAUSE)
            message = f"validators that check a schema against draft {draft} refuse it: {cause}"
            advice = (
                f"correct or drop {quote(keyword.last_segment)}"
                if error.instance_path
                else "correct it"
            )
            yield Detection("invalid-keyword", here if is_entry else keyword, message, advice)


def _emptied(steps: object, child: Any) -> Any:
    return {} if isinstance(child, dict) else child


def _repeated_keys(document: SchemaDocument) -> Iterator[Detection]:
    faults = document.reading.faults if document.reading else ()
    places = (
        {span[:2]: each for each in _entries(Origin(document)) if (span := each.span)}
        if faults
        else {}
    )
    for fault in faults:
        # One inside a value that was itself replaced has no place.
        if origin := places.get((fault.line, fault.column)):
            message = (
                f"{fault.message.partition(';')[0]}, "
                "so most parsers lose the first and some refuse the file"
            )
            yield Detection("engines-disagree", origin, message, "merge the two, or keep one")


def _entries(origin: Origin) -> Iterator[Origin]:
    value = origin.value
    for key in (
        value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ()
    ):
        yield from _entries(origin.at(key))
        yield origin.at(key)
