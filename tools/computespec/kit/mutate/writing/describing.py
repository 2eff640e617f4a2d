"""Says in plain words what a test shows: `rejected when servers[].port is above its maximum`.

A description names no limit, so it stays true when the limit moves.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator
from typing import Any

from computespec.kit.base import pointers
from computespec.kit.base.text import brief_json, listed, printable, spell_json
from computespec.kit.base.values import mapping_at
from computespec.kit.conform.corpus.failures import Failure
from computespec.kit.engine.explaining.demands import nouns_of
from computespec.kit.engine.explaining.violations import Violation
from computespec.kit.mutate.edits.keywords import Edit
from computespec.kit.mutate.subject import Subject
from computespec.kit.mutate.suites.reach import Reach
from computespec.kit.mutate.writing.planning import LONGEST_VALUE, PlannedTest
from computespec.kit.schemas.solver.terms import kind_of

OPENINGS = {True: "accepted when ", False: "rejected when "}
# By keyword: what is said of a value that breaks it, and of one that only just meets it.
_LIMITS = {
    "minimum": ("is below its minimum", "is at its minimum"),
    "maximum": ("is above its maximum", "is at its maximum"),
    "exclusiveMinimum": ("is not above its lower limit", "is just above its lower limit"),
    "exclusiveMaximum": ("is not below its upper limit", "is just below its upper limit"),
    "minLength": ("is too short", "is as short as allowed"),
    "maxLength": ("is too long", "is as long as allowed"),
    "minItems": ("has too few items", "has the fewest items allowed"),
    "maxItems": ("has too many items", "has the most items allowed"),
    "minProperties": ("has too few fields", "has the fewest fields allowed"),
    "maxProperties": ("has too many fields", "has the most fields allowed"),
    "minContains": ("has too few matching items", "has the fewest matching items allowed"),
    "maxContains": ("has too many matching items", "has the most matching items allowed"),
}
_BROKEN = {keyword: broken for keyword, (broken, _) in _LIMITS.items()} | {
    "enum": "is not a listed value",
    "const": "is not its fixed value",
    "multipleOf": "is not a multiple of its step",
    "pattern": "does not match its pattern",
    "format": "is not in its format",
    "uniqueItems": "repeats an item",
    "contains": "has no matching item",
    "false": "is present",
    "not": "is something that is ruled out",
    "oneOf": "fits more than one form",
}
_UNANCHORED = {"unanchor the start": "starts wrongly", "unanchor the end": "ends wrongly"}


class _Document:
    """A test's document, with the subschemas that each of its values meets."""

    def __init__(self, subject: Subject, reach: Reach, document: Any) -> None:
        self._skipped = int(subject.is_joined)
        self._document = document
        self.met: dict[str, list[tuple[str, dict[str, Any]]]] = defaultdict(list)
        for place, pointer, _ in reach.visits(document):
            if isinstance(node := reach.nodes[place], dict):
                self.met[pointer].append((place, node))

    def value(self, pointer: str) -> Any:
        return pointers.resolve(self._document, pointer)

    def declares(self, pointer: str, key: str) -> bool:
        named = ("properties", "required", "dependentRequired", "dependentSchemas")
        return any(key in node.get(each, ()) for _, node in self.met[pointer] for each in named)

    def field(self, pointer: str, key: str | None = None) -> str:
        """Such as `services.*.ports[]`, where `*` is a key of the user's choosing."""
        words, above = "", ""
        for depth, step in enumerate(pointers.split(pointer)):
            if depth < self._skipped:
                pass
            elif isinstance(self.value(above), list):
                is_fixed = any("prefixItems" in node for _, node in self.met[above])
                words += f"[{step}]" if is_fixed else "[]"
            else:
                words += f".{_name(step)}" if self.declares(above, step) else ".*"
            above = pointers.join(above, step)
        words += "" if key is None else f".{_name(key)}"
        return words.removeprefix(".") or "the document"

    def circumstances(self, pointer: str) -> list[str]:
        """Phrases on the fields around a value: those that pick a form, the nearest, and all."""
        tags, near, far = [], list[str](), list[str]()
        for above in reversed(pointers.lineage(pointer)):
            holder = self.value(above)
            is_wrapper = self._skipped and not above
            for key in holder if isinstance(holder, dict) and not is_wrapper else ():
                inner = pointers.join(above, key)
                if not pointers.within(pointer, inner):
                    fixing = [p for p, node in self.met[inner] if "const" in node or "enum" in node]
                    if len(fixing) > 1 or any("/if/" in place for place in fixing):
                        tags.append(f"{_name(key)} is {brief_json(holder[key], LONGEST_VALUE)}")
                    elif above in (pointer, pointer.rpartition("/")[0]):
                        near.append(_name(key))
                    elif len(pointers.split(above)) > self._skipped:
                        far.append(_name(key))
        picked = "".join(f" and {tag}" for tag in tags)
        others: list[list[str]] = [[], near, far + near]
        return [f"{picked}, with {listed(each, 'and')}" if each else picked for each in others]


