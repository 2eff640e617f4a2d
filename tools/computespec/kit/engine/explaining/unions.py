"""Of an `anyOf` or a `oneOf` that a value fails, the faults of the branch that its author meant.

That branch takes the value's type, agrees with its tag, and knows the most of its keys. A *tag* is
a field that branches hold to a `const` or an `enum`. Where that leaves several branches, and they
fail in the same place, one violation stands for all that would do there.
"""

from collections.abc import Callable
from typing import Any

from computespec.kit.base import pointers
from computespec.kit.base.text import nearest
from computespec.kit.engine.explaining.violations import Violation
from computespec.kit.schemas.compiled import Application, CompiledSchema, parts_for_key

_ABOUT_A_KEY = ("additionalProperties", "name")
# Each costs a search among the branch's fields.
_MOST_SLIPS = 4
# A longer list of choices is not spelt out again for each fault.
_MOST_SPELT = 100


class Branch:
    def __init__(
        self, schema: CompiledSchema, start: Application, violations: list[Violation]
    ) -> None:
        self.violations = violations
        # All of its subschemas that may apply to the value itself.
        self.nodes = schema.in_place(start.node)
        self.tags = {
            key
            for node in (self.nodes if isinstance(start.value, dict) else ())
            for key in start.value.keys() & node.get("properties", {}).keys()
            if any("const" in n or "enum" in n for n in schema.in_place(node["properties"][key]))
        }


def meant(at: Application, union: str, branches: list[Branch]) -> list[Violation]:
    """The faults of the branch that was meant. `union` is the pointer of the keyword."""
    mistyped = [_wrong_type(at, branch) for branch in branches]
    if all(mistyped):
        possible = [found for found in mistyped if found[0].keyword != "false"]
        return [_either(union, possible or mistyped)]
    branches = [branch for branch, found in zip(branches, mistyped, strict=True) if not found]
    if isinstance(at.value, dict):
        agreed = {key for branch in branches for key in _agreeing_tags(at, branch)}
        branches = _least(branches, lambda branch: _disagreement(at, branch, agreed))
        fittest = _least(branches, lambda branch: -_known_keys(at, branch))
        if unknown := _unknown_tag(at, fittest, branches):
            return [_either(union, unknown)]
        branches = fittest
    found = _among_equals(union, [branch.violations for branch in branches])
    strays = [_stray_keys(at, branch.violations) for branch in branches]
    shared = set(strays[0]).intersection(*strays)
    return [_with_rival_key(v, strays, shared) if _stray_keys(at, [v]) else v for v in found]


def _least(items: list[Any], measure: Callable[[Any], Any]) -> list[Any]:
    measures = [measure(item) for item in items]
    least = min(measures)
    return [item for item, each in zip(items, measures, strict=True) if each == least]


def _wrong_type(at: Application, branch: Branch) -> list[Violation]:
    """The violation that rules out every value of this type, if there is one. Choices say most."""
    found = [
        violation
        for violation in branch.violations
        if violation.at.pointer == at.pointer
        and all(any(map(_rules_out_type, option)) for option in violation.alternatives)
    ]
    return sorted(found, key=lambda violation: violation.choices is None)[:1]


def _rules_out_type(violation: Violation) -> bool:
    if violation.choices is None:
        return violation.keyword in ("type", "false")
    return type(violation.at.value) not in map(type, violation.choices)


def _wrong_tags(at: Application, branch: Branch) -> dict[str, Violation]:
    return {
        pointers.split(violation.at.pointer)[-1]: violation
        for violation in branch.violations
        if violation.choices is not None
        and violation.at.pointer != at.pointer
        and violation.at.pointer.rpartition("/")[0] == at.pointer
    }


def _agreeing_tags(at: Application, branch: Branch) -> set[str]:
    faulty = {violation.at.pointer for violation in branch.violations}
    return {key for key in branch.tags if pointers.join(at.pointer, key) not in faulty}


def _disagreement(at: Application, branch: Branch, agreed: set[str]) -> tuple[int, int]:
    """Count the tags that a branch refuses and another takes. Any other may be misspelt."""
    wrong = [each for key, each in _wrong_tags(at, branch).items() if key in agreed]
    return sum(map(_has_one_choice, wrong)), len(wrong)


def _has_one_choice(violation: Violation) -> bool:
    return len(violation.choices or ()) == 1


