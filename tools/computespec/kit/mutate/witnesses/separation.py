"""Asks the solver for documents that a schema and its mutant judge differently.

The schema is translated once, and a mutant costs only the subschemas that its edit touches. The
search starts at the value that the edit is about, which is then set in a small valid document.
That is its *host*. Where the host spoils it, the search moves outwards, and in the end
solves for a whole document.
"""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cached_property
from itertools import islice
from typing import Any

from computespec.kit.base import pointers
from computespec.kit.mutate.edits.keywords import Edit
from computespec.kit.mutate.suites.reach import Reach, Scope
from computespec.kit.mutate.suites.slices import Mutant
from computespec.kit.mutate.suites.suite import Suite
from computespec.kit.mutate.witnesses.refining import PINS_A_FLAW, Spot, Witness, refined
from computespec.kit.schemas.compiled import target_pointer
from computespec.kit.schemas.solver.branching import find_value
from computespec.kit.schemas.solver.facts import Found
from computespec.kit.schemas.solver.limits import Clock, OutOfTime, Undecided
from computespec.kit.schemas.solver.search import Search
from computespec.kit.schemas.solver.terms import Op, Term, Terms
from computespec.kit.schemas.solver.translation import Translation
from computespec.kit.schemas.subschemas import subschemas

_STEPS_AN_EDIT = 6_000
_SECONDS_AN_EDIT = 4.0
_MOST_HOSTS = 4
_MOST_LEVELS = 5
_SHALLOW_LEVELS = 8
_MOST_LONE_FAULTS = 6
_DEPENDENT = ("dependentRequired", "dependentSchemas")
# What a subschema with no `type` is evidently about, by a keyword that it has.
_KINDS_MEANT = {
    **dict.fromkeys(("properties", "patternProperties", "required"), "object"),
    **dict.fromkeys(("items", "prefixItems"), "array"),
    **dict.fromkeys(("minimum", "maximum"), "integer"),
}


class _Budget(Clock):
    """Counts steps, so that a slow machine gives up on the same edits. Time is the backstop."""

    def __init__(self) -> None:
        super().__init__(_SECONDS_AN_EDIT)
        self._steps = _STEPS_AN_EDIT

    def renew(self) -> None:
        _Budget.__init__(self)

    def check(self) -> None:
        self._steps -= 1
        if self._steps < 0:
            raise OutOfTime
        super().check()


class _Edited(Translation):
    """Translates the subschemas of a scope afresh, when asked, and borrows all the others.

    An entry that is a top stays as it was, even where recursion reaches it. If the edit then
    changes nothing at any top, by induction on the depth of a value it changes nothing at all.
    """

    def __init__(self, original: Translation, reach: Reach, edit: Edit, scope: Scope) -> None:
        self._original = original
        self._reach = reach
        self._edit = edit
        self._scope = scope
        super().__init__(original.terms, original.schema, original.formats)

    def node(self, place: str) -> Any:
        if pointers.within(place, self._edit.pointer):
            return pointers.resolve(self._edit.node, place.removeprefix(self._edit.pointer))
        return self._original.node(place)

    def term(self, place: str) -> Term:
        node = self.node(place)
        # By identity, since dropping a branch moves those after it.
        before = None if isinstance(node, bool) else self._reach.places.get(id(node))
        if before is None:
            return super().term(place)
        is_closed = self._reach.entrance(before) and before not in self._scope.opened
        if before in self._scope.inside and not is_closed:
            return super().term(place)
        return self._original.term(before)

    def top(self, place: str) -> Term:
        if place != self._edit.pointer and pointers.within(place, self._edit.pointer):
            # One inside the edited subschema, which refers back to it, may have moved or gone.
            inside = subschemas(self._edit.node, self._edit.pointer)
            now = next((at for at, node in inside if node is self._reach.nodes[place]), None)
            return self._original.term(place) if now is None else super().term(now)
        return super().term(place)


def _shallow_searches(like: Search) -> list[Search]:
    """Searches for values of growing depth. Their failures prove nothing."""

    def above(lower: Search) -> Search:
        return Search(like.terms, like.clock, lambda _, goal: find_value(lower, goal))

    searches = [Search(like.terms, like.clock, lambda _, goal: None)]
    for _ in range(_SHALLOW_LEVELS):
        searches.append(above(searches[-1]))
    return searches[2::2]


