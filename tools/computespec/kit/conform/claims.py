"""The highest profile that a run has earned, for each family."""

from collections import Counter

from computespec.kit.base.text import counted, listed
from computespec.kit.conform.corpus.cases import Case
from computespec.kit.conform.corpus.judging import PROFILES, Profile
from computespec.kit.conform.report import OUTCOMES, CaseResult, Claim, Identity, takes
from computespec.kit.conform.selection import Corpus
from computespec.kit.engine.parts import FIRST_VERSION, Part


def claims(corpus: Corpus, validator: Identity, results: list[CaseResult]) -> list[Claim]:
    """A claim for each major version of a family that the run selected a case of.

    A later version that the validator does not take gets none, so that its coming changes no
    validator's claims.
    """
    found = []
    for family in dict.fromkeys(result["family"] for result in results):
        part = Part.parse(family)
        if part.version != FIRST_VERSION and not takes(validator, part):
            continue
        cases = [case for case in corpus.cases if case.part == part]
        own = [result for result in results if result["family"] == family]
        earned, reason = _highest(validator, cases, own)
        phases = PROFILES[earned] if earned else ()
        extras = sum(result.get("extras", 0) for result in own if result["phase"] in phases)
        release = corpus.specification.family(*part).release if corpus.is_own else part.version
        found.append(
            Claim(family=family, release=release, profile=earned, extras=extras, reason=reason)
        )
    return found


def _highest(
    validator: Identity, cases: list[Case], results: list[CaseResult]
) -> tuple[Profile | None, str | None]:
    """The profile earned, and what stands in the way of the next that the corpus can grant."""
    earned: Profile | None = None
    missed: dict[Profile, str] = {}
    for profile in PROFILES:
        if obstacle := _obstacle(profile, validator, cases, results):
            missed[profile] = f"{profile}: {obstacle}"
        else:
            earned, missed = profile, {}
    next_up = sorted(missed, key=lambda profile: _lacks_cases(profile, cases) is not None)
    return earned, missed[next_up[0]] if next_up else None


def _obstacle(
    profile: Profile, validator: Identity, cases: list[Case], results: list[CaseResult]
) -> str | None:
    phases = PROFILES[profile]
    if lack := _lacks_cases(profile, cases):
        return lack
    if phases[-1] not in PROFILES[validator["profile"] or "offline"]:
        return "the validator does not declare it"
    counts = Counter(result["outcome"] for result in results if result["phase"] in phases)
    short = [f"{counts[outcome]:,} {outcome}" for outcome in OUTCOMES[1:] if counts[outcome]]
    if left_out := sum(case.phase in phases for case in cases) - counts.total():
        short.append(f"{left_out:,} not selected")
    if short:
        return listed(short, "and")
    if refused := sum(_refused_within(profile, result) for result in results):
        return f"{counted(refused, 'later case')} wrongly refused in its phases"
    return None


def _lacks_cases(profile: Profile, cases: list[Case]) -> str | None:
    """What the corpus lacks for a profile. A constant answer must not be able to earn it."""
    phases = PROFILES[profile]
    if not any(case.phase == phases[-1] and not case.passes for case in cases):
        return f"the corpus has no failing {phases[-1]} case"
    if not any(case.phase in phases and case.passes for case in cases):
        return "the corpus has no passing case in it"
    return None


def _refused_within(profile: Profile, result: CaseResult) -> bool:
    """Whether a later phase's case was given an error of one of the profile's phases."""
    got = result["evidence"]["got"] if "evidence" in result else None
    return any(m["severity"] == "error" and m["phase"] in PROFILES[profile] for m in got or ())
