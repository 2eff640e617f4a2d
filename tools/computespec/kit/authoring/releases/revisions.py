"""Compares a repository's working tree with one of its revisions."""

import os
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from computespec.kit.authoring.bundler import source_schema
from computespec.kit.authoring.prose import read_prose
from computespec.kit.authoring.releases.narrowing import EarlierRules
from computespec.kit.authoring.releases.records import Released, releases_in
from computespec.kit.authoring.releases.replay import Replay
from computespec.kit.authoring.releases.requirements import changed_requirements
from computespec.kit.authoring.releases.snapshot import snapshot
from computespec.kit.base.errors import ToolError
from computespec.kit.base.files import read_bytes
from computespec.kit.base.text import quote
from computespec.kit.base.values import same_json
from computespec.kit.compat.accepting import Review, is_editorial, prefix_ids
from computespec.kit.compat.comparing import compare
from computespec.kit.compat.results import (
    Change,
    Direction,
    PartReport,
    Release,
    RevisionComparison,
    breaking,
    greatest,
    verdict_of,
)
from computespec.kit.compat.schemas import changed_defaults, compare_in, proves_compatible
from computespec.kit.compat.sides import Side, read_file
from computespec.kit.conform.corpus.folders import cases_on_disk
from computespec.kit.engine.index import Index
from computespec.kit.engine.locating import specification_in
from computespec.kit.engine.manifest import ACCEPT_FILE
from computespec.kit.engine.parts import Part
from computespec.kit.engine.specification import Family, Specification
from computespec.kit.schemas.documents import SchemaDocument


def own_review(specification: Specification) -> Review:
    """The accept file beside the manifest."""
    return Review(Path(os.path.relpath(specification.root / ACCEPT_FILE)), may_be_absent=True)


def compare_revision(
    specification: Specification | str | os.PathLike[str],
    revision: str,
    *,
    only: tuple[str, str] | None = None,
    seconds: float | None = None,
    direction: Direction = "backward",
    review: Review | None = None,
) -> RevisionComparison:
    """Compare the specification in a folder with what it was at a git revision.

    With `only`, as in `("widget", "v1")`, just that family and its core are compared. So it is
    for the name of a recorded release, such as `widget/v1.2.0`, which needs no tag.
    """
    if not isinstance(specification, Specification):
        specification = specification_in(Path(specification))
    review = review or own_review(specification)
    for each in releases_in(specification.root):
        if each.name == revision and not each.is_tagged and only in (None, each.part):
            return compare_release(
                specification, each, review=review, seconds=seconds, direction=direction
            )
    run = partial(_Run, new=specification, review=review, seconds=seconds, direction=direction)
    return _compare_commit(specification, revision, only, run)


def compare_release(
    specification: Specification,
    released: Released,
    *,
    review: Review,
    seconds: float | None = None,
    direction: Direction = "backward",
) -> RevisionComparison:
    """Compare one family with a release: with its commit, or else with what its record holds.

    In the second case the result names no commit.
    """
    run = partial(_Run, new=specification, review=review, seconds=seconds, direction=direction)
    if revision := released.revision():
        report = _compare_commit(specification, revision, released.part, run)
    else:
        with released.laid_out(specification) as old:
            report = run(old, only=released.part, verdicts=released.record()["cases"]).compare()
    return report | {"revision": released.name}


def _compare_commit(
    specification: Specification,
    revision: str,
    only: tuple[str, str] | None,
    run: Callable[..., "_Run"],
) -> RevisionComparison:
    cores = {family.core for family in specification.families if family.part == only}
    wanted = [only[0], *(core.name for core in cores)] if only else []
    with snapshot(specification.root, revision, wanted) as then:
        old = then.specification
        if not old.families:
            raise ToolError(f"{quote(revision)} holds no family, so there is nothing to compare")
        with EarlierRules(then, specification, [Part(*only)] if only else old.parts) as rules:
            report = run(old, only=only, rules=rules).compare()
            return report | {"revision": revision, "commit": then.tree.id}


