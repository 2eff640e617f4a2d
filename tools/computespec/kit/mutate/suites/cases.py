"""The suite of a family with prose, whose cases also declare codes, pointers and defaults."""

from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path
from typing import Any

from computespec.kit.base import pointers
from computespec.kit.base.trees import DISK
from computespec.kit.conform.corpus.folders import cases_on_disk
from computespec.kit.conform.corpus.judging import Answer, judge
from computespec.kit.conform.corpus.staging import Staged, stage
from computespec.kit.engine.definition import Rule
from computespec.kit.engine.pipeline import examine
from computespec.kit.engine.results import Examination
from computespec.kit.engine.rules import RuleBroke
from computespec.kit.engine.specification import Family
from computespec.kit.engine.structural import with_finite_numbers
from computespec.kit.mutate.edits.keywords import Edit
from computespec.kit.mutate.suites.suite import Suite, Test, distinct
from computespec.kit.schemas.compiled import effective_value
from computespec.kit.schemas.documents import Origin, SchemaDocument
from computespec.kit.schemas.drafts import LATEST
from computespec.kit.schemas.loading import LoadedSchema

# Keywords whose meaning depends on others in the same subschema.
_COMPANIONS = {
    "additionalProperties": ("properties", "patternProperties"),
    "items": ("prefixItems",),
    "contains": ("minContains", "maxContains"),
    "minContains": ("contains",),
    "maxContains": ("contains",),
    "then": ("if",),
    "else": ("if",),
}


class CaseSuite(Suite):
    def __init__(self, family: Family, scratch: Path) -> None:
        super().__init__(family, _as_loaded(family))
        # By case id: where it is laid out, and what the unedited family makes of it.
        self._baselines: dict[str, tuple[Staged, Examination]] = {}
        # About the cases that are wrong with no edit made, and that therefore prove nothing.
        self.problems: list[str] = []
        right = []
        for number, case in enumerate(cases_on_disk(family)):
            if case.phase == "parser" and not case.passes:
                continue
            staged = stage(case, scratch / str(number))
            baseline = _examined(family, staged)
            self._baselines[case.id] = staged, baseline
            test = Test([with_finite_numbers(baseline.value)], case.passes, case)
            if self.notices(family, [test]):
                self.problems.append(
                    f"{case.name} fails with no edit made, so it was left out; "
                    "`computespec conform` says why"
                )
            else:
                right.append((len(baseline.reading.data), number, test))
        for _, _, test in sorted(right):
            self.tests.add(test)
        self.samples = [test.documents[0] for test in self.tests.all if test.valid]

    def catches(self, edit: Edit) -> bool:
        return self.notices(self.edited(edit), self._touched_by(edit))

    def edited(self, edit: Edit) -> Family:
        return self.family.with_bundle(edit.apply(self.root))

    def catches_switching_off(self, requirement: str) -> bool:
        rules = (_muted(rule, requirement) for rule in self.family.definition.rules)
        reporting = (
            test
            for test in self.tests.all
            for each in self._baselines[test.source.id][1].result["diagnostics"]
            if each["requirement"] == requirement
        )
        return self.notices(self.family.with_rules(rules), distinct(reporting))

    def notices(self, mutant: Family, tests: Iterable[Test]) -> bool:
        """Whether the mutant gives any of the tests another outcome than it declares."""
        for _, _, case in tests:
            staged, baseline = self._baselines[case.id]
            try:
                result, reading = examine(mutant, DISK, *staged, reading=baseline.reading)
            except RuleBroke:
                return True
            pinned = result["valid"] and case.effective
            effective = effective_value(mutant.schema, reading.value) if pinned else None
            if judge(case, Answer(result["diagnostics"], effective), exact=True).problems:
                return True
        return False

    def _touched_by(self, edit: Edit) -> Iterator[Test]:
        """Every case that an edit could change; first those where its keyword's verdict flips."""
        nodes = pointers.resolve(self.root, edit.pointer), edit.node
        before, after = (
            self.family.schema.part(_keyword_alone(edit.keyword, each)) for each in nodes
        )
        reaching = self.tests.reaching(edit.pointer)
        may_change_a_default = edit.keyword in ("default", "$ref")
        likeliest_first = chain(
            (test for test, at in reaching if before(at.value) != after(at.value)),
            (test for test in self.tests.all if may_change_a_default and test.source.effective),
            # A keyword that fails either way may still fail in another place.
            (test for test, _ in reaching if not test.valid),
        )
        return distinct(likeliest_first)


def _as_loaded(family: Family) -> LoadedSchema:
    """Wrap a bundle as it is, since it is in the normal form and excuses name places in it."""
    document = SchemaDocument(str(family.bundle_path), family.schema.root)
    document.index("", LATEST, lambda _: LATEST)
    return LoadedSchema(family.schema.root, [document], {}, frozenset(), {"": Origin(document)})


def _examined(family: Family, staged: Staged) -> Examination:
    try:
        return examine(family, DISK, *staged)
    except RuleBroke:
        return examine(family.with_rules(()), DISK, *staged)


def _keyword_alone(keyword: str, node: Any) -> dict[str, Any]:
    if isinstance(node, bool):
        return {"allOf": [node]}
    return {key: node[key] for key in (keyword, *_COMPANIONS.get(keyword, ())) if key in node}


def _muted(rule: Rule, requirement: str) -> Rule:
    return lambda document: (each for each in rule(document) if each.requirement != requirement)
