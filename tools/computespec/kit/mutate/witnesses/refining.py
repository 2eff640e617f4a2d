"""Makes what the solver found into a witness that a person can read."""

from functools import partial
from typing import Any, NamedTuple

from computespec.kit.base import pointers
from computespec.kit.base.shrinking import shrunk_value
from computespec.kit.conform.corpus.failures import failures_of
from computespec.kit.mutate.edits.keywords import Breadth, Edit
from computespec.kit.mutate.suites.slices import Mutant
from computespec.kit.mutate.suites.suite import Suite

DISPUTED = "engines would not agree on the verdict of its document"
PINS_A_FLAW = "its document is valid only because a wrong value puts a branch out of a oneOf"


class Spot(NamedTuple):
    """A document, and the one value in it that is of interest. All else is refined already."""

    document: Any
    pointer: str = ""

    @property
    def value(self) -> Any:
        return pointers.resolve(self.document, self.pointer)

    def holding(self, value: Any) -> "Spot":
        return Spot(pointers.replaced(self.document, self.pointer, value), self.pointer)


class Witness(NamedTuple):
    """A document whose verdict an edit changes."""

    document: Any
    # Under the unedited schema.
    valid: bool
    # Why it must not become a test, if so.
    objection: str = ""
    # How many faults it has beyond the first.
    spare_faults: int = 0

    @property
    def flaws(self) -> tuple[bool, int]:
        return bool(self.objection), self.spare_faults


def refined(suite: Suite, edit: Edit, mutant: Mutant, found: Spot) -> Witness | None:
    """The document made small and readable, or None if the edit leaves its verdict alone."""
    engines = suite.engines
    valid = engines.ours(found.document)
    is_disputed = partial(engines.is_disputed, valid=valid)

    def tells(other: Any) -> bool:
        return engines.ours(other) == valid and mutant.accepts(other) != valid

    def spare_faults(other: Any) -> int:
        # The mutant accepts it, so its faults all lie within what the edit took away.
        may_have_several = not valid and edit.breadth == Breadth.SUBSCHEMA
        return max(len(failures_of(suite.family.schema, other)) - 1, 0) if may_have_several else 0

    if not tells(found.document):
        return None
    spare = spare_faults(found.document)

    def will_do(other: Any) -> bool:
        return tells(other) and spare_faults(other) <= spare

    small = found.holding(shrunk_value(found.value, lambda v: will_do(found.holding(v).document)))
    is_only_choice = edit.removed is not None and small.value == edit.removed
    document = (
        small.document if is_only_choice else suite.polisher.polish(*small, will_do, is_disputed)
    )
    if (disputed := is_disputed(document)) and found.pointer:
        document = suite.polisher.polish(document, "", will_do, is_disputed)
        disputed = is_disputed(document)
    objection = DISPUTED if disputed else ""
    if valid and engines.is_in_a_loophole(document):
        objection = PINS_A_FLAW
    return Witness(document, valid, objection, spare and spare_faults(document))
