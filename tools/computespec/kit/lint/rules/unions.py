"""Branches of a `oneOf` or an `anyOf` that no valid value takes, or that overlap."""

from collections.abc import Iterator

from computespec.kit.base import pointers
from computespec.kit.base.text import brief_json, listed, quote
from computespec.kit.lint.explaining import demands, overlap_advice, refusal, where
from computespec.kit.lint.findings import Detection
from computespec.kit.lint.prover import Node, Prover, terms_of
from computespec.kit.lint.rules.emptiness import empty_part
from computespec.kit.schemas.solver.evaluation import Evaluation
from computespec.kit.schemas.solver.facts import Found
from computespec.kit.schemas.solver.narrowing import narrow
from computespec.kit.schemas.solver.terms import FALSE, KINDS, TRUE, Op, Term
from computespec.kit.schemas.subschemas import UNIONS


def union_flaws(prover: Prover, place: str, node: Node) -> Iterator[Detection]:
    for keyword in UNIONS:
        if keyword in node and not prover.is_empty(place):
            yield from _Union(prover, place, keyword).flaws()


class _Union:
    def __init__(self, prover: Prover, place: str, keyword: str) -> None:
        self._prover = prover
        self._place, self._keyword = place, keyword
        self._branches = {
            branch: prover.term(branch)
            for branch in prover.translation.branches(f"{place}/{keyword}")
        }
        self._surroundings = prover.surroundings(place, keyword)
        self._context = prover.terms.all(terms_of(self._surroundings))
        self._several = prover.terms.several(self._branches.values())

    def flaws(self) -> Iterator[Detection]:
        prover, place = self._prover, self._place
        if prover.refutes(place, self._context):
            return
        overlaps = self._keyword == "oneOf" and not prover.refutes(
            place, self._context, self._several
        )
        alone, has_dead = -self._several if overlaps else TRUE, False
        for branch, term in self._branches.items():
            is_judged = not (prover.is_empty(branch) or prover.is_ban(branch))
            if is_judged and prover.refutes(branch, self._context, term, alone):
                has_dead = True
                if found := self._dead(branch):
                    yield found
        is_suspect = overlaps and not (has_dead or prover.is_test(place))
        if is_suspect and (found := self._overlap() or self._unchecked_field()):
            yield found

    def _dead(self, branch: str) -> Detection | None:
        prover, term = self._prover, self._branches[branch]
        origin = prover.loaded.origin(branch)
        if prover.refutes(branch, self._context, term):
            clauses = [*prover.translation.clauses(branch), *self._surroundings]
            conflict = prover.conflict(branch, clauses)
            if empty_part(prover, conflict) is not None:
                return None
            message = (
                f"no value can take this branch, since it must {demands(prover, conflict, origin)}"
            )
            advice = "drop the branch, or let the keywords around it allow its values"
            return Detection("dead-branch", origin, message, advice, self._typical(branch, TRUE))
        witness = self._typical(branch, self._context)
        message = "every value that fits this branch fits another too, so oneOf refuses it"
        rivals = []
        if witness:
            if not refusal(prover, self._place, witness.value):
                return None
            rivals = [each for each in self._matching(witness) if each != branch]
            lines = listed((where(prover.loaded.origin(each), origin) for each in rivals), "and")
            message += f": {brief_json(witness.value)} also fits {lines}"
        return Detection(
            "dead-branch",
            origin,
            message,
            overlap_advice(self._prover, [branch, *rivals]),
            witness,
            rests_on=prover.loaded.origin(f"{self._place}/oneOf"),
        )

    def _typical(self, branch: str, context: Term) -> Found | None:
        """A value that the branch was written for: of its own kind, and not empty if it may be."""
        prover, goal = self._prover, (context, self._branches[branch])
        wishes = [self._filled(branch, kind) for kind in self._kinds(branch)]
        values = (prover.example(branch, *goal, wish) for wish in (*wishes, TRUE))
        return next((each for each in values if each is not None), None)

    def _filled(self, branch: str, kind: str) -> Term:
        """The term of a value of this kind that has something in it."""
        terms = self._prover.terms
        if kind == "object" and (names := self._fields(branch, "required", "properties")):
            return terms.any(map(self._prover.field, names))
        return terms.size(kind, 1) if kind in ("string", "array", "object") else terms.kind(kind)

    def _fields(self, branch: str, *keywords: str) -> list[str]:
        nodes = [self._prover.nodes[part] for part in self._prover.certain_parts(branch)]
        return [name for node in nodes for word in keywords for name in node.get(word, ())]

    def _kinds(self, branch: str) -> list[str]:
        """The kinds of value that a branch is about. With no `type`, it lets the others by."""
        term = self._branches[branch]
        kinds = self._prover.kinds(term)
        if len(kinds) < len(KINDS):
            return kinds
        return [kind for kind in kinds if narrow(self._prover.terms, term, kind) != TRUE]

    def _matching(self, found: Found) -> list[str]:
        holds = Evaluation(self._prover.terms, found.value).holds
        return [branch for branch, term in self._branches.items() if holds(term)]

    def _overlap(self) -> Detection | None:
        for witness in self._suspects():
            if witness and len(matching := self._matching(witness)) > 1:
                origin = self._prover.loaded.origin(f"{self._place}/oneOf")
                lines = [where(self._prover.loaded.origin(each), origin) for each in matching]
                message = (
                    f"{brief_json(witness.value)} is refused, since it fits more than one branch: "
                    f"{listed(lines, 'and')}"
                )
                advice = overlap_advice(self._prover, matching)
                return Detection("overlapping-branches", origin, message, advice, witness)
        return None

    def _suspects(self) -> Iterator[Found | None]:
        """Values that were written for one branch.

        An object that mixes the fields of two is left out, since `oneOf` is there to refuse it.
        """
        prover, terms = self._prover, self._prover.terms
        required = {name for each in self._branches for name in self._fields(each, "required")}
        for branch, term in self._branches.items():
            for kind in self._kinds(branch):
                wish = terms.all((terms.kind(kind), self._several))
                if kind == "object":
                    # All its own fields, and none that selects another branch.
                    optional = set(self._fields(branch, "properties")) - required
                    names = sorted(optional.union(self._fields(branch, "required")))
                    wish = terms.all(map(prover.field, names)) if names else FALSE
                elif kind == "array":
                    # An item that is an object would have to be filled in as well.
                    of_objects = terms.atom(Op.COUNT, (0, 1), terms.kind("object", "array"))
                    wish = terms.all((wish, -of_objects, -terms.size("array", 2)))
                yield prover.example(branch, self._context, term, wish)

    def _unchecked_field(self) -> Detection | None:
        """A branch fails on a bad value in the field that selects it, and so leaves one match."""
        prover, whole = self._prover, self._prover.term(self._place)
        for branch, term in self._branches.items():
            node = prover.nodes.get(branch, {})
            for name in node.get("required", ()):
                declared = pointers.join(branch, "properties", name)
                if declared not in prover.nodes:
                    continue
                mixed = prover.example(
                    branch, self._context, term, self._several, prover.field(name)
                )
                wrong = mixed and prover.example(branch, -prover.term(declared))
                if (
                    mixed
                    and wrong
                    and prover.holds(whole, value := {**mixed.value, name: wrong.value})
                ):
                    message = (
                        f"{brief_json(value)} is accepted, "
                        f"though it is refused with a right value for {quote(name)}: "
                        "the wrong one only puts this branch out of the count"
                    )
                    advice = (
                        "declare the fields beside the oneOf, "
                        "and leave only required in its branches"
                    )
                    origin = prover.loaded.origin(declared)
                    return Detection("unchecked-field", origin, message, advice, Found(value))
        return None
