"""From the paths that were named to the files to look at, once each."""

import os
import re
from collections.abc import Callable, Iterable
from fnmatch import translate
from typing import Literal, NamedTuple

from computespec.kit.base.trees import DISK, Entry
from computespec.kit.validate.ignoring import Ignored
from computespec.kit.validate.recognition import fits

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


class Discovery(NamedTuple):
    candidates: list[Candidate]
    # How many folders, and files that might have been documents, git ignores.
    ignored: int


def discover(
    paths: Iterable[str],
    exclude: Iterable[str],
    has_root: Callable[[str], bool],
    globs: list[str],
    obey_git: bool,
) -> Discovery:
    excluded = _exclusion(exclude)
    candidates: dict[str, Candidate] = {}
    links: dict[str, str] = {}
    folders: dict[str, str] = {}
    ignored = Ignored(obey_git)
    for given in paths:
        if DISK.is_piped(given):
            path = os.path.abspath(given)
            candidates[path] = Candidate(given, path, "named")
        elif excluded and excluded.search(os.path.normpath(given)):
            continue
        elif os.path.isdir(given):
            for candidate in _walk(given, excluded, globs, links, ignored):
                candidates.setdefault(candidate.path, candidate)
        else:
            name = given.rpartition("/")[2]
            folder = given.removesuffix(name)
            if folder not in folders:
                folders[folder] = os.path.join(os.path.realpath(folder), "")
            path = folders[folder] + name if name else given
            candidates[path] = Candidate(given, path, "named")
    for link, target in links.items():
        # One file under two names is one document, unless the link's name gives it a root.
        if target in candidates and candidates[link].origin != "named" and not has_root(link):
            del candidates[link]
    return Discovery(list(candidates.values()), len(ignored.met - candidates.keys()))


def may_be_document(path: str, globs: list[str]) -> bool:
    return path.lower().endswith(SUFFIXES) or fits(path, globs)


def _walk(
    top: str,
    excluded: re.Pattern[str] | None,
    globs: list[str],
    links: dict[str, str],
    ignored: Ignored,
) -> list[Candidate]:
    real_top = os.path.realpath(top)
    prefix = "" if top == "." else os.path.join(top, "")
    found = []
    ignored.start(real_top)

    def wanted(entry: Entry) -> bool:
        if excluded and excluded.search(prefix + entry.name):
            return False
        if entry.kind == "folder":
            return not _holds_other_peoples_files(entry.path) and ignored.admits(entry)
        return may_be_document(entry.path, globs) and ignored.admits(entry)

    def name_unreadable(folder: Entry) -> None:
        # Opening it again gives the message.
        found.append(Candidate(prefix + folder.name if folder.name else top, folder.path, "named"))

    for name, path, kind in DISK.walk(real_top, wanted, name_unreadable):
        if kind == "folder":
            continue
        leaves = False
        if kind == "link" and os.path.exists(path):
            links[path] = os.path.realpath(path)
            leaves = not links[path].startswith(os.path.join(real_top, ""))
        found.append(Candidate(prefix + name, path, "outside" if leaves else "found"))
    return found


def _holds_other_peoples_files(folder: str) -> bool:
    if os.path.basename(folder) in _NEVER_ENTERED:
        return True
    return any(os.path.lexists(f"{folder}/{name}") for name in _MARKS_AN_ENVIRONMENT)


def _exclusion(globs: Iterable[str]) -> re.Pattern[str] | None:
    """A glob matches any run of whole segments of a path, so a folder's name drops all in it."""
    bodies = []
    for glob in globs:
        trimmed = os.path.normpath(glob).removeprefix("**/").removesuffix("/**")
        for spelling in {trimmed, trimmed.replace("/**/", "/")}:
            bodies.append(re.sub(r"\\[Zz]$", "", translate(spelling)))
    return re.compile(f"(?:^|/)(?:{'|'.join(bodies)})(?:/|$)") if bodies else None
