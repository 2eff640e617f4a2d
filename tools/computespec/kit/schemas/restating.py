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
from computespec.kit.schemas.documents import Origin, SchemaDocument
from computespec.kit.schemas.drafts import Keyword, as_2020_12
from computespec.kit.schemas.references import REFERENCES, DynamicScope, Resolver, entered
from computespec.kit.schemas.subschemas import (
    APPLICATORS,
    IN_PLACE,
    Steps,
    Subschema,
    children,
    map_children,
)

MOST_SUBSCHEMAS = 200_000
_CONTAINS = ("contains", "minContains", "maxContains")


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
    # Of each subschema and each renamed keyword. Use `origin`.
    origins: Mapping[str, Origin]

    def origin(self, pointer: str = "") -> Origin:
        """Where the author wrote a subschema, a keyword, or part of a keyword's value."""
        known = next(each for each in pointers.lineage(pointer) if each in self.origins)
        document, written = self.origins[known]
        return Origin(document, written + pointer.removeprefix(known))


class _Use(NamedTuple):
    """A subschema as it is reached. The same one may mean something else in another scope."""

    origin: Origin
    dynamic: DynamicScope


def restate(resolver: Resolver, start: Origin) -> LoadedSchema:
    """Raises `ToolError` for a reference that leads nowhere, or round in a circle."""
    while True:
        known = len(resolver.documents)
        graph = _Graph(resolver, start)
        # A file that was read later may hold an `$id` that was looked for earlier.
        if not graph.has_unresolved or len(resolver.documents) == known:
            break
    graph.refuse_loops()
    return _Writer(graph).write(resolver.documents)


class _Graph:
    """The subschemas that the start leads to, each with its keywords in 2020-12."""

    def __init__(self, resolver: Resolver, start: Origin) -> None:
        self._resolver = resolver
        # A reference's value is its target, or an address. Anything but an object has no keywords.
        self.keywords: dict[_Use, dict[str, Keyword]] = {}
        # Each subschema's own, by the steps to them in 2020-12.
        self.children: dict[_Use, dict[Steps, _Use]] = {}
        # Those that a reference leads to, in the order found.
        self.targets: dict[_Use, None] = {}
        self.has_unresolved = False
        self._in_place: dict[_Use, list[_Use]] = {}
        self._pending: list[tuple[_Use, Any]] = []
        self.start = self._reach(start, (), start.value)
        for use, node in self._pending:
            if use not in self.keywords and isinstance(node, dict):
                self._visit(use, node)
            if len(self._pending) > MOST_SUBSCHEMAS:
                raise start.error(f"leads to more than the limit of {MOST_SUBSCHEMAS:,} subschemas")

    def refuse_loops(self) -> None:
        """A subschema that applies itself to the same value has no meaning."""
        try:
            TopologicalSorter(self._in_place).prepare()
        except CycleError as cycle:
            origin = cycle.args[1][0].origin
            where = origin.pointer or "the root"
            raise origin.error(f"the schema at {where} refers to itself without end") from None

    def _reach(self, origin: Origin, dynamic: DynamicScope, node: Any) -> _Use:
        use = _Use(origin, entered(dynamic, origin.document.scope(origin.pointer).resource))
        self._pending.append((use, node))
        return use

    def _visit(self, use: _Use, node: dict[str, Any]) -> None:
        origin = use.origin
        keywords = as_2020_12(node, origin.document.scope(origin.pointer).draft)
        self.keywords[use] = keywords
        self.children[use] = {}
        for keyword, (value, written) in keywords.items():
            if keyword in REFERENCES:
                keywords[keyword] = Keyword(self._follow(use, keyword), written)
            elif keyword in APPLICATORS:
                for steps, child in children({keyword: value}):
                    inner = self._reach(origin.at(written, *steps[1:]), use.dynamic, child)
                    self.children[use][steps] = inner
                    is_idle = keyword in ("then", "else") and "if" not in keywords
                    if keyword in IN_PLACE and not is_idle:
                        self._in_place.setdefault(use, []).append(inner)

    def _follow(self, use: _Use, keyword: str) -> _Use | str:
        found = self._resolver.follow(use.origin, keyword, use.dynamic)
        if isinstance(found, str):
            self.has_unresolved = True
            return found
        target = self._reach(found, use.dynamic, found.value)
        self.targets[target] = None
        self._in_place.setdefault(use, []).append(target)
        return target


