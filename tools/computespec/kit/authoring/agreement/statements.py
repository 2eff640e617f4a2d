"""One row or requirement beside the constraints that it speaks for, and where the two differ."""

import re
from collections.abc import Hashable, Iterator
from dataclasses import dataclass, field

from computespec.kit.authoring.agreement.constraints import Constraint, Constraints, spelt
from computespec.kit.authoring.agreement.facts import Fact, facts_in
from computespec.kit.authoring.agreement.matching import (
    choices_of,
    is_borne_out,
    states,
    unstated_choices,
)
from computespec.kit.authoring.prose import Prose, Table
from computespec.kit.base.text import brief_json, listed

_ONLY_CHOICES = re.compile(r"(?:^|\. )(?:One of )?`[^`]+`(?:(?:,|,? or) `[^`]+`)*\.")
_CONSTRAINT_KINDS = {
    "word": "choices",
    "number": "choices",
    "example": "pattern",
    "piece": "pattern",
    "prefix": "pattern",
}


@dataclass
class Statement:
    # A field's name in backticks, or a requirement's id.
    subject: str
    prose: Prose
    line: int
    clause: str
    text: str
    facts: list[Fact]
    is_row: bool = False
    # Prose with no table of fields may leave constraints unsaid, and mention what it likes.
    is_complete: bool = True
    schema: Constraints = field(default_factory=Constraints)

    @property
    def demands(self) -> list[Constraint]:
        return [each for each in self.schema.found if not each.is_condition]

    def states(self, constraint: Constraint) -> bool:
        return states(self.facts, constraint, self.schema)

    def starts_to_list(self, constraint: Constraint) -> bool:
        """Whether it gives some choices itself, so that no table can make up for the rest."""
        lacking = unstated_choices(self.facts, constraint)
        given = [each for each in choices_of(constraint) if each not in (None, *lacking)]
        return constraint.kind == "choices" and bool(given)

    def tables_in_view(self) -> list[Table]:
        """The tables of its own clause, and of each § that it names."""
        numbers = re.findall(r"§([0-9]+(?:\.[0-9]+)*)", self.text)
        clauses = {self.clause} | {
            each["anchor"]
            for each in self.prose.index["clauses"]
            if each["title"].partition(" ")[0].rstrip(".") in numbers
        }
        return [table for table in self.prose.tables if table.clause in clauses]

    def take_in(self, table: Table, unsaid: list[Constraint]) -> bool:
        """Adopt each column that is at least half made of what `unsaid` demands. True if any is."""
        wanted = Constraints(unsaid)
        choices = {spelt(choice) for each in unsaid for choice in choices_of(each)}
        before = len(self.facts)
        for column in range(len(table.header)):
            cells = ((row.cells[column], f"{self.prose.path}:{row.line}") for row in table.rows)
            facts = [fact for cell in cells for fact in facts_in(*cell)]
            fitting = sum(
                fact.value in choices if fact.kind == "word" else is_borne_out(fact, wanted)
                for fact in facts
            )
            if fitting and 2 * fitting >= len(facts):
                self.facts += [_as_limit(fact, unsaid) for fact in facts]
        return len(self.facts) > before

    def compared_facts(self) -> list[Fact]:
        """A row's last cell may mention anything, so its words count only as choices."""
        if not self.is_row:
            return self.facts
        skipped = {"type", "number", "presence", "null", "example"}
        if not (any(e.kind == "choices" for e in self.demands) or _ONLY_CHOICES.search(self.text)):
            skipped.add("word")
        return [fact for fact in self.facts if fact.kind not in skipped]

    def passing_mentions(self) -> set[str]:
        """The words and numbers that incomplete prose is not held to."""
        if self.is_complete or any(each.kind == "choices" for each in self.demands):
            return set()
        return {f.text for f in self.facts if f.kind in ("word", "number") and not f.is_predicate}

    def differences(self) -> Iterator[tuple[str, str]]:
        """Each fact that the schema does not bear out, and each list that leaves a choice out.

        Gives the words that would exempt it, and the message.
        """
        for fact in self.compared_facts():
            if not is_borne_out(fact, self.schema):
                said = fact.text if fact.text.startswith("`") else f'"{fact.text}"'
                if fact.is_negated and (fact.is_predicate or fact.kind in ("bound", "pattern")):
                    said += " after MUST NOT"
                if fact.place != f"{self.prose.path}:{self.line}":
                    said += f" (at {fact.place})"
                yield fact.text, f"{self.subject} says {said}, but {self._instead_of(fact)}"
        # A choice that belongs to a list which is given whole says nothing of any other list.
        whole = {spelt(c) for e in self.schema.found if self.states(e) for c in choices_of(e)}
        for each in self.schema.found:
            lacking = unstated_choices(self.facts, each)
            given = {spelt(c) for c in choices_of(each) if c is not None and c not in lacking}
            if self.is_row:
                # Its presence says whether it may be null, and it may name a choice in passing.
                is_list = len(given) > 1 or _ONLY_CHOICES.search(self.text)
                lacking = [choice for choice in lacking if choice is not None and is_list]
            if lacking and given - whole:
                names = listed((f"`{spelt(choice)}`" for choice in lacking), "and")
                yield each.keyword, f"{self.subject} leaves out {names}, a choice at {each.where()}"

    def unstated(self, settled: set[Hashable]) -> Iterator[Constraint]:
        """What it should have stated, and nothing else does. Adds each to `settled`."""
        # Fields that are demanded or forbidden are either all named, or all described.
        names_fields = any(each.kind == "name" and self.states(each) for each in self.demands)
        for each in self.demands:
            if each.key not in settled and (
                each.kind != "name" or (names_fields and not self.is_row)
            ):
                settled.add(each.key)
                yield each

    def _instead_of(self, fact: Fact) -> str:
        """Tell of the constraint that a fact was most likely meant to state."""
        kind = _CONSTRAINT_KINDS.get(fact.kind, fact.kind)
        alike = [
            each
            for each in self.schema.found
            if each.kind == kind
            and (kind != "choices" or fact.is_predicate or not self.states(each))
        ]
        alike.sort(key=lambda e: (self.states(e), kind == "bound" and e.relation != fact.relation))
        if alike:
            return f"{alike[0].where()} has {described(alike[0])}"
        return f"the schema at {self.schema.places[0]()} does not"


def _as_limit(fact: Fact, constraints: list[Constraint]) -> Fact:
    """Take a table's bare number for a bound, whose direction the column's head gives."""
    for each in constraints:
        if (fact.kind, each.kind) == ("number", "bound") and fact.value == each.value:
            return fact._replace(kind="bound", relation=each.relation)
    return fact


def described(constraint: Constraint) -> str:
    if constraint.kind == "name":
        verb = "required" if constraint.keyword == "required" else "forbidden"
        return f"that `{constraint.value}` is {verb}"
    value = constraint.value[0] if constraint.keyword == "const" else constraint.value
    shown = f"`{value}`" if constraint.kind == "pattern" else brief_json(value)
    return f"{'not ' if constraint.is_negated else ''}{constraint.keyword} {shown}"
