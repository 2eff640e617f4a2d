"""Finds what a code or a requirement id stands for."""

from typing import Literal, TypedDict

from computespec.kit.authoring.explain.evidence import Evidence
from computespec.kit.authoring.explain.examples import Example, example
from computespec.kit.base.errors import ToolError
from computespec.kit.base.text import quote, suggestion
from computespec.kit.engine.index import Requirement
from computespec.kit.engine.results import Phase
from computespec.kit.engine.specification import Specification


class ExplainedRequirement(Requirement):
    # The title of its part of the specification, and of its clause.
    part: str
    heading: str


class Explanation(TypedDict):
    name: str
    kind: Literal["code", "requirement"]
    phase: Phase | None
    # Of a code.
    meaning: str | None
    requirements: list[ExplainedRequirement]
    # Why no case can cover it.
    uncovered: str | None
    failing: Example | None
    passing: Example | None


def resolve(specification: Specification, word: str) -> str:
    """The code or id that a word names, in any letter case and with either separator."""
    names = [*specification.all_codes, *specification.all_requirements]
    by_key = {_key(name): name for name in names}
    for prefix in ("", "ERR_", "WARN_"):
        if name := by_key.get(prefix + _key(word)):
            return name
    hint = suggestion(word, names) or "; `computespec coverage` lists the codes"
    raise ToolError(f"no code or requirement is called {quote(word)}{hint}")


def explain(evidence: Evidence, name: str) -> Explanation:
    specification = evidence.specification
    code = specification.all_codes.get(name)
    rules = evidence.reporting(name) if code else [specification.all_requirements[name]]
    pairs = [evidence.pair(rule["id"], name if code else None) for rule in rules]
    failing, passing = min(pairs, key=lambda pair: pair[0] is None, default=(None, None))
    return Explanation(
        name=name,
        kind="code" if code else "requirement",
        phase=code["phase"] if code else rules[0]["phase"],
        meaning=code["meaning"] if code else None,
        requirements=[_placed(specification, rule) for rule in rules],
        uncovered=(evidence.codes[name] if code else evidence.requirements[name])["reason"],
        failing=example(failing) if failing else None,
        passing=example(passing) if passing else None,
    )


def _key(word: str) -> str:
    return word.strip().upper().replace("-", "_")


def _placed(specification: Specification, requirement: Requirement) -> ExplainedRequirement:
    path, _, anchor = requirement["clause"].partition("#")
    index = specification.index(*path.split("/")[1:3])
    heading = next(each["title"] for each in index["clauses"] if each["anchor"] == anchor)
    return ExplainedRequirement(**requirement, part=index["title"], heading=heading)
