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
from computespec.kit.conform.corpus.ledger import coverage_report
from computespec.kit.conform.keeping import keep_failures
from computespec.kit.conform.known_failures import KnownFailures
from computespec.kit.conform.outcomes import Judge
from computespec.kit.conform.profiles import Profile
from computespec.kit.conform.remarks import remark_on_invalid_tests
from computespec.kit.conform.report import Judging, Report, Uncovered, new_report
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
    # With --schema: its tests, in place of `corpus` and `families`, and the flags that name both.
    tests: list[Case] | None = None
    schema_flags: Sequence[str] = ()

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
) -> Report:
    """Raises `ToolError` when there is nothing to run, or nothing to run it on."""
    launch = _launcher(specification, options)
    corpus = Corpus(specification, options.corpus, options.tests)
    if options.corpus and "{schema}" in (options.command or "") and not corpus.is_own:
        notify(
            f"{options.corpus} is not the corpus of {specification.name}, yet {{schema}} is that "
            "specification's schema; give --schema FILE --family NAME to use another"
        )
    cases = corpus.select(options.families, options.profile, options.globs)
    # Taken before the validator runs, so that it is the digest of what was asked.
    facts = corpus.facts
    known = None
    if path := options.known_failures:
        known = KnownFailures(path, corpus.cases, may_be_absent=options.update_known_failures)
    if options.keep:
        make_writable_folder(options.keep)
    judging = _judging(options, corpus)
    judge = Judge(specification, judging == "exact", options.rerun)
    jobs = 1 if options.on_reference else options.jobs
    with progress(len(cases), "cases", show_progress) as advance:
        validator, results, gave_up = run_cases(cases, launch, judge, jobs, advance)

    if corpus.has_verdicts_only:
        remark_on_invalid_tests(specification.families[0].schema, cases, results, notify)

    report = new_report(specification, validator, results, judging)
    report["corpus"] = facts
    if judging != "verdict":
        report["claims"] = claims(corpus, validator, results)
    if corpus.is_own:
        report["uncovered"] = _uncovered(corpus)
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
        keep_failures(options.keep, cases, results)
    return report


def _launcher(specification: Specification, options: Options) -> Launcher:
    if options.adapter is not None:
        return partial(Adapter, split_command(options.adapter, "--adapter"), options.timeout)
    if options.command is not None:
        words = split_command(options.command, "--command")
        return partial(Command, words, specification, options.families, options.timeout)
    return lambda called_off: Reference(specification)


def _judging(options: Options, corpus: Corpus) -> Judging:
    if options.command is not None or corpus.has_verdicts_only:
        return "verdict"
    return "exact" if options.strict or (options.on_reference and corpus.is_own) else "at-least"


def _uncovered(corpus: Corpus) -> list[Uncovered]:
    return [
        Uncovered(code=each["code"], reason=each["reason"])
        for each in coverage_report(corpus.specification, corpus.cases)["codes"]
        if each["status"] == "UNCOVERED"
    ]
