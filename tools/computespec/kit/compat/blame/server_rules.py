"""The rules that only a Kubernetes server can run, of which a new one may break anything."""

from collections.abc import Iterator
from typing import Any

from computespec.kit.base.text import brief_json, listed, quote
from computespec.kit.base.values import mapping_at
from computespec.kit.compat.alignment import Alignment, SharedField
from computespec.kit.compat.blame.causes import Cause, Use
from computespec.kit.compat.blame.identity import short_hash
from computespec.kit.compat.differences import added, only_in, removed
from computespec.kit.compat.fields import Field, Segment
from computespec.kit.schemas.kubernetes import LIST_KEYS, OWN_FORMAT, RULES
from computespec.kit.schemas.subschemas import subschemas

SERVER_KEYWORDS = frozenset({RULES, LIST_KEYS, OWN_FORMAT})
# These take all that the type alone does.
_IDLE_FORMATS = ("int64", "double", "password")
_LONGEST_RULE = 300


def fresh_rules(
    alignment: Alignment, root: Any, broken: set[tuple[Segment, ...]], forward: bool
) -> list[Cause]:
    """An undecided cause for each rule that only the rejecting schema, at `root`, has.

    `broken` has the fields that are known to break already.
    """
    if not any(subschemas(root, having=SERVER_KEYWORDS)):
        return []
    causes: dict[str, Cause] = {}
    for segments, place, keyword, why, demand in _each_rule(alignment, broken, forward):
        cause = causes.setdefault(place, Cause(place, why, keyword=keyword))
        cause.uses.append(Use(segments, demand))
    if not alignment.is_whole:
        return [*causes.values(), Cause("", "the time ran out before every CEL rule was compared")]
    return list(causes.values())


def _each_rule(
    alignment: Alignment, broken: set[tuple[Segment, ...]], forward: bool
) -> Iterator[tuple[tuple[Segment, ...], str, str, str, str]]:
    def sides(field: SharedField) -> tuple[Field, Field]:
        return (field.before, field.after) if forward else (field.after, field.before)

    for field in alignment.fields:
        yield from ((field.segments, *each) for each in _only_in(*sides(field)))
    # A new property that breaks is one change, whatever it holds.
    for key, _, holders, _ in (removed if forward else added)(alignment):
        for holder in holders:
            if (segments := (*holder.segments, key)) not in broken:
                rejecting, accepting = (each.beneath(key) for each in sides(holder))
                for inner in rejecting.with_descendants():
                    yield from ((segments, *each) for each in _only_in(inner, accepting))


def _only_in(after: Field, before: Field) -> Iterator[tuple[str, str, str, str]]:
    """The place, the keyword, the doubt and the demand of each rule that is new at a field."""
    known = {rule for at, rule in _rules(before).items() if not before.is_conditional(at)}
    known |= {rule for at, rule in _rules(before).items() if _rules(after).get(at) == rule}
    for place, rule in _rules(after).items():
        if rule not in known:
            why = f"must now pass the CEL rule {brief_json(rule[0], _LONGEST_RULE)}"
            yield place, RULES, f"{why}, which is not run here", f"rule {short_hash(rule)}"
    for place, name in only_in(after.values(OWN_FORMAT), before.values(OWN_FORMAT)).items():
        if name not in _IDLE_FORMATS:
            why = f"must now have the format {quote(name)}, which is not checked here"
            yield place, OWN_FORMAT, why, f"format {quote(name)}"
    earlier = [set(map(str, keys)) for keys in before.values(LIST_KEYS).values()]
    for place, keys in after.values(LIST_KEYS).items():
        # Items that differ in some keys differ in more.
        if isinstance(keys, list) and not any(each <= set(map(str, keys)) for each in earlier):
            names = listed(sorted(map(quote, keys)), "and")
            why = f"must now have no two items with the same {names}, which is not checked here"
            yield place, LIST_KEYS, why, f"unique by {names}"


def _rules(field: Field) -> dict[str, tuple[str, bool]]:
    """By place: each expression, and whether it also runs where there is no old value."""
    return {
        f"{place}/{index}": (str(entry.get("rule")).strip(), entry.get("optionalOldSelf") is True)
        for place, entries in field.values(RULES).items()
        for index, entry in enumerate(map(mapping_at, entries if isinstance(entries, list) else ()))
    }
