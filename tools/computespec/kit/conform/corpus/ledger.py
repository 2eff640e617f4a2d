"""Which cases cover each code and requirement, and the ledger's reasons for the rest."""

from collections import defaultdict
from collections.abc import Callable
from typing import Literal, NamedTuple, TypedDict

from computespec.kit.base.errors import ToolError
from computespec.kit.base.files import read_bytes
from computespec.kit.conform.corpus.cases import Case, load_corpus
from computespec.kit.engine.index import Requirement
from computespec.kit.engine.parts import Part
from computespec.kit.engine.results import Phase
from computespec.kit.engine.specification import Specification
from computespec.kit.reading.reasons import ReasonsFile

LEDGER = "conformance/uncovered.yaml"
Status = Literal["covered", "UNCOVERED"]


class CodeCoverage(TypedDict):
    # Here and below, codes and ids are scoped: `ERR_X` in v1, `v2/ERR_X` in v2.
    code: str
    phase: Phase
    status: Status
    reason: str | None
    # The cases that declare it, by name.
    cases: list[str]


class RequirementCoverage(TypedDict):
    id: str
    kind: str
    phase: Phase | None
    codes: list[str]
    clause: str
    status: Status
    reason: str | None
    passing: list[str]
    failing: list[str]
    # What it would take to be covered, such as `a passing case`.
    lacks: list[str]


class CoverageReport(TypedDict):
    codes: list[CodeCoverage]
    requirements: list[RequirementCoverage]
    # Where the ledger and the corpus disagree.
    problems: list[str]


class Ledger(NamedTuple):
    codes: dict[str, str]
    requirements: dict[str, str]


def coverage_report(
    specification: Specification, cases: list[Case] | None = None, parts: list[Part] | None = None
) -> CoverageReport:
    """Coverage over the `offline` profile, of some parts of the prose or of all.

    A case counts for its own major version, and for the core that binds it.
    """
    if cases is None:
        cases = load_corpus(specification.root / "conformance")
    written = read_ledger(specification)
    ledger = _with_shared_reasons(specification, written)
    citing: dict[str, list[Case]] = defaultdict(list)
    declaring: dict[str, list[str]] = defaultdict(list)
    for case in cases:
        if case.phase != "capability":
            scoped = scope_of(specification, case.part)
            for name in case.requirements:
                citing[scoped(name)].append(case)
            for code in {pair.code for pair in case.diagnostics}:
                declaring[scoped(code)].append(case.name)
    indexes = {part: specification.index(*part) for part in parts or specification.parts}
    listed = {
        scope_of(specification, part)(each["code"]): each
        for part, index in indexes.items()
        for each in index["codes"]
    }
    codes = [
        CodeCoverage(
            code=code,
            phase=declared["phase"],
            status="covered" if declaring[code] else "UNCOVERED",
            reason=written.codes.get(code) if declaring[code] else ledger.codes.get(code),
            cases=declaring[code],
        )
        for code, declared in listed.items()
    ]
    requirements = [
        _requirement(part.scoped(each["id"]), each, scope_of(specification, part), citing, ledger)
        for part, index in indexes.items()
        for each in index["requirements"]
    ]
    problems = [
        *_gone(written.codes.keys() - specification.all_codes.keys()),
        *_code_problems(codes, written),
        *_gone(written.requirements.keys() - specification.all_requirements.keys()),
        *_requirement_problems(requirements),
    ]
    return CoverageReport(codes=codes, requirements=requirements, problems=problems)


def scope_of(specification: Specification, part: Part) -> Callable[[str], str]:
    """From an id or a code as a part's prose and cases write it, to its scoped name."""
    return next((f.scoped for f in specification.families if f.part == part), part.scoped)


def read_ledger(specification: Specification) -> Ledger:
    path = specification.root / LEDGER
    file = ReasonsFile(path, read_bytes(path) if path.exists() else b"", "name: reason")
    if strays := file.top.keys() - set(Ledger._fields):
        raise ToolError(f"{path}: takes only `codes` and `requirements`, not {min(strays)}")
    return Ledger(*map(file.reasons, Ledger._fields))


def _with_shared_reasons(specification: Specification, written: Ledger) -> Ledger:
    """A capability's reason is written once: under its requirement, or under its code."""
    codes, requirements = dict(written.codes), dict(written.requirements)
    for part in specification.parts:
        scoped = scope_of(specification, part)
        for each in specification.index(*part)["requirements"]:
            name = part.scoped(each["id"])
            for code in (
                scoped(r["code"]) for r in each["reports"] if each["kind"] == "capability"
            ):
                if name in written.requirements:
                    codes.setdefault(code, written.requirements[name])
                elif code in written.codes:
                    requirements.setdefault(name, written.codes[code])
    return Ledger(codes, requirements)


def _requirement(
    name: str,
    requirement: Requirement,
    scoped: Callable[[str], str],
    citing: dict[str, list[Case]],
    ledger: Ledger,
) -> RequirementCoverage:
    cases, reason = citing[name], ledger.requirements.get(name)
    codes = list(dict.fromkeys(report["code"] for report in requirement["reports"]))
    shown = {case.name: {pair.code for pair in case.diagnostics} & set(codes) for case in cases}
    passing = [case.name for case in cases if case.passes and not shown[case.name]]
    lacks = [] if passing else ["a passing case"]
    if requirement["kind"] == "rule":
        declared = set().union(*shown.values())
        lacks += [f"a case that declares {code}" for code in codes if code not in declared]
    elif requirement["kind"] != "permission":
        # Cases may show that a validator keeps silent about it, but none can break it.
        lacks = ["its reason in the ledger"]
    return RequirementCoverage(
        id=name,
        kind=requirement["kind"],
        phase=requirement["phase"],
        codes=[scoped(code) for code in codes],
        clause=requirement["clause"],
        status="UNCOVERED" if lacks else "covered",
        reason=reason,
        passing=passing,
        failing=[case.name for case in cases if shown[case.name]],
        lacks=[] if reason and requirement["kind"] in ("capability", "duty") else lacks,
    )


def _code_problems(codes: list[CodeCoverage], written: Ledger) -> list[str]:
    problems = []
    for each in codes:
        if each["status"] == "UNCOVERED" and not each["reason"]:
            problems.append(f"{each['code']} has neither a case nor a reason in {LEDGER}")
        elif each["status"] == "covered" and each["code"] in written.codes:
            problems.append(f"{LEDGER}: {each['code']} is covered by {each['cases'][0]}; remove it")
    return problems


def _requirement_problems(requirements: list[RequirementCoverage]) -> list[str]:
    problems = []
    for each in requirements:
        if each["status"] == "covered" and each["reason"]:
            problems.append(f"{LEDGER}: {each['id']} is covered by cases; remove it")
        elif each["lacks"]:
            needs = " and ".join(each["lacks"])
            problems.append(f"{each['clause']}: {each['id']} is a {each['kind']} and needs {needs}")
    return problems


def _gone(names: set[str]) -> list[str]:
    return [f"{LEDGER}: the prose does not declare {name}; remove it" for name in sorted(names)]
