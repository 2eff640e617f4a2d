"""Sentences on a break: how its witness fails, and what has become of its field."""

from decimal import Decimal
from typing import Any, NamedTuple

from computespec.kit.base import pointers
from computespec.kit.base.text import brief_json, counted, listed, quote, spell_json
from computespec.kit.base.values import mapping_at
from computespec.kit.compat.contrast import Break
from computespec.kit.compat.differences import apart, only_in
from computespec.kit.compat.fields import Field, Segment
from computespec.kit.engine.explaining.demands import demand, nouns_of, types_of
from computespec.kit.schemas.drafts import ASSERTIONS
from computespec.kit.schemas.loading import LoadedSchema
from computespec.kit.schemas.solver.evaluation import identity
from computespec.kit.schemas.solver.terms import kind_of

# These say which values a field may have, and an edit often trades one for another.
VALUE_KEYWORDS = ("type", "enum", "const", "anyOf", "oneOf")
_LONGEST = 60


def complaint(new: LoadedSchema, keyword_at: str, at: str, value: Any) -> str:
    """Say how a witness fails a keyword. `value` is what it holds at `at`."""
    argument, segments = pointers.resolve(new.root, keyword_at), pointers.split(keyword_at)
    where = at or "the document"
    if not segments:
        return "the new schema rejects this document"
    if argument is False:
        return f"{where} is no longer allowed"
    if segments[-2:-1] == ["required"] and isinstance(argument, str):
        return f"{where} now needs the field {quote(argument)}"
    if segments[-2:-1] == ["dependentRequired"]:
        return (
            f"{where} has {quote(segments[-1])}, which now needs {brief_json(argument)} beside it"
        )
    what = brief_json(value)
    if isinstance(value, str) and len(value) > _LONGEST:
        what = f"a string of {counted(len(value), 'character')}"
    elif isinstance(value, list | dict) and len(spell_json(value)) > _LONGEST:
        size = counted(len(value), "entry", "entries")
        what = f"{quote(value)} of {size}"
    keyword = segments[-1]
    if keyword in ("type", "const", "format") or type(argument) in (int, float, Decimal):
        keyword += f" {brief_json(argument)}"
    return f"{where} is {what}, which fails {keyword}"


class Wording(NamedTuple):
    """What has become of a field, in words that follow its name."""

    message: str
    # The values of the keyword that only the accepting side, or the rejecting side, has.
    accepted: list[Any]
    rejecting: list[Any]


def entry_at_fault(found: Break, own: Field, other: Field) -> tuple[Segment, ...]:
    """The key beneath a break's field that it is about, if there is one."""
    if found.cause.keyword == "required":
        return (pointers.resolve(found.schema.root, found.cause.place),)
    if found.stray is not None:
        return (found.stray if other.declarations(found.stray) else None,)
    return _tag_at_fault(found, own, other)


def _tag_at_fault(found: Break, own: Field, other: Field) -> tuple[str, ...]:
    """The key whose value picks a branch that only the other side's union has."""
    is_union = found.cause.keyword in ("anyOf", "oneOf")
    value = mapping_at(found.evidence.value) if found.evidence and is_union else {}
    for key in value:
        ours, theirs = (_members(each.beneath(key)) for each in (own, other))
        if ours and identity(value[key]) in map(identity, only_in(theirs, ours).values()):
            return (key,)
    return ()


