"""Read-only views of files. Every document and every file beside one is read through a tree."""

import errno
import io
import os
import stat
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from typing import BinaryIO, Literal, NamedTuple

from computespec.kit.base.errors import ToolError
from computespec.kit.base.pipes import is_pipe, open_pipe

Kind = Literal["file", "folder", "link", "special", "missing"]
_KINDS: dict[int, Kind] = {stat.S_IFREG: "file", stat.S_IFDIR: "folder", stat.S_IFLNK: "link"}
# No reader takes more.
LARGEST_FILE = 64 * 1024 * 1024
_LARGEST_READ_AHEAD = 16 * 1024


class Unreadable(ToolError):
    def __init__(self, path: str, cause: str) -> None:
        super().__init__(f"{path}: {cause}")
        self.path = path
        self.cause = cause


class Entry(NamedTuple):
    """Something that a walk has met."""

    # Relative to the folder that is walked.
    name: str
    path: str
    kind: Kind


class Tree(ABC):
    """Paths are `/`-separated and absolute within the tree."""

    @abstractmethod
    def kind(self, path: str) -> Kind:
        """What is at `path`, without following a final symlink."""

    @abstractmethod
    def link_target(self, path: str) -> str: ...

    @abstractmethod
    def entries(self, folder: str) -> list[tuple[str, Kind]]:
        """The names in a folder, sorted. Raises `Unreadable`."""

    @abstractmethod
    def open(self, path: str) -> BinaryIO:
        """A stream of a regular file. Raises `Unreadable`, and never blocks on a special one."""

    def read(self, path: str, most: int) -> bytes:
        """The first `most` bytes of a file."""
        with self.open(path) as stream:
            return stream.read(most)

    def walk(
        self,
        top: str,
        wanted: Callable[[Entry], bool] = lambda entry: True,
        on_unreadable: Callable[[Entry], None] | None = None,
    ) -> Iterator[Entry]:
        """Everything beneath `top`: a folder's entries by name, then those of its subfolders.

        A link is never followed, and a folder that is not `wanted` is not entered. One that cannot
        be listed raises `Unreadable`, unless there is an `on_unreadable` to hand it to.
        """
        pending = [Entry("", top, "folder")]
        while pending:
            folder = pending.pop()
            try:
                listing = self.entries(folder.path)
            except Unreadable:
                if on_unreadable is None:
                    raise
                on_unreadable(folder)
                continue
            relative, absolute = os.path.join(folder.name, ""), os.path.join(folder.path, "")
            every = (Entry(relative + name, absolute + name, kind) for name, kind in listing)
            entries = [entry for entry in every if wanted(entry)]
            yield from entries
            pending += [entry for entry in reversed(entries) if entry.kind == "folder"]

    def resolve(self, path: str) -> str | None:
        """Where `path` leads with every symlink followed, there or not. None for a loop."""
        resolved, pending = "", path.split("/")[::-1]
        # Where each link that was met leads, or None while its target is still being followed.
        ends: dict[str, str | None] = {}
        while pending:
            name = pending.pop()
            step = f"{resolved}/{name}"
            if name in ends:
                ends[name] = resolved
            elif name == "..":
                resolved = resolved.rpartition("/")[0]
            elif name in ("", "."):
                continue
            elif step in ends:
                if (end := ends[step]) is None:
                    return None
                resolved = end
            elif self.kind(step) == "link":
                ends[step], target = None, self.link_target(step)
                # The link's own path marks the end of its target. No name can be taken for it.
                pending += [step, *target.split("/")[::-1]]
                if target.startswith("/"):
                    resolved = ""
            else:
                resolved = step
        return resolved or "/"


