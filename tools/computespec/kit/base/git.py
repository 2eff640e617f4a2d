"""Runs git, and shows a commit as a tree on three processes however many files are read."""

import io
import os
import subprocess
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import IO, Any, BinaryIO, Self

from computespec.kit.base.errors import ToolError
from computespec.kit.base.text import quote
from computespec.kit.base.trees import Kind, Tree, Unreadable

_KINDS: dict[bytes, Kind] = {b"040000": "folder", b"160000": "folder", b"120000": "link"}
_CHUNK = 1 << 20
_LONGEST_LINK = 4096
# Git sets these for its hooks, and they would override the folder that we were given.
_HOOK_VARIABLES = ("GIT_DIR", "GIT_WORK_TREE", "GIT_COMMON_DIR", "GIT_INDEX_FILE", "GIT_PREFIX")
_DELETIONS = "diff", "--name-only", "--diff-filter=D", "--no-renames", "--relative", "-z"
_IGNORED = "ls-files", "--others", "--ignored", "--exclude-standard", "--directory", "-z"
_SETTINGS = {
    "LC_ALL": "C",
    "GIT_NO_REPLACE_OBJECTS": "1",
    # A partial clone would fetch what it lacks. Older gits know only the second way to stop it.
    "GIT_NO_LAZY_FETCH": "1",
    "GIT_ALLOW_PROTOCOL": "",
}


class NoSuchRevision(ToolError):
    """The repository is there, and the commit is not."""


class Commit(Tree):
    """What a revision holds beneath a folder, under the paths that the files have on disk.

    `folder` may be any folder of a work tree. Use it in a `with`, which ends the git process.
    """

    def __init__(self, folder: str | Path, revision: str = "HEAD") -> None:
        self.folder = os.path.realpath(folder)
        self.id = _commit_id(self.folder, revision)
        self._objects: dict[str, tuple[Kind, bytes]] = {}
        self._folders: dict[str, list[tuple[str, Kind]]] = {self.folder: []}
        self._reader: subprocess.Popen[bytes] | None = None
        self._blob: _Blob | None = None
        for entry in git(self.folder, "ls-tree", "-r", "-t", "-z", self.id).split(b"\0")[:-1]:
            about, _, name = entry.partition(b"\t")
            # From a subfolder, git also lists the folders that lead to it.
            if not name.startswith((b"./", b"../")):
                mode, _, object_id = about.split()
                path = os.path.join(self.folder, os.fsdecode(name))
                parent, base = os.path.split(path)
                self._objects[path] = _KINDS.get(mode, "file"), object_id
                self._folders.setdefault(parent, []).append((base, self._objects[path][0]))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        if self._reader is not None:
            self._reader.kill()
            self._reader.communicate()
            self._reader = self._blob = None

    def kind(self, path: str) -> Kind:
        if path in self._objects:
            return self._objects[path][0]
        return "folder" if f"{self.folder}/".startswith(path.rstrip("/") + "/") else "missing"

    def link_target(self, path: str) -> str:
        with self._stream(path) as stream:
            return os.fsdecode(stream.read(_LONGEST_LINK))

    def entries(self, folder: str) -> list[tuple[str, Kind]]:
        resolved = self.resolve(folder)
        if resolved is None or self.kind(resolved) != "folder":
            raise Unreadable(folder, f"no such folder in commit {self.id[:12]}")
        return sorted(self._folders.get(resolved, ()))

    def open(self, path: str) -> BinaryIO:
        """One stream at a time: opening a file closes the one before."""
        resolved = path if self.kind(path) == "file" else self.resolve(path)
        if resolved is None or self.kind(resolved) != "file":
            raise Unreadable(path, f"no such file in commit {self.id[:12]}")
        return self._stream(resolved)

    def read(self, path: str, most: int) -> bytes:
        with self.open(path) as stream:
            # Asking for the limit would allocate it.
            return stream.read(min(most, self._blob.left if self._blob else most))

    def _stream(self, path: str) -> BinaryIO:
        if self._reader is None:
            # With a low threshold git streams a large file too, instead of holding it whole.
            batch = "-c", "core.bigFileThreshold=1m", "cat-file", "--batch"
            self._reader = _start(self.folder, *batch, stderr=subprocess.DEVNULL)
        requests, replies = self._reader.stdin, self._reader.stdout
        assert requests and replies
        if self._blob is not None:
            self._blob.skip_rest()
            self._blob = None
        os.write(requests.fileno(), self._objects[path][1] + b"\n")
        header = replies.readline().split()
        if len(header) != 3:
            self.__exit__()
            raise Unreadable(path, "git does not have its content; is this a partial clone?")
        self._blob = _Blob(replies, int(header[2]))
        return io.BufferedReader(self._blob)


