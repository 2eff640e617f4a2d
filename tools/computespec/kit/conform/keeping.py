"""`--keep`: lays the cases that went wrong out on disk, as the validator was given them."""

import itertools
import os
import re
import tempfile
from pathlib import Path

from computespec.kit.conform.corpus.cases import Case
from computespec.kit.conform.corpus.staging import stage
from computespec.kit.conform.report import CaseResult


def keep_failures(folder: Path, cases: list[Case], results: list[CaseResult]) -> None:
    """A known failure is left out, as it is from the failures that a report shows."""
    for case, result in zip(cases, results, strict=True):
        if "evidence" in result and "known" not in result:
            result["evidence"]["kept"] = str(_keep(case, folder))


def _keep(case: Case, folder: Path) -> Path:
    # A foreign case may have any name.
    name = re.sub(r"[^\w]+", "-", case.name)[:200]
    # An earlier run's copy may have been edited since, so it stays.
    names = itertools.chain([name], (f"{name}.{number}" for number in itertools.count(2)))
    target = next(folder / each for each in names if not os.path.lexists(folder / each))
    with tempfile.TemporaryDirectory(dir=folder, prefix=".new-") as scratch:
        whole = Path(scratch, "whole").resolve()
        document = Path(stage(case, whole).document).relative_to(whole)
        whole.rename(target)
    return target / document
