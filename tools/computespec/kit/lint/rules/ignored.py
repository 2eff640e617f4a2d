"""Keywords that take no effect: in this draft, beside a `$ref`, on this type, or on their own."""

from collections.abc import Iterator
from typing import Any

import jsonschema_rs

from computespec.kit.base.text import brief_json, listed
from computespec.kit.engine.explaining.demands import BOUNDS
from computespec.kit.lint.explaining import NOUNS
from computespec.kit.lint.findings import Detection
from computespec.kit.lint.prover import Node, Prover, terms_of
from computespec.kit.schemas.documents import Origin
from computespec.kit.schemas.drafts import ASSERTIONS, DRAFTS, ignored_keywords
from computespec.kit.schemas.solver.assertions import assertion
from computespec.kit.schemas.solver.facts import Found
from computespec.kit.schemas.solver.terms import NUMBERS, TRUE, Term

_FOR_KINDS = {
    ("object",): {"properties", "patternProperties", "additionalProperties", "propertyNames"}
    | {"required", "minProperties", "maxProperties", "dependentRequired", "unevaluatedProperties"},
    ("array",): {"items", "prefixItems", "contains", "minItems", "maxItems", "uniqueItems"},
    ("string",): {"pattern", "minLength", "maxLength"},
    NUMBERS: set(BOUNDS),
}
KINDS_OF = {keyword: kinds for kinds, keywords in _FOR_KINDS.items() for keyword in keywords}
_SIZE_OF = {"object": "Properties", "array": "Items", "string": "Length"}
# On a scalar these are boilerplate: nobody expects them to do anything.
_IDLE_ON_SCALARS = frozenset({"additionalProperties", "unevaluatedProperties", "uniqueItems"})
_SUCCESSORS = {
    "const": "write an enum of one value",
    "prefixItems": "write items as a list",
    "dependentRequired": "write dependencies",
    "dependentSchemas": "write dependencies",
    "additionalItems": "write items",
}
_OF_SOME_DRAFTS = frozenset({"$ref", "additionalItems", "dependencies", "nullable"}).union(
    *(draft.foreign for draft in DRAFTS.values())
)
PARTNERS = {"then": ("if",), "else": ("if",), "if": ("then", "else")}
PARTNERS |= {"minContains": ("contains",), "maxContains": ("contains",)}


def by_draft(prover: Prover, place: str, node: Node) -> Iterator[Detection]:
    origin = prover.loaded.origin(place)
    # A quick test, since few subschemas have such a keyword.
    is_suspect = isinstance(keywords := origin.value, dict) and keywords.keys() & _OF_SOME_DRAFTS
    if is_suspect and prover.is_written(place):
        written = _Written(prover, place, origin)
        yield from written.beside_reference()
        for found in written.of_other_drafts():
            # A change of draft cures every use of a keyword in a file.
            yield found._replace(group=found.origin.last_segment)