class _Blob(io.RawIOBase):
    """One object's bytes in the output of `git cat-file --batch`."""

    def __init__(self, replies: IO[bytes], size: int) -> None:
        self._replies = replies
        self.left = size

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        data = self._take(len(buffer))
        buffer[: len(data)] = data
        return len(data)

    def skip_rest(self) -> None:
        self.close()
        # A line break follows each object.
        self.left += 1
        while self._take(_CHUNK):
            pass

    def _take(self, most: int) -> bytes:
        wanted = min(most, self.left)
        data = self._replies.read(wanted)
        if len(data) != wanted:
            raise ToolError("git stopped in the middle of a file; check it with `git fsck`")
        self.left -= wanted
        return data


def git(
    folder: str | Path,
    *arguments: str,
    given: bytes = b"",
    environment: Mapping[str, str] | None = None,
    succeeds: tuple[int, ...] = (0,),
) -> bytes:
    """The output of one git command, run offline in `folder` with `given` as its input."""
    status, output, complaint = _run(str(folder), *arguments, given=given, environment=environment)
    if status not in succeeds:
        raise _failure(str(folder), complaint)
    return output


def staged_deletions(folder: str | Path) -> list[str]:
    """The files beneath `folder` that the commit being made removes, relative to it."""
    environment = _inherited()
    # `git commit --all` stages into an index of its own, which counts if it is this repository's.
    if index := os.environ.get("GIT_INDEX_FILE"):
        git_folder = os.fsdecode(git(folder, "rev-parse", "--absolute-git-dir")).removesuffix("\n")
        if os.path.dirname(os.path.realpath(index)) == git_folder:
            environment["GIT_INDEX_FILE"] = os.path.realpath(index)
    return _names(git(folder, *_DELETIONS, "--cached", environment=environment))


def deletions_between(folder: str | Path, old: str, new: str) -> list[str]:
    """The files beneath `folder` that `new` has removed since it left `old`, relative to it."""
    commits = [_commit_id(str(folder), revision) for revision in (old, new)]
    # Histories with nothing in common are compared whole.
    base = git(folder, "merge-base", *commits, succeeds=(0, 1)).decode().strip() or commits[0]
    return _names(git(folder, *_DELETIONS, base, commits[1], "--"))


def ignored_paths(folder: str) -> list[str]:
    """The untracked files and folders beneath `folder` that git ignores, relative to it."""
    with suppress(ToolError):
        if "." not in (names := _names(git(folder, *_IGNORED))):
            return names
    # It is in no repository that git will read, or is itself ignored. Its own rules still hold.
    import tempfile

    with tempfile.TemporaryDirectory() as empty:
        git(empty, "init", "--quiet", "--bare", "--template=")
        return _names(git(folder, f"--git-dir={empty}", "--work-tree=.", *_IGNORED))


def _names(output: bytes) -> list[str]:
    return [name.removesuffix("/") for name in os.fsdecode(output).split("\0")[:-1]]


def _commit_id(folder: str, revision: str) -> str:
    options = "--is-shallow-repository", "--verify", "--quiet", "--end-of-options"
    status, output, complaint = _run(folder, "rev-parse", *options, f"{revision}^{{commit}}")
    answers = output.decode().split()
    # `^main` verifies too, as the negation of a commit.
    if status == 0 and answers[-1].isalnum():
        return answers[-1]
    if not answers:
        raise _failure(folder, complaint)
    if revision == "HEAD":
        raise NoSuchRevision(f"{folder}: the repository has no commit yet")
    message = f"{folder}: git knows no commit called {quote(revision)}"
    if answers[0] == "true":
        message += "; the clone is shallow, so try `git fetch --unshallow --tags`"
    raise NoSuchRevision(message)


def _run(
    folder: str, *arguments: str, given: bytes = b"", environment: Mapping[str, str] | None = None
) -> tuple[int, bytes, bytes]:
    with _start(folder, *arguments, environment=environment, stderr=subprocess.PIPE) as process:
        output, complaint = process.communicate(given)
    return process.returncode, output, complaint


def _start(
    folder: str, *arguments: str, stderr: int, environment: Mapping[str, str] | None = None
) -> subprocess.Popen[bytes]:
    try:
        return subprocess.Popen(
            # A stranger's repository could name any program as its monitor.
            ["git", "-C", folder, "-c", "core.fsmonitor=", *arguments],
            env={**(environment or _inherited()), **_SETTINGS},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=stderr,
        )
    except FileNotFoundError:
        raise ToolError("git is needed for this, and is not on PATH") from None


def _inherited() -> dict[str, str]:
    return {name: text for name, text in os.environ.items() if name not in _HOOK_VARIABLES}


def _failure(folder: str, complaint: bytes) -> ToolError:
    said = " ".join(complaint.decode(errors="replace").removeprefix("fatal: ").split())
    if said.startswith("not a git repository (or any"):
        return ToolError(f"{folder}: not inside a git repository")
    return ToolError(f"{folder}: git failed: {said or 'it gave no reason'}")