def _known_keys(at: Application, branch: Branch) -> float:
    """Count the value's keys that a branch knows. A likely slip for one counts as half."""
    names = {
        name
        for node in branch.nodes
        for name in (*node.get("required", ()), *node.get("properties", ()))
        if node.get("properties", {}).get(name) is not False
    }
    others = [
        key
        for key in at.value
        if key not in names and not any(parts_for_key(node, key) for node in branch.nodes)
    ]
    unused = names - at.value.keys()
    slips = sum(nearest(key, unused) is not None for key in others[:_MOST_SLIPS])
    forbidden = sum(
        each.keyword == "not" and each.at.value is at.value for each in branch.violations
    )
    return len(at.value) - len(others) + slips / 2 - forbidden


def _unknown_tag(
    at: Application, fittest: list[Branch], branches: list[Branch]
) -> list[list[Violation]]:
    """What each branch wants of a tag that none takes. Until that is right, no other fault is."""
    for key, violation in _wrong_tags(at, fittest[0]).items():
        untagged = [branch for branch in fittest if key not in _wrong_tags(at, branch)]
        places = (each.at.pointer for branch in untagged for each in branch.violations)
        if any(pointers.within(place, violation.at.pointer) for place in places):
            # Some branch takes more there than a list of choices.
            continue
        wanted = _wanted(at, branches, key)
        if not any(map(_has_one_choice, wanted)):
            # Mere lists of choices may belong to fields that only share a name.
            wanted = _wanted(at, fittest, key)
        if any(each.choices != violation.choices for each in wanted):
            return [[each] for each in wanted]
    return []


def _wanted(at: Application, branches: list[Branch], key: str) -> list[Violation]:
    return [tags[key] for branch in branches if key in (tags := _wrong_tags(at, branch))]


def _stray_keys(at: Application, violations: list[Violation]) -> list[str | None]:
    own = (each for each in violations if each.at.pointer == at.pointer)
    return [each.key for each in own if each.keyword == "additionalProperties"]


def _with_rival_key(
    violation: Violation, strays: list[list[str | None]], shared: set[str | None]
) -> Violation:
    """Where an equally good branch takes an unknown key, name the key that it is at odds with."""
    for keys in strays if violation.key not in shared else ():
        if violation.key not in keys and (rivals := [key for key in keys if key not in shared]):
            return violation._replace(other_key=rivals[0])
    return violation


def _among_equals(union: str, tried: list[list[Violation]]) -> list[Violation]:
    # A branch that finds fault only deep inside has accepted more of the value.
    tried = _least(tried, lambda found: -min((v.at.pointer.count("/") for v in found), default=0))
    best = min(tried, key=len)
    shared = set.intersection(*({_identity(each) for each in found} for found in tried))
    rests = [[each for each in found if _identity(each) not in shared] for found in tried]
    common = [_for_all(each, tried) for each in best if _identity(each) in shared]
    if not all(rests):
        return common
    places = [{each.at.pointer for each in rest} for rest in rests]
    place = min(places, key=len)
    rivals = [rest for rest, own in zip(rests, places, strict=True) if own == place]
    is_mendable = all(each.keyword not in _ABOUT_A_KEY for rest in rivals for each in rest)
    if len(place) > 1 or len(rivals) == 1 or not is_mendable:
        return best
    return [*common, _either(union, rivals)]


def _identity(violation: Violation) -> object:
    """A key that is equal for the same fault under two branches."""
    if violation.union:
        return violation.at.pointer, violation.union
    limit = None if violation.key else violation.node.get(violation.keyword)
    is_long = isinstance(limit, list) and len(limit) > _MOST_SPELT
    return (
        violation.at.pointer,
        violation.keyword,
        violation.key,
        id(limit) if is_long else repr(limit),
    )


def _for_all(violation: Violation, tried: list[list[Violation]]) -> Violation:
    """Join the branches' faults of one unknown key, which may be a slip for a field of any."""
    if violation.keyword != "additionalProperties" or len(tried) == 1:
        return violation
    identity = _identity(violation)
    alike = [[each] for found in tried for each in found if _identity(each) == identity]
    return _either(None, alike)


def _either(union: str | None, options: list[list[Violation]]) -> Violation:
    if len(options) == 1 and len(options[0]) == 1:
        return options[0][0]
    # By identity, since branches that refer to one union share its violations.
    flat: dict[tuple[int, ...], tuple[Violation, ...]] = {}
    for option in options:
        for each in option[0].alternatives if len(option) == 1 else [tuple(option)]:
            flat[tuple(map(id, each))] = each
    return options[0][0]._replace(options=tuple(flat.values()), union=union)
