"""What two aligned schemas say differently of a field, whether or not a document can tell."""

import re
from collections.abc import Callable, Hashable, Iterable, Iterator
from itertools import filterfalse
from typing import Any, NamedTuple

from computespec.kit.base.text import brief_json, printable, spell_json
from computespec.kit.compat.alignment import Alignment, SharedField
from computespec.kit.compat.fields import Field
from computespec.kit.schemas.drafts import ANNOTATIONS, ASSERTIONS
from computespec.kit.schemas.solver.evaluation import identity
from computespec.kit.schemas.subschemas import APPLICATORS

# The solver compares these, and a change to one may mean nothing.
JUDGING = ASSERTIONS | APPLICATORS | {"$ref", "required", "dependentRequired"}
JUDGING |= {"minContains", "maxContains"}
# Editors and generators each have keywords of their own for text, such as `markdownDescription`.
_PROSE = re.compile(r"title|description|comment|example|summary|docs?$|^meta:enum$", re.IGNORECASE)
_FALSE_UNLESS_SAID = ("deprecated", "readOnly", "writeOnly", "nullable")
_CONTEXT = 15


class Difference(NamedTuple):
    """One edit of a keyword that the solver does not compare."""

    keyword: str
    # The keyword's values at the first of the fields, by their places.
    had: dict[str, Any]
    has: dict[str, Any]
    fields: list[SharedField]

    @property
    def lost(self) -> dict[str, Any]:
        return only_in(self.had, self.has)

    @property
    def gained(self) -> dict[str, Any]:
        return only_in(self.has, self.had)

    @property
    def place(self) -> str:
        """The nearest place in the new schema."""
        return next(iter(self.gained or self.has or self.fields[0].after.nodes), "")

    def message(self, field: str, was: str, now: str) -> str:
        return f"the {self.keyword} of {field or 'the document'} was {was} and is now {now}"


class Declaration(NamedTuple):
    """A property that only one of the schemas declares."""

    key: str
    place: str
    # The objects that have gained or lost it.
    holders: list[SharedField]
    # The other schema has a pattern for the key in its place.
    is_respelt: bool


def differences(alignment: Alignment, is_wanted: Callable[[str], bool]) -> list[Difference]:
    """List each edit of the wanted keywords once, with all the fields that it reaches."""
    found: dict[Hashable, Difference] = {}
    for field in alignment.fields:
        before, after = _unjudged(field.before), _unjudged(field.after)
        for keyword in filter(is_wanted, after | before):
            had, has = before.get(keyword, {}), after.get(keyword, {})
            lost, gained = only_in(had, has), only_in(has, had)
            if lost or gained:
                edit = tuple(lost), tuple(gained)
                found.setdefault(edit, Difference(keyword, had, has, [])).fields.append(field)
    return list(found.values())


def _unjudged(field: Field) -> dict[str, dict[str, Any]]:
    """By keyword and place, the values of a field's keywords that the solver does not compare."""
    found: dict[str, dict[str, Any]] = {}
    for part in (field, *field.tests()):
        for place, node in part.nodes.items():
            for keyword in filterfalse(JUDGING.__contains__, node):
                if node[keyword] is False and keyword in _FALSE_UNLESS_SAID:
                    continue
                # In a test, only what some other tool may obey is of any account.
                if part is field or keyword == "format" or is_strange(keyword):
                    found.setdefault(keyword, {})[f"{place}/{keyword}"] = node[keyword]
    return found


def added(alignment: Alignment) -> list[Declaration]:
    return _declared_once((field, field.after, field.before) for field in alignment.fields)


def removed(alignment: Alignment) -> list[Declaration]:
    return _declared_once((field, field.before, field.after) for field in alignment.fields)


def _declared_once(fields: Iterator[tuple[SharedField, Field, Field]]) -> list[Declaration]:
    found: dict[str, Declaration] = {}
    by_leader: dict[SharedField, list[Declaration]] = {}
    for field, side, other in fields:
        if field.leader not in by_leader:
            by_leader[field.leader] = [
                found.get(places[0]) or found.setdefault(places[0], _declaration(key, side, other))
                for key in side.segments
                if isinstance(key, str)
                and not other.declarations(key)
                and (places := side.declarations(key))
            ]
        for declaration in by_leader[field.leader]:
            declaration.holders.append(field)
    return list(found.values())


def _declaration(key: str, side: Field, other: Field) -> Declaration:
    is_respelt = other.has_pattern_for(key) and not side.has_pattern_for(key)
    return Declaration(key, side.declarations(key)[0], [], is_respelt)


def is_prose(keyword: str) -> bool:
    """Whether a keyword holds text or examples for people."""
    return bool(_PROSE.search(keyword))


def is_unknown(keyword: str) -> bool:
    return keyword not in JUDGING and keyword not in ANNOTATIONS


def is_strange(keyword: str) -> bool:
    """Whether a keyword is unknown, and not even text for people."""
    return is_unknown(keyword) and not is_prose(keyword)


def only_in(values: dict[str, Any], others: dict[str, Any]) -> dict[str, Any]:
    """The entries whose value is none of the others' values."""
    known = set(map(identity, others.values()))
    return {place: value for place, value in values.items() if identity(value) not in known}


def shown(values: Iterable[Any]) -> str:
    # An accept file may hold a changed default's message, which cuts a value here.
    return " or ".join(dict.fromkeys(_cut(brief_json(each)) for each in values)) or "none"


def apart(had: Iterable[Any], has: Iterable[Any]) -> tuple[str, str]:
    """Show two sets of values, from near their first difference if they would look the same."""
    was, now = shown(had := list(had)), shown(has := list(has))
    if was != now:
        return was, now
    was, now = (" or ".join(map(spell_json, each)) for each in (had, has))
    differing = (at for at, (a, b) in enumerate(zip(was, now, strict=False)) if a != b)
    start = max(next(differing, min(len(was), len(now))) - _CONTEXT, 0)
    return f"...{_cut(printable(was[start:]))}", f"...{_cut(printable(now[start:]))}"


def _cut(text: str) -> str:
    return text if len(text) <= 62 else f"{text[:60]}..."
