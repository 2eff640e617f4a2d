"""Guesses which of a repository's files are a schema's examples and tests."""

import os
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property
from pathlib import PurePosixPath
from typing import Any, Literal, NamedTuple

from computespec.kit.base.errors import ToolError
from computespec.kit.base.fence import require_inside
from computespec.kit.base.globs import expand, literal
from computespec.kit.base.trees import DISK
from computespec.kit.engine.bare import BareFamily
from computespec.kit.engine.parsing import read_document
from computespec.kit.reading import JSON
from computespec.kit.schemas.compiled import parts_for_key
from computespec.kit.schemas.drafts import draft_at

Kind = Literal["valid", "invalid", "tests"]
_SAYS_INVALID = re.compile(r"(?:^|[\W_])(?:invalid|bad|negative|fail(?:ing|s)?|wrong)(?:[\W_]|$)")
_SAYS_EITHER = re.compile(r"(?:in)?valid|bad|good|negative|positive|fail(?:ing|s)?|pass(?:ing)?|ok")
# A schema that takes all of these says too little to pick its documents out.
_STRANGERS = ({"name": "a", "scripts": {"test": "b"}}, {"name": "a"})


def says_invalid(path: str) -> bool:
    return bool(_SAYS_INVALID.search(path.lower()))


class Candidate:
    """A file of the repository that could be somebody's document."""

    def __init__(self, path: str) -> None:
        self.path = path
        self.folder = os.path.dirname(path)

    @cached_property
    def values(self) -> list[Any] | None:
        """Its documents, or None if it cannot be read."""
        try:
            require_inside(self.path)
            reading = read_document(DISK.read(self.path, JSON.largest + 1), self.path)
        except ToolError:
            return None
        return None if reading.faults else [each.value for each in (reading, *reading.following)]

    @property
    def top(self) -> dict[str, Any]:
        return self.values[0] if self.values and isinstance(self.values[0], dict) else {}

    def passes(self, family: BareFamily) -> bool:
        return self.values is not None and all(map(family.schema.accepts, self.values))

    def resembles(self, family: BareFamily) -> bool:
        """An open schema accepts anybody's file, so its fields have to be there too."""
        if draft_at(str(self.top.get("$schema"))) and "properties" in self.top:
            return False
        parts = family.schema.in_place(family.schema.root)
        if not any("properties" in part for part in parts):
            return self.passes(family) and not all(map(family.schema.accepts, _STRANGERS))
        named = [
            key for key in self.top if any(key in part.get("properties", ()) for part in parts)
        ]
        known = [key for key in self.top if any(parts_for_key(part, key) for part in parts)]
        return bool(named) and 2 * len(known) > len(self.top)

    def is_test_file_of(self, family: BareFamily) -> bool:
        targets = self.top.get("target") if "tests" in self.top else None
        names = [each for each in (targets if isinstance(targets, list) else [targets]) if each]
        files = {str(each).partition("#")[0] for each in names}
        own_id = family.loaded.origin().document.value.get("$id")
        return own_id in files or any(
            family.is_made_from(os.path.join(self.folder, file)) for file in files
        )


class Proposal(NamedTuple):
    kind: Kind
    # A folder, a glob or a file, as the manifest takes it.
    path: str
    files: list[Candidate]


def proposals(family: BareFamily, candidates: list[Candidate]) -> Iterator[Proposal]:
    """The places whose files are this schema's, by what they hold and what they are called."""
    own = [each for each in candidates if not family.is_made_from(each.path)]
    tests = [each for each in own if each.is_test_file_of(family)]
    groups: dict[tuple[str, bool], list[Candidate]] = defaultdict(list)
    for each in own:
        groups[each.folder, says_invalid(each.path)].append(each)
    valid = []
    for (_, is_invalid), group in groups.items():
        alike = {each for each in group if not is_invalid and each.resembles(family)}
        # Where most pass, the others are examples that have gone stale, and `check` lists them.
        if 2 * sum(each.passes(family) for each in alike) > len(alike):
            is_theirs = 2 * len(alike) > len(group) and group[0].folder
            valid += [
                each for each in group if each in alike or (is_theirs and each.passes(family))
            ]
    beside = {_without_verdict(each.folder) for each in valid}
    invalid = [
        each
        for (folder, is_invalid), group in groups.items()
        if is_invalid and (_without_verdict(folder) in beside or _mostly_resemble(group, family))
        for each in group
    ]
    kinds: dict[Kind, list[Candidate]] = {"valid": valid, "invalid": invalid, "tests": tests}
    for kind, files in kinds.items():
        for path, held in _fewest_paths(files, candidates):
            yield Proposal(kind, path, held)


def _mostly_resemble(group: list[Candidate], family: BareFamily) -> bool:
    return 2 * sum(each.resembles(family) for each in group) > len(group)


def _without_verdict(folder: str) -> str:
    """`test/good` and `test/bad` are the same place, and so are `test` and `negative_test`."""
    words = re.findall("[a-z0-9]+", folder.lower())
    return " ".join(word for word in words if not _SAYS_EITHER.fullmatch(word))


def _fewest_paths(
    files: list[Candidate], everything: list[Candidate]
) -> Iterator[tuple[str, list[Candidate]]]:
    """Name files by the highest folders that hold nothing else, else by a glob, else one by one."""
    chosen = set(files)
    mixed = {"."} | {
        str(folder)
        for each in everything
        if each not in chosen
        for folder in PurePosixPath(each.path).parents
    }
    whole: dict[str, list[Candidate]] = defaultdict(list)
    loose: dict[str, list[Candidate]] = defaultdict(list)
    for each in files:
        clean = [str(up) for up in PurePosixPath(each.path).parents if str(up) not in mixed]
        (whole[clean[-1]] if clean else loose[each.folder]).append(each)
    for held in whole.values():
        yield literal(os.path.commonpath([each.folder for each in held])), held
    for folder, held in loose.items():
        names = [os.path.basename(each.path) for each in held]
        start = _shared(re.split(r"(?<=[-_])|\.", name)[0] for name in names)
        end = _shared(re.split(r"(?=(?:\.[a-z]\w*)+$)", name, maxsplit=1)[-1] for name in names)
        glob = os.path.join(literal(folder), f"{literal(start)}*{literal(end)}")
        if len(held) > 1 and set(expand(glob)) == {each.path for each in held}:
            yield glob, held
        else:
            yield from ((literal(each.path), [each]) for each in held)


def _shared(texts: Iterable[str]) -> str:
    """The text that all are, if they are the same."""
    first, *others = set(texts)
    return "" if others else first
