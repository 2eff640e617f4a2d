"""Restates a schema of any draft, and all that it refers to, in the normal form.

A subschema that a reference leads to becomes a definition, once for each dynamic scope in which it
is reached. So the result needs no `$id`, no anchor and no dynamic reference.
"""

import posixpath
import re
from collections.abc import Callable, Iterable, Mapping
from graphlib import CycleError, TopologicalSorter
from itertools import pairwise
from typing import Any, NamedTuple

from computespec.kit.base import pointers
from computespec.kit.schemas.documents import (
    Flaw,
    FlawError,
    Origin,
    Resource,
    SchemaDocument,
    Scope,
)
from computespec.kit.schemas.drafts import KUBERNETES, as_2020_12
from computespec.kit.schemas.kubernetes import SKIPPED_FOR_NULL
from computespec.kit.schemas.loaded import LoadedSchema, Unresolved, stand_in_for
from computespec.kit.schemas.references import REFERENCES, DynamicScope, Resolver, entered
from computespec.kit.schemas.subschemas import APPLICATORS, IN_PLACE, Steps, map_children

MOST_SUBSCHEMAS = 200_000
_CONTAINS = ("contains", "minContains", "maxContains")
_CONSEQUENCES = ("then", "else")
_FOLLOWED = APPLICATORS.union(REFERENCES)
# What may have to move into an `allOf`.
_MAY_NOT_FIT = frozenset({"$dynamicRef", "$recursiveRef", "contains"})


# A subschema as it is reached: its file, its pointer, and a scope that may change its meaning.
_Use = tuple[SchemaDocument, str, DynamicScope]


def restate(
    resolver: Resolver,
    start: Origin,
    also: Callable[[], Iterable[Origin]] | None = None,
    *,
    tolerant: bool = False,
) -> LoadedSchema:
    """Write the normal form. `also` gives subschemas to define even if nothing refers to them.

    A reference that leads nowhere, or round in a circle, raises `FlawError`. If `tolerant`, it is
    left unresolved instead.
    """
    earlier_pass = _EarlierPass(set(), False, {})
    while True:
        known = len(resolver.documents)
        extra = list(also()) if also else []
        writer = _Writer(resolver, start, earlier_pass, tolerant)
        schema = writer.write(extra)
        # A file that was read later may have definitions, or an `$id` that was looked for earlier.
        may_grow = (also or schema.unresolved) and len(resolver.documents) > known
        needed = writer.for_next_pass()
        if needed == earlier_pass and not may_grow:
            return schema
        earlier_pass = needed


class _EarlierPass(NamedTuple):
    """Facts that are needed before the walk meets them. A schema with any is written twice."""

    # Subschemas that a keyword holds and a reference leads to as well.
    held_targets: set[_Use]
    # Before 2020-12, `contains` marked no item as evaluated, and an `unevaluatedItems` can tell.
    hides_contains: bool
    # One reference of each loop.
    endless: dict[Origin, Flaw]


