"""From the paths that were named to the files to look at, once each."""

import os
from collections.abc import Callable, Iterable, Iterator
from typing import Literal, NamedTuple

from computespec.kit.base.globs import fits
from computespec.kit.base.trees import DISK
from computespec.kit.reading.folders import Walker

SUFFIXES = (".yaml", ".yml", ".json")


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
    # How many files only have a document's name.
    others: int


def discover(
    paths: Iterable[str],
    exclude: Iterable[str],
    has_root: Callable[[str], bool],
    globs: list[str],
    obey_git: bool,
) -> Discovery:
    walker = Walker(lambda path: may_be_document(path, globs), exclude, obey_git=obey_git)
    candidates: dict[str, Candidate] = {}
    links: dict[str, str] = {}
    folders: dict[str, str] = {}
    for given in paths:
        if DISK.is_piped(given):
            path = os.path.abspath(given)
            candidates[path] = Candidate(given, path, "named")
        elif walker.excludes(given):
            continue
        elif os.path.isdir(given):
            for candidate in _walk(walker, given, links):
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
    ignored, others = (len(met - candidates.keys()) for met in (walker.ignored, walker.others))
    return Discovery(list(candidates.values()), ignored, others)


def may_be_document(path: str, globs: list[str]) -> bool:
    return path.lower().endswith(SUFFIXES) or fits(path, globs)


def _walk(walker: Walker, top: str, links: dict[str, str]) -> Iterator[Candidate]:
    inside = os.path.join(os.path.realpath(top), "")
    prefix = "" if top == "." else os.path.join(top, "")
    for name, path, kind in walker.walk(top):
        if kind == "unreadable folder":
            # Opening it again gives the message.
            yield Candidate(prefix + name if name else top, path, "named")
        elif kind == "link" and os.path.exists(path):
            links[path] = os.path.realpath(path)
            yield Candidate(
                prefix + name, path, "found" if links[path].startswith(inside) else "outside"
            )
        else:
            yield Candidate(prefix + name, path, "found")
