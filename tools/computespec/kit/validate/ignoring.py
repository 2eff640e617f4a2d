"""What a walk leaves out because git ignores it."""

import os
from contextlib import suppress
from pathlib import Path

from computespec.kit.base.errors import ToolError
from computespec.kit.base.trees import Entry


class Ignored:
    def __init__(self, obey_git: bool) -> None:
        self._obey_git = obey_git
        self._paths: set[str] = set()
        # The folders for which git has answered, each with a final slash.
        self._answered: tuple[str, ...] = ()
        # What the walks have left out.
        self.met: set[str] = set()

    def start(self, top: str) -> None:
        """Begin a walk. Its top was named, so that is entered even if git ignores it."""
        self._paths, self._answered = set(), ()
        self.met.discard(top)
        if self._obey_git and any(os.path.lexists(each / ".git") for each in Path(top).parents):
            self._ask(top)
        else:
            self._enter(top)

    def admits(self, entry: Entry) -> bool:
        if entry.path in self._paths:
            self.met.add(entry.path)
            return False
        if entry.kind == "folder":
            self._enter(entry.path)
        return True

    def _enter(self, folder: str) -> None:
        # A repository within another has rules of its own, and so has a folder that is in none.
        marks = [".git"] if folder.startswith(self._answered) else [".git", ".gitignore"]
        if self._obey_git and any(os.path.lexists(f"{folder}/{mark}") for mark in marks):
            self._ask(folder)

    def _ask(self, folder: str) -> None:
        from computespec.kit.base.git import ignored_paths

        self._answered += (os.path.join(folder, ""),)
        # Without git, too much is checked rather than too little.
        with suppress(ToolError):
            self._paths.update(os.path.join(folder, name) for name in ignored_paths(folder))