class _Written:
    """A subschema as its author wrote it, with the keywords that the normal form has dropped."""

    def __init__(self, prover: Prover, place: str, origin: Origin) -> None:
        self._prover, self._place, self._origin = prover, place, origin
        self._node = origin.value
        self._draft = origin.document.scope(origin.pointer).draft
        self._ignored = ignored_keywords(self._node, self._draft)
        self._is_hidden = self._draft.ref_hides_siblings and "$ref" in self._node

    def beside_reference(self) -> Iterator[Detection]:
        hidden = [each for each in self._ignored if each not in self._draft.foreign]
        if self._is_hidden and (losses := self._losses(hidden)):
            cause = f"draft {self._draft.name} ignores {listed(losses, 'and')} beside $ref"
            yield self._detection(losses, cause, "put the $ref in an allOf")

    def of_other_drafts(self) -> Iterator[Detection]:
        node, draft = self._node, self._draft
        for keyword in self._ignored:
            is_foreign = keyword in draft.foreign or draft.year >= 2020
            goes_with_if = keyword in ("then", "else") and "if" in node
            if is_foreign and not goes_with_if and (losses := self._losses([keyword])):
                cures = _SUCCESSORS.get(keyword), "name a draft that has it in $schema"
                cause = f"draft {draft.name} has no {keyword}"
                yield self._detection(losses, cause, ", or ".join(filter(None, cures)))
        # Beside one schema for all items it is idle too, but then nothing is lost.
        is_stray = draft.year < 2020 and node.keys().isdisjoint(("items", "$ref"))
        if is_stray and isinstance(node.get("additionalItems"), dict) and node["additionalItems"]:
            cause = "additionalItems needs a list in items"
            yield self._detection({"additionalItems": None}, cause, "write items")
        is_nullable = node.get("nullable") is True and not draft.null_flags
        if is_nullable and self._prover.holds(self._prover.term(self._place), None) is False:
            message = "only OpenAPI 3.0 and Kubernetes have nullable, so null is refused"
            advice = 'add "null" to type, or give --dialect openapi-3.0'
            origin = self._origin.at("nullable")
            yield Detection("ignored-keyword", origin, message, advice, Found(None))
        if "dependencies" in node and draft.year >= 2019:
            message = "2019-09 dropped dependencies, so some validators obey it and others do not"
            advice = "write dependentRequired or dependentSchemas, or name an earlier draft"
            yield Detection("engines-disagree", self._origin.at("dependencies"), message, advice)

    def _losses(self, keywords: list[str]) -> dict[str, Found | None]:
        """The keywords that could change a verdict if obeyed, each with such a value if known."""
        prover, losses = self._prover, {}
        for keyword in keywords:
            asked = _asked(prover, keyword, self._node[keyword])
            context = terms_of(prover.surroundings(self._place))
            witness = None if asked is None else prover.example(self._place, *context, -asked)
            if asked is None or witness:
                losses[keyword] = witness
        return losses

    def _detection(self, losses: dict[str, Found | None], cause: str, advice: str) -> Detection:
        witness = next(filter(None, losses.values()), None)
        loss = f"{brief_json(witness.value)} is accepted" if witness else "nothing is checked"
        origin = self._origin.at(next(iter(losses)))
        return Detection(
            "ignored-keyword", origin, f"{cause}, so {loss}", advice, witness, cause=cause
        )


def _asked(prover: Prover, keyword: str, value: Any) -> Term | None:
    """What an ignored keyword would ask, where that can be told without following it."""
    terms = prover.terms
    if value in (True, {}) and keyword not in ASSERTIONS:
        return TRUE
    if not jsonschema_rs.meta.is_valid({keyword: value}):
        return None
    if keyword == "required":
        return terms.implies(terms.kind("object"), terms.all(map(prover.field, value)))
    return assertion(terms, keyword, value) if keyword in ASSERTIONS else None


def without_partner(prover: Prover, place: str, node: Node) -> Iterator[Detection]:
    for keyword, partners in PARTNERS.items():
        if keyword in node and node.keys().isdisjoint(partners):
            origin = prover.loaded.origin(f"{place}/{keyword}")
            message = f"{keyword} has no {listed(partners)} beside it, so nothing is checked"
            yield Detection("ignored-keyword", origin, message, "put them in one subschema")


def by_type(prover: Prover, place: str, node: Node) -> Iterator[Detection]:
    if all(node.get("type") in KINDS_OF[word] for word in node if word in KINDS_OF):
        return
    kinds = prover.declared_kinds(place)
    asking = {
        each.place[len(place) + 1 :].partition("/")[0] for each in prover.translation.clauses(place)
    }
    idle = [
        word for word in node if word in asking and set(KINDS_OF.get(word, kinds)).isdisjoint(kinds)
    ]
    if {"object", "array"}.isdisjoint(kinds):
        idle = [word for word in idle if word not in _IDLE_ON_SCALARS]
    if idle and kinds:
        origin = prover.loaded.origin(f"{place}/{idle[0]}")
        yield _wrong_type(origin, idle[0], kinds)


def _wrong_type(origin: Origin, keyword: str, kinds: list[str]) -> Detection:
    applies_to = NOUNS[KINDS_OF[keyword][0]]
    advice = "correct the type, or drop it"
    sized = next((kind for kind in _SIZE_OF if kind in kinds), None)
    if keyword[3:] in _SIZE_OF.values() and sized:
        advice = f"write {keyword[:3]}{_SIZE_OF[sized]}"
    elif "array" in kinds:
        advice = "move it into items, or correct the type"
    message = (
        f"{origin.last_segment} applies only to {applies_to}, which the type rules out, "
        "so nothing is checked"
    )
    return Detection("ignored-keyword", origin, message, advice)