def _kind_meant(reach: Reach, place: str) -> str | None:
    node = reach.nodes[place]
    while isinstance(node, dict) and "type" not in node:
        if kinds := [kind for keyword, kind in _KINDS_MEANT.items() if keyword in node]:
            return kinds[0]
        node = reach.nodes[target_pointer(node)] if "$ref" in node else True
    return None


class Separator:
    """Finds witnesses, inside `deep_stack`. An answer may depend on earlier questions."""

    def __init__(self, suite: Suite) -> None:
        self._suite = suite
        self._reach = suite.reach
        self._terms = Terms()
        self._original = Translation(self._terms, suite.schema, suite.engines.formats)
        self._budget = _Budget()
        self._search = Search(self._terms, self._budget, find_value)
        # In a recursive schema the search dives as deep as it can, so shallow values come first.
        self._shallow_searches = _shallow_searches(self._search) if self._terms.aliases else []
        # By subschema: a valid document, and the value in it on which that has the last word.
        self._hosts: dict[str, Spot | None] = {"": Spot(None)}
        # By subschema: a valid document, and an object in it to which its properties can be added.
        self._frames: dict[str, Spot] = {}

    def witness(self, edit: Edit, mutant: Mutant) -> Witness | None:
        """The best witness found, or None if it is proved that there is none.

        Raises `Undecided` when there is neither.
        """
        self._budget.renew()
        try:
            return self._best(edit, mutant)
        except OutOfTime:
            raise Undecided("the search was too long") from None
        except RecursionError:
            raise Undecided("the schema is nested too deeply") from None

    def values(self, edit: Edit) -> list[Any]:
        """Values on which the edited subschema itself changes its verdict."""
        self._budget.renew()
        edited = _Edited(self._original, self._reach, edit, self._reach.scope(edit.pointer, 0))
        with suppress(Undecided, OutOfTime, RecursionError):
            return list(self._differing(edited, edit.pointer, edit))
        return []

    def host(self, place: str) -> Spot | None:
        """A valid document, and the value in it that the subschema is asked about."""
        self._budget.renew()
        with suppress(OutOfTime, RecursionError):
            return next(filter(None, map(self._host, self._reach.scope(place, 0).tops)), None)
        return None

    def _best(self, edit: Edit, mutant: Mutant) -> Witness | None:
        tried: list[Witness] = []
        try:
            for found in self._candidates(edit, lambda: any(not w.objection for w in tried)):
                if witness := refined(self._suite, edit, mutant, found):
                    tried.append(witness)
                    if not any(witness.flaws):
                        break
        except (Undecided, OutOfTime):
            if not tried:
                raise
        return min(tried, key=lambda witness: witness.flaws, default=None)

    def _candidates(self, edit: Edit, has_one: Callable[[], bool]) -> Iterator[Spot]:
        """Documents to try until one will do. Once the caller `has_one`, only cheap ones follow.

        If they end before that, the edit is proved to change no verdict.
        """
        if edit.pointer not in self._reach.nodes:
            return
        if (text := self._lost_string(edit)) is not None:
            top = self._reach.scope(edit.pointer, 0).tops[0]
            yield from (host.holding(text) for host in self._likely_hosts(top))
        for levels in range(_MOST_LEVELS + 1):
            scope = self._reach.scope(edit.pointer, levels)
            if scope.tops == [""]:
                break
            edited = _Edited(self._original, self._reach, edit, scope)
            unsettled = 0
            for top in scope.tops:
                differs = False
                try:
                    for value in self._differing(edited, top, edit):
                        differs = True
                        yield from (host.holding(value) for host in self._likely_hosts(top))
                except Undecided:
                    differs = True
                if has_one():
                    return
                unsettled += differs
                if unsettled == _MOST_HOSTS:
                    break
            if not unsettled:
                return
        yield from map(Spot, self._whole_documents(edit))

    def _lost_string(self, edit: Edit) -> str | None:
        """A string that the edit evidently takes away. It spares a search of two long patterns."""
        if edit.lost is not None:
            with suppress(Undecided):
                goal = self._terms.kind("string"), self._terms.atom(Op.MATCH, edit.lost)
                if found := self._search.solve(frozenset(goal)):
                    return str(found.value)
        return edit.removed

    def _whole_documents(self, edit: Edit) -> Iterator[Any]:
        edited = _Edited(self._original, self._reach, edit, self._reach.scope(edit.pointer, None))
        differs = False
        for document in self._differing(edited, "", edit):
            differs = True
            yield document
        if differs:
            # For a caller to whom none was valid under every engine.
            goal = (self._original.root, -edited.root, self._strictest_root)
            if found := self._solve(*goal):
                yield found.value
            raise Undecided("the engine did not confirm the document that was built")

    @cached_property
    def _strictest_root(self) -> Term:
        return Translation(self._terms, self._suite.engines.strictest, formats=True).root

    def _solve(self, *terms: Term) -> Found | None:
        goal = frozenset(terms)
        for search in self._shallow_searches:
            with suppress(Undecided):
                if found := search.solve(goal):
                    return found
        return self._search.solve(goal)

    def _differing(self, edited: _Edited, place: str, edit: Edit) -> Iterator[Any]:
        before, after = self._original.term(place), edited.top(place)
        goals = [(after, -before), (before, -after)]
        doubt = None
        if not edit.loosens and (kind := _kind_meant(self._reach, place)):
            with suppress(Undecided):
                if found := self._solve(before, -after, self._terms.kind(kind)):
                    yield found.value
        for goal in goals if edit.loosens else reversed(goals):
            try:
                if found := self._solve(*goal):
                    yield found.value
                    if goal is goals[0]:
                        yield from self._with_one_fault(place, after)
            except Undecided as why:
                doubt = why
        if doubt:
            raise doubt

    def _with_one_fault(self, place: str, accepted: Term) -> Iterator[Any]:
        """Accepted values that break one keyword each, for an edit that drops several."""
        for fault in islice(self._lone_faults(place, frozenset()), _MOST_LONE_FAULTS):
            if found := self._solve(accepted, fault):
                yield found.value

    def _lone_faults(self, place: str, entered: frozenset[str]) -> Iterator[Term]:
        clauses = self._original.clauses(place)
        for clause in clauses:
            others = [each.term for each in clauses if each is not clause]
            if clause.step is None or clause.target is None:
                yield self._terms.all([*others, -clause.term])
            elif clause.target not in entered:
                for inner in self._lone_faults(clause.target, entered | {place}):
                    yield self._terms.all([*others, clause.step.reaching(self._terms, inner)])
            self._budget.check()

    def _likely_hosts(self, top: str) -> Iterator[Spot]:
        """First where a sibling property was found to fit, which takes no search."""
        link = self._reach.entrance(top)
        frame = self._frames.get(link.holder) if link and top not in self._hosts else None
        if link and frame and link.steps[0] == "properties":
            key = link.steps[1]
            document = frame.holding({**frame.value, key: None}).document
            yield Spot(document, pointers.join(frame.pointer, key))
        if host := self._host(top):
            yield host

    def _host(self, top: str) -> Spot | None:
        if top not in self._hosts:
            # While it is being found, a recursive schema must look for another way in.
            self._hosts[top] = None
            with suppress(Undecided):
                self._hosts[top] = self._find_host(top)
        return self._hosts[top]

    def _find_host(self, top: str) -> Spot | None:
        """A document that would be invalid if the subschema allowed nothing."""
        link = self._reach.entrance(top)
        if link is None or link.steps == ("propertyNames",):
            return None
        node = self._reach.nodes[link.holder]
        closed = pointers.replaced(node, pointers.join("", *link.steps), False)
        edit = Edit(link.holder, "", closed, link.steps, loosens=False)
        mutant = self._suite.mutant(edit)
        for found in self._candidates(edit, lambda: False):
            witness = refined(self._suite, edit, mutant, found)
            if not (witness and witness.valid) or witness.objection == PINS_A_FLAW:
                continue
            for visit in self._reach.visits(witness.document):
                if visit.place == top:
                    host = Spot(witness.document, visit.pointer)
                    # What only this field needs would clutter the tests of its siblings.
                    needs_others = any(link.steps[-1] in node.get(k, ()) for k in _DEPENDENT)
                    if link.steps[0] == "properties" and not needs_others:
                        self._frames.setdefault(link.holder, self._frame(host))
                    return host
        return None

    def _frame(self, host: Spot) -> Spot:
        """The object that holds a host's value, less that value if it can do without."""
        frame = Spot(host.document, host.pointer.rpartition("/")[0])
        key = pointers.split(host.pointer)[-1]
        bare = frame.holding({name: value for name, value in frame.value.items() if name != key})
        return bare if self._suite.engines.ours(bare.document) else frame
