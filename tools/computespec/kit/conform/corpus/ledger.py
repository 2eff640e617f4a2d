"""Which cases cover each code and requirement, and the ledger's reasons for the rest."""

from collections import defaultdict
from typing import Literal, NamedTuple, TypedDict

from computespec.kit.base.errors import ToolError
from computespec.kit.conform.corpus.cases import Case, load_corpus
from computespec.kit.engine.index import Requirement
from computespec.kit.engine.results import Phase
from computespec.kit.engine.specification import Specification
from computespec.kit.reading.sources import read_source

LEDGER = "conformance/uncovered.yaml"
Status = Literal["covered", "UNCOVERED"]


class CodeCoverage(TypedDict):
    code: str
    phase: Phase
    status: Status
    reason: str | None
    # The cases that declare it, as `family/id`.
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
    specification: Specification, cases: list[Case] | None = None
) -> CoverageReport:
    """Coverage over the `offline` profile."""
    if cases is None:
        cases = load_corpus(specification.root / "conformance")
    ledger = read_ledger(specification)
    citing: dict[str, list[Case]] = defaultdict(list)
    declaring: dict[str, list[str]] = defaultdict(list)
    for case in cases:
        if case.phase != "capability":
            for name in case.requirements:
                citing[name].append(case)
            for code in {pair.code for pair in case.diagnostics}:
                declaring[code].append(case.name)
    codes = [
        CodeCoverage(
            code=code,
            phase=declared["phase"],
            status="covered" if declaring[code] else "UNCOVERED",
            reason=ledger.codes.get(code),
            cases=declaring[code],
        )
        for code, declared in specification.all_codes.items()
    ]
    requirements = [
        _requirement(requirement, citing[name], ledger.requirements.get(name))
        for name, requirement in specification.all_requirements.items()
    ]
    problems = _code_problems(codes, ledger) + _requirement_problems(requirements, ledger)
    return CoverageReport(codes=codes, requirements=requirements, problems=problems)


def read_ledger(specification: Specification) -> Ledger:
    path = specification.root / LEDGER
    source = read_source(path)
    if strays := source.keys() - set(Ledger._fields):
        raise ToolError(f"{path}: takes only `codes` and `requirements`, not {min(strays)}")
    sections = [source.get(name) or {} for name in Ledger._fields]
    for section in sections:
        if not isinstance(section, dict):
            raise ToolError(f"{path}: `codes` and `requirements` each map a name to its reason")
        for name, reason in section.items():
            if not isinstance(reason, str) or not reason.strip():
                raise ToolError(f"{path}: {name} needs a reason, in words")
    return Ledger(*sections)


def _requirement(
    requirement: Requirement, cases: list[Case], reason: str | None
) -> RequirementCoverage:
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
        id=requirement["id"],
        kind=requirement["kind"],
        phase=requirement["phase"],
        codes=codes,
        clause=requirement["clause"],
        status="UNCOVERED" if lacks else "covered",
        reason=reason,
        passing=passing,
        failing=[name for name, found in shown.items() if found],
        lacks=[] if reason and requirement["kind"] in ("capability", "duty") else lacks,
    )


def _code_problems(codes: list[CodeCoverage], ledger: Ledger) -> list[str]:
    problems = _gone(ledger.codes.keys() - {each["code"] for each in codes})
    for each in codes:
        if each["status"] == "UNCOVERED" and not each["reason"]:
            problems.append(f"{each['code']} has neither a case nor a reason in {LEDGER}")
        elif each["status"] == "covered" and each["reason"]:
            problems.append(f"{LEDGER}: {each['code']} is covered by {each['cases'][0]}; remove it")
    return problems


def _requirement_problems(requirements: list[RequirementCoverage], ledger: Ledger) -> list[str]:
    problems = _gone(ledger.requirements.keys() - {each["id"] for each in requirements})
    for each in requirements:
        if each["status"] == "covered" and each["reason"]:
            problems.append(f"{LEDGER}: {each['id']} is covered by cases; remove it")
        elif each["lacks"]:
            needs = " and ".join(each["lacks"])
            problems.append(f"{each['clause']}: {each['id']} is a {each['kind']} and needs {needs}")
    return problems


def _gone(names: set[str]) -> list[str]:
    return [f"{LEDGER}: the prose does not declare {name}; remove it" for name in sorted(names)]
