"""Compares a repository's working tree with one of its revisions."""

import os
from collections.abc import Iterable
from pathlib import Path

from computespec.kit.authoring.bundler import bundles
from computespec.kit.authoring.prose import read_prose
from computespec.kit.authoring.releases.replay import Replay
from computespec.kit.authoring.releases.requirements import changed_requirements
from computespec.kit.authoring.releases.snapshot import snapshot
from computespec.kit.base.errors import ToolError
from computespec.kit.base.files import read_bytes
from computespec.kit.base.text import quote
from computespec.kit.compat.accepting import Review, is_editorial
from computespec.kit.compat.comparing import compare
from computespec.kit.compat.defaults import changed_defaults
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
from computespec.kit.compat.schemas import SECONDS, compare_in, proves_compatible
from computespec.kit.compat.sides import Side, read_file
from computespec.kit.conform.corpus.folders import cases_on_disk
from computespec.kit.engine.index import Index
from computespec.kit.engine.locating import specification_in
from computespec.kit.engine.parts import Part
from computespec.kit.engine.specification import Family, Specification
from computespec.kit.schemas.documents import SchemaDocument

ACCEPT_FILE = "accepted-changes.yaml"


def own_review(specification: Specification) -> Review:
    """The accept file beside the manifest."""
    return Review(Path(os.path.relpath(specification.root / ACCEPT_FILE)), may_be_absent=True)


def compare_revision(
    specification: Specification | str | os.PathLike[str],
    revision: str,
    *,
    only: tuple[str, str] | None = None,
    seconds: float = SECONDS,
    direction: Direction = "backward",
    review: Review | None = None,
) -> RevisionComparison:
    """Compare the specification in a folder with what it was at a git revision.

    With `only`, as in `("widget", "v1")`, just that family and its core are compared.
    """
    if not isinstance(specification, Specification):
        specification = specification_in(Path(specification))
    review = review or own_review(specification)
    cores = {family.core for family in specification.families if family.part == only}
    wanted = [only[0], *(core.name for core in cores)] if only else []
    with snapshot(specification.root, revision, wanted) as (old, commit):
        if not old.families:
            raise ToolError(f"{quote(revision)} holds no family, so there is nothing to compare")
        parts = dict.fromkeys(specification.parts + old.parts)
        names = [name for name in parts if only is None or name in (*cores, only)]
        sources = dict(bundles(specification))
        compared = [_PartComparison(old, specification, name, seconds) for name in names]
        for each in compared:
            each.find_changes(sources, direction)
            each.judge(review, direction)
    changes = [change for each in compared for change in each.changes]
    return RevisionComparison(
        verdict=verdict_of(changes),
        release=greatest(["none", *(each.part["release"] for each in compared)]),
        revision=revision,
        commit=commit,
        changes=changes,
        parts=[each.part for each in compared],
    )


class _PartComparison:
    def __init__(self, old: Specification, new: Specification, name: Part, seconds: float) -> None:
        self._old, self._new, self._name, self._seconds = old, new, name, seconds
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

    def find_changes(self, sources: dict[str, bytes], direction: Direction) -> None:
        before, after = _family(self._old, self._name), _family(self._new, self._name)
        if self.part["state"] == "added":
            self._needs("minor")
        elif self.part["state"] == "removed":
            lost = compare(before.schema.root, False)["changes"] if before else []
            self._report_removal(" ".join(self._name), lost[0]["witness"] if lost else None)
        else:
            if before and after:
                self._require_fresh_bundle(before, after, sources)
                self._compare_bundles(before, after, direction)
                self._compare_corpora(before, after)
            self._compare_prose()

    def judge(self, review: Review, direction: Direction) -> None:
        """Mark the accepted changes, and work out the release that the backward ones need."""
        prose = self._new.root / "spec" / self._name.key / "spec.md"
        for change in self.changes:
            change["family"] = self._name.label
            if "ids" in change:
                change["ids"] = [f"{self._name.label}: {each}" for each in change["ids"]]
            change.setdefault("schema", os.path.relpath(prose))
        review.mark(self.changes)
        for change in (each for each in self.changes if "direction" not in each):
            accepted: Release = "patch" if is_editorial(change) else "minor"
            self._needs(accepted if change["accepted"] else "major")
        if direction == "forward":
            self.changes = [change for change in self.changes if "direction" in change]
        self.part["verdict"] = verdict_of(self.changes)

    def _needs(self, release: Release) -> None:
        self.part["release"] = greatest((self.part["release"], release))

    def _adds(self, what: str) -> None:
        self.part["additions"].append(what)
        self._needs("minor")

    def _require_fresh_bundle(self, old: Family, new: Family, sources: dict[str, bytes]) -> None:
        """Refuse a stale bundle, in which an edit of the sources would pass for no change."""
        name = new.bundle_path.relative_to(self._new.root).as_posix()
        bundle = read_bytes(new.bundle_path)
        if sources.get(name) != bundle:
            message = f"{name} is not what its sources give; run `computespec bundle`"
            if bundle == read_bytes(old.bundle_path):
                raise ToolError(message)
            self.part["notes"].append(message)

    def _compare_bundles(self, old: Family, new: Family, direction: Direction) -> None:
        if read_bytes(old.bundle_path) == read_bytes(new.bundle_path):
            return
        before, after = old.schema.root, new.schema.root
        name = new.bundle_path.relative_to(self._new.root).as_posix()
        then = Side(SchemaDocument(f"the old {name}", before))
        now = Side(read_file(os.path.relpath(new.bundle_path)))
        ways: Direction = "backward" if direction == "backward" else "full"
        self.changes += compare_in(ways, then, now, seconds=self._seconds)["changes"]
        for change in changed_defaults(before, after):
            change["ids"], change["schema"] = [change["message"]], now.name
            self.changes.append(change)
        is_intact = all("direction" in change for change in self.changes)
        if is_intact and not proves_compatible(after, before, seconds=self._seconds):
            self._adds("the bundle accepts more")

    def _compare_corpora(self, old: Family, new: Family) -> None:
        before, after = ({case.id: case for case in cases_on_disk(each)} for each in (old, new))
        self._report_removed("case", before, after)
        replay = Replay(old, new)
        for case in before.values():
            replay.old_case(case)
        replay.old_examples()
        known = set(old.requirements)
        for case in after.values():
            if not case.passes and (case.id not in before or before[case.id].passes):
                self.part["newFailingCases"].append(replay.new_failing_case(case, known))
        # Accepting an edit of the bundle accepts the old documents that show it.
        for change in replay.changes:
            causes = [
                c for c in self.changes if c["kind"] == change["cause"] and "direction" not in c
            ]
            if causes and all("ids" in each for each in causes):
                change["ids"] = [name for each in causes for name in each["ids"]]
        self.changes += replay.changes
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
        for folder in ("spec", "schemas/dist", "conformance"):
            then, now = (each.root.joinpath(folder, *self._name) for each in (self._old, self._new))
            if self.part["release"] == "none" and _contents(then) != _contents(now):
                self._needs("patch")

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


def _contents(folder: Path) -> dict[Path, bytes]:
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder): read_bytes(path) for path in files}
