"""From the paths that were named to the files to look at, once each."""

import os
import re
from collections.abc import Callable, Iterable, Iterator
from fnmatch import translate
from typing import Literal, NamedTuple

from computespec.kit.base.trees import DISK, Kind, Unreadable

STANDARD_INPUT = "-"
SUFFIXES = (".yaml", ".yml", ".json")
_NEVER_ENTERED = frozenset({".git", "node_modules"})
_MARKS_AN_ENVIRONMENT = frozenset({"pyvenv.cfg", "conda-meta"})


class Candidate(NamedTuple):
    # As given or found.
    file: str
    # Absolute, with the folder's symlinks resolved and the file's own kept.
    path: str
    # A `named` file has to be a document. A `found` one may be anything. An `outside` one is a
    # link that leads out of the folder in which it was found.
    origin: Literal["named", "found", "outside"]


def discover(
    paths: Iterable[str], exclude: Iterable[str], has_root: Callable[[str], bool]
) -> list[Candidate]:
    excluded = _exclusion(exclude)
    candidates: dict[str, Candidate] = {}
    links: dict[str, str] = {}
    folders: dict[str, str] = {}
    for given in paths:
        if given == STANDARD_INPUT:
            candidates[given] = Candidate(given, "/-", "named")
        elif excluded and excluded.search(os.path.normpath(given)):
            continue
        elif os.path.isdir(given):
            for candidate in _walk(given, excluded, links):
                candidates.setdefault(candidate.path, candidate)
        else:
            folder, name = os.path.split(given)
            if folder not in folders:
                folders[folder] = os.path.realpath(folder)
            path = os.path.join(folders[folder], name) if name else given
            candidates[path] = Candidate(given, path, "named")
    for link, target in links.items():
        # One file under two names is one document, unless the link's name gives it a root.
        if target in candidates and candidates[link].origin != "named" and not has_root(link):
            del candidates[link]
    return list(candidates.values())


def _walk(top: str, excluded: re.Pattern[str] | None, links: dict[str, str]) -> Iterator[Candidate]:
    real_top = os.path.realpath(top)
    pending = [("" if top == "." else top, real_top)]
    while pending:
        shown, real = pending.pop()
        try:
            entries: list[tuple[str, Kind]] = DISK.entries(real)
        except Unreadable:
            # Opening it again gives the message.
            yield Candidate(shown or top, real, "named")
            continue
        if real != real_top and any(name in _MARKS_AN_ENVIRONMENT for name, _ in entries):
            continue
        shown_prefix, real_prefix = os.path.join(shown, ""), os.path.join(real, "")
        beneath = []
        for name, kind in entries:
            file, path = shown_prefix + name, real_prefix + name
            if excluded and excluded.search(file):
                continue
            if kind == "folder":
                if name not in _NEVER_ENTERED:
                    beneath.append((file, path))
            elif name.lower().endswith(SUFFIXES):
                leaves = False
                if kind == "link" and os.path.exists(path):
                    links[path] = os.path.realpath(path)
                    leaves = not links[path].startswith(os.path.join(real_top, ""))
                yield Candidate(file, path, "outside" if leaves else "found")
        pending += reversed(beneath)


def _exclusion(globs: Iterable[str]) -> re.Pattern[str] | None:
    """A glob matches any run of whole segments of a path, so a folder's name drops all in it."""
    bodies = []
    for glob in globs:
        trimmed = os.path.normpath(glob).removeprefix("**/").removesuffix("/**")
        for spelling in {trimmed, trimmed.replace("/**/", "/")}:
            bodies.append(re.sub(r"\\[Zz]$", "", translate(spelling)))
    return re.compile(f"(?:^|/)(?:{'|'.join(bodies)})(?:/|$)") if bodies else None
