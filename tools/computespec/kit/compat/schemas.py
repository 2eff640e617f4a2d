"""Whether one schema accepts all that another does, and if not, which keywords are the cause."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from typing import Any, NamedTuple

from computespec.kit.base import pointers
from computespec.kit.compat.branches import aimed_branches
from computespec.kit.compat.results import Change, Comparison, breaking, undecided, verdict_of
from computespec.kit.compat.wording import complaint
from computespec.kit.schemas.documents import Origin
from computespec.kit.schemas.loading import LoadedSchema, load_value
from computespec.kit.schemas.solver.evaluation import Evaluation
from computespec.kit.schemas.solver.limits import Undecided, deep_stack
from computespec.kit.schemas.solver.pair import Pair, Witness
from computespec.kit.schemas.solver.terms import TRUE, Op, Term
from computespec.kit.schemas.solver.translation import Clause, Step

SECONDS = 3.0
# A shared definition is looked at from this many of its uses.
_MOST_VISITS = 8
# Of the time that is left, so that one hard keyword does not starve the rest.
_SHARE = 0.3
_LAST_MOMENT = 0.05


class _Turn(NamedTuple):
    step: Step
    # The rest of the subschema from which the step is taken.
    beside: Term


_Route = tuple[_Turn, ...]


def compare(old: Any, new: Any, *, seconds: float = SECONDS) -> Comparison:
    """Whether `new` accepts every document that `old` does. Raises `ToolError` for a bad schema."""
    return compare_loaded(*_loaded(old, new), seconds=seconds)


def compare_loaded(old: LoadedSchema, new: LoadedSchema, *, seconds: float = SECONDS) -> Comparison:
    with deep_stack():
        changes = _FaultFinder(Pair(old, new, seconds)).changes()
    changes = _as_written(changes, new)
    return Comparison(verdict=verdict_of(changes), changes=changes)


def proves_compatible(old: Any, new: Any, *, seconds: float = SECONDS) -> bool:
    """As `compare`, for a caller who does not need the causes."""
    with deep_stack(), suppress(Undecided):
        pair = Pair(*_loaded(old, new), seconds)
        return pair.find(-pair.rejecting.root) is None
    return False


def _loaded(old: Any, new: Any) -> tuple[LoadedSchema, LoadedSchema]:
    return load_value(old, "the old schema"), load_value(new, "the new schema")


def _as_written(changes: list[Change], new: LoadedSchema) -> list[Change]:
    """Each at the author's own place, which may have been restated more than once."""
    distinct: dict[tuple[Origin, str], Change] = {}
    for change in changes:
        origin = new.origin(change["schemaPath"] or "")
        change["schemaPath"] = origin.pointer
        if span := origin.span:
            change["file"], change["line"] = origin.file, span.line
        distinct.setdefault((origin, change["verdict"]), change)
    return list(distinct.values())


class _FaultFinder:
    """Walks the new schema, entering only the parts that an old document can fail."""

    def __init__(self, pair: Pair) -> None:
        self._pair = pair
        self._terms = pair.terms
        self._new = pair.rejecting
        self._changes: dict[str, Change] = {}
        self._visits: Counter[str] = Counter()
        self._entered: set[str] = set()
        self._cut_short = False

    def changes(self) -> list[Change]:
        whole = Clause("", self._new.root)
        overall = self._judge((), whole, TRUE, share=0.7)
        if overall is None:
            return []
        with suppress(RecursionError):
            self._visit((), "")
        changes = list(self._changes.values())
        # The walk may have run out of time, and the verdict does not depend on it.
        if verdict_of(changes) not in ("breaking", overall["verdict"]):
            changes.append(overall)
        if self._cut_short and verdict_of(changes) == "breaking":
            changes.append(undecided("", "the time ran out before every keyword was examined"))
        return sorted(changes, key=lambda change: change["verdict"])

    def _visit(self, route: _Route, place: str) -> None:
        if place in self._entered or self._visits[place] >= _MOST_VISITS:
            return
        self._visits[place] += 1
        self._entered.add(place)
        clauses = self._new.clauses(place) or [Clause(place, self._new.term(place))]
        suspects = list(self._suspects(route, clauses))
        for clause in suspects:
            beside = self._terms.all(other.term for other in suspects if other is not clause)
            if clause.step and clause.target is not None:
                self._visit((*route, _Turn(clause.step, beside)), clause.target)
                continue
            # What fails a union is blamed on the branch that it is plainly meant for, if any is.
            aims = aimed_branches(self._new, clause.place)
            for branch, aim in aims:
                step = Step(Op.ALL, condition=self._terms.all((aim, -clause.term)))
                self._visit((*route, _Turn(step, beside)), branch)
            unaimed = self._terms.any([clause.term, *(aim for _, aim in aims)])
            self._record(route, clause._replace(term=unaimed), beside)
        self._entered.remove(place)

    def _suspects(self, route: _Route, clauses: list[Clause]) -> Iterator[Clause]:
        """The clauses that are not proved to hold, found by halving."""
        if self._pair.clock.left <= _LAST_MOMENT:
            self._cut_short = True
            return
        fault = self._fault(route, -self._terms.all(clause.term for clause in clauses))
        with suppress(Undecided):
            if self._pair.find(fault, _SHARE) is None:
                return
        if len(clauses) == 1:
            yield clauses[0]
        else:
            yield from self._suspects(route, clauses[: len(clauses) // 2])
            yield from self._suspects(route, clauses[len(clauses) // 2 :])

    def _record(self, route: _Route, clause: Clause, beside: Term) -> None:
        known = self._changes.get(clause.place)
        if known and known["verdict"] == "breaking":
            return
        if change := self._judge(route, clause, beside, _SHARE):
            self._changes[clause.place] = change

    def _judge(self, route: _Route, clause: Clause, beside: Term, share: float) -> Change | None:
        pointer = clause.place
        try:
            witness = self._pair.find(self._fault(route, -clause.term), share)
            if witness is None:
                return None
            witness = self._alone(route, clause, beside) or self._pair.confirm(witness)
        except Undecided as why:
            return undecided(pointer, str(why))
        at = self._locate(route, -clause.term, witness.value)
        value = pointers.resolve(witness.value, at)
        message = complaint(self._new.schema, pointer, at, value)
        return breaking("schema", message, witness.value, at, pointer)

    def _alone(self, route: _Route, clause: Clause, beside: Term) -> Witness | None:
        """A witness that no other change touches, which is easier to read."""
        fault = self._terms.all((beside, -clause.term))
        for step, others in reversed(route):
            fault = self._terms.all((others, step.reaching(self._terms, fault)))
        with suppress(Undecided):
            if witness := self._pair.find(fault, _SHARE / 3):
                return self._pair.confirm(witness)
        return None

    def _fault(self, route: _Route, inner: Term) -> Term:
        for step, _ in reversed(route):
            inner = step.reaching(self._terms, inner)
        return inner

    def _locate(self, route: _Route, inner: Term, value: Any) -> str:
        """The pointer at which the route, followed through a witness, meets the fault."""
        pointer = ""
        for position, (step, _) in enumerate(route, start=1):
            if step.op == Op.ALL:
                continue
            if step.op == Op.MEMBER:
                keys = [k for k in value if Evaluation(self._terms, k).holds(step.condition)]
            else:
                keys = list(range(step.data[0], len(value))) if step.op == Op.COUNT else [step.data]
            rest = self._fault(route[position:], inner)
            key = next((k for k in keys if Evaluation(self._terms, value[k]).holds(rest)), None)
            if key is None:
                break
            pointer, value = pointers.join(pointer, key), value[key]
        return pointer
