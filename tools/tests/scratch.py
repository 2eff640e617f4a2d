"""One copy of this repository, lent to test after test: undoing a change is cheaper than a copy."""

import shutil
from contextlib import contextmanager

from support import REPOSITORY, copy_repository, git, write_files


class ScratchCopy:
    def __init__(self, home):
        self._folder = copy_repository(home / "files")
        # Outside the copy, where no test sees it.
        self._history = home / "history"
        git(home, "init", "--quiet", "--bare", self._history)
        write_files(self._history, {"info/attributes": "* -text\n"})
        # Tests run the copy's own code, and would each compile it again.
        for cache in REPOSITORY.glob("tools/computespec/**/__pycache__"):
            shutil.copytree(cache, self._folder / cache.relative_to(REPOSITORY))
        self._git("-c", "core.bigFileThreshold=1", "add", "--all", "--force")

    @contextmanager
    def lent_to(self, place):
        """Each test has it at a path of its own, since the tool caches by path."""
        shutil.rmtree(self._folder / ".git", ignore_errors=True)
        self._git("clean", "-ffdxq")
        self._git("checkout-index", "--all", "--force", "--index")
        self._folder.rename(place)
        try:
            yield place
        finally:
            place.rename(self._folder)

    def commit(self, place):
        """Make the lent copy a repository, from objects that are already hashed."""
        git(place, "init", "--quiet", "--initial-branch=main")
        shutil.copytree(self._history / "objects", place / ".git/objects", dirs_exist_ok=True)
        shutil.copy(self._history / "index", place / ".git/index")
        git(place, "rm", "--quiet", "--cached", "*.pyc")
        git(place, "commit", "--quiet", "--message", "test")

    def _git(self, *arguments):
        git(self._folder, "--git-dir", self._history, "--work-tree", ".", *arguments)
