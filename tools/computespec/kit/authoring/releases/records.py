"""What has been released: the committed records in `releases/`, and git's tags.

A record holds enough to compare with, so that a clone needs neither tags nor history.
"""

import hashlib
import re
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple, TypedDict, cast

from computespec.kit.base.commits import Commit
from computespec.kit.base.errors import ToolError
from computespec.kit.base.files import json_bytes, read_bytes, read_json, write_atomically
from computespec.kit.base.git import git
from computespec.kit.compat.results import Release
from computespec.kit.conform.corpus.folders import cases_on_disk
from computespec.kit.engine.index import Index
from computespec.kit.engine.parts import Part
from computespec.kit.engine.specification import Family, Specification

RECORDS = "releases"
_NUMBER = r"(?:0|[1-9][0-9]*)\.[0-9]+\.[0-9]+"
# A pre-release is no release.
_TAG = re.compile(rf"([a-z][a-z0-9-]*)/v({_NUMBER})")
_RECORD = re.compile(rf"{RECORDS}/([a-z][a-z0-9-]*)/({_NUMBER})\.json")


class Number(NamedTuple):
    major: int
    minor: int
    patch: int

    @classmethod
    def parse(cls, text: str) -> "Number":
        return cls(*map(int, text.split(".")))

    def __str__(self) -> str:
        return f"{self.major}.{self.minor}.{self.patch}"

    def after(self, release: Release) -> "Number":
        """The least number that such a release can have."""
        if release == "minor":
            return Number(self.major, self.minor + 1, 0)
        return self._replace(patch=self.patch + 1) if release == "patch" else self


class Record(TypedDict):
    """`releases/<family>/<number>.json`. The bundle lies beside it, as `<number>.schema.json`."""

    # None if the release was made from files that were not committed.
    commit: str | None
    schemaSha256: str
    # Of the archive's `SHA256SUMS`. None for a release that was recorded after the event.
    filesSha256: str | None
    # By case id, whether it passes.
    cases: dict[str, bool]
    # Of the core's prose, and then of the family's.
    indexes: list[Index]


class Released(NamedTuple):
    """One release of one family, known by its record, its tag or both."""

    root: Path
    family: str
    number: Number
    is_tagged: bool = False
    is_recorded: bool = False

    @property
    def name(self) -> str:
        """As its tag is written."""
        return f"{self.family}/v{self.number}"

    @property
    def part(self) -> Part:
        return Part(self.family, f"v{max(self.number.major, 1)}")

    @property
    def record_path(self) -> Path:
        return self.root / RECORDS / self.family / f"{self.number}.json"

    @property
    def schema_path(self) -> Path:
        return self.record_path.with_suffix(".schema.json")

    def record(self) -> Record:
        record = read_json(self.record_path)
        match record:
            case {
                "commit": str() | None,
                "schemaSha256": str(),
                "filesSha256": str() | None,
                "cases": dict(),
                "indexes": [dict(), dict()] as indexes,
            } if all(map(_is_index, indexes)):
                return cast(Record, record)
        raise ToolError(f"{self.record_path}: is no record of a release; restore it from git")

    def schema(self) -> bytes:
        """The bundle, byte for byte as it was released."""
        if not self.is_recorded:
            with Commit(self.root, self._tag) as commit:
                return read_bytes(Path(commit.folder, self.part.bundle_name), tree=commit)
        data = read_bytes(self.schema_path)
        if sha256(data) != self.record()["schemaSha256"]:
            raise ToolError(f"{self.schema_path}: a release never changes; restore it from git")
        return data

    def revision(self) -> str | None:
        """A revision that holds this release, unless the clone has none."""
        if not self.is_recorded:
            return self._tag
        record = self.record()
        revisions = [record["commit"], self._tag if self.is_tagged else None]
        # A squash loses the commit, but then the release came with its record. A shallow clone
        # seems to have added every file in its first commit.
        if record["filesSha256"] and is_in_git(self.root) and not is_shallow(self.root):
            added = "log", "-1", "--diff-filter=A", "--format=%H", "--", self.record_path
            # It fails where there is no commit yet.
            log = git(self.root, *map(str, added), succeeds=(0, 128))
            revisions.append(log.decode().strip())
        whole = (each for each in revisions if each and _is_whole(self.root, each))
        return next(filter(self._is_held_by, whole), None)

    def is_mistagged(self) -> bool:
        has_both = self.is_recorded and self.is_tagged and _is_whole(self.root, self._tag)
        return has_both and not self._is_held_by(self._tag)

    @property
    def _tag(self) -> str:
        return f"refs/tags/{self.name}"

    def _is_held_by(self, revision: str) -> bool:
        files = self._recorded_files()
        with Commit(self.root, revision) as commit:
            paths = {name: Path(commit.folder, name) for name in files}
            return all(
                commit.kind(str(path)) == "file" and read_bytes(path, tree=commit) == files[name]
                for name, path in paths.items()
            )

    def _recorded_files(self) -> dict[str, bytes]:
        indexes = {
            f"spec/{each['part']}/{each['version']}/index.json": json_bytes(each)
            for each in self.record()["indexes"]
        }
        return indexes | {self.part.bundle_name: self.schema()}

    @contextmanager
    def laid_out(self, today: Specification) -> Iterator[Specification]:
        """What the record holds, as a specification with no cases, examples or rules."""
        with tempfile.TemporaryDirectory(prefix="computespec-") as scratch:
            for name, data in self._recorded_files().items():
                write_atomically(Path(scratch, name), data, sync=False)
                if name.startswith("spec/"):
                    Path(scratch, name).with_name("spec.md").touch()
            yield Specification(Path(scratch), today.manifest)


