"""One schema as the solver sees it: its subschemas, what surrounds each, and answers about them."""

from collections.abc import Iterable
from functools import cached_property
from typing import Any

from computespec.kit.base import pointers
from computespec.kit.lint.budget import Budget
from computespec.kit.schemas.compiled import CompiledSchema
from computespec.kit.schemas.documents import Origin
from computespec.kit.schemas.drafts import ANNOTATIONS
from computespec.kit.schemas.loading import LoadedSchema
from computespec.kit.schemas.solver.branching import find_value
from computespec.kit.schemas.solver.evaluation import Evaluation
from computespec.kit.schemas.solver.facts import Found
from computespec.kit.schemas.solver.limits import OutOfTime, Undecided
from computespec.kit.schemas.solver.narrowing import narrow
from computespec.kit.schemas.solver.search import Search
from computespec.kit.schemas.solver.terms import FALSE, KINDS, TRUE, Op, Term, Terms
from computespec.kit.schemas.solver.translation import Clause, Translation
from computespec.kit.schemas.subschemas import IN_PLACE, UNIONS, Steps, children

Node = dict[str, Any]
# Their subschemas pick values out, and do not say what a valid one is like.
_TESTS = frozenset({"if", "not", "contains"})
_DESCRIBING = IN_PLACE - _TESTS
# In characters and entries. The solver shares equal parts, so what it finds can be of any size.
_LARGEST_WITNESS = 10_000


