"""Turns a schema in the normal form into a term, keeping which keyword gave which part."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from computespec.kit.base.pointers import join, resolve
from computespec.kit.base.text import quote
from computespec.kit.schemas.compiled import pattern_fault, target_pointer
from computespec.kit.schemas.drafts import ASSERTIONS
from computespec.kit.schemas.editing import edited_places
from computespec.kit.schemas.loading import LoadedSchema
from computespec.kit.schemas.solver.assertions import assertion
from computespec.kit.schemas.solver.formats import format_term
from computespec.kit.schemas.solver.terms import FALSE, TRUE, Op, Term, Terms
from computespec.kit.schemas.solver.unevaluated import unevaluated
from computespec.kit.schemas.subschemas import APPLICATORS, DEFINITIONS

_PLAIN = ASSERTIONS - {"pattern"}
_COMPOUND = APPLICATORS - DEFINITIONS | {
    "$ref",
    "required",
    "dependentRequired",
    "pattern",
    "format",
}


class Step(NamedTuple):
    """How a subschema comes to apply: to an entry (an atom's op), or in place (`Op.ALL`)."""

    op: Op
    data: Any = None
    # What has to hold of the key for `Op.MEMBER`, and of the value itself for `Op.ALL`.
    condition: Term = TRUE

    def reaching(self, terms: Terms, inner: Term) -> Term:
        """That the step can be taken, to a value of which `inner` holds."""
        if self.op == Op.ALL:
            return terms.all((self.condition, inner))
        if self.op == Op.MEMBER:
            return terms.atom(self.op, self.data, self.condition, inner)
        return terms.atom(self.op, self.data, inner)


class Clause(NamedTuple):
    """One thing that a subschema asks for. A place is a pointer into the schema."""

    place: str
    term: Term
    # For a keyword that only applies a subschema: how, and which.
    step: Step | None = None
    target: str | None = None


class Translation:
    def __init__(
        self,
        terms: Terms,
        schema: LoadedSchema,
        formats: bool = False,
        earlier: "Translation | None" = None,
    ) -> None:
        """What has not been edited since the `earlier` one is taken from that."""
        self.terms = terms
        self.schema = schema
        self.formats = formats
        self._nodes: dict[str, Any] = {"": schema.root}
        self._clauses: dict[str, list[Clause]] = {}
        self._finished: dict[str, Term] = {}
        self._forwards: dict[str, Term | None] = {}
        self.edited: set[str] = set()
        if earlier:
            self._inherit(earlier)
        self.root = self.term("")

    def _inherit(self, earlier: "Translation") -> None:
        self.edited = edited_places(earlier.schema.root, self.schema.root)
        unresolved = (*earlier.schema.unresolved.values(), *self.schema.unresolved.values())
        # Such a reference may come back to any part of its own schema.
        if not any(each.in_dynamic_scope for each in unresolved):
            self._finished, self._clauses = earlier._finished.copy(), earlier._clauses.copy()
            for place in self.edited:
                self._finished.pop(place, None)
                self._clauses.pop(place, None)

    def node(self, place: str) -> Any:
        if place not in self._nodes:
            parent, _, last = place.rpartition("/")
            holder = self.node(parent)
            is_plain = isinstance(holder, dict) and "~" not in last
            self._nodes[place] = holder[last] if is_plain else resolve(holder, f"/{last}")
        return self._nodes[place]

    def target(self, place: str) -> str | None:
        """Where a subschema's `$ref` leads, unless that is another document."""
        return None if place in self.schema.unresolved else target_pointer(self.node(place))

    def term(self, place: str) -> Term:
        if place in self._finished:
            return self._finished[place]
        node = self.node(place)
        if isinstance(node, bool):
            return TRUE if node else FALSE
        if place in self._forwards:
            forward = self._forwards[place] or self.terms.atom(Op.FORWARD, len(self.terms.nodes))
            self._forwards[place] = forward
            return forward
        self._forwards[place] = None
        clauses = []
        for keyword, value in node.items():
            if keyword in _PLAIN:
                if (asked := assertion(self.terms, keyword, value)) != TRUE:
                    clauses.append(Clause(f"{place}/{keyword}", asked))
            elif keyword in _COMPOUND:
                for clause in self._translate(place, node, keyword):
                    if clause.term != TRUE:
                        clauses.append(clause)
        self._clauses[place] = clauses
        term = self._finished[place] = self.terms.all([each.term for each in clauses])
        if waiting := self._forwards.pop(place):
            self.terms.aliases[waiting] = term
        return term

    def clauses(self, place: str) -> list[Clause]:
        return self._clauses.get(place, [])

    def is_union(self, clause: Clause) -> bool:
        is_named = clause.step is None and clause.place.endswith(("/anyOf", "/oneOf"))
        return is_named and isinstance(self.node(clause.place), list)

    def branches(self, place: str) -> list[str]:
        return [f"{place}/{index}" for index in range(len(self.node(place)))]

    def listed_keys(self, node: dict[str, Any]) -> Term:
        """The keys that `properties` and `patternProperties` cover."""
        patterns = [self.terms.atom(Op.MATCH, each) for each in node.get("patternProperties", ())]
        return self.terms.any([self.terms.among(node.get("properties", ())), *patterns])

    def _translate(self, place: str, node: dict[str, Any], keyword: str) -> Iterator[Clause]:
        terms, here, value = self.terms, f"{place}/{keyword}", node[keyword]
        match keyword:
            case "$ref":
                yield self._reference(place)
            case "allOf":
                for branch in self.branches(here):
                    yield self._applying(branch, Step(Op.ALL))
            case "anyOf" | "oneOf":
                options = [self.term(branch) for branch in self.branches(here)]
                several = terms.several(options) if keyword == "oneOf" else FALSE
                yield Clause(here, terms.all((terms.any(options), -several)))
            case "not":
                yield Clause(here, -self.term(here))
            case "then" | "else" if "if" in node:
                condition = self.term(join(place, "if")) * (1 if keyword == "then" else -1)
                yield self._applying(here, Step(Op.ALL, condition=condition))
            case "properties":
                for key, inner in value.items():
                    self._nodes[field := join(here, key)] = inner
                    yield self._applying(field, Step(Op.FIELD, key))
            case "patternProperties":
                for pattern in value:
                    keys = terms.atom(Op.MATCH, self._pattern(pattern, here))
                    yield self._applying(join(here, pattern), Step(Op.MEMBER, condition=keys))
            case "additionalProperties":
                yield self._applying(here, Step(Op.MEMBER, condition=-self.listed_keys(node)))
            case "propertyNames":
                yield Clause(here, -terms.atom(Op.MEMBER, None, -self.term(here), TRUE))
            case "required":
                for index, key in enumerate(value):
                    present = terms.atom(Op.FIELD, key, TRUE)
                    yield Clause(f"{here}/{index}", terms.implies(terms.kind("object"), present))
            case "dependentRequired" | "dependentSchemas":
                for key in value:
                    yield self._dependent(here, key, value[key])
            case "dependencies":
                # Not a keyword of 2020-12, yet some engines obey it: a proof has to cover both.
                why = "engines disagree on `dependencies`, which 2019-09 replaced"
                why += "; name an earlier draft in $schema or with --dialect"
                obeyed = terms.atom(Op.OPAQUE, (why, None))
                needs = terms.all([self._dependent(here, key, value[key]).term for key in value])
                yield Clause(here, terms.implies(obeyed, needs))
            case "prefixItems":
                for index, branch in enumerate(self.branches(here)):
                    yield self._applying(branch, Step(Op.ITEM, index))
            case "items":
                yield self._applying(here, Step(Op.COUNT, (len(node.get("prefixItems", ())), 1)))
            case "contains":
                yield from self._contains(place, node)
            case "unevaluatedProperties" | "unevaluatedItems":
                yield Clause(here, unevaluated(self, place, keyword))
            case "format" if self.formats:
                yield Clause(here, format_term(terms, value))
            case "pattern":
                yield Clause(here, assertion(terms, keyword, self._pattern(value, here)))

    def _applying(self, place: str, step: Step, target: str | None = None) -> Clause:
        target = place if target is None else target
        return Clause(place, -step.reaching(self.terms, -self.term(target)), step, target)

    def _reference(self, place: str) -> Clause:
        here = f"{place}/$ref"
        if (target := self.target(place)) is not None:
            return self._applying(here, Step(Op.ALL), target)
        address, _, in_dynamic_scope, problem = self.schema.unresolved[place]
        # The other document may refer back to a dynamic anchor, whose meaning is this schema's.
        identity = (address, id(self), place) if in_dynamic_scope else address
        why = problem or f"{quote(address)} is another document, and nothing is fetched"
        return Clause(here, self.terms.atom(Op.OPAQUE, (why, identity)))

    def _pattern(self, pattern: str, place: str) -> str:
        if fault := pattern_fault(pattern):
            origin = self.schema.origin(place)
            raise origin.error(f"{quote(pattern)} at {origin.pointer} {fault}")
        return pattern

    def _dependent(self, place: str, key: str, need: Any) -> Clause:
        present = self.terms.atom(Op.FIELD, key, TRUE)
        if not isinstance(need, list):
            return self._applying(join(place, key), Step(Op.ALL, condition=present))
        others = self.terms.all(self.terms.atom(Op.FIELD, other, TRUE) for other in need)
        return Clause(join(place, key), self.terms.implies(present, others))

    def _contains(self, place: str, node: dict[str, Any]) -> Iterator[Clause]:
        terms, wanted = self.terms, self.term(join(place, "contains"))
        if least := int(node.get("minContains", 1)):
            enough = terms.atom(Op.COUNT, (0, least), wanted)
            keyword = "minContains" if least > 1 else "contains"
            yield Clause(join(place, keyword), terms.implies(terms.kind("array"), enough))
        if "maxContains" in node:
            too_many = terms.atom(Op.COUNT, (0, int(node["maxContains"]) + 1), wanted)
            yield Clause(join(place, "maxContains"), -too_many)
