"""Restates a schema of any draft, and all that it refers to, in the normal form.

A subschema that a reference leads to becomes a definition, once for each dynamic scope in which it
is reached. So the result needs no `$id`, no anchor and no dynamic reference.
"""

import posixpath
import re
from collections.abc import Mapping
from graphlib import CycleError, TopologicalSorter
from typing import Any, NamedTuple

from computespec.kit.base import pointers
from computespec.kit.schemas.documents import Origin, Resource, SchemaDocument, Scope
from computespec.kit.schemas.drafts import as_2020_12
from computespec.kit.schemas.references import REFERENCES, DynamicScope, Resolver, entered
from computespec.kit.schemas.subschemas import APPLICATORS, IN_PLACE, Steps, Subschema, map_children

MOST_SUBSCHEMAS = 200_000
_CONTAINS = ("contains", "minContains", "maxContains")
_CONSEQUENCES = ("then", "else")
_FOLLOWED = APPLICATORS.union(REFERENCES)
# What may have to move into an `allOf`.
_MAY_NOT_FIT = frozenset({"$dynamicRef", "$recursiveRef", "contains"})


class Unresolved(NamedTuple):
    """A reference to a document that is not at hand. Its `$ref` holds the absolute address."""

    address: str
    origin: Origin
    # Whether that document could refer back to a dynamic anchor of this schema.
    in_dynamic_scope: bool


class LoadedSchema(NamedTuple):
    """A schema in the normal form. Pointers are into `root`."""

    root: Subschema
    # The files that it was made from, the one that was asked for first.
    documents: list[SchemaDocument]
    # By the pointer of the subschema that holds the `$ref`.
    unresolved: Mapping[str, Unresolved]
    # The pointers of keywords that restating added, and that the author did not write.
    added: frozenset[str]
    # Of each place that is not where its parent's origin would put it. Use `origin`.
    origins: Mapping[str, Origin]

    @property
    def notes(self) -> list[str]:
        """What is wrong with its files, and did not stop them being read."""
        repeated = (each for document in self.documents for each in document.repeated_keys)
        return [f"{each} (the last was used)" for each in repeated]

    def origin(self, pointer: str = "") -> Origin:
        """Where the author wrote a subschema, a keyword, or part of a keyword's value."""
        known = next(each for each in pointers.lineage(pointer) if each in self.origins)
        document, written = self.origins[known]
        return Origin(document, written + pointer.removeprefix(known))


# A subschema as it is reached: its file, its pointer, and a scope that may change its meaning.
_Use = tuple[SchemaDocument, str, DynamicScope]


def restate(resolver: Resolver, start: Origin) -> LoadedSchema:
    """Write the normal form. Raises `ToolError` for a reference that leads nowhere, or loops."""
    earlier_pass = _EarlierPass(set(), False)
    while True:
        known = len(resolver.documents)
        writer = _Writer(resolver, start, earlier_pass)
        schema = writer.write()
        # A file that was read later may hold an `$id` that was looked for earlier.
        may_resolve = schema.unresolved and len(resolver.documents) > known
        needed = writer.for_next_pass()
        if needed == earlier_pass and not may_resolve:
            return schema
        earlier_pass = needed


class _EarlierPass(NamedTuple):
    """Facts that are needed before the walk meets them. A schema with any is written twice."""

    # Subschemas that a keyword holds and a reference leads to as well.
    held_targets: set[_Use]
    # Before 2020-12, `contains` marked no item as evaluated, and an `unevaluatedItems` can tell.
    hides_contains: bool