def account_of(found: Break, own: Field, other: Field, *, forward: bool) -> Wording:
    """Word a break as an edit. `own` is its field in the schema that rejects, `other` in the other.

    A forward break is a widening, since its keyword is the old schema's.
    """
    keyword, place = found.cause.keyword, found.cause.place
    argument = pointers.resolve(found.schema.root, place)
    if found.evidence and keyword in VALUE_KEYWORDS:
        value = found.evidence.value
        for tag in _tag_at_fault(found, own, other):
            value, own, other = value[tag], own.beneath(tag), other.beneath(tag)
        if wording := _of_members(value, own, other, forward) or _of_types(
            value, own, other, forward, keyword
        ):
            return wording
    theirs = only_in(other.values(keyword), own.values(keyword))
    phrase = demand(keyword, argument) if keyword in ASSERTIONS or keyword == "format" else None
    if keyword == "required":
        message = "is no longer required" if forward else "is now required"
    elif keyword == "dependentRequired":
        needs, key = listed(map(quote, argument), "and"), quote(pointers.split(place)[-1])
        message = f"{'no longer' if forward else 'now'} needs {needs} beside {key}"
    elif argument is False:
        message = "is now allowed" if forward else "is no longer allowed"
        if pattern := found.cause.uses[0].pattern:
            message += f", for keys that match {pattern}"
        elif place.endswith("Properties") and _is_any_key(found, other):
            message += ", for keys that are not declared"
    elif phrase and theirs and keyword not in VALUE_KEYWORDS:
        was, now = ([argument], theirs.values()) if forward else (theirs.values(), [argument])
        message = "had {} {}, and now has {}".format(keyword, *apart(was, now))
    elif phrase:
        message = f"need no longer {phrase}" if forward else f"must now {phrase}"
        message = message.replace("need no longer not", "may now", 1)
        message = message.replace("must now not", "may no longer", 1)
    elif found.evidence:
        example = brief_json(found.evidence.value)
        message = f"{'now' if forward else 'no longer'} accepts a value such as {example}"
        return Wording(message, [], [])
    else:
        # A flawed subschema is read as a reference, which its author never wrote.
        what = "schema" if keyword in ("", "$ref") else keyword
        return Wording(f"has a different {what}", [], [])
    use = found.cause.uses[0]
    # A key that is banned in one branch may be declared in another.
    is_declared_too = argument is False and (
        own.declarations(found.stray) if found.stray is not None else own.asserting
    )
    if (use.when or is_declared_too) and not use.pattern:
        message += ", in some cases"
    is_plain = keyword in ASSERTIONS or keyword == "format"
    return Wording(message, list(theirs.values()) if is_plain else [], [argument] * is_plain)


def _is_any_key(found: Break, other: Field) -> bool:
    if found.stray is not None:
        return not other.declarations(found.stray)
    return found.cause.uses[0].segments[-1:] == (None,)


def _of_members(value: Any, own: Field, other: Field, forward: bool) -> Wording | None:
    """Name the listed values that only the other side has, if `value` is one of them."""
    members = list(only_in(_members(other), _members(own)).values())
    if identity(value) not in map(identity, members):
        return None
    names = listed(dict.fromkeys(map(brief_json, members)), "and" if forward else "or")
    return Wording(f"{'now' if forward else 'no longer'} allows {names}", members, [])


def _of_types(value: Any, own: Field, other: Field, forward: bool, keyword: str) -> Wording | None:
    """Name the types that only the other side has, if that of `value` is one of them."""
    kept, theirs, kind = _types(own), _types(other), kind_of(value)
    fitting = {"fraction": ["number"], "integer": ["integer", "number"]}.get(kind, [kind])
    types, suffix = [each for each in theirs if each not in kept], ""
    if not any(each in types for each in fitting):
        # Another branch of a union may still have the type.
        types, suffix = [each for each in theirs if each in fitting][:1], ", in some cases"
        if keyword != "type" or not types:
            return None
    nouns = nouns_of(types)
    if "integer" in kept and kind == "fraction":
        nouns = [each.replace("a number", "a fraction") for each in nouns]
    return Wording(f"may {'now' if forward else 'no longer'} be {listed(nouns)}{suffix}", types, [])


def _members(field: Field) -> dict[str, Any]:
    members = field.values("const")
    for place, values in field.values("enum").items():
        members |= {f"{place}/{index}": each for index, each in enumerate(values)}
    return members


def _types(field: Field) -> list[str]:
    return list(dict.fromkeys(t for each in field.values("type").values() for t in types_of(each)))
