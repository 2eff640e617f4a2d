"""Splits a demand on "all other entries" by what the old schema knew of them.

Otherwise a field that falls under the demand later would have the id of the first break.
"""

from collections.abc import Iterator

from computespec.kit.compat.fields import Field
from computespec.kit.schemas.solver.evaluation import Evaluation
from computespec.kit.schemas.solver.terms import FALSE, Op, Term, Terms
from computespec.kit.schemas.solver.translation import Clause, Step, Translation

# The branches of a large union name many keys. Past this, an object is asked only about its own.
_MOST_BRANCHES = 20


def by_entry(
    new: Translation, old: Field, place: str, clause: Clause
) -> list[tuple[Clause, str | None]]:
    """The parts of a clause of the subschema at `place`, each with its old pattern, if any."""
    step, target = clause.step, clause.target
    if not (step and target and step.op in (Op.MEMBER, Op.COUNT)):
        return [(clause, None)]
    nodes = list(old.nodes.values())
    if len(old.collections) > _MOST_BRANCHES and place in old.nodes:
        nodes = [old.nodes[place]]
    is_rest = clause.place == f"{place}/additionalProperties"
    if step.op == Op.COUNT:
        start = step.data[0]
        end = max(
            (len(each.get("prefixItems", ())) for each in nodes if "items" in each), default=0
        )
        steps = [Step(Op.ITEM, index) for index in range(start, end)]
        steps.append(step._replace(data=(max(start, end), 1)))
        parts: list[tuple[Step, str | None]] = [(each, None) for each in steps]
    else:
        if new.term(target) != FALSE:
            # Unless it was exempt from such a demand before, a key is like any other.
            nodes = [each for each in nodes if is_rest and "additionalProperties" in each]
        keys = [key for each in nodes for key in each.get("properties", ())]
        kept = new.node(place).get("patternProperties", ())
        patterns = {p for each in nodes for p in each.get("patternProperties", ()) if p not in kept}
        parts = list(_by_key(new.terms, step, keys, sorted(patterns) if is_rest else []))
    failing = -new.term(target)
    return [
        (clause._replace(term=-part.reaching(new.terms, failing), step=part), pattern)
        for part, pattern in parts
    ]


def exempted(new: Translation, place: str, clause: Clause) -> tuple[Term, ...]:
    """What a demand on all other entries leaves out, since leaving out less is a further break."""
    node, terms = new.node(place), new.terms
    if not (clause.step and clause.target) or clause.step.op in (Op.FIELD, Op.ITEM):
        return ()
    exempt = []
    if clause.place == f"{place}/items" and "prefixItems" in node:
        exempt = [terms.among([len(node["prefixItems"])])]
    elif clause.place == f"{place}/additionalProperties":
        exempt = [terms.atom(Op.MATCH, each) for each in node.get("patternProperties", ())]
        # Each key that a closed object loses is a change of its own.
        if node.get("properties") and new.term(clause.target) != FALSE:
            exempt.append(terms.among(list(node["properties"])))
    return (terms.any(exempt),) if exempt else ()


def _by_key(
    terms: Terms, step: Step, known: list[str], patterns: list[str]
) -> Iterator[tuple[Step, str | None]]:
    keys = [key for key in dict.fromkeys(known) if Evaluation(terms, key).holds(step.condition)]
    yield from ((Step(Op.FIELD, key), None) for key in keys)
    others = terms.all((step.condition, -terms.among(keys)))
    for pattern in patterns:
        matching = terms.atom(Op.MATCH, pattern)
        yield step._replace(condition=terms.all((others, matching))), pattern
        others = terms.all((others, -matching))
    yield step._replace(condition=others), None
