"""Finds every keyword of the new schema that a document of the old one can fail."""

from collections.abc import Hashable, Iterator
from dataclasses import dataclass, field

from computespec.kit.base import pointers
from computespec.kit.compat.blame.branches import Union
from computespec.kit.compat.blame.evidence import Evidence, Inquiry
from computespec.kit.compat.blame.identity import Names
from computespec.kit.compat.blame.routes import Route
from computespec.kit.compat.blame.visits import Visits
from computespec.kit.compat.blame.waiving import without
from computespec.kit.compat.fields import Field
from computespec.kit.schemas.solver.evaluation import Evaluation
from computespec.kit.schemas.solver.pair import Pair, Witness
from computespec.kit.schemas.solver.terms import FALSE, TRUE, Op, Term
from computespec.kit.schemas.solver.translation import Clause, Step

# The branches of a large union name many keys. Past this, an object is asked only about its own.
_MOST_BRANCHES = 20
_LAST_MOMENT = 0.05


@dataclass
class Cause:
    # In the new schema's normal form.
    place: str
    # A witness here has been confirmed.
    evidence: Evidence
    # The place in the witness.
    at: str = ""
    ids: list[str] = field(default_factory=list)
    is_new_property: bool = False

    @property
    def is_shown(self) -> bool:
        return isinstance(self.evidence, Witness)


