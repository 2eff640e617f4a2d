"""A family's mutants: each edit to its bundle, and each of its semantic rules switched off."""

from collections.abc import Iterator
from typing import NamedTuple

from computespec.kit.engine.definition import Rule
from computespec.kit.engine.specification import Family
from computespec.kit.mutate.edits import Edit, bundle_edits
from computespec.kit.mutate.suite import Suite

SWITCH_OFF = "switch off"


class Mutant(NamedTuple):
    # A pointer into the bundle, or a requirement id.
    at: str
    words: str
    edit: Edit | None = None

    def family(self, original: Family) -> Family:
        if self.edit:
            return original.with_bundle(self.edit.apply(original.schema.root))
        return original.with_rules(_muted(rule, self.at) for rule in original.definition.rules)

    def is_caught(self, suite: Suite) -> bool:
        cases = (
            suite.touched_by(self.edit)
            if self.edit
            else (
                case
                for case in suite.cases
                if any(d["requirement"] == self.at for d in case.baseline.result["diagnostics"])
            )
        )
        return suite.notices(self.family(suite.family), cases)


def mutants_of(family: Family) -> Iterator[Mutant]:
    for edit in bundle_edits(family.schema.root):
        yield Mutant(f"#{edit.pointer}", edit.words, edit)
    for requirement in family.specification.index(family.name, family.version)["requirements"]:
        if requirement["phase"] == "semantic":
            yield Mutant(requirement["id"], SWITCH_OFF)


def _muted(rule: Rule, requirement: str) -> Rule:
    return lambda document: (each for each in rule(document) if each.requirement != requirement)
