"""Keeps a stranger's links and references within the git work tree that holds them.

A pull request can add a link to `~/.netrc` or to `.git/config`, and a diagnostic would print it.
"""

import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from computespec.kit.base.errors import ToolError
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


class Ignored:
    """What git ignores, such as `.env`. Git is asked once for each work tree."""

    def __init__(self) -> None:
        self._by_work_tree: dict[str, set[str]] = {}

    def __contains__(self, path: str) -> bool:
        """`path` has its folder's links resolved."""
        from computespec.kit.base.git import ignored_paths

        top = work_tree_of(os.path.dirname(path))
        if top is None:
            return False
        if top not in self._by_work_tree:
            self._by_work_tree[top] = set()
            with suppress(ToolError):
                self._by_work_tree[top].update(ignored_paths(top))
        relative = Path(path).relative_to(top)
        return not self._by_work_tree[top].isdisjoint(map(str, (relative, *relative.parents)))

    def require_shared(self, path: str, *, named_by: str | None = None) -> None:
        """Like `require_inside`, and what may be committed may not lead to what is ignored."""
        require_inside(path, named_by=named_by)
        folder, name = os.path.split(named_by or path)
        start, target = os.path.join(os.path.realpath(folder), name), os.path.realpath(path)
        if start != target and target in self and start not in self:
            verb = "is" if named_by else "links to"
            raise Unreadable(path, f"{verb} a file that git ignores, so it was not read")


def _holds(folder: str, path: str) -> bool:
    return os.path.join(path, "").startswith(os.path.join(folder, ""))
