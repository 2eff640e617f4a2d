"""The way from the root of the new schema to one of its subschemas."""

from typing import Any, NamedTuple

from computespec.kit.base import pointers
from computespec.kit.compat.fields import Field, Segment, named
from computespec.kit.schemas.solver.evaluation import Evaluation
from computespec.kit.schemas.solver.terms import TRUE, Op, Term, Terms
from computespec.kit.schemas.solver.translation import Step


class _Turn(NamedTuple):
    step: Step
    # The rest of the subschema from which the step is taken.
    beside: Term


class Route(NamedTuple):
    terms: Terms
    # What the old schema applies to the same field.
    old: Field
    turns: tuple[_Turn, ...] = ()
    segments: tuple[Segment, ...] = ()
    # What sets it apart from other routes to the field: conditions, tags and patterns of keys.
    marks: tuple[Term, ...] = ()
    # What else tells it from others: untagged branches, and what "all other entries" leaves out.
    unmarked: tuple[Term, ...] = ()
    # The old schema's pattern for the keys at which it ends, where the new one has lost that.
    pattern: str | None = None
    # It is followed past the limit on visits, only because it is the shortest so far.
    is_shortcut: bool = False

    @property
    def field(self) -> str:
        return named("", *self.segments)

    def then(self, step: Step, beside: Term, mark: Term = TRUE) -> "Route":
        marks = self.marks if mark == TRUE else (*self.marks, mark)
        route = self._replace(turns=(*self.turns, _Turn(step, beside)), marks=marks)
        if step.op == Op.ALL:
            return route
        segment: Segment = step.data if step.op in (Op.FIELD, Op.ITEM) else None
        return route._replace(
            old=self.old.beneath(segment), segments=(*self.segments, segment), pattern=None
        )

    def reaching(self, inner: Term, start: int = 0) -> Term:
        """The term for documents that have a value on this route of which `inner` holds."""
        for step, _ in reversed(self.turns[start:]):
            inner = step.reaching(self.terms, inner)
        return inner

    def passing(self, inner: Term) -> Term:
        """As `reaching`, by the keys and indexes alone, whichever branches they are in."""
        for step, _ in reversed(self.turns):
            inner = inner if step.op == Op.ALL else step.reaching(self.terms, inner)
        return inner

    def reaching_alone(self, inner: Term) -> Term:
        """As `reaching`, for documents that fail nothing else on the way."""
        for step, beside in reversed(self.turns):
            inner = self.terms.all((beside, step.reaching(self.terms, inner)))
        return inner

    def locate(self, inner: Term, value: Any) -> str:
        """Follow the route through a document, and give the pointer at which `inner` holds."""
        pointer = ""
        for position, (step, _) in enumerate(self.turns, start=1):
            if step.op == Op.ALL:
                continue
            if step.op == Op.MEMBER:
                keys = [k for k in value if Evaluation(self.terms, k).holds(step.condition)]
            else:
                keys = list(range(step.data[0], len(value))) if step.op == Op.COUNT else [step.data]
            rest = self.reaching(inner, position)
            key = next((k for k in keys if Evaluation(self.terms, value[k]).holds(rest)), None)
            if key is None:
                break
            pointer, value = pointers.join(pointer, key), value[key]
        return pointer
