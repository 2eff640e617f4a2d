"""Runs every edit of a bare schema against its tests, and writes the tests that are missing."""

import time
from collections.abc import Iterator
from pathlib import Path

from computespec.kit.base import pointers
from computespec.kit.base.errors import ToolError
from computespec.kit.conform.corpus.verdicts import Documents, SchemaTests, given_tests, load_tests
from computespec.kit.engine.bare import BareFamily, BareSchema, SchemaSource, family_of
from computespec.kit.mutate.edits.ignored import ignored_parts
from computespec.kit.mutate.edits.keywords import Edit, further_edits, keyword_edits
from computespec.kit.mutate.outcomes import OUT_OF_TIME, Outcome, outcomes_of
from computespec.kit.mutate.report import (
    MutationReport,
    Uncaught,
    add_uncaught,
    count,
    empty_report,
    with_written_tests,
)
from computespec.kit.mutate.suites.files import verdict_suite
from computespec.kit.mutate.suites.suite import Suite
from computespec.kit.mutate.writing.planning import plan_tests
from computespec.kit.mutate.writing.saving import save_tests, with_written
from computespec.kit.schemas.documents import Origin
from computespec.kit.schemas.loading import LoadedSchema
from computespec.kit.schemas.solver.limits import deep_stack
from computespec.kit.schemas.subschemas import subschemas

SECONDS = 300
# With files to write, the search leaves the rest of the time for choosing and confirming them.
_SHARE_OF_THE_SEARCH = 0.6
_MOST_TELLING_FIRST = ("caught", "survived", "undecided", "equivalent")


def mutate(
    schema: BareSchema | SchemaSource,
    *,
    valid: Documents = (),
    invalid: Documents = (),
    tests: Documents = (),
    timeout: float = SECONDS,
) -> MutationReport:
    """Edit a schema one keyword at a time, and report the edits that its tests do not notice.

    The report is the one that `computespec mutate --format json` prints. Raises `ToolError` if the
    schema or a test cannot be read.
    """
    return mutate_schema(family_of(schema), given_tests(valid, invalid, tests), seconds=timeout)


def mutate_schema(
    family: BareFamily, tests: SchemaTests, *, out: Path | None = None, seconds: float
) -> MutationReport:
    """With `out`, the missing tests are written there."""
    started = time.monotonic()
    suite = verdict_suite(family, load_tests(family, with_written(tests, out) if out else tests))
    edits = _edits(suite)
    if not edits:
        raise ToolError(
            f"{family.path}: has no keyword that can reject a document, so none to edit"
        )
    deadline = started + seconds * (_SHARE_OF_THE_SEARCH if out else 1)
    (outcomes,) = outcomes_of([(suite, edits)], deadline)
    report = empty_report()
    report["problems"] = suite.problems
    report["complete"] = all(each.reason != OUT_OF_TIME for each in outcomes)
    uncaught: list[tuple[Uncaught, Edit, Outcome]] = []
    for origin, edit, outcome in _as_written(suite.schema, edits, outcomes):
        count(report, family.part.key, outcome.status)
        if outcome.status != "caught":
            at = suite.schema.origin(edit.pointer).pointer
            entry = Uncaught(family=family.name, at=f"#{at}", edit=_words(suite.schema, edit))
            add_uncaught(report, entry, outcome, origin)
            uncaught.append((entry, edit, outcome))
    for origin, why in ignored_parts(suite.schema):
        count(report, family.part.key, "equivalent")
        at, words = origin.pointer.rpartition("/")[0], f"drop {origin.last_segment}"
        entry = Uncaught(family=family.name, at=f"#{at}", edit=words)
        add_uncaught(report, entry, Outcome("equivalent", reason=why), origin)
    if out:
        _write(report, suite, uncaught, out, started + seconds)
    for entries in (report["survivors"], report["equivalentEdits"], report["undecidedEdits"]):
        entries.sort(key=lambda each: [each.get(key) for key in ("file", "line", "column")])
    return report


def _edits(suite: Suite) -> list[Edit]:
    edits = (*keyword_edits(suite.root), *further_edits(suite.root, formats=suite.engines.formats))
    # No verdict depends on a default, and the metaschemas are not the author's.
    own = [
        edit
        for edit in edits
        if edit.keyword != "default"
        and edit.place not in suite.schema.added
        and _is_the_authors(suite.schema, edit)
    ]
    # Neighbours share the solver's work, and their tests share a file.
    order = {pointer: position for position, (pointer, _) in enumerate(subschemas(suite.root))}

    def position(edit: Edit) -> int:
        return next(order[each] for each in pointers.lineage(edit.pointer) if each in order)

    return sorted(own, key=position)


def _is_the_authors(schema: LoadedSchema, edit: Edit) -> bool:
    document = schema.origin(edit.pointer).document
    return document.reading is not None or document is schema.documents[0]


def _as_written(
    schema: LoadedSchema, edits: list[Edit], outcomes: list[Outcome]
) -> Iterator[tuple[Origin, Edit, Outcome]]:
    """Each of the author's keywords once, though `$dynamicRef` can have it restated many times."""
    copies: dict[tuple[Origin, str], list[tuple[Edit, Outcome]]] = {}
    for edit, outcome in zip(edits, outcomes, strict=True):
        copies.setdefault((schema.origin(edit.place), edit.words), []).append((edit, outcome))
    for (origin, _), alike in copies.items():
        edit, outcome = min(alike, key=lambda each: _MOST_TELLING_FIRST.index(each[1].status))
        if not (edit.is_speculative and outcome.status == "equivalent"):
            yield origin, edit, outcome


def _words(schema: LoadedSchema, edit: Edit) -> str:
    """With the keyword that the author's draft has."""
    if not edit.keyword:
        return edit.words
    written = schema.origin(pointers.join(edit.pointer, edit.keyword)).last_segment
    return edit.words.replace(edit.keyword, written, 1)


def _write(
    report: MutationReport,
    suite: Suite,
    uncaught: list[tuple[Uncaught, Edit, Outcome]],
    out: Path,
    deadline: float,
) -> None:
    survivors = [entry for entry, _, outcome in uncaught if outcome.witness]
    wanted = [(edit, outcome.witness) for _, edit, outcome in uncaught if outcome.witness]
    with deep_stack():
        plan = plan_tests(suite, wanted, deadline)
        paths = save_tests(suite, plan.tests, out)
    report["written"] = sorted(paths)
    report["complete"] &= OUT_OF_TIME not in plan.unserved.values()
    for test, path in zip(plan.tests, paths, strict=True):
        for position in test.catches:
            survivors[position]["draft"] = path
    for position, why in plan.unserved.items():
        survivors[position]["reason"] = why
    # A test that was made for another edit may settle one that the search could not.
    for entry, edit, outcome in uncaught:
        if outcome.status == "undecided" and time.monotonic() < deadline:
            accepts = suite.mutant(edit)
            for test, path in zip(plan.tests, paths, strict=True):
                if accepts(test.document) != test.valid:
                    entry["draft"] = path
                    break
    if paths:
        report["scoreAfterWriting"] = with_written_tests(report)["score"]
