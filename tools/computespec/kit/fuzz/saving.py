"""Saves a disagreement as files that `new-case --from` takes."""

import hashlib
import os
import re
import shlex
import tempfile
from pathlib import Path

from computespec.kit.conform.corpus.judging import Answer
from computespec.kit.engine.specification import Family
from computespec.kit.fuzz.comparing import Kind
from computespec.kit.fuzz.trial import Trial


def save(out: Path, family: Family, kind: Kind, trial: Trial) -> tuple[str, str]:
    """Gives the document's path, and the command that makes a case of it.

    The folder is named for its content, so that a later run replaces nothing.
    """
    sample = trial.sample
    digest = hashlib.sha256(repr(sample).encode()).hexdigest()[:8]
    name = f"{kind.family} {kind.nature} {kind.code} {digest}"
    folder = out / re.sub("[^a-z0-9]+", "-", name.lower())
    if not folder.exists():
        with tempfile.TemporaryDirectory(dir=out, prefix=".new-") as scratch:
            whole = f"{scratch}/whole"
            sample.write(whole)
            os.rename(whole, folder)
    document = str(folder / sample.document)
    requirement, flags = _expectation(kind, trial)
    words = ["computespec", "new-case", family.part.key, requirement, "short-name"]
    words += ["--from", document, *flags]
    if sample.root is not None:
        words += ["--root", str(folder / sample.root)]
    return document, shlex.join(words)


def _expectation(kind: Kind, trial: Trial) -> tuple[str, list[str]]:
    """What the reference says, which the case's author has yet to hold to the prose."""
    given = trial.reference.diagnostics if isinstance(trial.reference, Answer) else ()
    broken = [each["requirement"] for each in given if each["requirement"] in kind.requirements]
    broken += (each["requirement"] for each in given if each["severity"] == "error")
    if broken:
        return broken[0], []
    return next(iter(kind.requirements), "REQUIREMENT-ID"), ["--passing"]
