"""What a comparison remarks on, though it breaks no document."""

from collections.abc import Iterator

from computespec.kit.base import pointers
from computespec.kit.base.text import counted, listed, quote
from computespec.kit.compat.alignment import Paths
from computespec.kit.compat.blame.server_rules import SERVER_KEYWORDS
from computespec.kit.compat.contrast import Break, Contrast
from computespec.kit.compat.differences import (
    Difference,
    apart,
    differences,
    is_prose,
    is_unknown,
    removed,
)
from computespec.kit.compat.subjects import Subject
from computespec.kit.schemas.documents import Origin
from computespec.kit.schemas.loading import LoadedSchema

_NOTED = {"format", "default", "readOnly", "writeOnly", "contentEncoding", "contentMediaType"}
_MOST_OF_A_KEYWORD = 5
_ADVICE = {
    "nullable": "it counts only with --dialect openapi-3.0",
    "x-nullable": "it counts only with --dialect openapi-3.0",
    "x-kubernetes-int-or-string": "it counts only with --dialect kubernetes",
    "x-kubernetes-list-type": "Kubernetes merges lists by it",
    "x-kubernetes-preserve-unknown-fields": "without it, Kubernetes drops undeclared fields",
    "readOnly": "OpenAPI requires a read-only field only in a response",
    "writeOnly": "OpenAPI requires a write-only field only in a request",
    "discriminator": "JSON Schema does not follow it",
}


def notes_on(contrast: Contrast) -> list[str]:
    """Name the edits to defaults, formats and unknown keywords, the first few of each."""
    by_keyword: dict[str, list[Difference]] = {}
    for each in remarkable(contrast):
        if each.keyword in _NOTED or is_unknown(each.keyword):
            by_keyword.setdefault(each.keyword, []).append(each)
    notes = []
    for keyword, edits in by_keyword.items():
        first = edits[: 1 if is_prose(keyword) else _MOST_OF_A_KEYWORD]
        notes += [_note(contrast, each) for each in first]
        if more := len(edits) - len(first):
            places = counted(more, "more place")
            notes.append(f"{keyword} has changed in {places}; `computespec diff` lists them")
    if not contrast.alignment.is_whole:
        notes.append("the time ran out before every format and default was compared")
    return notes


def assumptions(subject: Subject) -> list[str]:
    """What a verdict rests on: flaws in the files, and documents that are not at hand."""
    sides = subject.old, subject.new
    notes = [note for each in sides for note in each.notes]
    unresolved = [each for side in sides for each in side.unresolved.values()]
    notes += [f"taken as unknown: {each.problem}" for each in unresolved if each.problem]
    if unseen := {each.address.partition("#")[0] for each in unresolved if not each.problem}:
        names = listed(map(quote, sorted(unseen)), "and")
        notes.append(f"unresolved, and taken to be unchanged: {names}; --resolve adds files")
    return list(dict.fromkeys(notes))


def remarkable(contrast: Contrast) -> list[Difference]:
    """The edits to keywords that the search for breaks does not compare."""
    examined = SERVER_KEYWORDS | {"format"} if contrast.formats else SERVER_KEYWORDS
    found = differences(contrast.alignment, lambda keyword: keyword not in examined)
    old, new = contrast.subject.old, contrast.subject.new
    # Some authors keep their definitions under a keyword of their own.
    holders = (_holders(old), _holders(new)) if any(is_unknown(d.keyword) for d in found) else None
    return [
        each
        for each in found
        if not (holders and is_unknown(each.keyword))
        or not any(
            schema.origin(place) in held
            for schema, held, places in zip((old, new), holders, (each.had, each.has), strict=True)
            for place in places
        )
    ]


def advice_on(keyword: str) -> str:
    """Why a change to a keyword has no verdict, or nothing for a plain annotation."""
    if keyword == "format":
        return "it asserts only under --formats"
    return _ADVICE.get(keyword, "this keyword is not known here" if is_unknown(keyword) else "")


def dropped_fields(contrast: Contrast, breaks: list[Break]) -> Iterator[tuple[str, Origin, Paths]]:
    """The fields that are no longer declared, but for those whose loss is among the `breaks`."""
    broken = {path for each in breaks if not each.cause.keyword for path in each.paths.listed}
    broken |= {pointers.join(b.paths.listed[0], b.stray) for b in breaks if b.stray is not None}
    for declaration in removed(contrast.alignment):
        paths, after = contrast.declared_at(declaration), declaration.holders[0].after
        if paths.listed[0] not in broken and not declaration.is_respelt:
            is_judged = after.limits_keys or after.has_pattern_for(declaration.key)
            effect = "" if is_judged else ", so a value that is set there is now ignored"
            sentence = f"{paths.listed[0]} is no longer declared{effect}"
            yield sentence, contrast.subject.old.origin(declaration.place), paths


def _note(contrast: Contrast, difference: Difference) -> str:
    values = apart(difference.had.values(), difference.has.values())
    note = difference.message(contrast.paths_of(difference.fields).listed[0], *values)
    origin = contrast.subject.new.origin(difference.place)
    if span := origin.span:
        note += f" ({origin.file}:{span.line})"
    return "; ".join(filter(None, (note, advice_on(difference.keyword))))


def _holders(schema: LoadedSchema) -> set[Origin]:
    """The places in its files that are, or hold, a subschema that it uses."""
    origins = schema.origins.values()
    return {Origin(file, each) for file, pointer in origins for each in pointers.lineage(pointer)}