class _Writer:
    def __init__(self, resolver: Resolver, start: Origin, earlier_pass: _EarlierPass) -> None:
        self._resolver = resolver
        self._earlier_pass = earlier_pass
        self._start = _reached(start, ())
        self._names = _Names()
        self._held: set[_Use] = set()
        self._targets: set[_Use] = set()
        self._followed: dict[tuple[Resource, str, str, DynamicScope], _Use] = {}
        # By the root or a definition, the others that it applies to the same value.
        self._in_place: dict[_Use, list[_Use]] = {}
        self._origins: dict[str, Origin] = {}
        self._unresolved: dict[str, Unresolved] = {}
        self._added: set[str] = set()
        self._has_early_contains = self._has_unevaluated_items = False

    def write(self) -> LoadedSchema:
        root, definitions = self._definition(self._start, ""), {}
        for use, name in self._names.in_order:
            definitions[name] = self._definition(use, f"/$defs/{name}")
        if definitions:
            root["$defs"] = dict(sorted(definitions.items()))
        self._refuse_loops()
        documents, added = list(self._resolver.documents), frozenset(self._added)
        return LoadedSchema(root, documents, self._unresolved, added, self._origins)

    def for_next_pass(self) -> _EarlierPass:
        hides_contains = self._has_early_contains and self._has_unevaluated_items
        return _EarlierPass(
            self._earlier_pass.held_targets | self._held & self._targets, hides_contains
        )

    def _refuse_loops(self) -> None:
        """Refuse a subschema that applies itself to the same value, which has no meaning."""
        try:
            TopologicalSorter(self._in_place).prepare()
        except CycleError as cycle:
            origin = _origin(cycle.args[1][0])
            where = origin.pointer or "the root"
            raise origin.error(f"the schema at {where} refers to itself without end") from None

    def _definition(self, use: _Use, place: str) -> Any:
        origin = self._origins[place] = _origin(use)
        return self._subschema(origin.value, use, origin.document.scope(origin.pointer), place, use)

    def _subschema(self, node: Any, use: _Use, scope: Scope, place: str, top: _Use | None) -> Any:
        """Restate a subschema. `top` is the definition that applies it in place, if one does."""
        if not isinstance(node, dict):
            return node
        keywords, renamed = as_2020_12(node, scope.draft)
        for keyword, written in renamed.items():
            self._origins[f"{place}/{keyword}"] = _origin(use).at(written)
        if _FOLLOWED.isdisjoint(keywords):
            return keywords
        if len(self._held) + len(self._targets) > MOST_SUBSCHEMAS:
            problem = f"leads to more than the limit of {MOST_SUBSCHEMAS:,} subschemas"
            raise _origin(self._start).error(problem)
        self._has_unevaluated_items |= "unevaluatedItems" in keywords
        if _MAY_NOT_FIT.isdisjoint(keywords):
            return self._object(keywords, renamed, use, scope, place, top)
        # One object has room for one `$ref`.
        references = [keyword for keyword in REFERENCES if keyword in keywords]
        spare_references = [{keyword: keywords.pop(keyword)} for keyword in references[1:]]
        hidden = {}
        if "contains" in keywords and scope.draft.year < 2020:
            self._has_early_contains = True
            if self._earlier_pass.hides_contains:
                hidden = {each: keywords.pop(each) for each in _CONTAINS if each in keywords}
        restated = self._object(keywords, renamed, use, scope, place, top)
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
        dynamic = use[2]
        if keyword != "$ref":
            self._origins[f"{place}/$ref"] = _origin(use).at(keyword)
        # A reference is relative to its resource, and most are written many times in it.
        reference = scope.resource, keyword, repr(value), dynamic
        if reference not in self._followed:
            found = self._resolver.follow(_origin(use), keyword, value, dynamic)
            if isinstance(found, str):
                self._unresolved[place] = Unresolved(found, _origin(use).at(keyword), bool(dynamic))
                return found
            self._followed[reference] = _reached(found, dynamic)
        return self._address(self._followed[reference], top)

    def _address(self, target: _Use, top: _Use | None) -> str:
        self._targets.add(target)
        if top:
            self._in_place.setdefault(top, []).append(target)
        return "#" if target == self._start else f"#/$defs/{self._names.of(target)}"

    def _add(self, place: str, use: _Use) -> None:
        self._added.add(place)
        self._origins[place] = _origin(use)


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


def _reached(origin: Origin, dynamic: DynamicScope) -> _Use:
    document, pointer = origin
    return document, pointer, entered(dynamic, document.scope(pointer).resource)


def _origin(use: _Use) -> Origin:
    return Origin(use[0], use[1])
