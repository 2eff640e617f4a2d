"""The result of a run, in the shape that `--format json` prints."""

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


class Side(TypedDict):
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
    reference: Side
    adapter: Side
    file: str
    document: str
    root: str | None
    files: dict[str, str]
    symlinks: dict[str, str]
    # With --out: where the document is, and the command that makes a case of it.
    saved: NotRequired[str]
    newCase: NotRequired[str]


class Report(TypedDict):
    validator: Identity
    families: list[str]
    seed: int
    tried: int
    reachedRules: int
    skipped: int
    disagreements: list[Disagreement]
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


def _sides(kind: Kind, trial: Trial) -> tuple[Side, Side]:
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


def _side(reply: Answer | Breakdown) -> Side:
    if isinstance(reply, Breakdown):
        return Side(valid=None, diagnostics=[], crash=reply.reason)
    diagnostics = [reported(each) for each in list(reply.diagnostics)[:MOST_ITEMS]]
    return Side(valid=accepts(reply), diagnostics=diagnostics)


def _effective(answer: Answer, pointer: str) -> str:
    try:
        return quote(pointers.resolve(answer.effective, pointer))
    except LookupError:
        return "absent"