class Disk(Tree):
    """The file system as it stands."""

    def __init__(self) -> None:
        # By absolute path: a pipe's name, until what it held takes its place.
        self._pipes: dict[str, str | bytes] = {}
        # The names that an enclosing `taking_pipes` has looked at.
        self._named: frozenset[str] = frozenset()
        self._ahead: dict[str, bytes] = {}

    @contextmanager
    def taking_pipes(self, names: Iterable[str]) -> Iterator[None]:
        """Meanwhile `-` and the pipes among these read as files do, as often as need be.

        Only what a user named may wait for a writer. Any other pipe is refused.
        """
        before = self._named
        new = [name for name in names if name not in before]
        added = {os.path.abspath(n): n for n in new if is_pipe(n) and not self.is_piped(n)}
        self._pipes.update(added)
        self._named = before.union(new)
        try:
            yield
        finally:
            self._named = before
            for path in added:
                del self._pipes[path]

    @contextmanager
    def reading_ahead(self, paths: list[str]) -> Iterator[None]:
        """Read the small files now. System calls in between slow the work on each by a fifth."""
        for path in () if self._pipes else paths:
            with suppress(Unreadable):
                if len(data := self.read(path, _LARGEST_READ_AHEAD)) < _LARGEST_READ_AHEAD:
                    self._ahead[path] = data
        try:
            yield
        finally:
            self._ahead.clear()

    def is_piped(self, path: str | os.PathLike[str]) -> bool:
        """Whether a path is a named pipe, which has no neighbours and cannot be opened again."""
        return bool(self._pipes) and os.path.abspath(path) in self._pipes

    def kind(self, path: str) -> Kind:
        if self.is_piped(path):
            return "file"
        try:
            mode = os.lstat(path).st_mode
        except (OSError, ValueError):
            return "missing"
        return _KINDS.get(stat.S_IFMT(mode), "special")

    def link_target(self, path: str) -> str:
        return os.readlink(path)

    def entries(self, folder: str) -> list[tuple[str, Kind]]:
        try:
            with os.scandir(folder) as scan:
                return sorted((entry.name, _entry_kind(entry)) for entry in scan)
        except OSError as error:
            raise Unreadable(folder, _cause(error)) from None

    def open(self, path: str) -> BinaryIO:
        if self.is_piped(path):
            return io.BytesIO(self._drained(path))
        return open(self._descriptor(path)[0], "rb")

    def read(self, path: str, most: int) -> bytes:
        if self._pipes and self.is_piped(path):
            return self._drained(path)[:most]
        if (held := self._ahead.pop(path, None)) is not None:
            return held[:most]
        descriptor, size = self._descriptor(path)
        try:
            # Asking for the limit would allocate it; the size is enough unless the file grew.
            data = os.read(descriptor, min(size + 1, most))
            while len(data) != size and (more := os.read(descriptor, most - len(data))):
                data += more
        except OSError as error:
            raise Unreadable(path, _cause(error)) from None
        finally:
            os.close(descriptor)
        return data

    def stream(self, path: str) -> io.BufferedReader:
        """Like `open`, but a pipe is not kept in memory, so it can be read only this once."""
        held = self._pipes.get(os.path.abspath(path))
        if held is None:
            return open(self._descriptor(path)[0], "rb")
        try:
            return open_pipe(held) if isinstance(held, str) else io.BufferedReader(io.BytesIO(held))
        except OSError as error:
            raise Unreadable(path, _cause(error)) from None

    def _drained(self, path: str) -> bytes:
        key = os.path.abspath(path)
        if isinstance(held := self._pipes[key], str):
            try:
                with open_pipe(held) as stream:
                    held = self._pipes[key] = stream.read(LARGEST_FILE + 1)
            except OSError as error:
                raise Unreadable(path, _cause(error)) from None
        return held

    def _descriptor(self, path: str) -> tuple[int, int]:
        try:
            descriptor = os.open(path, os.O_RDONLY | os.O_NONBLOCK)
        except OSError as error:
            raise Unreadable(path, _cause(error)) from None
        except ValueError:
            raise Unreadable(path, "not a possible file name") from None
        status = os.fstat(descriptor)
        if stat.S_ISREG(status.st_mode):
            return descriptor, status.st_size
        os.close(descriptor)
        what = "a folder" if stat.S_ISDIR(status.st_mode) else "a pipe, socket or device"
        raise Unreadable(path, f"is {what}, not a regular file")


class Memory(Tree):
    """Files that are on no disk, such as a document that the tool has made up."""

    def __init__(self, files: dict[str, bytes]) -> None:
        self._files = files

    def kind(self, path: str) -> Kind:
        if path in self._files:
            return "file"
        return "folder" if self.entries(path) else "missing"

    def link_target(self, path: str) -> str:
        raise Unreadable(path, "not a symlink")

    def entries(self, folder: str) -> list[tuple[str, Kind]]:
        prefix = folder.rstrip("/") + "/"
        beneath = (path[len(prefix) :] for path in self._files if path.startswith(prefix))
        found: set[tuple[str, Kind]] = {
            (path.partition("/")[0], "folder" if "/" in path else "file") for path in beneath
        }
        return sorted(found)

    def open(self, path: str) -> BinaryIO:
        if path not in self._files:
            raise Unreadable(path, "no such file or folder")
        return io.BytesIO(self._files[path])


DISK = Disk()


def _entry_kind(entry: os.DirEntry[str]) -> Kind:
    if entry.is_file(follow_symlinks=False):
        return "file"
    return "link" if entry.is_symlink() else "folder" if entry.is_dir() else "special"


def _cause(error: OSError) -> str:
    if error.errno == errno.ENOENT:
        return "no such file or folder"
    if error.errno == errno.ELOOP:
        return "its symlinks form a loop"
    return f"cannot be read: {(error.strerror or 'unknown cause').lower()}"
