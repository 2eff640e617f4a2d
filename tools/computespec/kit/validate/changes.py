"""From changed files to the documents that they can affect, for commit hooks."""

import os
from pathlib import Path

from computespec.kit.base.errors import ToolError
from computespec.kit.base.git import deletions_between, staged_deletions
from computespec.kit.base.trees import DISK
from computespec.kit.validate.checker import Checker

# pre-commit sets these for a push, and for `run --from-ref A --to-ref B`.
_RANGE = "PRE_COMMIT_FROM_REF", "PRE_COMMIT_TO_REF"


def affected_by(changed: list[str], checker: Checker) -> list[str]:
    """The changed files that may be documents, and each rooted document beside or above one."""

    def is_candidate(path: str) -> bool:
        return checker.wants(os.path.abspath(path)) and os.path.lexists(path)

    affected = [path for path in changed if is_candidate(path) or os.path.isdir(path)]
    here = Path.cwd()
    folders = {
        folder
        for path in (*changed, *_deletions())
        for folder in Path(os.path.abspath(path)).parents
        if folder.is_relative_to(here) and folder.is_dir()
    }
    for folder in sorted(folders):
        for name, _ in DISK.entries(str(folder)):
            path = str(folder / name)
            if is_candidate(path) and checker.has_root(path):
                affected.append(os.path.relpath(path))
    return affected + checker.folders_affected_by(changed)


def _deletions() -> list[str]:
    """The files being deleted. pre-commit names none, yet an item may have needed one."""
    old, new = map(os.environ.get, _RANGE)
    try:
        return deletions_between(".", old, new) if old and new else staged_deletions(".")
    except ToolError as error:
        if old and new:
            raise ToolError(f"{' and '.join(_RANGE)} are set, but {error}") from None
        # Outside a repository nothing is staged.
        return []
