"""The defaults and formats that differ between two schemas, wherever in them they are written."""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from computespec.kit.base.text import brief_json
from computespec.kit.base.values import same_json
from computespec.kit.compat.fields import Field, shared_fields
from computespec.kit.compat.results import Change, breaking
from computespec.kit.schemas.editing import edited_places


class Difference(NamedTuple):
    keyword: str
    field: str
    had: list[Any]
    # By their places in the new schema.
    has: dict[str, Any]
    # The nearest place in the new schema.
    place: str

    @property
    def message(self) -> str:
        was, now = _shown(self.had), _shown(list(self.has.values()))
        return f"the {self.keyword} of {self.field or 'the document'} was {was} and is now {now}"


def changed_defaults(old: dict[str, Any], new: dict[str, Any]) -> Iterator[Change]:
    """A field that has just become nullable gains the default null, which changes nothing."""
    for each in differences(shared_fields(old, new, edited_places(old, new)), ("default",)):
        has = list(each.has.values())
        if _lacks(has, each.had) or (not each.had and any(value is not None for value in has)):
            yield breaking("default", each.message, path=next(iter(each.has), None))


def differences(
    fields: Iterable[tuple[str, Field, Field]], keywords: tuple[str, ...]
) -> Iterator[Difference]:
    """Each edit once, at the first field that it reaches."""
    seen: set[tuple[str, ...]] = set()
    for field, before, after in fields:
        for keyword in keywords:
            had, has = before.values(keyword), after.values(keyword)
            was, now = list(had.values()), list(has.values())
            if not (_lacks(now, was) or _lacks(was, now)):
                continue
            if (edit := (*had, "to", *has)) not in seen:
                seen.add(edit)
                yield Difference(keyword, field, was, has, next(iter(has or after.nodes), ""))


def _lacks(values: list[Any], wanted: list[Any]) -> bool:
    return any(not any(same_json(each, value) for value in values) for each in wanted)


def _shown(values: list[Any]) -> str:
    return " or ".join(dict.fromkeys(map(brief_json, values))) or "none"
