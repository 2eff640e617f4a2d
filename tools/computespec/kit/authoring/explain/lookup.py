"""Finds what a code or a requirement id stands for."""

from typing import Literal, TypedDict

from computespec.kit.authoring.explain.evidence import Evidence, part_of, version_of
from computespec.kit.authoring.explain.examples import Example, example
from computespec.kit.authoring.explain.fields import explain_field, field_names
from computespec.kit.base.errors import ToolError
from computespec.kit.base.text import listed, quote, suggestion
from computespec.kit.engine.index import Requirement
from computespec.kit.engine.parts import unscoped
from computespec.kit.engine.results import Phase
from computespec.kit.engine.specification import Family, Specification


class ExplainedRequirement(Requirement):
    # Its scoped id.
    name: str
    # The title of its part of the specification, and of its clause.
    part: str
    heading: str


class Explanation(TypedDict):
    # Scoped: `ERR_X` in v1, `v2/ERR_X` in v2.
    name: str
    specVersion: str
    kind: Literal["code", "requirement"]
    phase: Phase | None
    # Of a code.
    meaning: str | None
    remedy: str | None
    requirements: list[ExplainedRequirement]
    # Why no case can cover it.
    uncovered: str | None
    failing: Example | None
    passing: Example | None


def resolve(
    specification: Specification, word: str, families: list[Family] | None = None
) -> list[str]:
    """The scoped name that a word stands for in each major version, oldest first.

    Letter case and the separator are forgiven. `v2/WORD` and `families` each narrow the versions.
    """
    names = _known_names(specification, families)
    version, _, bare = word.strip().lower().rpartition("/")
    for prefix in ("", "ERR_", "WARN_"):
        found = [name for name in names if _key(unscoped(name)) == prefix + _key(bare)]
        if found := [name for name in found if version in ("", version_of(name))]:
            return sorted(found, key=lambda name: int(version_of(name)[1:]))
    return []


def unknown_name(
    specification: Specification, word: str, families: list[Family] | None = None
) -> ToolError:
    where = f" of {listed(family.part.key for family in families)}" if families else ""
    holder, _, last_name = word.replace("/", ".").rpartition(".")
    families = families or specification.families
    hint = (
        suggestion(word, _known_names(specification, families))
        or suggestion(last_name, field_names(families))
        or "; `computespec coverage` lists the codes"
    )
    if holder and (known := explain_field(families, holder)) and known[0]["fields"]:
        names = [each["name"] for each in known[0]["fields"]]
        hint = suggestion(last_name, names) or f"; the fields there are {listed(names, 'and')}"
    return ToolError(f"no code, requirement or field{where} is called {quote(word)}{hint}")


def _known_names(specification: Specification, families: list[Family] | None) -> list[str]:
    """Every scoped code and id, or with `families` those that they use."""
    names = [*specification.all_codes, *specification.all_requirements]
    if not families:
        return names
    used = {family.scoped(name) for family in families for name in _names_used_by(family)}
    return [name for name in names if name in used]


def explain(evidence: Evidence, name: str) -> Explanation:
    specification = evidence.specification
    code = specification.all_codes.get(name)
    rules = evidence.reporting(name) if code else [specification.all_requirements[name]]
    placed = [_placed(specification, rule) for rule in rules]
    pairs = [evidence.pair(rule["name"], name if code else None) for rule in placed]
    failing, passing = min(pairs, key=lambda pair: pair[0] is None, default=(None, None))
    return Explanation(
        name=name,
        specVersion=version_of(name),
        kind="code" if code else "requirement",
        phase=code["phase"] if code else rules[0]["phase"],
        meaning=code["meaning"] if code else None,
        remedy=code.get("remedy") if code else None,
        requirements=placed,
        uncovered=(evidence.codes[name] if code else evidence.requirements[name])["reason"],
        failing=example(failing) if failing else None,
        passing=example(passing) if passing else None,
    )


def _names_used_by(family: Family) -> list[str]:
    reports = (report for each in family.requirements.values() for report in each["reports"])
    return [*family.requirements, *(report["code"] for report in reports)]


def _key(word: str) -> str:
    return word.strip().upper().replace("-", "_")


def _placed(specification: Specification, requirement: Requirement) -> ExplainedRequirement:
    part, anchor = part_of(requirement), requirement["clause"].partition("#")[2]
    index = specification.index(*part)
    heading = next(each["title"] for each in index["clauses"] if each["anchor"] == anchor)
    return ExplainedRequirement(
        **requirement, name=part.scoped(requirement["id"]), part=index["title"], heading=heading
    )
