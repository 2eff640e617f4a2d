"""Finds a witness: a small document whose verdict an edit changes. Or proves that there is none."""

from functools import partial
from typing import Any, NamedTuple

from computespec.kit.base.shrinking import shrunk_value
from computespec.kit.mutate.edits.keywords import Breadth, Edit
from computespec.kit.mutate.suites.suite import Suite
from computespec.kit.mutate.witnesses.separation import Separator
from computespec.kit.schemas.solver.limits import Undecided


class Witness(NamedTuple):
    document: Any
    # Under the unedited schema.
    valid: bool
    # Whether a well-known engine would say otherwise.
    is_disputed: bool = False


def find_witness(suite: Suite, separator: Separator, edit: Edit) -> Witness | None:
    """The best witness found, or None if it is proved that there is none. Raises `Undecided`."""
    best: tuple[tuple[bool, int], Witness] | None = None

    def has_one() -> bool:
        return best is not None and not best[1].is_disputed

    try:
        for document in separator.documents(edit, has_one):
            if found := _refined(suite, edit, document):
                witness, spare_faults = found
                flaws = witness.is_disputed, spare_faults
                if best is None or flaws < best[0]:
                    best = flaws, witness
                if not any(flaws):
                    break
    except Undecided:
        if best is None:
            raise
    return best[1] if best else None


def _refined(suite: Suite, edit: Edit, document: Any) -> tuple[Witness, int] | None:
    """Make a witness small and readable, and count its spare faults. None if it is no witness."""
    engines, mutant = suite.engines, suite.mutant(edit)
    valid = engines.ours(document)

    def tells(other: Any) -> bool:
        return bool(mutant(other) != valid and engines.ours(other) == valid)

    def spare_faults(other: Any) -> int:
        # The mutant accepts it, so its faults all lie within what the edit took away.
        may_have_several = not valid and edit.breadth == Breadth.SUBSCHEMA
        return max(len(suite.violations(other)) - 1, 0) if may_have_several else 0

    if not tells(document):
        return None
    spare = spare_faults(document)
    document = shrunk_value(document, lambda less: tells(less) and spare_faults(less) <= spare)
    polished = suite.polisher.polish(document, tells, partial(engines.is_disputed, valid=valid))
    if spare_faults(polished) <= spare:
        document = polished
    return Witness(document, valid, engines.is_disputed(document, valid)), spare_faults(document)
