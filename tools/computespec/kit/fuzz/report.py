"""The result of a run as `--format json` prints it, and its disagreements saved as files."""

import hashlib
import os
import re
import shlex
import tempfile
from pathlib import Path
from typing import NotRequired, TypedDict

from computespec.kit.base import pointers
from computespec.kit.base.text import quote
from computespec.kit.conform.corpus.judging import Answer
from computespec.kit.conform.outcomes import MOST_ITEMS, reported, shown_document, shown_neighbour
from computespec.kit.conform.report import Identity, ReportedDiagnostic
from computespec.kit.conform.validators.interface import Breakdown
from computespec.kit.engine.specification import Family
from computespec.kit.fuzz.comparing import Kind, Nature, accepts, differing_values
from computespec.kit.fuzz.trial import Trial


class Response(TypedDict):
    """What one validator said."""

    # None if it crashed.
    valid: bool | None
    diagnostics: list[ReportedDiagnostic]
    crash: NotRequired[str]
    stderr: NotRequired[str]
    deferred: NotRequired[list[str]]
    # From each pointer at which the two differ to this side's value, in words.
    effective: NotRequired[dict[str, str]]


class Cited(TypedDict):
    id: str
    sentence: str
    clause: str


class Disagreement(TypedDict):
    family: str
    kind: Nature
    code: str | None
    count: int
    requirements: list[Cited]
    reference: Response
    adapter: Response
    file: str
    document: str
    root: str | None
    files: dict[str, str]
    symlinks: dict[str, str]
    # With --out: where the document is, and the command that makes a case of it.
    saved: NotRequired[str]
    newCase: NotRequired[str]


class KnownGap(TypedDict):
    """Documents on which the two differ as they do on a known failure."""

    family: str
    subject: str
    count: int
    reason: str


class FuzzReport(TypedDict):
    validator: Identity
    families: list[str]
    seed: int
    tried: int
    reachedRules: int
    skipped: int
    disagreements: list[Disagreement]
    known: list[KnownGap]
    problems: list[str]


def disagreement(family: Family, kind: Kind, count: int, trial: Trial) -> Disagreement:
    sample = trial.sample
    files = {name: shown_neighbour(data) for name, data in sorted(sample.files.items())}
    del files[sample.document]
    cited = map(family.requirement, kind.requirements)
    reference, adapter = _sides(kind, trial)
    return Disagreement(
        family=kind.family,
        kind=kind.nature,
        code=kind.code or None,
        count=count,
        requirements=[
            Cited(id=family.scoped(each["id"]), sentence=each["sentence"], clause=each["clause"])
            for each in cited
        ],
        reference=reference,
        adapter=adapter,
        file=sample.document,
        document=shown_document(sample.files[sample.document]),
        root=sample.root,
        files=files,
        symlinks=dict(sample.links),
    )


def _sides(kind: Kind, trial: Trial) -> tuple[Response, Response]:
    ours, theirs = trial.reference, trial.adapter
    sides = _side(ours), _side(theirs)
    if trial.stderr:
        sides[1]["stderr"] = trial.stderr
    if isinstance(ours, Answer) and isinstance(theirs, Answer):
        for side, answer in zip(sides, (ours, theirs), strict=True):
            if kind.nature == "deferred":
                side["deferred"] = sorted(answer.deferred or ())[:MOST_ITEMS]
            elif kind.nature == "effective":
                places = differing_values(ours.effective, theirs.effective)[:MOST_ITEMS]
                side["effective"] = {pointer: _effective(answer, pointer) for pointer in places}
    return sides


def _side(reply: Answer | Breakdown) -> Response:
    if isinstance(reply, Breakdown):
        return Response(valid=None, diagnostics=[], crash=reply.reason)
    diagnostics = [reported(each) for each in list(reply.diagnostics)[:MOST_ITEMS]]
    return Response(valid=accepts(reply), diagnostics=diagnostics)


def _effective(answer: Answer, pointer: str) -> str:
    try:
        return quote(pointers.resolve(answer.effective, pointer))
    except LookupError:
        return "absent"


def save(out: Path, family: Family, kind: Kind, trial: Trial) -> tuple[str, str]:
    """Save a disagreement. Gives its document's path, and the command that makes a case of it.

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
    """The requirement and flags for `new-case`, going by the reference's answer."""
    given = trial.reference.diagnostics if isinstance(trial.reference, Answer) else ()
    broken = [each["requirement"] for each in given if each["requirement"] in kind.requirements]
    broken += (each["requirement"] for each in given if each["severity"] == "error")
    if broken:
        return broken[0], []
    return next(iter(kind.requirements), "REQUIREMENT-ID"), ["--passing"]
