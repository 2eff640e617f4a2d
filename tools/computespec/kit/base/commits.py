"""A git commit as a tree, on three processes however many files are read."""

import io
import os
import subprocess
from pathlib import Path
from typing import IO, Any, BinaryIO, Self

from computespec.kit.base.errors import ToolError
from computespec.kit.base.git import commit_id, git, start_git
from computespec.kit.base.trees import Kind, Tree, Unreadable

_SUBMODULE = b"160000"
_KINDS: dict[bytes, Kind] = {b"040000": "folder", _SUBMODULE: "folder", b"120000": "link"}
_CHUNK = 1 << 20
_LONGEST_LINK = 4096


class Commit(Tree):
    """What a revision holds beneath a folder, under the paths that the files have on disk.

    `folder` may be any folder of a work tree. Use it in a `with`, which ends the git process.
    """

    def __init__(self, folder: str | Path, revision: str = "HEAD") -> None:
        self.folder = os.path.realpath(folder)
        self.id = commit_id(self.folder, revision)
        self._objects: dict[str, tuple[Kind, bytes]] = {}
        self._folders: dict[str, list[tuple[str, Kind]]] = {self.folder: []}
        # The commit of each, by its folder. Here such a folder is empty.
        self.submodules: dict[str, str] = {}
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
                if mode == _SUBMODULE:
                    self.submodules[path] = object_id.decode()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        if self._reader is not None:
            self._reader.kill()
            self._reader.communicate()
            self._reader = self._blob = None

    def files(self) -> list[str]:
        return [path for path, (kind, _) in self._objects.items() if kind == "file"]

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
        """Stream a file. This closes the stream that was opened before."""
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
            self._reader = start_git(self.folder, *batch, stderr=subprocess.DEVNULL)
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
