"""Runs every mutant of some families against their cases."""

import tempfile
from collections.abc import Iterable
from pathlib import Path
from typing import Any, NotRequired, TypedDict

from computespec.kit.base.terminal import progress
from computespec.kit.base.text import counted
from computespec.kit.base.workers import in_chunks, usable_cores
from computespec.kit.conform.corpus.writing import write_draft
from computespec.kit.engine.specification import Family
from computespec.kit.mutate.counterexamples import Counterexample, tell_apart
from computespec.kit.mutate.excuses import MOST_EXCUSED, excuses_path, read_excuses
from computespec.kit.mutate.mutants import Mutant, mutants_of
from computespec.kit.mutate.suite import Suite

# Looking for documents is slow, and more survivors than this are not fixed in one sitting.
MOST_WITNESSES = 25
_CHUNK = 50


class Survivor(TypedDict):
    # As `Part.label` has it: `widget`, `widget/v2`.
    family: str
    at: str
    edit: str
    # A document that tells the mutant apart, where one was found.
    witness: NotRequired[Any]
    # The folder of the draft case, where one was written.
    draft: NotRequired[str]


class Tally(TypedDict):
    total: int
    caught: int
    excused: int


class MutationReport(Tally):
    survivors: list[Survivor]
    families: dict[str, Tally]
    # Stale or too many excuses, and cases that fail with no edit made.
    problems: list[str]


def mutate(
    families: Iterable[Family], *, witnesses: bool = True, write: bool = False
) -> MutationReport:
    """With `write`, each survivor's document is saved as a draft case."""
    report = MutationReport(total=0, caught=0, excused=0, survivors=[], families={}, problems=[])
    with tempfile.TemporaryDirectory(prefix="computespec-") as scratch:
        suites = [Suite(each, Path(scratch, each.name, each.version)) for each in families]
        work = [(suite, mutant) for suite in suites for mutant in mutants_of(suite.family)]
        caught: list[bool] = []
        with progress(len(work), "mutants") as advance:
            for verdicts in in_chunks(_is_caught, work, _CHUNK, usable_cores()):
                caught += verdicts
                advance(len(verdicts))
        for suite in suites:
            own = [(m, hit) for (b, m), hit in zip(work, caught, strict=True) if b is suite]
            drafts: list[Counterexample] = []
            for mutant in _account(report, suite, own):
                survivor = Survivor(family=suite.family.part.label, at=mutant.at, edit=mutant.words)
                wanted = write or (witnesses and len(report["survivors"]) < MOST_WITNESSES)
                report["survivors"].append(survivor)
                if wanted and mutant.edit and (counterexample := tell_apart(suite, mutant.edit)):
                    survivor["witness"] = counterexample.document
                    if write:
                        _save(survivor, suite.family, counterexample, drafts)
    return report


def _is_caught(job: tuple[Suite, Mutant]) -> bool:
    suite, mutant = job
    return mutant.is_caught(suite)


def _account(report: MutationReport, suite: Suite, own: list[tuple[Mutant, bool]]) -> list[Mutant]:
    """Add a family's figures and problems to the report, and return its survivors."""
    family = suite.family
    excuses = read_excuses(family)
    uncaught = {(mutant.at, mutant.words): mutant for mutant, hit in own if not hit}
    excused = len(uncaught.keys() & excuses.keys())
    tally = Tally(total=len(own), caught=sum(hit for _, hit in own), excused=excused)
    report["families"][family.part.key] = tally
    for key in ("total", "caught", "excused"):
        report[key] += tally[key]
    ledger = excuses_path(family).relative_to(family.specification.root)
    existing = {(mutant.at, mutant.words) for mutant, _ in own}
    problems = report["problems"]
    for at, words in sorted(excuses.keys() - uncaught.keys()):
        why = "a case catches it" if (at, words) in existing else "there is no such mutant"
        problems.append(f"{ledger}: remove the excuse for '{words}' at {at}: {why}")
    for at, words in sorted(excuses.keys() & uncaught.keys()):
        edit = uncaught[at, words].edit
        if edit is None or tell_apart(suite, edit):
            problems.append(
                f"{ledger}: '{words}' at {at} affects some document, so it needs a case"
            )
    if excused > MOST_EXCUSED * len(own):
        share = f"{excused} of {counted(len(own), 'mutant')}"
        problems.append(f"{ledger}: excuses {share}, more than {MOST_EXCUSED:.0%}")
    problems += [
        f"{case.name} fails with no edit made, so it was left out; `computespec conform` says why"
        for case in suite.failing
    ]
    return [mutant for key, mutant in uncaught.items() if key not in excuses]


def _save(
    survivor: Survivor, family: Family, counterexample: Counterexample, saved: list[Counterexample]
) -> None:
    if counterexample not in saved:
        saved.append(counterexample)
        summary = f"Notices the edit '{survivor['edit']}' at {survivor['at']}."
        folder = write_draft(
            family,
            counterexample.document,
            counterexample.result,
            counterexample.effective,
            summary,
        )
        survivor["draft"] = folder.relative_to(family.specification.root).as_posix()