def releases_in(root: Path) -> list[Released]:
    """Every release of every family, lowest number first."""
    paths = (path.relative_to(root).as_posix() for path in root.glob(f"{RECORDS}/*/*.json"))
    recorded = {(Number.parse(m[2]), m[1]) for m in map(_RECORD.fullmatch, paths) if m}
    tagged = {(Number.parse(m[2]), m[1]) for m in map(_TAG.fullmatch, tags_in(root)) if m}
    return [
        Released(root, family, number, (number, family) in tagged, (number, family) in recorded)
        for number, family in sorted(recorded | tagged)
    ]


def family_named(specification: Specification, name: str) -> Family:
    """The family that `event`, `event/v1` or a tag such as `event/v1.2.0` stands for."""
    if (tag := _TAG.fullmatch(name)) is None:
        return specification.family(name)
    family = specification.family(*Released(specification.root, tag[1], Number.parse(tag[2])).part)
    if family.release != tag[2]:
        prose = f"spec/{family.part.key}/spec.md"
        raise ToolError(f"{name}: {prose} says Release {family.release}; the two must match")
    return family


def record_files(family: Family, commit: str | None, files_sha256: str | None) -> dict[Path, bytes]:
    """The two files that record a family as it stands, the bundle first."""
    specification, bundle = family.specification, read_bytes(family.bundle_path)
    released = Released(specification.root, family.name, Number.parse(family.release))
    record = Record(
        commit=commit,
        schemaSha256=sha256(bundle),
        filesSha256=files_sha256,
        cases={case.id: case.passes for case in cases_on_disk(family)},
        indexes=[specification.index(*part) for part in (family.core, family.part)],
    )
    return {released.schema_path: bundle, released.record_path: json_bytes(record)}


def tags_in(root: Path, *filters: str) -> list[str]:
    if not is_in_git(root):
        return []
    return git(root, "tag", "--list", *filters).decode(errors="replace").split()


def is_in_git(root: Path) -> bool:
    return any((folder / ".git").exists() for folder in (root, *root.parents))


def is_shallow(root: Path) -> bool:
    return is_in_git(root) and git(root, "rev-parse", "--is-shallow-repository") == b"true\n"


def sha256(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def _is_index(index: dict[str, object]) -> bool:
    """Its part and version name a folder, so they may lead nowhere else."""
    key = f"{index.get('part')}/{index.get('version')}"
    return index.keys() >= Index.__required_keys__ and bool(re.fullmatch(r"[\w-]+/v[0-9]+", key))


def _is_whole(root: Path, revision: str) -> bool:
    """Whether git has all of a revision, as a shallow or partial clone may not."""
    try:
        git(root, "rev-list", "--objects", "--no-walk", "--quiet", "--end-of-options", revision)
    except ToolError:
        return False
    return True
