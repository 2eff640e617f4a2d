"""One run of a corpus, from the options to the report."""

import shlex
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from computespec.base.terminal import progress
from computespec.conformance.claims import claims
from computespec.conformance.outcomes import Judge
from computespec.conformance.profiles import Profile
from computespec.conformance.report import Judging, Report, Uncovered, new_report
from computespec.conformance.scheduling import Launcher, sit
from computespec.conformance.selection import Corpus
from computespec.conformance.validators import Reference
from computespec.corpus.cases import Case
from computespec.engine.specification import Specification
from computespec.repository.coverage import coverage_report


@dataclass(frozen=True)
class Options:
    """Each is the flag of `computespec conform` with the same name."""

    corpus: Path | None = None
    families: Sequence[str] = ()
    profile: Profile | None = None
    globs: Sequence[str] = ()
    strict: bool = False

    def rerun(self, case: Case) -> str:
        words = ["computespec", "conform"]
        words += ["--corpus", str(self.corpus)] if self.corpus else []
        words += ["--strict"] if self.strict else []
        return shlex.join([*words, "--run", case.name])


def conform(specification: Specification, options: Options, show_progress: bool = False) -> Report:
    """Raises `ToolError` when there is nothing to run, or nothing to run it on."""
    corpus = Corpus(specification, options.corpus)
    cases = corpus.select(options.families, options.profile, options.globs)
    judging: Judging = "exact" if options.strict or corpus.is_own else "at-least"
    judge = Judge(specification, judging == "exact", options.rerun)
    launch: Launcher = lambda called_off: Reference(specification)  # noqa: E731
    with progress(len(cases), "cases", show_progress) as advance:
        validator, results, gave_up = sit(cases, launch, judge, 1, advance)
    report = new_report(specification, validator, results, judging)
    report["corpus"] = corpus.facts
    report["claims"] = claims(corpus, validator, results)
    report["problems"] += [gave_up] if gave_up else []
    if corpus.is_own:
        report["uncovered"] = [
            Uncovered(code=each["code"], reason=each["reason"])
            for each in coverage_report(specification, corpus.cases)["codes"]
            if each["status"] == "UNCOVERED"
        ]
    return report
