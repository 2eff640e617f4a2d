"""One run of a corpus, from the options to the report."""

import shlex
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from computespec.kit.base.errors import ToolError
from computespec.kit.base.files import make_writable_folder
from computespec.kit.base.processes import split_command
from computespec.kit.base.terminal import progress
from computespec.kit.conform.claims import claims
from computespec.kit.conform.corpus.cases import Case
from computespec.kit.conform.corpus.judging import Profile
from computespec.kit.conform.corpus.ledger import coverage_report
from computespec.kit.conform.corpus.staging import keep
from computespec.kit.conform.known_failures import KnownFailures
from computespec.kit.conform.outcomes import Judge
from computespec.kit.conform.report import CaseResult, ConformReport, Judging, Uncovered, new_report
from computespec.kit.conform.scheduling import Launcher, run_cases
from computespec.kit.conform.selection import Corpus
from computespec.kit.conform.validators.adapter import Adapter
from computespec.kit.conform.validators.command import Command
from computespec.kit.conform.validators.interface import Reference
from computespec.kit.engine.specification import Specification

DEFAULT_TIMEOUT = 10.0


@dataclass(frozen=True)
class Options:
    """The flags of `computespec conform`."""

    adapter: str | None = None
    command: str | None = None
    spec: Path | None = None
    corpus: Path | None = None
    families: Sequence[str] = ()
    profile: Profile | None = None
    globs: Sequence[str] = ()
    strict: bool = False
    timeout: float = DEFAULT_TIMEOUT
    jobs: int = 1
    known_failures: Path | None = None
    update_known_failures: bool = False
    keep: Path | None = None
    digest: str | None = None
    # Bare schemas' tests, in place of `corpus` and `families`, and the flags that name them.
    tests: list[Case] | None = None
    schema_flags: Sequence[str] = ()
    # Whether `tests` are those of only some of a manifest's schemas.
    is_partial: bool = False

    def __post_init__(self) -> None:
        if self.adapter is not None and self.command is not None:
            raise ToolError("give --adapter or --command, not both")
        if self.update_known_failures and self.known_failures is None:
            raise ToolError("--update-known-failures needs --known-failures FILE")

    @property
    def on_reference(self) -> bool:
        return self.adapter is None and self.command is None

    def rerun(self, case: Case) -> str:
        timeout = None if self.timeout == DEFAULT_TIMEOUT else f"{self.timeout:g}"
        flags = {
            "--adapter": self.adapter,
            "--command": self.command,
            "--spec": self.spec,
            "--corpus": self.corpus,
            # A command may be asked about a later version only because it was named.
            "--family": case.part.key if self.command and case.part.key in self.families else None,
            "--timeout": timeout,
        }
        words = [word for flag, given in flags.items() if given for word in (flag, str(given))]
        if self.strict:
            words.append("--strict")
        return shlex.join(
            ["computespec", "conform", *self.schema_flags, *words, "--run", case.name]
        )


def conform(
    specification: Specification,
    options: Options,
    *,
    show_progress: bool = False,
    notify: Callable[[str], object] = lambda message: None,
) -> ConformReport:
    """Run the selected cases. Raises `ToolError` if there is none, or no validator starts."""
    corpus = Corpus(specification, options.corpus, options.tests)
    launch = _launcher(corpus, options)
    is_shared = any(family.part in corpus.parts for family in specification.families)
    if options.corpus and "{schema}" in (options.command or "") and is_shared and not corpus.is_own:
        notify(
            f"{options.corpus} is not the corpus of {specification.name}, yet {{schema}} is that "
            "specification's schema; give --schema FILE --family NAME to use another"
        )
    cases = corpus.select(options.families, options.profile, options.globs)
    if options.digest is not None:
        corpus.require_digest(options.digest, options.families)
    # Taken before the validator runs, so that it is the digest of what was asked.
    facts = corpus.facts
    known = None
    if path := options.known_failures:
        update, is_partial = options.update_known_failures, options.is_partial
        known = KnownFailures(path, corpus.cases, may_be_absent=update, is_partial=is_partial)
    if options.keep:
        make_writable_folder(options.keep)
    judging = _judging(options, corpus)
    judge = Judge(specification, judging == "exact", options.rerun)
    jobs = None if options.on_reference else options.jobs
    with progress(len(cases), "cases", show_progress) as advance:
        validator, results, gave_up = run_cases(cases, launch, judge, jobs, advance)

    report = new_report(corpus.prose, validator, results, judging)
    report["corpus"] = facts
    if judging != "verdict":
        report["claims"] = claims(corpus, validator, results)
    if corpus.is_own:
        report["uncovered"] = _uncovered(corpus, results)
    if gave_up:
        report["problems"].append(gave_up)
    if known and options.update_known_failures and gave_up:
        notify(f"{path}: left as it was, since the run did not finish")
    elif known and options.update_known_failures:
        added, removed = known.update(results)
        notify(f"{path}: {added:,} added, {removed:,} removed")
    if known:
        known.mark(results)
        report["problems"] += known.stale(results)
    if options.keep:
        for case, result in zip(cases, results, strict=True):
            if "evidence" in result and "known" not in result:
                result["evidence"]["kept"] = str(keep(case, options.keep))
    return report


def _launcher(corpus: Corpus, options: Options) -> Launcher:
    if options.adapter is not None:
        return partial(Adapter, split_command(options.adapter, "--adapter"), options.timeout)
    if options.command is not None:
        words = split_command(options.command, "--command")
        return partial(Command, words, corpus.schemas, options.families, options.timeout)
    return lambda called_off: Reference(corpus.specification)


def _judging(options: Options, corpus: Corpus) -> Judging:
    if options.command is not None or corpus.has_verdicts_only:
        return "verdict"
    return "exact" if options.strict or (options.on_reference and corpus.is_own) else "at-least"


def _uncovered(corpus: Corpus, results: list[CaseResult]) -> list[Uncovered]:
    """The codes that no case declares, of the families that the validator was asked about."""
    specification = corpus.specification
    asked = {result["family"] for result in results if result["outcome"] != "skipped"}
    families = [family for family in specification.families if family.part.label in asked]
    if not families:
        return []
    parts = [
        part for part in specification.parts if any(part in (f.part, f.core) for f in families)
    ]
    # A copy of some families may lack the one whose cases cover a code of the core.
    is_whole = "partial" not in corpus.facts
    return [
        Uncovered(code=each["code"], reason=each["reason"])
        for each in coverage_report(specification, corpus.cases, parts)["codes"]
        if each["status"] == "UNCOVERED" and (each["reason"] or is_whole)
    ]