@dataclass
class _Run:
    old: Specification
    new: Specification
    review: Review
    seconds: float | None = None
    direction: Direction = "backward"
    only: tuple[str, str] | None = None
    rules: EarlierRules | None = None
    # Stands in for the old cases, where there is only a record of them.
    verdicts: Mapping[str, bool] | None = None

    def compare(self) -> RevisionComparison:
        only = self.only
        parts = dict.fromkeys(self.new.parts + self.old.parts)
        cores = {family.core for family in self.new.families if family.part == only}
        names = [name for name in parts if only is None or name in (*cores, only)]
        compared = [_PartComparison(self, name) for name in names]
        for each in compared:
            each.find_changes()
            each.judge()
        changes = [change for each in compared for change in each.changes]
        return RevisionComparison(
            verdict=verdict_of(changes),
            release=greatest(["none", *(each.part["release"] for each in compared)]),
            revision="",
            commit="",
            changes=changes,
            parts=[each.part for each in compared],
        )


class _PartComparison:
    def __init__(self, run: _Run, name: Part) -> None:
        old, new = run.old, run.new
        self._run, self._old, self._new, self._name = run, old, new, name
        self.changes: list[Change] = []
        self.part = PartReport(
            name=name.name,
            version=name.version,
            state="added" if name not in old.parts else "kept" if name in new.parts else "removed",
            verdict="compatible",
            release="none",
            oldRelease=old.index(*name)["release"] if name in old.parts else None,
            additions=[],
            replayed=0,
            newFailingCases=[],
            notes=[],
        )

    def find_changes(self) -> None:
        before, after = _family(self._old, self._name), _family(self._new, self._name)
        if self.part["state"] == "added":
            self._needs("minor")
        elif self.part["state"] == "removed":
            lost = compare(before.schema.root, False)["changes"] if before else []
            self._report_removal(" ".join(self._name), lost[0]["witness"] if lost else None)
        else:
            if before and after:
                self._require_fresh_bundle(before, after)
                self._compare_bundles(before, after)
                self._compare_corpora(before, after)
            self._compare_prose()

    def judge(self) -> None:
        """Mark the accepted changes, and work out the release that the backward ones need."""
        prose = self._new.root / "spec" / self._name.key / "spec.md"
        for change in self.changes:
            change["family"] = self._name.label
            prefix_ids(change, self._name.label)
            change.setdefault("schema", os.path.relpath(prose))
        self._run.review.mark(self.changes)
        for change in (each for each in self.changes if "direction" not in each):
            accepted: Release = "patch" if is_editorial(change) else "minor"
            self._needs(accepted if change["accepted"] else "major")
        if self._run.direction == "forward":
            self.changes = [change for change in self.changes if "direction" in change]
        self.part["verdict"] = verdict_of(self.changes)

    def _needs(self, release: Release) -> None:
        self.part["release"] = greatest((self.part["release"], release))

    def _adds(self, what: str) -> None:
        self.part["additions"].append(what)
        self._needs("minor")

    def _require_fresh_bundle(self, old: Family, new: Family) -> None:
        """Refuse a stale bundle, in which an edit of the sources would pass for no change."""
        name = new.bundle_path.relative_to(self._new.root).as_posix()
        # Bundling only adds a `$schema` and an `$id`.
        source, added = source_schema(new).root, {"$schema": None, "$id": None}
        if isinstance(source, bool) or not same_json(source | added, new.schema.root | added):
            message = f"{name} is not what its sources give; run `computespec bundle`"
            if read_bytes(new.bundle_path) == read_bytes(old.bundle_path):
                raise ToolError(message)
            self.part["notes"].append(message)

    def _compare_bundles(self, old: Family, new: Family) -> None:
        if read_bytes(old.bundle_path) == read_bytes(new.bundle_path):
            return
        before, after = old.schema.root, new.schema.root
        name = new.bundle_path.relative_to(self._new.root).as_posix()
        then = Side(SchemaDocument(f"the old {name}", before))
        now = Side(read_file(os.path.relpath(new.bundle_path)))
        ways: Direction = "backward" if self._run.direction == "backward" else "full"
        self.changes += compare_in(ways, then, now, seconds=self._run.seconds)["changes"]
        for change in changed_defaults(before, after):
            change["ids"], change["schema"] = [change["message"]], now.name
            self.changes.append(change)
        is_intact = all("direction" in change for change in self.changes)
        if is_intact and not proves_compatible(after, before, seconds=self._run.seconds):
            self._adds("the bundle accepts more")

    def _compare_corpora(self, old: Family, new: Family) -> None:
        after, rules = {case.id: case for case in cases_on_disk(new)}, self._run.rules
        if (passed := self._run.verdicts) is None:
            before = cases_on_disk(old)
            passed = {case.id: case.passes for case in before}
        else:
            flipped = (case for case in after.values() if passed.get(case.id) is (not case.passes))
            before = [replace(case, passes=not case.passes) for case in flipped]
        self._report_removed("case", passed, after)
        replay = Replay(old, new, rules.refused if rules else lambda case: False)
        for case in before:
            replay.old_case(case)
        replay.old_examples()
        known = set(old.requirements)
        for case in after.values():
            if not case.passes and passed.get(case.id, True):
                self.part["newFailingCases"].append(replay.new_failing_case(case, known))
        # Accepting an edit of the bundle accepts the old documents that show it.
        for change in replay.changes:
            causes = [
                c for c in self.changes if c["kind"] == change["cause"] and "direction" not in c
            ]
            if causes and all("ids" in each for each in causes):
                change["ids"] = [name for each in causes for name in each["ids"]]
        self.changes += replay.changes
        # A clone that cannot run the old rules needs entries for these, which are thus not idle.
        for change in replay.refuted:
            prefix_ids(change, self._name.label)
        self._run.review.mark(replay.refuted)
        if rules and self._run.direction != "forward":
            shown = {change["cause"] for change in replay.changes}
            tested = rules.narrowings(new, shown, briefly=self._run.only is not None)
            self.changes += tested.changes
            self.part["notes"] += tested.notes
        self.part["replayed"] = replay.documents
        if replay.loosened:
            self._adds("an old failing case now passes, or a passing one has a new warning")

    def _compare_prose(self) -> None:
        prose = read_prose(self._new, *self._name)
        before, after = self._old.index(*self._name), prose.index
        # A code that has moved to the core is still the family's.
        family = _family(self._new, self._name)
        shared = _codes(self._new.index(*family.core)) if family else []
        self._report_removed("code", _codes(before), _codes(after) + shared)
        self._report_removed("requirement", _requirements(before), _requirements(after))
        self.changes += changed_requirements(before, prose, self._new.root)
        for what, names in (("code", _codes), ("requirement", _requirements)):
            for name in sorted(set(names(after)) - set(names(before))):
                self._adds(f"the {what} {name} is new")
        if self.part["release"] == "none" and self._files(self._old) != self._files(self._new):
            self._needs("patch")

    def _files(self, specification: Specification) -> dict[Path, bytes]:
        """What a release of this part holds, as far as the old side has it."""
        root, key = specification.root, self._name.key
        if self._run.verdicts is None:
            globs = [f"{top}/{key}/**/*" for top in ("spec", "schemas/dist", "conformance")]
        else:
            globs = [f"spec/{key}/index.json", self._name.bundle_name]
        paths = (path for glob in globs for path in root.glob(glob) if path.is_file())
        return {path.relative_to(root): read_bytes(path) for path in paths}

    def _report_removed(self, what: str, before: Iterable[str], after: Iterable[str]) -> None:
        for name in sorted(set(before) - set(after)):
            self._report_removal(f"the {what} {name}")

    def _report_removal(self, what: str, witness: object = None) -> None:
        change = breaking("removal", f"{what} was removed", witness)
        change["ids"] = [f"{what} was removed"]
        self.changes.append(change)


def _family(specification: Specification, name: Part) -> Family | None:
    return next((f for f in specification.families if f.part == name), None)


def _codes(index: Index) -> list[str]:
    return [each["code"] for each in index["codes"]]


def _requirements(index: Index) -> list[str]:
    return [each["id"] for each in index["requirements"]]
