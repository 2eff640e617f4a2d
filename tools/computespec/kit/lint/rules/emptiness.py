"""Subschemas that accept nothing, or nothing of one type, each reported at its cause."""

from collections.abc import Iterator

from computespec.kit.base.text import listed
from computespec.kit.engine.explaining.demands import BOUNDS
from computespec.kit.lint.explaining import NOUNS, demands, overlap_advice
from computespec.kit.lint.findings import Detection
from computespec.kit.lint.prover import Node, Prover, terms_of
from computespec.kit.schemas.drafts import ASSERTIONS
from computespec.kit.schemas.solver.terms import NUMBERS
from computespec.kit.schemas.solver.translation import Clause

# The keywords that can leave a type with no value, and the kinds of that type.
NARROWING: dict[str, tuple[str, ...]] = {
    **dict.fromkeys(BOUNDS, NUMBERS),
    **dict.fromkeys(("pattern", "maxLength"), ("string",)),
    "maxItems": ("array",),
    "maxProperties": ("object",),
    "enum": ("null",),
}
_NO_SLASHES = "a pattern is written with no slashes around it, and no flags"


class Emptiness:
    """Remembers, for one schema, which other subschema each empty one owes that to."""

    def __init__(self) -> None:
        self._causes: dict[str, str | None] = {}

    def unsatisfiable(self, prover: Prover, place: str, node: Node) -> Iterator[Detection]:
        if not prover.is_empty(place) or prover.is_ban(place):
            return
        conflict = prover.conflict(place, prover.translation.clauses(place))
        self._causes[place] = _cause(prover, place, conflict)
        if self._causes[place] is None and prover.is_written(place):
            yield _contradiction(prover, place, conflict)
        elif circle := list(filter(prover.is_written, self._circle(place))):
            origin = prover.loaded.origin(min(circle, key=len))
            message = "no value is accepted here, since each would have to hold another like it"
            advice = "make the field or the item that leads back here optional"
            yield Detection("unsatisfiable", origin, message, advice)

    def _circle(self, start: str) -> list[str]:
        """The places that blame each other in a circle, if `start` has just closed one."""
        chain, cause = {start}, self._causes[start]
        while cause is not None and cause not in chain:
            chain.add(cause)
            cause = self._causes.get(cause)
        return sorted(chain) if cause == start else []


def empty_part(prover: Prover, conflict: list[Clause]) -> str | None:
    """A subschema that the clauses apply, and that has a finding because it accepts nothing."""
    for clause in conflict:
        parts = [clause.target]
        if prover.translation.is_union(clause):
            parts += prover.translation.branches(clause.place)
        elif clause.place.endswith(("/contains", "/minContains", "/propertyNames")):
            parts = [clause.place.replace("/minContains", "/contains")]
        for part in parts:
            if part is not None and prover.is_empty(part) and not prover.is_ban(part):
                return part
    return None


def _cause(prover: Prover, place: str, conflict: list[Clause]) -> str | None:
    written = filter(prover.is_written, prover.certain_parts(place)[1:])
    inner = next(filter(prover.is_empty, written), None)
    return empty_part(prover, conflict) if inner is None else inner


def _contradiction(prover: Prover, place: str, conflict: list[Clause]) -> Detection:
    origin = prover.loaded.origin(place)
    cause, advice = f"it must {demands(prover, conflict, origin)}", "drop or correct one of these"
    witness, rests_on = None, None
    if len(conflict) == 1:
        advice = "correct it, or write false if nothing is to be accepted"
    for clause in conflict:
        if clause.place.endswith("/enum") and prover.translation.node(clause.place) == []:
            cause = "the enum is empty"
        elif clause.place.endswith("/not") and not clause.step:
            rests_on = prover.loaded.origin(clause.place)
            if len(conflict) == 1:
                cause = "every value passes what stands under not"
        elif clause.place.endswith("/pattern") and prover.translation.node(clause.place)[:1] == "/":
            advice = _NO_SLASHES
        elif clause.place.endswith("/oneOf") and prover.translation.is_union(clause):
            others = terms_of(each for each in conflict if each is not clause)
            branches = prover.translation.branches(clause.place)
            some = prover.terms.any(map(prover.term, branches))
            if witness := prover.example(place, some, *others):
                cause = "each that fits one branch of the oneOf fits another too"
                advice = overlap_advice(prover, branches)
                rests_on = prover.loaded.origin(clause.place)
                break
    message = f"no value is accepted here, since {cause}"
    return Detection("unsatisfiable", origin, message, advice, witness, rests_on=rests_on)


def dead_types(prover: Prover, place: str, node: Node) -> Iterator[Detection]:
    """The subschema accepts something, but its own keywords leave no value of a type."""
    # With one type it would accept nothing, and with none an `enum` says which there are.
    is_open = "type" not in node and node.keys().isdisjoint(("enum", "const"))
    has_types = is_open or isinstance(node.get("type"), list)
    if not has_types or prover.is_empty(place) or prover.is_test(place):
        return
    clauses = prover.translation.clauses(place)
    plain = [each for each in clauses if each.place[len(place) + 1 :] in ASSERTIONS]
    allowed = prover.kinds(*terms_of(each for each in plain if each.place.endswith("/type")))
    for keyword in (each for each in node if each in NARROWING):
        kinds = NARROWING[keyword]
        wanted = prover.terms.kind(*kinds)
        if kinds[0] in allowed and prover.refutes(place, wanted, *terms_of(plain)):
            conflict = prover.conflict(place, plain, wanted)
            origin = prover.loaded.origin(place)
            refused = "null is" if kinds == ("null",) else f"all {NOUNS[kinds[0]]} are"
            message = f"{refused} refused, since a value must {demands(prover, conflict, origin)}"
            advice = f"correct {listed(each.place.rpartition('/')[2] for each in conflict)}"
            if keyword == "enum":
                advice = "add null to the enum, or stop allowing it in the type"
            elif node.get("pattern", "")[:1] == "/":
                advice = _NO_SLASHES
            yield Detection("dead-type", origin, message, advice)
