"""What two aligned schemas say differently of a field, whether or not a document can tell."""

import re
from collections.abc import Callable, Hashable, Iterable, Iterator
from typing import Any, NamedTuple

from computespec.kit.base.text import brief_json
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

    def message(self, field: str) -> str:
        was, now = shown(self.had.values()), shown(self.has.values())
        return f"the {self.keyword} of {field or 'the document'} was {was} and is now {now}"


class Declaration(NamedTuple):
    """A property that only one of the schemas declares."""

    key: str
    place: str
    # The objects that have gained or lost it.
    holders: list[SharedField]


def differences(alignment: Alignment, is_wanted: Callable[[str], bool]) -> list[Difference]:
    """List each edit of the wanted keywords once, with all the fields that it reaches."""
    found: dict[Hashable, Difference] = {}
    for field in alignment.fields:
        before, after = field.before, field.after
        nodes = (*after.nodes.values(), *before.nodes.values())
        keywords = dict.fromkeys(each for node in nodes for each in node if each not in JUDGING)
        for keyword in filter(is_wanted, keywords):
            had, has = before.values(keyword), after.values(keyword)
            lost, gained = only_in(had, has), only_in(has, had)
            if lost or gained:
                edit = tuple(lost), tuple(gained)
                found.setdefault(edit, Difference(keyword, had, has, [])).fields.append(field)
    return list(found.values())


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
                found.setdefault(places[0], Declaration(key, places[0], []))
                for key in side.segments
                if isinstance(key, str)
                and not other.declarations(key)
                and (places := side.declarations(key))
            ]
        for declaration in by_leader[field.leader]:
            declaration.holders.append(field)
    return list(found.values())


def is_prose(keyword: str) -> bool:
    """Whether a keyword holds text or examples for people."""
    return bool(_PROSE.search(keyword))


def is_unknown(keyword: str) -> bool:
    return keyword not in JUDGING and keyword not in ANNOTATIONS


def only_in(values: dict[str, Any], others: dict[str, Any]) -> dict[str, Any]:
    """The entries whose value is none of the others' values."""
    known = set(map(identity, others.values()))
    return {place: value for place, value in values.items() if identity(value) not in known}


def shown(values: Iterable[Any]) -> str:
    # An accept file may hold a changed default's message, which cuts a value here.
    return " or ".join(dict.fromkeys(_cut(brief_json(each)) for each in values)) or "none"


def _cut(text: str) -> str:
    return text if len(text) <= 62 else f"{text[:60]}..."