def wordings(
    subject: Subject, reach: Reach, test: PlannedTest, faults: dict[Failure, Violation]
) -> list[str]:
    """Ways to describe a test, each more exact than the last. The last fits no other document."""
    document = _Document(subject, reach, test.document)
    if test.valid:
        pointer, said = test.shown[0].pointer, _merit(document, test)
        value = document.value(pointer)
    else:
        first = next(iter(faults.values()))
        pointer, value = first.at.pointer, first.at.value
        if first.key is not None and first.key in value:
            value = first.key
        said = " and ".join(_fault(document, test.edit, *each) for each in faults.items())
    start = OPENINGS[test.valid] + said
    with_tags, with_near, with_all = (start + each for each in document.circumstances(pointer))
    whole = spell_json(subject.unwrapped(test.document)[1], ascii_only=True)
    as_value = f"{with_tags}, as {_spelt(value)}"
    return [start, with_tags, with_near, as_value, with_all, f"{start}, as in {whole}"]


def unique_descriptions(
    ways: list[list[str]], taken: Collection[str], freed: Collection[str]
) -> list[str]:
    """For each test, its shortest wording that tells it from the others and from those `taken`.

    A test that replaces one keeps its description, which is among the `freed`.
    """
    uses = Counter(each for own in ways for each in set(own))
    # Beside "…and type is "a"", the same words without the ending would mislead.
    stems = {each[: m.start()] for each in taken for m in re.finditer(" and |, ", each)}
    chosen = []
    for own in ways:
        free = [each for each in own if uses[each] == 1 and each not in taken] or own[-1:]
        same = (each for each in free if each in freed)
        chosen.append(next(same, None) or next((e for e in free if e not in stems), free[0]))
    return chosen


def is_outlived(subject: Subject, reach: Reach, description: str, value: Any) -> bool:
    """Whether a valid test is described by a field or a limit that the schema no longer has."""
    document = _Document(subject, reach, value)
    subject_words = re.split('"|, with ', description.removeprefix(OPENINGS[True]))[0]
    named = set(re.split(r"[ .,\[\]]+", subject_words))
    if any(key in named for key in _stray_keys(document, value, "")):
        return True
    for keyword, (_, met) in _LIMITS.items():
        if f" {met}" in description:
            bounded = [
                at for at, nodes in document.met.items() if any(keyword in n for _, n in nodes)
            ]
            return all(f"{document.field(at)} {met}" not in description for at in bounded)
    return False


def _stray_keys(document: _Document, value: Any, pointer: str) -> Iterator[str]:
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            inner = pointers.join(pointer, key)
            if isinstance(key, str) and not (
                document.met.get(inner) or document.declares(pointer, key)
            ):
                yield key
            yield from _stray_keys(document, value[key], inner)


def _fault(document: _Document, edit: Edit, failure: Failure, violation: Violation) -> str:
    pointer, value, key = violation.at.pointer, violation.at.value, violation.key
    field = document.field(pointer)
    forbidden = mapping_at(violation.node, "not")
    match failure.keyword:
        case "type":
            return f"{field} is {_kind(value)}"
        case "required" | "dependentRequired" | "dependencies":
            beside = f" beside {_name(violation.other_key)}" if violation.other_key else ""
            return f"{document.field(pointer, key)} is missing{beside}"
        case "additionalProperties" | "unevaluatedProperties" if key is not None:
            if document.declares(pointer, key):
                return f"{document.field(pointer, key)} is present"
            return f"{field} has an unknown field"
        case "propertyNames" if violation.cause:
            return f"a key of {field} {_broken(edit, Failure.of(violation.cause).keyword)}"
        case "not" if isinstance(value, dict) and forbidden.keys() == {"required"}:
            return f"{field} has {listed(map(_name, forbidden['required']), 'and')}"
    return f"{field} {_broken(edit, failure.keyword)}"


def _broken(edit: Edit, keyword: str) -> str:
    if keyword == "pattern" and edit.keyword == "pattern":
        return _UNANCHORED.get(edit.words.partition(" (")[0], _BROKEN[keyword])
    return _BROKEN.get(keyword, f"breaks {keyword}")


def _merit(document: _Document, test: PlannedTest) -> str:
    keyword, first = test.edit.keyword, test.shown[0]
    field, above = document.field(first.pointer), first.pointer.rpartition("/")[0]
    if "/propertyNames" in test.edit.pointer or keyword == "patternProperties":
        return f"{field} has the key {listed(map(_spelt, first.value), 'and')}"
    if keyword in _LIMITS:
        return f"{field} {_LIMITS[keyword][1]}"
    if keyword == "uniqueItems":
        return f"{field} {_BROKEN[keyword]}"
    if test.edit.lost and _spelt(first.value) != spell_json(first.value):
        return f"{field} takes {test.edit.words.removeprefix('drop ')} of its pattern"
    if keyword not in ("", "type", "anyOf", "oneOf"):
        if isinstance(first.value, dict) and keyword not in ("enum", "const"):
            names = listed(map(_name, first.value), "and")
            return f"{field} has just {names}" if first.value else f"{field} has no field"
        return f"{field} is {listed(_spelt(each.value) for each in test.shown)}"
    if len(test.shown) == 1:
        return f"{field} is {_kind(first.value) if keyword else 'present'}"
    names = listed((_name(pointers.split(each.pointer)[-1]) for each in test.shown), "and")
    kind = f", each {_kind(first.value)}" if keyword else ""
    return f"{document.field(above)} has {names}{kind}"


def _kind(value: Any) -> str:
    kind = kind_of(value)
    plain = {"boolean": "a boolean", "fraction": "a fraction", "integer": "a number"}
    return plain.get(kind) or nouns_of([kind])[0]


def _name(key: str) -> str:
    return printable(key) if re.fullmatch(r"[^\s.,\[\]\"*]+", key) else _spelt(key)


def _spelt(value: Any) -> str:
    return brief_json(value, LONGEST_VALUE)
