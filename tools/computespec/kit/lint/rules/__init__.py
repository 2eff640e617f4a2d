"""Each module looks for one family of flaws. A rule is put to one subschema at a time."""

from collections.abc import Callable, Collection, Iterator

from computespec.kit.lint.findings import Detection
from computespec.kit.lint.prover import Node, Prover
from computespec.kit.lint.rules import (
    closing,
    conditions,
    emptiness,
    ignored,
    loading,
    patterns,
    properties,
    unions,
    unknown,
    values,
)
from computespec.kit.schemas.subschemas import UNIONS

Rule = Callable[[Prover, str, Node], Iterator[Detection]]


def detections(prover: Prover) -> list[Detection]:
    # Each with the keywords that call for it, or None for any. The cheap ones go first.
    rules: list[tuple[Rule, Collection[str] | None]] = [
        (unknown.unknown_keywords, None),
        (unknown.keywords_as_fields, {"properties"}),
        (unknown.misspelt_fields, {"required"}),
        (ignored.without_partner, ignored.PARTNERS),
        (ignored.by_type, ignored.KINDS_OF),
        (ignored.by_draft, None),
        (patterns.pattern_flaws, {"pattern", "patternProperties"}),
        (patterns.inexact_multiple, {"multipleOf"}),
        (emptiness.Emptiness().unsatisfiable, None),
        (emptiness.dead_types, emptiness.NARROWING),
        (values.rejected_default, {"default"}),
        (values.rejected_examples, {"examples", "example"}),
        (values.rejected_members, {"enum"}),
        (unions.union_flaws, UNIONS),
        (properties.property_flaws, properties.INTERFERING),
        (closing.closed_by_a_parent, {"properties"}),
        (closing.dead_patterns, {"patternProperties"}),
        (conditions.condition_flaws, {"then"}),
    ]
    found = list(loading.loading_flaws(prover))
    for rule, keywords in rules:
        for place, node in prover.nodes.items():
            if keywords is None or not node.keys().isdisjoint(keywords):
                with prover.budget.turn(place):
                    prover.budget.check()
                    # One at a time, to keep those that were found before the turn ended.
                    for each in rule(prover, place, node):
                        found.append(each)
    return found