class _Writer:
    def __init__(
        self, resolver: Resolver, start: Origin, earlier_pass: _EarlierPass, tolerant: bool
    ) -> None:
        self._tolerant = tolerant
        self._flaws: dict[Origin, Flaw] = {}
        self._endless = dict(earlier_pass.endless)
        self._resolver = resolver
        self._earlier_pass = earlier_pass
        self._start = _reached(start, ())
        self._names = _Names()
        self._held: set[_Use] = set()
        self._targets: set[_Use] = set()
        self._followed: dict[tuple[Resource, str, str, DynamicScope], _Use] = {}
        # By the root or a definition, the others that it applies to the same value, each
        # with the references that do so.
        self._in_place: dict[_Use, dict[_Use, list[Origin]]] = {}
        self._origins: dict[str, Origin] = {}
        self._unresolved: dict[str, Unresolved] = {}
        self._added: set[str] = set()
        self._has_early_contains = self._has_unevaluated_items = False

    def write(self, also: list[Origin]) -> LoadedSchema:
        root, definitions = self._definition(self._start, ""), {}
        if also and not isinstance(root, dict):
            # A stream of CRDs is a list, and is given its root later.
            root = {"not": {}} if root is False else {}
        for origin in also:
            self._address(_reached(origin, ()))
        for use, name in self._names.in_order:
            definitions[name] = self._definition(use, f"/$defs/{name}")
        if definitions:
            root["$defs"] = dict(sorted(definitions.items()))
        self._refuse_loops()
        documents, added = list(self._resolver.documents), frozenset(self._added)
        return LoadedSchema(
            root, documents, self._unresolved, added, self._origins, tuple(self._flaws.values())
        )

    def for_next_pass(self) -> _EarlierPass:
        hides_contains = self._has_early_contains and self._has_unevaluated_items
        return _EarlierPass(
            self._earlier_pass.held_targets | self._held & self._targets,
            hides_contains,
            self._endless,
        )

    def _refuse_loops(self) -> None:
        """Refuse a subschema that applies itself to the same value, which has no meaning."""
        while loop := _loop_in(self._in_place):
            # Some step of it is a reference that the author wrote.
            user, target = next(step for step in loop if self._in_place[step[0]][step[1]])
            problem = f"the schema at {target[1] or 'the root'} refers to itself without end"
            for reference in self._in_place[user].pop(target):
                self._endless[reference] = self._tolerate(Flaw("endless-ref", reference, problem))

    def _tolerate(self, flaw: Flaw) -> Flaw:
        if not self._tolerant:
            raise FlawError(flaw)
        return self._flaws.setdefault(flaw.origin, flaw)

    def _definition(self, use: _Use, place: str) -> Any:
        origin = self._origins[place] = _origin(use)
        return self._subschema(origin.value, use, origin.document.scope(origin.pointer), place, use)

    def _subschema(self, node: Any, use: _Use, scope: Scope, place: str, top: _Use | None) -> Any:
        """Restate a subschema. `top` is the definition that applies it in place, if one does."""
        if not isinstance(node, dict):
            return node
        keywords, renamed = as_2020_12(node, scope.draft)
        for keyword, written in renamed.items():
            self._origins[f"{place}/{keyword}"] = Origin(use[0], f"{use[1]}/{written}")
        if _FOLLOWED.isdisjoint(keywords):
            return keywords
        if len(self._held) + len(self._targets) > MOST_SUBSCHEMAS:
            problem = f"leads to more than the limit of {MOST_SUBSCHEMAS:,} subschemas"
            raise _origin(self._start).error(problem)
        self._has_unevaluated_items |= "unevaluatedItems" in keywords
        skips_null = scope.draft is KUBERNETES and node.get("nullable") is True
        if _MAY_NOT_FIT.isdisjoint(keywords) and not skips_null:
            return self._object(keywords, renamed, use, scope, place, top)
        # One object has room for one `$ref`.
        references = [keyword for keyword in REFERENCES if keyword in keywords]
        spare_references = [{keyword: keywords.pop(keyword)} for keyword in references[1:]]
        hidden = {}
        if "contains" in keywords and scope.draft.year < 2020:
            self._has_early_contains = True
            if self._earlier_pass.hides_contains:
                hidden = {each: keywords.pop(each) for each in _CONTAINS if each in keywords}
        unless_null = {k: keywords.pop(k) for k in SKIPPED_FOR_NULL if skips_null and k in keywords}
        restated = self._object(keywords, renamed, use, scope, place, top)
        if unless_null:
            self._add(f"{place}/if", use, "nullable")
            self._add(f"{place}/if/type", use, "nullable")
            self._add(f"{place}/else", use)
            restated["if"] = {"type": "null"}
            restated["else"] = self._object(unless_null, {}, use, scope, f"{place}/else", top)
        for group in filter(None, (*spare_references, hidden)):
            if isinstance(branches := restated.setdefault("allOf", []), list):
                inner = f"{place}/allOf/{len(branches)}"
                self._origins[inner] = _origin(use)
                if group is hidden:
                    # What is under `not` marks nothing as evaluated.
                    self._add(f"{inner}/not", use)
                    self._add(inner := f"{inner}/not/not", use)
                branch = self._object(group, {}, use, scope, inner, top)
                branches.append({"not": {"not": branch}} if group is hidden else branch)
        return restated

    def _object(
        self,
        keywords: dict[str, Any],
        renamed: dict[str, str],
        use: _Use,
        scope: Scope,
        place: str,
        top: _Use | None,
    ) -> dict[str, Any]:
        document, pointer, dynamic = use
        restated = {}
        for keyword, value in keywords.items():
            if keyword not in _FOLLOWED:
                restated[keyword] = value
            elif keyword in REFERENCES:
                restated["$ref"] = self._reference(keyword, value, use, scope, place, top)
            else:
                applies = keyword in IN_PLACE and (keyword not in _CONSEQUENCES or "if" in keywords)
                written = document, f"{pointer}/{renamed.get(keyword, keyword)}", dynamic
                here, holder = f"{place}/{keyword}", top if applies else None
                restated[keyword] = self._children(keyword, value, written, scope, here, holder)
        return restated

    def _children(
        self, keyword: str, value: Any, use: _Use, scope: Scope, place: str, top: _Use | None
    ) -> Any:
        """Restate the subschemas that a keyword holds. `use` and `place` are the keyword's."""
        document, pointer, dynamic = use
        held_targets = self._earlier_pass.held_targets

        def child(steps: Steps, node: Any) -> Any:
            entry = pointers.join("", steps[-1]) if len(steps) > 1 else ""
            written = pointer + entry
            own = document.scopes.get(written, scope)
            inner = document, written, dynamic if own is scope else entered(dynamic, own.resource)
            if held_targets and inner in held_targets:
                # A definition is written once, so where it stood there is a reference to it.
                self._add(f"{place}{entry}/$ref", inner)
                return {"$ref": self._address(inner, top)}
            self._held.add(inner)
            return self._subschema(node, inner, own, place + entry, top)

        return map_children(keyword, value, child)

    def _reference(
        self, keyword: str, value: Any, use: _Use, scope: Scope, place: str, top: _Use | None
    ) -> str:
        dynamic, here = use[2], Origin(use[0], f"{use[1]}/{keyword}")
        if keyword != "$ref":
            self._origins[f"{place}/$ref"] = here
        if here in self._endless:
            return self._stand_in(self._endless[here], place)
        # A reference is relative to its resource, and most are written many times in it.
        reference = scope.resource, keyword, repr(value), dynamic
        if reference not in self._followed:
            try:
                found = self._resolver.follow(_origin(use), keyword, value, dynamic)
            except FlawError as error:
                return self._stand_in(error.flaw, place)
            if isinstance(found, str):
                self._unresolved[place] = Unresolved(found, here, bool(dynamic))
                return found
            self._followed[reference] = _reached(found, dynamic)
        return self._address(self._followed[reference], top, here)

    def _stand_in(self, flaw: Flaw, place: str) -> str:
        unresolved = self._unresolved[place] = stand_in_for(self._tolerate(flaw))
        return unresolved.address

    def _address(self, target: _Use, top: _Use | None = None, *references: Origin) -> str:
        self._targets.add(target)
        if top:
            self._in_place.setdefault(top, {}).setdefault(target, []).extend(references)
        return "#" if target == self._start else f"#/$defs/{self._names.of(target)}"

    def _add(self, place: str, use: _Use, *keyword: str) -> None:
        self._added.add(place)
        self._origins[place] = _origin(use).at(*keyword)


