"""Finds fixtures that would not come back from a clone as they went in."""

import os
import tempfile
from collections.abc import Iterator
from pathlib import Path

from computespec.kit.base.files import read_bytes
from computespec.kit.base.git import git


def changed_by_git(root: Path, folders: list[Path]) -> Iterator[str]:
    files = []
    for path in (path for folder in folders for path in sorted(folder.rglob("*"))):
        name = path.relative_to(root).as_posix()
        if path.is_symlink():
            yield f'{name}: a package cannot hold a symlink; declare it under "symlinks"'
        elif path.is_file():
            files.append(name)
        elif not any(path.iterdir()):
            yield f"{name}: git does not keep an empty folder"
    ignored, attributes = _ask_git(root, files)
    yield from (f"{name}: git ignores it, so it would never be committed" for name in ignored)
    for name in files:
        text, eol = attributes[name, "text"], attributes[name, "eol"]
        # With nothing said, a contributor's core.autocrlf decides.
        if text != "unset" and (eol == "crlf" or b"\r\n" in read_bytes(root / name)):
            yield f"{name}: git would change its line endings; mark it -text in .gitattributes"


def _ask_git(root: Path, files: list[str]) -> tuple[list[str], dict[tuple[str, str], str]]:
    """Ask git which files it ignores, and for their attributes.

    An empty repository is laid over the folder, so that only the folder's own files decide.
    """
    names = b"".join(os.fsencode(name) + b"\0" for name in files)
    environment = {key: value for key, value in os.environ.items() if not key.startswith("GIT_")}
    environment |= {"GIT_CONFIG_GLOBAL": os.devnull, "XDG_CONFIG_HOME": os.devnull}
    with tempfile.TemporaryDirectory(prefix="computespec-") as scratch:

        def ask(*arguments: str) -> list[str]:
            overlay = f"--git-dir={scratch}", f"--work-tree={root}"
            # check-ignore ends with 1 when nothing is ignored.
            output = git(
                root, *overlay, *arguments, given=names, environment=environment, succeeds=(0, 1)
            )
            return os.fsdecode(output).split("\0")[:-1]

        ask("init", "--quiet")
        ignored = ask("check-ignore", "--no-index", "--stdin", "-z")
        cells = ask("check-attr", "--stdin", "-z", "text", "eol")
    return ignored, {(cells[i], cells[i + 1]): cells[i + 2] for i in range(0, len(cells), 3)}
