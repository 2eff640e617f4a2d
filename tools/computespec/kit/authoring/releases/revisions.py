"""Compares a repository's working tree with one of its revisions."""

from collections.abc import Iterable
from pathlib import Path

from computespec.kit.authoring.bundler import bundles
from computespec.kit.authoring.prose import read_prose
from computespec.kit.authoring.releases.replay import Replay
from computespec.kit.authoring.releases.snapshot import snapshot
from computespec.kit.base.errors import ToolError
from computespec.kit.base.files import read_bytes
from computespec.kit.base.text import quote
from computespec.kit.compat.defaults import changed_defaults
from computespec.kit.compat.results import (
    RELEASES,
    Change,
    PartReport,
    Release,
    RevisionComparison,
    breaking,
    verdict_of,
)
from computespec.kit.compat.schemas import SECONDS, compare, proves_compatible
from computespec.kit.conform.corpus.folders import cases_on_disk
from computespec.kit.engine.index import Index
from computespec.kit.engine.parts import Part
from computespec.kit.engine.specification import Family, Specification


def compare_revision(
    specification: Specification,
    revision: str,
    *,
    only: tuple[str, str] | None = None,
    seconds: float = SECONDS,
) -> RevisionComparison:
    """Every part of the specification, or `only` one family's major version and the core."""
    with snapshot(specification.root, revision, only and only[0]) as (old, commit):
        if not old.families:
            raise ToolError(f"{quote(revision)} holds no family, so there is nothing to compare")
        parts = dict.fromkeys(specification.parts + old.parts)
        cores = {family.core for family in specification.families if family.part == only}
        names = [name for name in parts if only is None or name in (*cores, only)]
        sources = dict(bundles(specification))
        compared = [_PartComparison(old, specification, name, sources, seconds) for name in names]
    changes = [change for each in compared for change in each.changes]
    return RevisionComparison(
        verdict=verdict_of(changes),
        release=_greatest(each.part["release"] for each in compared),
        revision=revision,
        commit=commit,
        changes=changes,
        parts=[each.part for each in compared],
    )


class _PartComparison:
    def __init__(
        self,
        old: Specification,
        new: Specification,
        name: Part,
        sources: dict[str, bytes],
        seconds: float,
    ) -> None:
        self._old, self._new, self._name, self._seconds = old, new, name, seconds
        self.changes: list[Change] = []
        self.part = PartReport(
            name=name.name,
            version=name.version,
            state="added" if name not in old.parts else "kept" if name in new.parts else "removed",
            verdict="compatible",
            release="none",
            replayed=0,
            newFailingCases=[],
            notes=[],
        )
        before, after = _family(old, name), _family(new, name)
        if self.part["state"] == "added":
            self._needs("minor")
        elif self.part["state"] == "removed":
            lost = compare(before.schema.root, False)["changes"] if before else []
            witness = lost[0]["witness"] if lost else None
            self.changes.append(breaking("removal", f"{' '.join(name)} was removed", witness))
        else:
            if before and after:
                self._require_fresh_bundle(before, after, sources)
                self._compare_bundles(before, after)
                self._compare_corpora(before, after)
            self._compare_prose()
        for change in self.changes:
            change["family"] = name.label
            self._needs("major")
        self.part["verdict"] = verdict_of(self.changes)

    def _needs(self, release: Release) -> None:
        self.part["release"] = _greatest((self.part["release"], release))

    def _require_fresh_bundle(self, old: Family, new: Family, sources: dict[str, bytes]) -> None:
        """An edit that has not reached the bundle would pass for no change."""
        name = new.bundle_path.relative_to(self._new.root).as_posix()
        bundle = read_bytes(new.bundle_path)
        if sources.get(name) != bundle:
            message = f"{name} is not what its sources give; run `computespec bundle`"
            if bundle == read_bytes(old.bundle_path):
                raise ToolError(message)
            self.part["notes"].append(message)

    def _compare_bundles(self, old: Family, new: Family) -> None:
        before, after = old.schema.root, new.schema.root
        self.changes += compare(before, after, seconds=self._seconds)["changes"]
        self.changes += changed_defaults(before, after)
        if not self.changes and not proves_compatible(after, before, seconds=self._seconds):
            self._needs("minor")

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
        self.changes += replay.changes
        self.part["replayed"] = replay.documents
        if replay.loosened:
            self._needs("minor")

    def _compare_prose(self) -> None:
        before, after = self._old.index(*self._name), read_prose(self._new, *self._name).index
        # A code that has moved to the core is still the family's.
        family = _family(self._new, self._name)
        shared = _codes(self._new.index(*family.core)) if family else []
        self._report_removed("code", _codes(before), _codes(after) + shared)
        self._report_removed("requirement", _requirements(before), _requirements(after))
        if set(_codes(after)) - set(_codes(before)):
            self._needs("minor")
        for folder in ("spec", "schemas/dist", "conformance"):
            then, now = (each.root.joinpath(folder, *self._name) for each in (self._old, self._new))
            if self.part["release"] == "none" and _contents(then) != _contents(now):
                self._needs("patch")

    def _report_removed(self, what: str, before: Iterable[str], after: Iterable[str]) -> None:
        for name in sorted(set(before) - set(after)):
            self.changes.append(breaking("removal", f"the {what} {name} was removed"))


def _family(specification: Specification, name: Part) -> Family | None:
    return next((f for f in specification.families if f.part == name), None)


def _greatest(releases: Iterable[Release]) -> Release:
    return max(releases, key=RELEASES.index)


def _codes(index: Index) -> list[str]:
    return [each["code"] for each in index["codes"]]


def _requirements(index: Index) -> list[str]:
    return [each["id"] for each in index["requirements"]]


def _contents(folder: Path) -> dict[Path, bytes]:
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder): read_bytes(path) for path in files}
