"""Two schemas in one table of terms, and the documents that tell them apart."""

import math
import re
from collections.abc import Callable
from contextlib import suppress
from functools import cached_property
from typing import Any, NamedTuple

from computespec.kit.base.errors import ToolError
from computespec.kit.schemas.as_written import verdict_as_written
from computespec.kit.schemas.compiled import verdict_of
from computespec.kit.schemas.first_engine import texts_in
from computespec.kit.schemas.loading import LoadedSchema
from computespec.kit.schemas.solver.branching import find_value
from computespec.kit.schemas.solver.limits import Clock, OutOfTime, Undecided
from computespec.kit.schemas.solver.merging import merge_recursive
from computespec.kit.schemas.solver.relevance import Relevance
from computespec.kit.schemas.solver.search import Search
from computespec.kit.schemas.solver.terms import Op, Term, Terms
from computespec.kit.schemas.solver.translation import Translation

_HARMLESS_TO_ANY_PATTERN = 16
_HARMLESS_TO_A_FLAT_PATTERN = 40
_REPEATED_GROUP = r"\)[*+{]"
_ENGINE_FAILURES = ToolError, ValueError, ArithmeticError, RecursionError


class Witness(NamedTuple):
    """A document that one schema accepts and another rejects, by the word of two engines."""

    value: Any


class Pair:
    """Two schemas as terms, and the search between them. Use it inside `deep_stack`."""

    def __init__(
        self, accepts: LoadedSchema, rejects: LoadedSchema, seconds: float, formats: bool = False
    ) -> None:
        self.clock = Clock(seconds)
        self.terms = Terms()
        self.accepting = _translate(self.terms, accepts, formats)
        self.rejecting = _translate(self.terms, rejects, formats, self.accepting)
        self.merge()
        self._search = Relevance(Search(self.terms, self.clock, find_value))

    def merge(self, *roots: Term) -> None:
        """Spare the search some work, after recursive terms have been made: all, or some roots."""
        self.clock.allow(0.5)
        with suppress(OutOfTime):
            merge_recursive(self.terms, self.clock, roots)

    def find(self, fault: Term, share: float = 1, *, accepted: bool = True) -> Witness | None:
        """An accepted document with the fault, yet to be confirmed, or None if there can be none.

        Without `accepted`, any value with the fault will do. Raises `Undecided`, also when it has
        used its share of the time that is left.
        """
        self.clock.allow(share)
        try:
            found = self._search.solve(
                frozenset((self.accepting.root, fault) if accepted else (fault,))
            )
        except OutOfTime:
            raise Undecided("the time ran out") from None
        except RecursionError:
            raise Undecided("the schemas are nested too deeply") from None
        return Witness(found.value) if found else None

    def confirm(self, witness: Witness) -> Witness:
        """Raises `Undecided` unless both engines agree that it tells the two schemas apart."""
        try:
            engines = self._engines

            def agree() -> bool:
                return [accepts(witness.value) for accepts in engines] == [True, True, False, False]

            may_hang = max(map(len, texts_in(witness.value)), default=0) > self._harmless_length
            agreed = self.clock.apart(agree) if may_hang else agree()
        except _ENGINE_FAILURES as error:
            raise Undecided(f"an engine could not confirm a witness: {error}") from None
        if not agreed:
            raise Undecided("the engines did not both confirm the witness that was built")
        return witness

    @cached_property
    def _harmless_length(self) -> float:
        """The longest string over which no engine that backtracks could take very long."""
        patterns = [node.data for node in self.terms.nodes if node.op == Op.MATCH]
        if any(re.search(_REPEATED_GROUP, pattern) for pattern in patterns):
            return _HARMLESS_TO_ANY_PATTERN
        return _HARMLESS_TO_A_FLAT_PATTERN if patterns else math.inf

    @cached_property
    def _engines(self) -> list[Callable[[Any], bool]]:
        from computespec.kit.schemas.second_engine import second_validator

        engines: list[Callable[[Any], bool]] = []
        formats = self.accepting.formats
        for schema in (self.accepting.schema, self.rejecting.schema):
            first = verdict_as_written(schema, formats=formats)
            engines.append(first or verdict_of(schema.closed_root, formats=formats))
            engines.append(second_validator(schema.closed_root, formats=formats).is_valid)
        return engines


def _translate(
    terms: Terms, schema: LoadedSchema, formats: bool, earlier: Translation | None = None
) -> Translation:
    try:
        return Translation(terms, schema, formats, earlier)
    except RecursionError:
        raise schema.origin().error("its references nest too deeply to follow") from None