class _Writer:
    def __init__(self, graph: _Graph) -> None:
        self._graph = graph
        self._names = _unique_names([use for use in graph.targets if use != graph.start])
        self._origins: dict[str, Origin] = {}
        self._unresolved: dict[str, Unresolved] = {}
        self._added: set[str] = set()
        self._sees_evaluated_items = any("unevaluatedItems" in k for k in graph.keywords.values())

    def write(self, documents: list[SchemaDocument]) -> LoadedSchema:
        root = self._whole(self._graph.start, "")
        if self._names:
            named = sorted(self._names.items(), key=lambda each: each[1])
            root["$defs"] = {name: self._whole(use, f"/$defs/{name}") for use, name in named}
        added = frozenset(self._added)
        return LoadedSchema(root, list(documents), self._unresolved, added, self._origins)

    def _in_line(self, use: _Use, pointer: str) -> Any:
        """A definition is written once, so where it stood there is a reference to it."""
        if use not in self._graph.targets:
            return self._whole(use, pointer)
        self._origins[pointer] = use.origin
        self._add(f"{pointer}/$ref", use)
        return {"$ref": self._address(use)}

    def _whole(self, use: _Use, pointer: str) -> Any:
        self._origins[pointer] = use.origin
        if use not in self._graph.keywords:
            return use.origin.value
        keywords = dict(self._graph.keywords[use])
        # One object has room for one `$ref`.
        references = [keyword for keyword in REFERENCES if keyword in keywords]
        groups: list[tuple[tuple[str, ...], dict[str, Keyword]]]
        groups = [((), {keyword: keywords.pop(keyword)}) for keyword in references[1:]]
        draft = use.origin.document.scope(use.origin.pointer).draft
        if "contains" in keywords and draft.year < 2020 and self._sees_evaluated_items:
            # Before 2020-12, `contains` marked no item as evaluated. Nor does what is under `not`.
            hidden = {each: keywords.pop(each) for each in _CONTAINS if each in keywords}
            groups.append((("not", "not"), hidden))
        node = self._object(use, pointer, keywords)
        for wrappers, group in groups:
            if isinstance(node.setdefault("allOf", []), list):
                place = f"{pointer}/allOf/{len(node['allOf'])}"
                node["allOf"].append(self._wrapped(use, place, wrappers, group))
        return node

    def _wrapped(
        self, use: _Use, pointer: str, wrappers: tuple[str, ...], keywords: dict[str, Keyword]
    ) -> dict[str, Any]:
        self._origins[pointer] = use.origin
        if not wrappers:
            return self._object(use, pointer, keywords)
        inner = f"{pointer}/{wrappers[0]}"
        self._add(inner, use)
        return {wrappers[0]: self._wrapped(use, inner, wrappers[1:], keywords)}

    def _object(self, use: _Use, pointer: str, keywords: dict[str, Keyword]) -> dict[str, Any]:
        def child(steps: Steps, _: Any) -> Any:
            return self._in_line(self._graph.children[use][steps], pointers.join(pointer, *steps))

        node: dict[str, Any] = {}
        for keyword, (value, written) in keywords.items():
            if keyword in REFERENCES:
                keyword, value = "$ref", self._reference(use, pointer, value, written)
            if keyword != written:
                self._origins[f"{pointer}/{keyword}"] = use.origin.at(written)
            node[keyword] = map_children(keyword, value, child) if keyword in APPLICATORS else value
        return node

    def _reference(self, use: _Use, pointer: str, target: _Use | str, written: str) -> str:
        if isinstance(target, _Use):
            return self._address(target)
        self._unresolved[pointer] = Unresolved(target, use.origin.at(written), bool(use.dynamic))
        return target

    def _address(self, use: _Use) -> str:
        return "#" if use == self._graph.start else f"#/$defs/{self._names[use]}"

    def _add(self, pointer: str, use: _Use) -> None:
        self._added.add(pointer)
        self._origins[pointer] = use.origin


def _unique_names(uses: list[_Use]) -> dict[_Use, str]:
    """Each is called by its key, or by its file. A name needs no escaping, and is given once."""
    names: dict[_Use, str] = {}
    taken: set[str] = set()
    last_number: dict[str, int] = {}
    for use in uses:
        document = use.origin.document
        file = posixpath.basename(document.path or document.name).partition(".")[0]
        name = stem = re.sub("[^-.A-Za-z0-9_]", "_", use.origin.last_segment or file) or "schema"
        while name in taken:
            last_number[stem] = last_number.get(stem, 1) + 1
            name = f"{stem}-{last_number[stem]}"
        taken.add(name)
        names[use] = name
    return names
