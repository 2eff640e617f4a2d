"""Holds each family to its releases, and each release's number to what it changed."""

import os
from collections.abc import Iterable, Iterator
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from computespec.kit.authoring.prose import read_prose
from computespec.kit.authoring.releases.records import (
    Number,
    Released,
    is_shallow,
    releases_in,
    tags_in,
)
from computespec.kit.authoring.releases.revisions import compare_release, own_review
from computespec.kit.base.errors import ToolError
from computespec.kit.compat.accepting import Review
from computespec.kit.compat.report import specification_report
from computespec.kit.compat.results import RevisionComparison, greatest
from computespec.kit.compat.views.edits import edits_of
from computespec.kit.engine.locating import specification_in
from computespec.kit.engine.parts import Part
from computespec.kit.engine.specification import Specification


class ReleaseCheck(NamedTuple):
    problems: list[str]
    notes: list[str]
    # Says which families have no release, if any has none.
    uncompared: list[str]


def release_problems(
    specification: Specification | str | os.PathLike[str], families: Iterable[str] | None = None
) -> tuple[list[str], list[str]]:
    """Hold a specification, or the one in a folder, to its releases, as `check compat` does.

    `families` are names as `--family` takes them. Gives the problems, and then notes on what was
    and was not compared.
    """
    if not isinstance(specification, Specification):
        specification = specification_in(Path(specification))
    problems, notes, uncompared = check_releases(specification, families)
    return problems, notes + uncompared


def check_releases(specification: Specification, families: Iterable[str] | None) -> ReleaseCheck:
    root, review = specification.root, own_review(specification)
    found, unreleased = ReleaseCheck([], [], []), []
    parts = [family.part for family in specification.select(families)]
    is_whole = len(parts) == len(specification.families)
    if is_whole:
        # A family that was released and then deleted is known only by its releases.
        released = dict.fromkeys(each.part for each in releases_in(root) if each.number.major)
        parts += [part for part in released if part not in specification.parts]
    for part in parts:
        try:
            series = Series(specification, part, review)
            if series.releases:
                found.problems.extend(series.problems())
                found.notes.append(series.summary())
            else:
                unreleased.append(part.label)
        except ToolError as error:
            found.problems.append(str(error))
    if unreleased:
        hint = "; the clone is shallow, so for its tags try `git fetch --unshallow --tags`"
        names = ", ".join(unreleased) + (hint if is_shallow(root) else "")
        found.uncompared.append(f"no release to compare with: {names}")
    elif is_whole:
        found.notes.extend(review.unmatched())
    return found


class Series:
    """The working tree against every release of one major version of a family.

    Against the newest alone, releasing a break would hide it.
    """

    def __init__(self, specification: Specification, part: Part, review: Review) -> None:
        self._specification, self._part, self._review = specification, part, review
        root = specification.root
        # Major version 0 promises nothing.
        self.releases = [r for r in releases_in(root) if r.part == part and r.number.major]
        self._number: Number | None = None
        if self.releases and part in specification.parts:
            self._number = number = Number.parse(read_prose(specification, *part).index["release"])
            # A checkout of an old release is not held to what came after it.
            is_tagged = any(each.is_tagged for each in self.releases)
            later = tags_in(root, "--no-merged", "HEAD") if is_tagged else []
            self.releases = [
                each
                for each in self.releases
                if each.is_recorded or each.name not in later or each.number <= number
            ]

    def problems(self) -> Iterator[str]:
        if self.releases:
            yield from self._mismatches()
            yield from self._breaks()
            yield from self._too_small_a_rise()

    def summary(self) -> str:
        newest = self.releases[-1]
        report = self._since[newest]
        line = f"since {newest.name}: {report['verdict']}, release needed: {report['release']}"
        if all(each["commit"] for each in self._since.values()):
            return line
        return f"{line} (from the record: without its commit, old cases and rules are not run)"

    @cached_property
    def _since(self) -> dict[Released, RevisionComparison]:
        """The newest first."""
        reports = {}
        for each in reversed(self.releases):
            try:
                reports[each] = compare_release(self._specification, each, review=self._review)
            except ToolError as error:
                raise ToolError(f"{each.name}: {error}") from None
        return reports

    def _mismatches(self) -> Iterator[str]:
        newest, prose = self.releases[-1], f"spec/{self._part.key}/spec.md"
        parts = {(each["name"], each["version"]): each for each in self._since[newest]["parts"]}
        said = parts[self._part]["oldRelease"] if self._part in parts else None
        name = newest.name
        if said is None:
            yield f"{name}: its commit has no {prose}; a major version needs a folder of its own"
        elif Number.parse(said) != newest.number:
            yield f"{name}: at its commit, {prose} says Release {said}; the two must match"
        elif self._number and self._number < newest.number:
            yield f"{prose}: says Release {self._number}, but {name} is already out"
        if self._number and self._number.major != self._part.major:
            yield f"{prose}: says Release {self._number}; a major version needs a folder of its own"
        for each in (each for each in self.releases if each.is_mistagged()):
            record = each.record_path.relative_to(each.root).as_posix()
            yield f"{each.name}: the tag is on another schema or prose than {record} records"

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
            against = " ".join(f"--against {each.name}" for each in self._since)
            yield f"`computespec compat {against}` gives the entries that accept a reviewed change"

    def _too_small_a_rise(self) -> Iterator[str]:
        if self._number is None:
            return
        # Until the Release line moves, what has changed since the newest release is no part of it.
        newest = self.releases[-1]
        pending = self._since[newest]["release"] if self._number == newest.number else "none"
        for each, report in self._since.items():
            need = report["release"]
            least = each.number.after(need)
            if greatest((need, pending)) != pending and each.number < self._number < least:
                yield (
                    f"since {each.name}: the changes need a {need} release, so "
                    f"spec/{self._part.key}/spec.md must say {least} or more, not {self._number}"
                )
                return
