"""A family's cases, laid out once, ready to be judged under any number of mutants."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple

from computespec.kit.base import pointers
from computespec.kit.base.trees import DISK
from computespec.kit.conform.corpus.cases import Case
from computespec.kit.conform.corpus.folders import cases_on_disk
from computespec.kit.conform.corpus.judging import Answer, judge
from computespec.kit.conform.corpus.staging import Staged, stage
from computespec.kit.engine.effective import effective_value
from computespec.kit.engine.pipeline import RuleBroke, examine
from computespec.kit.engine.results import Examination
from computespec.kit.engine.specification import Family
from computespec.kit.engine.structural import with_finite_numbers
from computespec.kit.mutate.edits import Edit
from computespec.kit.schemas.schema import Application, Schema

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


class StagedCase(NamedTuple):
    """A case on disk, and what the unedited family makes of it."""

    case: Case
    staged: Staged
    baseline: Examination


class Suite:
    def __init__(self, family: Family, scratch: Path) -> None:
        self.family = family
        self.cases: list[StagedCase] = []
        # Cases that the unedited family gets wrong, and that therefore prove nothing.
        self.failing: list[Case] = []
        self._reached: dict[int, list[tuple[StagedCase, Application]]] = defaultdict(list)
        for number, case in enumerate(cases_on_disk(family)):
            if case.phase == "parser" and not case.passes:
                continue
            staged = stage(case, scratch / str(number))
            each = StagedCase(case, staged, _examined(family, staged))
            if self.notices(family, [each]):
                self.failing.append(case)
            else:
                self.cases.append(each)
        self.cases.sort(key=lambda each: len(each.baseline.reading.data))
        for each in self.cases:
            start = Application(family.schema.root, with_finite_numbers(each.baseline.value), "")
            for at in everything_consulted(family.schema, start):
                self._reached[id(at.node)].append((each, at))

    def notices(self, mutant: Family, cases: Iterable[StagedCase]) -> bool:
        """Whether any of these cases gives another outcome than it declares."""
        for case, staged, baseline in cases:
            try:
                result, reading = examine(mutant, DISK, *staged, reading=baseline.reading)
            except RuleBroke:
                return True
            pinned = result["valid"] and case.effective
            effective = effective_value(mutant.schema, reading.value) if pinned else None
            if judge(case, Answer(result["diagnostics"], effective), exact=True).problems:
                return True
        return False

    def reaching(self, pointer: str) -> list[tuple[StagedCase, Application]]:
        """Each value that a case brings to one subschema, the smallest cases first."""
        return self._reached[id(pointers.resolve(self.family.schema.root, pointer))]

    def touched_by(self, edit: Edit) -> Iterator[StagedCase]:
        """Every case that an edit could change; first those where its keyword's verdict flips."""
        before, after = map(self.family.schema.part, self.isolate(edit))
        reaching = self.reaching(edit.pointer)
        likeliest_first = chain(
            (each for each, at in reaching if before(at.value) != after(at.value)),
            (t for t in self.cases if t.case.effective and edit.keyword in ("default", "$ref")),
            # A keyword that fails either way may still fail in another place.
            (each for each, _ in reaching if not each.case.passes),
        )
        seen = set()
        for each in likeliest_first:
            if each.case.id not in seen:
                seen.add(each.case.id)
                yield each

    def isolate(self, edit: Edit) -> tuple[dict[str, Any], dict[str, Any]]:
        """The edited keyword alone, before and after."""
        kept = (edit.keyword, *_COMPANIONS.get(edit.keyword, ()))
        before = pointers.resolve(self.family.schema.root, edit.pointer)
        return (
            {key: before[key] for key in kept if key in before},
            {key: edit.node[key] for key in kept if key in edit.node},
        )


def _examined(family: Family, staged: Staged) -> Examination:
    try:
        return examine(family, DISK, *staged)
    except RuleBroke:
        return examine(family.with_rules(()), DISK, *staged)


def everything_consulted(schema: Schema, start: Application) -> Iterator[Application]:
    """All that applies to a value, and also the conditions and branches that were only tried."""
    for at in schema.applications(start):
        yield at
        if isinstance(at.node, dict):
            node, value = at.node, at.value
            tried = [(node[key], value) for key in ("if", "not") if key in node]
            tried += [(part, value) for key in ("anyOf", "oneOf") for part in node.get(key, ())]
            for key, kind in (("propertyNames", dict), ("contains", list)):
                if key in node and isinstance(value, kind):
                    tried += [(node[key], member) for member in value]
            for part, member in tried:
                yield from everything_consulted(schema, Application(part, member, at.pointer))