class _Names:
    """Names each definition after its key or its file. Names are unique and need no escaping."""

    def __init__(self) -> None:
        self.in_order: list[tuple[_Use, str]] = []
        self._given: dict[_Use, str] = {}
        self._last_number: dict[str, int] = {}

    def of(self, use: _Use) -> str:
        if use not in self._given:
            origin = _origin(use)
            file = posixpath.basename(origin.document.path or origin.file).partition(".")[0]
            name = stem = re.sub("[^-.A-Za-z0-9_]", "_", origin.last_segment or file) or "schema"
            while name in self._last_number:
                self._last_number[stem] += 1
                name = f"{stem}-{self._last_number[stem]}"
            self._last_number[name] = 1
            self._given[use] = name
            self.in_order.append((use, name))
        return self._given[use]


def _loop_in(graph: Mapping[_Use, Iterable[_Use]]) -> list[tuple[_Use, _Use]]:
    """The steps of one loop, or none."""
    try:
        TopologicalSorter(graph).prepare()
    except CycleError as cycle:
        return list(pairwise(reversed(cycle.args[1])))
    return []


def _reached(origin: Origin, dynamic: DynamicScope) -> _Use:
    document, pointer = origin
    return document, pointer, entered(dynamic, document.scope(pointer).resource)


def _origin(use: _Use) -> Origin:
    return Origin(use[0], use[1])
