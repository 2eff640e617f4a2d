"""Gives a case another number, as when two branches have each taken the same one."""

import os
import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from computespec.kit.authoring.releases.records import releases_in
from computespec.kit.base.errors import ToolError
from computespec.kit.base.files import json_bytes, read_json, write_atomically
from computespec.kit.base.git import git
from computespec.kit.engine.results import PHASES

_NUMBERED = re.compile(r"([0-9]{3,})-(.+)")
# The first that exists is taken for the branch that others build on.
_TRUNKS = ("origin/HEAD", "main", "master", "HEAD")


def number_of(folder: Path) -> int | None:
    named = _NUMBERED.fullmatch(folder.name)
    return int(named[1]) if named else None


def renumber(folder: Path, number: int) -> Path:
    """Rename a case's folder, and the id in its metadata. Gives the new folder."""
    target = folder.with_name(f"{number:03}-{folder.name.partition('-')[2]}")
    metadata = read_json(folder / "metadata.json")
    if not isinstance(metadata, dict):
        raise ToolError(f"{folder / 'metadata.json'}: must hold a mapping")
    metadata["id"] = f"{folder.parent.name}-{target.name}"
    write_atomically(folder / "metadata.json", json_bytes(metadata))
    return folder.rename(target)


def separate_numbers(root: Path) -> Iterator[tuple[Path, Path]]:
    """Renumber each unreleased case that shares its number. Yields its old folder and its new."""
    for phase in sorted(path for name in PHASES for path in root.glob(f"conformance/*/v*/{name}")):
        holders: dict[int, list[Path]] = defaultdict(list)
        for folder in sorted(phase.glob("*/")):
            if number := number_of(folder):
                holders[number].append(folder)
        last = max(holders, default=0)
        for sharing in (each for each in holders.values() if len(each) > 1):
            released, oldest_first = _released_ids(root, phase), _by_age(phase, sharing)
            kept = [each for each in sharing if f"{phase.name}-{each.name}" in released]
            for folder in oldest_first:
                if folder not in (kept or oldest_first[:1]):
                    last += 1
                    yield folder, renumber(folder, last)


def _released_ids(root: Path, phase: Path) -> set[str]:
    name, version = phase.parts[-3:-1]
    records = [each.record() for each in releases_in(root) if each.is_recorded]
    return {
        case
        for record in records
        if any((index["part"], index["version"]) == (name, version) for index in record["indexes"])
        for case in record["cases"]
    }


def _by_age(phase: Path, folders: list[Path]) -> list[Path]:
    """Sort cases by when they reached the trunk. Those that have not come last, by name."""
    newest_first: list[str] = []
    for trunk in _TRUNKS:
        # Outside git, or with no such branch, there is no age to go by.
        with suppress(ToolError):
            options = "--first-parent", "--no-renames", "--diff-filter=A", "--name-only", "-z"
            names = (f"{each.name}/metadata.json" for each in folders)
            log = git(phase, "log", *options, "--relative", "--format=", trunk, "--", *names)
            newest_first = [name.strip().partition("/")[0] for name in os.fsdecode(log).split("\0")]
            break
    ages = {name: age for age, name in enumerate(newest_first)}
    return sorted(folders, key=lambda folder: -ages.get(folder.name, -1))
