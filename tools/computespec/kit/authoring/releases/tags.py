"""Holds each family to its releases, and each release's number to what it changed."""

import os
import re
from collections.abc import Iterable, Iterator
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from computespec.kit.authoring.prose import read_prose
from computespec.kit.authoring.releases.revisions import compare_revision, own_review
from computespec.kit.base.errors import ToolError
from computespec.kit.base.git import git
from computespec.kit.compat.accepting import Review
from computespec.kit.compat.report import specification_report
from computespec.kit.compat.results import Release, RevisionComparison, greatest
from computespec.kit.compat.views.edits import edits_of
from computespec.kit.engine.locating import specification_in
from computespec.kit.engine.parts import Part
from computespec.kit.engine.specification import Specification

# Major version 0 promises nothing, and nor does a pre-release.
_TAG = re.compile(r"([a-z][a-z0-9-]*)/v([1-9][0-9]*\.[0-9]+\.[0-9]+)")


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


def release_problems(
    specification: Specification | str | os.PathLike[str], families: Iterable[str] | None = None
) -> tuple[list[str], list[str]]:
    """Hold a specification, or the one in a folder, to its releases, as `check compat` does.

    `families` are names as `--family` takes them. Gives the problems, and then notes on what was
    and was not compared.
    """
    if not isinstance(specification, Specification):
        specification = specification_in(Path(specification))
    root = specification.root
    if not _is_in_git(root):
        return [], ["not a git repository, so there is no release tag to compare with"]
    review = own_review(specification)
    problems: list[str] = []
    notes, untagged = [], []
    chosen = specification.select(families)
    names = [family.part for family in chosen]
    is_whole = len(chosen) == len(specification.families)
    if is_whole:
        # A family that was released and then deleted is known only by its tags.
        released = dict.fromkeys(part for part, _ in tags_in(root).values())
        names += [name for name in released if name not in specification.parts]
    for name in names:
        history = History(specification, name, review)
        if not history.tags:
            untagged.append(name.label)
            continue
        try:
            problems += history.problems()
            notes.append(history.summary())
        except ToolError as error:
            problems.append(str(error))
    if untagged:
        shallow = git(root, "rev-parse", "--is-shallow-repository").startswith(b"true")
        hint = "; the clone is shallow, so try `git fetch --unshallow --tags`" if shallow else ""
        notes.append(f"no release tag, so not compared: {', '.join(untagged)}{hint}")
    elif is_whole:
        notes += review.unmatched()
    return problems, notes


def tags_in(root: Path, *filters: str) -> dict[str, tuple[Part, Number]]:
    """The release tags, oldest first."""
    if not _is_in_git(root):
        return {}
    names = git(root, "tag", "--list", *filters).decode(errors="replace").split()
    found = [(Number.parse(m[2]), m[1], m[0]) for m in map(_TAG.fullmatch, names) if m]
    return {tag: (Part(name, f"v{number.major}"), number) for number, name, tag in sorted(found)}


class History:
    """The working tree against every release of one major version of a family.

    Against the newest alone, tagging a break would hide it.
    """

    def __init__(self, specification: Specification, name: Part, review: Review) -> None:
        self._specification, self._name, self._review = specification, name, review
        root = specification.root
        self.tags = {tag: number for tag, (part, number) in tags_in(root).items() if part == name}
        self._number: Number | None = None
        if self.tags and name in specification.parts:
            self._number = Number.parse(read_prose(specification, *name).index["release"])
            # A checkout of an old release is not held to what came after it.
            for tag in tags_in(root, "--no-merged", "HEAD"):
                if self.tags.get(tag, self._number) > self._number:
                    del self.tags[tag]

    def problems(self) -> Iterator[str]:
        if self.tags:
            yield from self._mismatches()
            yield from self._breaks()
            yield from self._too_small_a_rise()

    def summary(self) -> str:
        report = self._since[self._newest]
        return f"since {self._newest}: {report['verdict']}, release needed: {report['release']}"

    def since_previous(self) -> RevisionComparison | None:
        """The comparison with the release before the one that the prose names, if there is one."""
        earlier = [tag for tag, number in self.tags.items() if number != self._number]
        return self._since[earlier[-1]] if earlier else None

    @property
    def _newest(self) -> str:
        return list(self.tags)[-1]

    @cached_property
    def _since(self) -> dict[str, RevisionComparison]:
        reports = {}
        for tag in reversed(self.tags):
            try:
                reports[tag] = compare_revision(
                    self._specification, f"refs/tags/{tag}", only=self._name, review=self._review
                )
            except ToolError as error:
                raise ToolError(f"{tag}: {error}") from None
            reports[tag]["revision"] = tag
        return reports

    def _mismatches(self) -> Iterator[str]:
        tag, prose = self._newest, f"spec/{self._name.key}/spec.md"
        parts = {(each["name"], each["version"]): each for each in self._since[tag]["parts"]}
        tagged = parts[self._name]["oldRelease"] if self._name in parts else None
        if tagged is None:
            yield f"{tag}: its commit has no {prose}; a major version needs a folder of its own"
        elif Number.parse(tagged) != self.tags[tag]:
            yield f"{tag}: at its commit, {prose} says Release {tagged}; the two must match"
        elif self._number and self._number < self.tags[tag]:
            yield f"{prose}: says Release {self._number}, but {tag} is already out"
        if self._number and self._number.major != self._name.major:
            yield f"{prose}: says Release {self._number}; a major version needs a folder of its own"

    def _breaks(self) -> Iterator[str]:
        report = specification_report(list(self._since.values()))
        failing = [edit for edit in edits_of(report) if edit.status != "accepted"]
        for edit in failing:
            change, details = edit.change, edit.details(report)
            shown = "".join(
                f"; {n}: {details[n]}" for n in ("schema", "old", "new") if n in details
            )
            yield f"since {change['against'][0]}: {edit.status}: {change['message']}{shown}"
        if failing:
            against = " ".join(f"--against {tag}" for tag in self._since)
            yield f"`computespec compat {against}` gives the entries that accept a reviewed change"

    def _too_small_a_rise(self) -> Iterator[str]:
        if self._number is None:
            return
        # Until the Release line moves, what has changed since the newest tag is no part of it.
        is_released = self._number == self.tags[self._newest]
        pending = self._since[self._newest]["release"] if is_released else "none"
        for tag, report in self._since.items():
            need = report["release"]
            least = self.tags[tag].after(need)
            if greatest((need, pending)) != pending and self.tags[tag] < self._number < least:
                yield (
                    f"since {tag}: the changes need a {need} release, so "
                    f"spec/{self._name.key}/spec.md must say {least} or more, not {self._number}"
                )
                return


def _is_in_git(root: Path) -> bool:
    return any((folder / ".git").exists() for folder in (root, *root.parents))
