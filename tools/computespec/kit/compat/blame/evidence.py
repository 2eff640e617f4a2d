"""What a walk asks the solver about a route: whether a clause can fail there, and for a witness."""

from contextlib import suppress

from computespec.kit.compat.blame.routes import Route
from computespec.kit.schemas.solver.evaluation import Evaluation
from computespec.kit.schemas.solver.limits import Undecided
from computespec.kit.schemas.solver.pair import Pair, Witness
from computespec.kit.schemas.solver.terms import Term

# A witness, or why there is none.
Evidence = Witness | str
# Of the time that is left, so that one hard keyword does not starve the rest.
_SHARE = 0.3


class Inquiry:
    def __init__(self, pair: Pair) -> None:
        self._pair = pair
        # Of the last witness that was found.
        self._latest: Evaluation | None = None

    def find(self, fault: Term, share: float = _SHARE) -> Evidence | None:
        """Look for an old document with the fault. None proves that there is none."""
        try:
            witness = self._pair.find(fault, share)
        except Undecided as why:
            return str(why)
        if witness:
            self._latest = Evaluation(self._pair.terms, witness.value)
        return witness

    def may_reach(self, route: Route, inner: Term) -> bool:
        """Whether an old document may meet `inner` on the route. The last witness often does."""
        fault = route.reaching(inner)
        return bool(self._latest and self._latest.holds(fault)) or self.find(fault) is not None

    def is_possible(self, term: Term) -> bool:
        """Whether a term may hold of any value, old document or not. False is a proof."""
        try:
            return self._pair.find(term, _SHARE / 3, accepted=False) is not None
        except Undecided:
            return True

    def of_failure(self, route: Route, failed: Term, beside: Term) -> Evidence | None:
        """Find and confirm a witness for one clause, if possible one that fails nothing else."""
        alone = route.reaching_alone(self._pair.terms.all((beside, -failed)))
        with suppress(Undecided):
            if witness := self._pair.find(alone, _SHARE / 3):
                return self._pair.confirm(witness)
        evidence = self.find(route.reaching(-failed))
        return None if evidence is None else self.confirmed(evidence)

    def confirmed(self, evidence: Evidence) -> Evidence:
        try:
            return self._pair.confirm(evidence) if isinstance(evidence, Witness) else evidence
        except Undecided as why:
            return str(why)
