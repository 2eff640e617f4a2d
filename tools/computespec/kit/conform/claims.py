"""The highest profile that a run has earned, for each family."""

from collections import Counter
from collections.abc import Container
from typing import NamedTuple

from computespec.kit.base.text import counted, listed
from computespec.kit.conform.corpus.cases import Case
from computespec.kit.conform.corpus.judging import PROFILES, Profile
from computespec.kit.conform.report import OUTCOMES, CaseResult, Claim, Identity, takes
from computespec.kit.conform.selection import Corpus
from computespec.kit.engine.parts import FIRST_VERSION, Part
from computespec.kit.engine.results import PHASES, severity_of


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
        parts = {part, *corpus.cores_of(part)}
        labels = {each.label for each in parts}
        own = [result for result in results if result["family"] in labels]
        standing = _Standing(
            validator,
            [case for case in corpus.cases if case.part in parts],
            own,
            _ruled(corpus, part),
        )
        earned, reason = standing.highest()
        phases = PROFILES[earned] if earned else ()
        extras = sum(result.get("extras", 0) for result in own if result["phase"] in phases)
        release = corpus.prose.index(*part)["release"] if corpus.prose else part.version
        found.append(
            Claim(family=family, release=release, profile=earned, extras=extras, reason=reason)
        )
    return found


def _ruled(corpus: Corpus, part: Part) -> Container[str]:
    """The phases that need a failing case: all, unless the family's prose has no semantic rule."""
    if corpus.prose is None:
        return PHASES
    has_rule = any(
        each["phase"] == "semantic" and severity_of(report["code"]) == "error"
        for each in corpus.prose.index(*part)["requirements"]
        for report in each["reports"]
    )
    return PHASES if has_rule else PROFILES["structural"]


class _Standing(NamedTuple):
    """How a validator did on the cases of one family."""

    validator: Identity
    cases: list[Case]
    results: list[CaseResult]
    ruled: Container[str]

    def highest(self) -> tuple[Profile | None, str | None]:
        """The profile earned, and what stands in the way of the next."""
        earned: Profile | None = None
        missed: dict[Profile, str] = {}
        for profile in PROFILES:
            if obstacle := self._lack_of_corpus(profile) or self._shortfall(profile):
                missed[profile] = f"{profile}: {obstacle}"
            else:
                earned, missed = profile, {}
        # The validator's own shortfall says more than a profile that the corpus cannot grant.
        next_up = sorted(missed, key=lambda profile: self._lack_of_corpus(profile) is not None)
        return earned, missed[next_up[0]] if next_up else None

    def _lack_of_corpus(self, profile: Profile) -> str | None:
        """What the corpus lacks, so that skipping a phase or always refusing would go unseen."""
        phases = [phase for phase in PROFILES[profile] if phase in self.ruled]
        for phase in phases:
            if not any(case.phase == phase and not case.passes for case in self.cases):
                return f"the corpus has no failing {phase} case"
        passing = (case for case in self.cases if case.passes and case.phase in PROFILES[profile])
        if all(case.stops_at_phase and case.phase in phases[:-1] for case in passing):
            return "the corpus has no passing case in it"
        return None

    def _shortfall(self, profile: Profile) -> str | None:
        phases = PROFILES[profile]
        if phases[-1] not in PROFILES[self.validator["profile"] or "offline"]:
            return "the validator does not declare it"
        counts = Counter(each["outcome"] for each in self.results if each["phase"] in phases)
        short = [f"{counts[outcome]:,} {outcome}" for outcome in OUTCOMES[1:] if counts[outcome]]
        if left_out := sum(case.phase in phases for case in self.cases) - counts.total():
            short.append(f"{left_out:,} not selected")
        if short:
            return listed(short, "and")
        if refused := sum(_refused_within(profile, result) for result in self.results):
            return f"{counted(refused, 'later case')} wrongly refused in its phases"
        return None


def _refused_within(profile: Profile, result: CaseResult) -> bool:
    """Whether a later phase's case was given an error of one of the profile's phases."""
    got = result["evidence"]["got"] if "evidence" in result else None
    return any(m["severity"] == "error" and m["phase"] in PROFILES[profile] for m in got or ())
