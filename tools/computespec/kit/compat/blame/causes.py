"""Finds every keyword of the new schema that a document of the old one can fail."""

from collections.abc import Hashable, Iterator
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from computespec.kit.base import pointers
from computespec.kit.compat.alignment import length_of
from computespec.kit.compat.blame.branches import Union
from computespec.kit.compat.blame.entries import by_entry, exempted
from computespec.kit.compat.blame.evidence import Evidence, Inquiry
from computespec.kit.compat.blame.identity import Names
from computespec.kit.compat.blame.novelty import Novelty
from computespec.kit.compat.blame.routes import Route
from computespec.kit.compat.blame.visits import Visits
from computespec.kit.compat.blame.waiving import without
from computespec.kit.compat.fields import Field, Segment, named
from computespec.kit.schemas.solver.evaluation import Evaluation
from computespec.kit.schemas.solver.pair import Pair, Witness
from computespec.kit.schemas.solver.terms import FALSE, TRUE, Op, Term
from computespec.kit.schemas.solver.translation import Clause, Step

# How the demand of a first declaration starts, for a key that is new and for one that is not.
NEW_PROPERTY, DECLARED = "new property", "declared"
_LAST_MOMENT = 0.05


class Use(NamedTuple):
    """One route on which a keyword breaks a document."""

    segments: tuple[Segment, ...]
    # What is now asked, under which conditions, and what else tells it from a later break.
    demand: str
    when: str = ""
    detail: str = ""
    # As the route has them.
    is_shortcut: bool = True
    pattern: str | None = None
    # The route, and what the keyword asks at its end.
    asked: tuple[Route, Term] | None = None


@dataclass
class Cause:
    # In the new schema's normal form.
    place: str
    # A witness here has been confirmed.
    evidence: Evidence
    # The place in the witness.
    at: str = ""
    # Empty for a subschema that is `false`, and for a property that is newly declared.
    keyword: str = ""
    # The first is the witness's, which is the shortest that has one.
    uses: list[Use] = field(default_factory=list)
    is_new_property: bool = False

    @property
    def is_shown(self) -> bool:
        return isinstance(self.evidence, Witness)

    @property
    def is_ban(self) -> bool:
        """Whether its subschema takes no value at all."""
        return any(use.asked and use.asked[1] == FALSE for use in self.uses[:1])


