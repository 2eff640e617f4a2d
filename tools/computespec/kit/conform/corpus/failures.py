"""Where, and by which keyword, an invalid test fails, and whether that is where it has to."""

from collections.abc import Collection
from typing import Any, NamedTuple

from computespec.kit.base import pointers
from computespec.kit.engine.explaining.search import find_violations
from computespec.kit.engine.explaining.violations import Violation
from computespec.kit.schemas.compiled import Application, CompiledSchema


class Failure(NamedTuple):
    # A pointer into the document. For a key that is missing or not allowed, that key's.
    at: str
    # As 2020-12 names it, or `false` for a subschema that allows nothing.
    keyword: str

    @classmethod
    def of(cls, violation: Violation) -> "Failure":
        keyword = violation.written or violation.keyword
        pointer = violation.at.pointer
        if violation.key is not None and keyword != "not":
            pointer = pointers.join(pointer, violation.key)
        return cls(pointer, "propertyNames" if keyword == "name" else keyword)

    def __str__(self) -> str:
        return f"at {self.at or 'the root'} by {self.keyword}"


def failures_of(schema: CompiledSchema, document: Any) -> dict[Failure, Violation]:
    """Each fault of a document, once. Of a union, those of the branch that seems to be meant."""
    found: dict[Failure, Violation] = {}
    for violation in _violations(schema, Application(schema.root, document, "")):
        found.setdefault(Failure.of(violation), violation)
    return found


def fails_only(schema: CompiledSchema, document: Any, recorded: Collection[Failure]) -> bool:
    """Whether an invalid document has no fault but those recorded.

    Any branch of a union may be the one that was meant, so a record does not depend on our guess.
    """
    known: dict[tuple[int, str], bool] = {}

    def has_no_other(node: Any, value: Any, pointer: str) -> bool:
        if (id(node), pointer) not in known:
            found = _violations(schema, Application(node, value, pointer))
            known[id(node), pointer] = all(map(is_recorded, found))
        return known[id(node), pointer]

    def is_recorded(violation: Violation) -> bool:
        if Failure.of(violation) in recorded:
            return True
        union = _outermost_union(violation.at)
        if union is None:
            return False
        at, keyword, branches = union
        if Failure(at.pointer, keyword) in recorded:
            return True
        may_lie_within = any(pointers.within(each.at, at.pointer) for each in recorded)
        return may_lie_within and any(has_no_other(each, at.value, at.pointer) for each in branches)

    return has_no_other(schema.root, document, "")


def _violations(schema: CompiledSchema, start: Application) -> list[Violation]:
    """As in `validate`, a value of the wrong type has no other fault."""
    found = find_violations(schema, start)
    mistyped = {each.at.pointer for each in found if each.keyword == "type"}
    return [
        each
        for each in found
        if each.keyword == "type" or mistyped.isdisjoint(pointers.lineage(each.at.pointer))
    ]


def _outermost_union(at: Application) -> tuple[Application, str, list[Any]] | None:
    """The first `anyOf` or `oneOf` on the way to a subschema: where, which, and its branches."""
    union = None
    while at.parent:
        if at.steps and at.steps[0] in ("anyOf", "oneOf") and isinstance(at.parent.node, dict):
            union = at.parent, at.steps[0], at.parent.node[at.steps[0]]
        at = at.parent
    return union
