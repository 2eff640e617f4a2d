"""Runs every mutant of some families against their cases."""

import math
import os
import tempfile
import time
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from computespec.kit.base.files import read_bytes
from computespec.kit.base.history import History
from computespec.kit.base.text import counted
from computespec.kit.base.trees import LARGEST_FILE
from computespec.kit.conform.corpus.writing import write_draft
from computespec.kit.engine.specification import Family
from computespec.kit.mutate.edits.changes import Changes
from computespec.kit.mutate.edits.keywords import Edit, keyword_edits
from computespec.kit.mutate.excuses import MOST_EXCUSED, excuses_path, read_excuses
from computespec.kit.mutate.outcomes import OUT_OF_TIME, Outcome, outcomes_of
from computespec.kit.mutate.report import (
    MutationReport,
    Uncaught,
    add_uncaught,
    count,
    empty_report,
)
from computespec.kit.mutate.suites.cases import CaseSuite
from computespec.kit.mutate.witnesses.counterexamples import Counterexample
from computespec.kit.schemas.documents import Origin, SchemaDocument

SWITCH_OFF = "switch off"
# By place and words, as an excuse names a mutant. One that switches a rule off has no edit.
_Mutants = dict[tuple[str, str], tuple[Edit | None, Outcome]]


def mutate(
    families: Iterable[Family],
    *,
    write: bool = False,
    against: str | None = None,
    seconds: float = math.inf,
) -> MutationReport:
    """Put every mutant of the families to their cases. With `write`, draft the missing cases.

    With `against`, a git revision, only the keywords that have changed since are edited.
    """
    deadline = time.monotonic() + seconds
    families = list(families)
    report = empty_report(each.part.key for each in families)
    with tempfile.TemporaryDirectory(prefix="computespec-") as scratch:
        suites = [CaseSuite(each, Path(scratch, each.name, each.version)) for each in families]
        edits = [list(keyword_edits(suite.root)) for suite in suites]
        if against:
            report["against"] = against
            edits = [_changed(*each, against) for each in zip(families, edits, strict=True)]
        outcomes = outcomes_of(list(zip(suites, edits, strict=True)), deadline)
        for suite, own, found in zip(suites, edits, outcomes, strict=True):
            mutants: _Mutants = {
                (f"#{edit.pointer}", edit.words): (edit, outcome)
                for edit, outcome in zip(own, found, strict=True)
            }
            mutants |= _switched_off(suite)
            report["problems"] += suite.problems
            report["problems"] += _excuse_problems(suite.family, mutants, is_whole=not against)
            _add_to_report(report, suite.family, mutants, write)
    return report


def _changed(family: Family, edits: list[Edit], revision: str) -> list[Edit]:
    with History() as history:
        tree, path, *_ = history.earlier(revision, str(family.bundle_path))
        if path is None:
            return edits
        old = SchemaDocument.parse(tree.shown(path), path, tree.read(path, LARGEST_FILE)).value
    return list(filter(Changes(old, family.schema.root).touch, edits))


def _switched_off(suite: CaseSuite) -> _Mutants:
    index = suite.family.specification.index(*suite.family.part)
    names = [each["id"] for each in index["requirements"] if each["phase"] == "semantic"]
    return {
        (name, SWITCH_OFF): (
            None,
            Outcome("caught" if suite.catches_switching_off(name) else "survived"),
        )
        for name in names
    }


def _excuse_problems(family: Family, mutants: _Mutants, *, is_whole: bool) -> list[str]:
    ledger = excuses_path(family).relative_to(family.specification.root)
    problems, needed = [], 0
    for at, words in sorted(read_excuses(family)):
        status = mutants[at, words][1].status if (at, words) in mutants else None
        if status == "caught" or (status is None and is_whole):
            why = "a case catches it" if status else "there is no such mutant"
            problems.append(f"{ledger}: remove the excuse for '{words}' at {at}: {why}")
        elif status == "survived":
            problems.append(
                f"{ledger}: '{words}' at {at} affects some document, so it needs a case"
            )
        needed += status in ("survived", "undecided")
    if is_whole and needed > MOST_EXCUSED * len(mutants):
        share = f"{needed} of {counted(len(mutants), 'mutant')}"
        problems.append(f"{ledger}: excuses {share}, more than {MOST_EXCUSED:.0%}")
    return problems


def _add_to_report(report: MutationReport, family: Family, mutants: _Mutants, write: bool) -> None:
    excuses = read_excuses(family)
    path = os.path.relpath(family.bundle_path)
    bundle = cache(lambda: SchemaDocument.parse(path, path, read_bytes(family.bundle_path)))
    drafts: list[tuple[Counterexample, str]] = []
    for (at, words), (edit, outcome) in mutants.items():
        status = outcome.status
        is_excused = status in ("survived", "undecided") and (at, words) in excuses
        count(report, family.part.key, "excused" if is_excused else status)
        report["complete"] &= outcome.reason != OUT_OF_TIME
        if status == "caught" or is_excused:
            continue
        entry = Uncaught(family=family.part.label, at=at, edit=words)
        add_uncaught(report, entry, outcome, Origin(bundle(), edit.place) if edit else None)
        if write and outcome.counterexample:
            entry["draft"] = _draft(family, entry, outcome.counterexample, drafts)
        elif outcome.witness and not outcome.counterexample:
            entry["reason"] = "no document was found that also keeps the semantic rules"
    report["written"] += [folder for _, folder in drafts]


def _draft(
    family: Family, entry: Uncaught, found: Counterexample, drafts: list[tuple[Counterexample, str]]
) -> str:
    for earlier, folder in drafts:
        if repr(earlier) == repr(found):
            return folder
    summary = f"Notices the edit '{entry['edit']}' at {entry['at']}."
    path = write_draft(family, found.document, found.result, found.effective, summary)
    drafts.append((found, path.relative_to(family.specification.root).as_posix()))
    return drafts[-1][1]