class CauseFinder:
    """Walks the new schema, entering only the parts that an old document can fail."""

    def __init__(self, pair: Pair, *, for_ids: bool = True) -> None:
        """Unless the causes are to be given ids, one use of a definition stands for its likes."""
        self._pair = pair
        self._terms = pair.terms
        self._old, self._new = pair.accepting, pair.rejecting
        self._names = Names(pair.terms)
        self._causes: dict[Hashable, Cause] = {}
        self._waived: set[str] = set()
        self._inquiry = Inquiry(pair)
        self._novelty = Novelty(pair, self._inquiry)
        self._visits = Visits(self._old, self._new, for_ids)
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

    def narrowed_to(self, cause: Cause, use: Use, segments: list[Segment]) -> Cause | None:
        """The cause with a witness at one use that holds a field beneath it, if any can."""
        if not use.asked:
            return None
        route, term = use.asked
        present = TRUE
        for segment in reversed(segments):
            steps = (
                [Step(Op.MEMBER), Step(Op.COUNT, (0, 1))]
                if segment is None
                else [Step(Op.FIELD, segment)]
            )
            present = self._terms.any(each.reaching(self._terms, present) for each in steps)
        failing = self._terms.all((present, -term))
        evidence = self._inquiry.of_failure(route, -failing, TRUE)
        if not isinstance(evidence, Witness):
            return None if evidence is None else replace(cause, evidence=evidence)
        return replace(cause, evidence=evidence, at=route.locate(failing, evidence.value))

    def _remainder(self) -> Iterator[Cause]:
        rest = without(self._new, self._waived)
        self._pair.merge(self._old.root, self._new.root, rest)
        evidence = self._inquiry.find(-rest, share=1)
        if isinstance(evidence, str):
            yield Cause("", f"it is not proved that nothing else breaks: {evidence}")
        elif evidence:
            yield Cause("", self._inquiry.confirmed(evidence))

    def _visit(self, way: Route, place: str) -> None:
        if (route := self._visits.enter(way, place)) is None:
            return
        whole = self._new.clauses(place) or [Clause(place, self._new.term(place))]
        parts = [part for each in whole for part in by_entry(self._new, route.old, place, each)]
        clauses, patterns = [clause for clause, _ in parts], dict(parts)
        suspects = list(self._suspects(route, clauses, is_suspect=len(clauses) > 1))
        for clause in suspects:
            beside = self._terms.all(other.term for other in suspects if other is not clause)
            if self._new.is_union(clause):
                self._visit_union(route, clause, beside)
            elif not clause.step or clause.target is None:
                keyword = "".join(pointers.split(clause.place.removeprefix(place))[:1])
                demand = self._names.demand(keyword, self._new.node(clause.place), clause.term)
                self._record(route, clause, beside, demand, keyword)
            elif self._novelty.is_first_declaration(route, place, clause):
                is_new = self._novelty.is_new(route, clause)
                self._record_declaration(route.then(clause.step, beside), clause.target, is_new)
            elif (pattern := patterns[clause]) is not None:
                inner = route.then(clause.step, beside, self._terms.atom(Op.MATCH, pattern))
                self._visit(inner._replace(pattern=pattern), clause.target)
            else:
                is_rest = clause.place == f"{place}/additionalProperties"
                inner = route.then(clause.step, beside, TRUE if is_rest else clause.step.condition)
                unmarked = *inner.unmarked, *exempted(self._new, place, clause)
                self._visit(inner._replace(unmarked=unmarked), clause.target)
        self._visits.leave()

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
                    inner = route.then(step, beside, mark := union.mark(branch))
                    if mark == TRUE and union.has_rivals(branch):
                        inner = inner._replace(unmarked=(*inner.unmarked, self._new.term(branch)))
                    self._visit(inner, branch)
            excused = terms.any((excused, *(aim for _, aim in aims)))
            nearest = None
            if isinstance(witness := self._inquiry.find(route.reaching(-excused)), Witness):
                at = route.locate(-excused, witness.value)
                nearest = union.nearest(pointers.resolve(witness.value, at))
            if nearest is None or nearest in aims:
                break
            aims = [nearest]
        keyword = clause.place.rpartition("/")[2]
        demand = self._names.demand(keyword, None, clause.term)
        self._record(route, clause._replace(term=excused), beside, demand, keyword)

    def _record_declaration(self, route: Route, place: str, is_new: bool) -> None:
        """Record a property's first declaration as one edit, however many keywords it has."""
        term = self._new.term(place)
        demand = f"{NEW_PROPERTY if is_new else DECLARED} {self._names.digest(term)}"
        cause = self._record(route, Clause(place, term), TRUE, demand, is_new_property=is_new)
        if cause and cause.place == place and isinstance(cause.evidence, Witness):
            holds = Evaluation(self._terms, pointers.resolve(cause.evidence.value, cause.at)).holds
            failed = (c.place for c in self._new.clauses(place) if not (c.step or holds(c.term)))
            cause.place = next(failed, place)

    def _record(
        self,
        route: Route,
        clause: Clause,
        beside: Term,
        demand: str,
        keyword: str = "",
        is_new_property: bool = False,
    ) -> Cause | None:
        # Each property, or pattern of them, that a closed object has lost is an edit of its own.
        is_ban = clause.term == FALSE and clause.place.endswith("/additionalProperties")
        lost = (route.segments[-1:], route.pattern) if is_ban else None
        edit = clause.place, is_new_property, lost
        if self._is_cut_short() or not self._inquiry.may_reach(route, -clause.term):
            return None
        when = "".join(f" when {self._names.digest(mark)}" for mark in route.marks)
        detail = self._names.detail(self._asked_before(route, keyword) - {demand}, route.unmarked)
        asked = route, clause.term
        use = Use(route.segments, demand, when, detail, route.is_shortcut, route.pattern, asked)
        cause = self._causes.get(edit)
        if cause and cause.is_shown and _rank(use) >= _rank(cause.uses[0]):
            cause.uses.append(use)
            return cause
        evidence = self._inquiry.of_failure(route, clause.term, beside)
        if evidence is None:
            return None
        self._waived.add(clause.place)
        if cause and cause.is_shown and not isinstance(evidence, Witness):
            cause.uses.append(use)
            return cause
        at = route.locate(-clause.term, evidence.value) if isinstance(evidence, Witness) else ""
        uses = [use, *(cause.uses if cause else ())]
        self._causes[edit] = Cause(clause.place, evidence, at, keyword, uses, is_new_property)
        return self._causes[edit]

    def _asked_before(self, route: Route, keyword: str) -> set[str]:
        """The demands that the old schema made of the field with the same keyword."""
        return {
            self._names.demand(keyword, node[keyword], clause.term)
            for place, node in route.old.nodes.items()
            if keyword in node
            for clause in self._old.clauses(place)
            if clause.place == f"{place}/{keyword}"
        }


def _rank(use: Use) -> tuple[int, bool, int]:
    """Which use to show: the shallowest, then one that has no condition, then the shortest."""
    depth, length = length_of(named("", *use.segments))
    return depth, bool(use.when), length