class Prover:
    """Make and use one inside `deep_stack`. A place is a pointer into the normal form."""

    def __init__(self, loaded: LoadedSchema, formats: bool, budget: Budget) -> None:
        self.loaded = loaded
        self.formats = formats
        self.budget = budget
        self.terms = Terms()
        self.translation = Translation(self.terms, loaded, formats)
        # Every subschema that is an object, each before those that it holds.
        self.nodes: dict[str, Node] = {}
        # By place: the subschema that holds it, and the steps from there.
        self.holders: dict[str, tuple[str, Steps]] = {}
        self._search = Search(self.terms, budget.clock, find_value)
        self._empty: dict[str, bool] = {}
        self._bans: dict[str, bool] = {}
        self._parts: dict[str, dict[str, bool]] = {}
        self._companions: dict[str, list[str]] = {}
        self._unconditional: dict[str, Term] = {}
        if isinstance(loaded.root, dict):
            self._enter("", loaded.root)

    def _enter(self, place: str, node: Node) -> None:
        self.nodes[place] = node
        # A recursive term has to be finished before any search meets it.
        self.translation.term(place)
        for steps, child in children(node):
            if isinstance(child, dict):
                self.holders[inner := pointers.join(place, *steps)] = place, steps
                self._enter(inner, child)

    def term(self, place: str) -> Term:
        return self.translation.term(place)

    @cached_property
    def validator(self) -> CompiledSchema:
        root = self.loaded.closed_root
        assert isinstance(root, dict), "true and false have no subschema to ask about"
        return CompiledSchema(root, formats=self.formats)

    def field(self, name: str, value: Term = TRUE) -> Term:
        """The term of an object that has this field, with such a value."""
        return self.terms.atom(Op.FIELD, name, value)

    def example(self, place: str, *goal: Term) -> Found | None:
        """A value of which all the terms hold, if a small one is found. `place` is who asks."""
        answer = self._ask(place, goal)
        return answer if isinstance(answer, Found) and _is_small(answer.value) else None

    def refutes(self, place: str, *goal: Term) -> bool:
        """Whether it is proved that the terms all hold of no value."""
        return self._ask(place, goal) is None

    def is_empty(self, place: str) -> bool:
        """Whether a subschema that is an object is proved to accept nothing, on purpose or not."""
        if place not in self._empty:
            self._empty[place] = place in self.nodes and self.refutes(place, self.term(place))
        return self._empty[place]

    def _ask(self, place: str, goal: Iterable[Term]) -> Found | Undecided | None:
        self.budget.start_question()
        try:
            return self._search.solve(frozenset(goal))
        except (Undecided, OutOfTime, RecursionError):
            self.budget.undecided.add(place)
            return Undecided()

    def holds(self, term: Term, value: Any) -> bool | None:
        self.budget.check()
        return Evaluation(self.terms, value).holds(term)

    def kinds(self, *goal: Term) -> list[str]:
        """The kinds of value that are not plainly ruled out, as by `type` or `enum`."""
        whole = self.terms.all(goal)
        return [kind for kind in KINDS if narrow(self.terms, whole, kind) != FALSE]

    def declared_kinds(self, place: str) -> list[str]:
        """The kinds that `type`, `enum` and `const` allow, in a subschema and around it."""
        clauses = self.spelt_out(self.surroundings(place))
        return self.kinds(
            *(c.term for c in clauses if c.place.endswith(("/type", "/enum", "/const")))
        )

    def top(self, place: str) -> str:
        """The outermost subschema that describes the same value, with no `$ref` between them."""
        while place in self.holders and self.holders[place][1][0] in _DESCRIBING:
            place = self.holders[place][0]
        return place

    def is_written(self, place: str) -> bool:
        """Whether the author wrote it, and restating did not add it."""
        return self.loaded.added.isdisjoint((place, f"{place}/$ref", f"{place}/not"))

    def is_test(self, place: str) -> bool:
        """Whether it lies under an `if`, a `not` or a `contains`."""
        while place in self.holders:
            place, steps = self.holders[place]
            if steps[0] in _TESTS:
                return True
        return False

    def surroundings(self, place: str, without: str = "") -> list[Clause]:
        """All that is asked of a value that reaches a subschema, but for one keyword of that."""
        self.budget.check()
        left_out = f"{place}/{without}"
        clauses = [each for each in self.translation.clauses(place) if each.place != left_out]
        if place == self.top(place):
            return clauses
        holder, steps = self.holders[place]
        for clause in self.translation.clauses(holder):
            if clause.place == place and clause.step and clause.step.condition != TRUE:
                test = f"{holder}/if" if steps[0] in ("then", "else") else place
                clauses.append(Clause(test, clause.step.condition))
        keyword = steps[0] if steps[0] in UNIONS else pointers.join("", *steps)[1:]
        return clauses + self.surroundings(holder, keyword)

    def unconditional(self, place: str) -> Term:
        """What is asked of a value that reaches a subschema, less each `then` and `else`."""
        # All the parts of an `allOf` have the same answer, and there may be many.
        while place in self.holders and self.holders[place][1][0] == "allOf":
            place = self.holders[place][0]
        if place not in self._unconditional:
            clauses = self.spelt_out(self.surroundings(place))
            asked = (each.term for each in clauses if not each.place.endswith(("/then", "/else")))
            self._unconditional[place] = self.terms.all(asked)
        return self._unconditional[place]

    def parts(self, start: str) -> dict[str, bool]:
        """The subschemas that describe the same value, and whether each always applies."""
        self.budget.check()
        if start in self._parts:
            return self._parts[start]
        found = self._parts[start] = {}
        pending = [(start, True)]
        while pending:
            place, is_certain = pending.pop()
            if place in self.nodes and (place not in found or is_certain > found[place]):
                found[place], node = is_certain, self.nodes[place]
                if "$ref" in node and (target := self.translation.target(place)) is not None:
                    pending.append((target, is_certain))
                for steps, _ in reversed(children({k: node[k] for k in node if k in _DESCRIBING})):
                    pending.append(
                        (pointers.join(place, *steps), is_certain and steps[0] == "allOf")
                    )
        return found

    def certain_parts(self, place: str) -> list[str]:
        return [part for part, is_certain in self.parts(place).items() if is_certain]

    def companions(self, place: str) -> list[str]:
        """The subschemas that apply to a value whenever this one does, itself among them."""
        if place not in self._companions:
            holder, steps = self.holders.get(place, ("", ("",)))
            found = self.certain_parts(place)
            if steps[0] in _DESCRIBING:
                found += self.companions(holder)
            elif steps[0] in ("properties", "items"):
                # With a prefix, `items` is about other items.
                alike = [e for e in self.companions(holder) if "prefixItems" not in self.nodes[e]]
                twins = (pointers.join(each, *steps) for each in alike)
                found += [part for each in twins for part in self.certain_parts(each)]
            self._companions[place] = list(dict.fromkeys(found))
        return self._companions[place]

    @cached_property
    def users(self) -> dict[str, list[str]]:
        """By definition, the subschemas that refer to it."""
        found: dict[str, list[str]] = {}
        for place, node in self.nodes.items():
            if "$ref" in node and (target := self.translation.target(place)) is not None:
                found.setdefault(target, []).append(place)
        return found

    @cached_property
    def referred_into(self) -> set[Origin]:
        """Each place, as written, that a reference leads to or into."""
        targets = map(self.loaded.origin, self.users)
        return {Origin(file, each) for file, at in targets for each in pointers.lineage(at)}

    def is_ban(self, place: str) -> bool:
        """Whether a subschema is plainly meant to accept nothing, as `false` and `not: {}` are."""
        if place not in self._bans:
            self._bans[place] = self._is_ban(place)
        return self._bans[place]

    def _is_ban(self, place: str) -> bool:
        node = self.translation.node(place)
        if not isinstance(node, dict):
            return not node
        if "not" in node and self.term(f"{place}/not") == TRUE:
            # As written, since the keywords that a draft ignores are gone from the normal form.
            negated = self.loaded.origin(f"{place}/not").value
            if negated is True or negated.keys() <= ANNOTATIONS.keys() - {"format"}:
                return True
        if "$ref" in node and (target := self.translation.target(place)) and self.is_ban(target):
            return True
        return any(
            combine(map(self.is_ban, self.translation.branches(f"{place}/{keyword}")))
            for keyword, combine in (("allOf", any), ("anyOf", all), ("oneOf", all))
            if node.get(keyword)
        )

    def conflict(self, place: str, clauses: list[Clause], *given: Term) -> list[Clause]:
        """Of clauses that cannot all hold with the given terms, a few that are enough for that."""

        def fewest(held: list[Term], open_: list[Clause]) -> list[Clause]:
            if self.refutes(place, *held):
                return []
            if len(open_) < 2:
                return open_
            first, second = open_[: len(open_) // 2], open_[len(open_) // 2 :]
            second = fewest([*held, *terms_of(first)], second)
            return fewest([*held, *terms_of(second)], first) + second

        return fewest(list(given), self.spelt_out(clauses))

    def spelt_out(self, clauses: list[Clause]) -> list[Clause]:
        """Put the clauses of each `$ref` and `allOf` in its place."""
        found, seen = [], set()
        pending = clauses[::-1]
        while pending:
            clause = pending.pop()
            step, target = clause.step, clause.target
            if step and step.op == Op.ALL and step.condition == TRUE and target in self.nodes:
                pending += [] if target in seen else self.translation.clauses(target)[::-1]
                seen.add(target)
            else:
                found.append(clause)
        return found


def terms_of(clauses: Iterable[Clause]) -> list[Term]:
    return [clause.term for clause in clauses]


def _is_small(value: Any) -> bool:
    pending, size = [value], 0
    while pending and size <= _LARGEST_WITNESS:
        value = pending.pop()
        size += len(value) if isinstance(value, str | list | dict) else 0
        if isinstance(value, list | dict):
            pending += value.values() if isinstance(value, dict) else value
    return size <= _LARGEST_WITNESS
