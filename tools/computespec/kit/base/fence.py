"""Keeps a stranger's links and references within the git work tree that holds them.

A pull request can add a link to `~/.netrc` or to `.git/config`, and a diagnostic would print it.
"""

import os
from collections.abc import Iterable

from computespec.kit.base.trees import Unreadable


def work_tree_of(folder: str) -> str | None:
    """The top of the work tree that holds a real folder. A submodule is part of its parent."""
    top = None
    while True:
        if os.path.lexists(f"{folder}/.git"):
            if top and not os.path.exists(f"{folder}/.gitmodules"):
                return top
            top = folder
        if folder == (above := os.path.dirname(folder)):
            return top
        folder = above


def require_inside(path: str, *, named_by: str | None = None, allowed: Iterable[str] = ()) -> None:
    """Raise `Unreadable` if a link on the way to `path` leaves its work tree, or enters `.git`.

    `named_by` is a file that refers to `path`, and may do neither. Anything may lead into one of
    the `allowed` files or folders. Outside a work tree, nothing is refused.
    """
    whole, target = os.path.join(os.getcwd(), path), os.path.realpath(path)
    starts = [(os.path.dirname(os.path.realpath(named_by)), "lies")] if named_by else []
    while whole != target and whole != (folder := os.path.dirname(whole)):
        if os.path.islink(whole):
            starts.append((os.path.realpath(folder), "links"))
        whole = folder
    for start, verb in starts:
        top = work_tree_of(start)
        if top is None or any(_holds(os.path.realpath(each), target) for each in allowed):
            continue
        if not _holds(top, target):
            raise Unreadable(path, f"{verb} outside its git work tree, so it was not read")
        # On macOS, `.GIT` is the same folder.
        if ".git" in os.path.relpath(target, top).lower().split("/"):
            place = "within" if verb == "lies" else "into"
            raise Unreadable(path, f"{verb} {place} .git, so it was not read")


def _holds(folder: str, path: str) -> bool:
    return os.path.join(path, "").startswith(os.path.join(folder, ""))