class CauseFinder:
    """Walks the new schema, entering only the parts that an old document can fail."""

    def __init__(self, pair: Pair) -> None:
        self._pair = pair
        self._terms = pair.terms
        self._old, self._new = pair.accepting, pair.rejecting
        self._names = Names(pair.terms)
        self._causes: dict[Hashable, Cause] = {}
        self._waived: set[str] = set()
        self._inquiry = Inquiry(pair)
        self._visits = Visits(self._old, self._new)
        self._cut_short = False

    def causes(self) -> list[Cause]:
        """Find them all. An empty list is a proof, and an incomplete one ends by saying so."""
        overall = self._inquiry.find(-self._new.root, share=0.7)
        if overall is None:
            return []
        root = self._old.schema.root
        start = Route(self._terms, Field(root, {"": root}))
        try:
            self._visit(start, "")
        except RecursionError:
            self._cut_short = True
        causes = list(self._causes.values())
        # The walk may have run out of time, and the verdict does not depend on it.
        if not any(each.is_shown for each in causes):
            whole = self._inquiry.confirmed(overall)
            if not causes or isinstance(whole, Witness):
                return [*causes, Cause("", whole)]
        if self._cut_short:
            causes.append(Cause("", "the time ran out before every keyword was examined"))
        elif self._visits.skipped_one:
            causes += self._remainder()
        return causes

    def _remainder(self) -> Iterator[Cause]:
        rest = without(self._new, self._waived)
        self._pair.merge()
        evidence = self._inquiry.find(-rest, share=1)
        if isinstance(evidence, str):
            yield Cause("", f"it is not proved that nothing else breaks: {evidence}")
        elif evidence:
            yield Cause("", self._inquiry.confirmed(evidence))

    def _visit(self, route: Route, place: str) -> None:
        if not self._visits.enter(route, place):
            return
        clauses = self._new.clauses(place) or [Clause(place, self._new.term(place))]
        clauses = [part for clause in clauses for part in self._by_key(route, place, clause)]
        suspects = list(self._suspects(route, clauses, is_suspect=len(clauses) > 1))
        for clause in suspects:
            beside = self._terms.all(other.term for other in suspects if other is not clause)
            if self._new.is_union(clause):
                self._visit_union(route, clause, beside)
            elif not clause.step or clause.target is None:
                self._record(route, clause, beside, self._demand(place, clause))
            elif self._declares_anew(route, place, clause):
                self._record_new_property(route.then(clause.step, beside), clause.target)
            else:
                is_rest = clause.place == f"{place}/additionalProperties"
                mark = TRUE if is_rest else clause.step.condition
                self._visit(route.then(clause.step, beside, mark), clause.target)
        self._visits.leave()

    def _by_key(self, route: Route, place: str, clause: Clause) -> Iterator[Clause]:
        """Split a ban on keys into a clause for each key of the old schema, and one for others."""
        step, target = clause.step, clause.target
        if not (step and target and step.op == Op.MEMBER and self._new.term(target) == FALSE):
            yield clause
            return
        known = [each for each in route.old.segments if isinstance(each, str)]
        if len(route.old.collections) > _MOST_BRANCHES and place in route.old.nodes:
            known = list(route.old.nodes[place].get("properties", ()))
        keys = [key for key in known if Evaluation(self._terms, key).holds(step.condition)]
        others = self._terms.all((step.condition, -self._terms.among(keys)))
        for part in (*(Step(Op.FIELD, key) for key in keys), step._replace(condition=others)):
            yield clause._replace(term=-part.reaching(self._terms, TRUE), step=part)

    def _suspects(
        self, route: Route, clauses: list[Clause], is_suspect: bool = False
    ) -> Iterator[Clause]:
        """The clauses that are not proved to hold, found by halving.

        A subschema is entered because it may fail, so that need not be asked again.
        """
        if self._is_cut_short():
            return
        if not (
            is_suspect or self._inquiry.may_reach(route, -self._terms.all(c.term for c in clauses))
        ):
            return
        if len(clauses) == 1:
            yield clauses[0]
            return
        # Those that the old schema has too are all but sure to hold, so they are asked together.
        unedited = self._unedited(route)
        kept = [each for each in clauses if self._terms.canonical(each.term) in unedited]
        edited = [each for each in clauses if self._terms.canonical(each.term) not in unedited]
        half = len(clauses) // 2
        for part in (edited, kept) if kept and edited else (clauses[:half], clauses[half:]):
            yield from self._suspects(route, part)

    def _is_cut_short(self) -> bool:
        self._cut_short |= self._pair.clock.left <= _LAST_MOMENT
        return self._cut_short

    def _unedited(self, route: Route) -> set[Term]:
        """The terms of the old schema's subschemas for a field, and of their clauses."""
        found = [self._old.term(place) for place in route.old.nodes]
        found += [each.term for place in route.old.nodes for each in self._old.clauses(place)]
        return set(map(self._terms.canonical, found))

    def _visit_union(self, route: Route, clause: Clause, beside: Term) -> None:
        """Blame a value that fails a union on the branch that it is meant for, if there is one."""
        terms, union = self._terms, Union(self._new, clause.place, self._unedited(route))
        aims, excused = union.plain_aims(), clause.term
        while True:
            for branch, aim in aims:
                step = Step(Op.ALL, condition=terms.all((aim, -excused)))
                if self._inquiry.may_reach(route, step.condition):
                    self._visit(route.then(step, beside, union.mark(branch)), branch)
            excused = terms.any((excused, *(aim for _, aim in aims)))
            nearest = None
            if isinstance(witness := self._inquiry.find(route.reaching(-excused)), Witness):
                at = route.locate(-excused, witness.value)
                nearest = union.nearest(pointers.resolve(witness.value, at))
            if nearest is None or nearest in aims:
                break
            aims = [nearest]
        demand = self._names.demand(clause.place.rpartition("/")[2], None, clause.term)
        self._record(route, clause._replace(term=excused), beside, demand)

    def _declares_anew(self, route: Route, place: str, clause: Clause) -> bool:
        """Whether a property fails only documents to which nothing that knows it was applied."""
        assert clause.step and clause.target is not None
        key = clause.step.data
        is_declaration = clause.place == pointers.join(place, "properties", key)
        if not is_declaration or self._new.term(clause.target) == FALSE:
            return False
        knowing = [self._old.term(at) for at in route.old.nodes if self._knows(route.old, at, key)]
        return not self._inquiry.may_reach(
            route, self._terms.all((-clause.term, self._terms.any(knowing)))
        )

    def _knows(self, old: Field, place: str, key: str) -> bool:
        node = old.nodes[place]
        needs = node.get("dependentRequired", {})
        lists = (node.get(each, ()) for each in ("properties", "required", "dependentSchemas"))
        return (
            any(key in names for names in (*lists, needs, *needs.values()))
            or any(self._old.term(at) != TRUE for at, _ in old.applied(place, key))
            or not node.keys().isdisjoint(("const", "enum"))
        )

    def _record_new_property(self, route: Route, place: str) -> None:
        """Record a new property as one edit, however many keywords its subschema has."""
        term = self._new.term(place)
        demand = f"new property {self._names.digest(term)}"
        cause = self._record(route, Clause(place, term), TRUE, demand, is_new_property=True)
        if cause and cause.place == place and isinstance(cause.evidence, Witness):
            holds = Evaluation(self._terms, pointers.resolve(cause.evidence.value, cause.at)).holds
            failed = (c.place for c in self._new.clauses(place) if not (c.step or holds(c.term)))
            cause.place = next(failed, place)

    def _demand(self, place: str, clause: Clause) -> str:
        keyword = "".join(pointers.split(clause.place.removeprefix(place))[:1])
        return self._names.demand(keyword, self._new.node(clause.place), clause.term)

    def _record(
        self, route: Route, clause: Clause, beside: Term, demand: str, is_new_property: bool = False
    ) -> Cause | None:
        # Each property that a closed object has lost is an edit of its own.
        is_ban = clause.term == FALSE and clause.place.endswith("/additionalProperties")
        edit = clause.place, is_new_property, route.key if is_ban else None
        cause = self._causes.get(edit)
        if self._is_cut_short() or not self._inquiry.may_reach(route, -clause.term):
            return None
        if not (cause and cause.is_shown):
            evidence = self._inquiry.of_failure(route, clause.term, beside)
            if evidence is None:
                return None
            at = route.locate(-clause.term, evidence.value) if isinstance(evidence, Witness) else ""
            cause = Cause(clause.place, evidence, at, cause.ids if cause else [], is_new_property)
            self._causes[edit] = cause
        when = "".join(f" when {self._names.digest(mark)}" for mark in route.marks)
        cause.ids.append(f"{route.field or 'the document'}: {demand}{when}")
        self._waived.add(clause.place)
        return cause
