"""Reading and writing the tool's own files, with errors fit to show."""

import json
import os
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from computespec.kit.base.errors import ToolError
from computespec.kit.base.text import spell_json
from computespec.kit.base.trees import DISK, LARGEST_FILE, Tree


def read_bytes(path: Path, limit: int = LARGEST_FILE, tree: Tree = DISK) -> bytes:
    data = tree.read(str(path), limit + 1)
    if len(data) > limit:
        raise ToolError(f"{path}: larger than the limit of {limit:,} bytes")
    return data


def read_text(path: Path, limit: int = LARGEST_FILE) -> str:
    """UTF-8 text, without a leading byte order mark."""
    data = read_bytes(path, limit)
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise ToolError(f"{path}:{line}: not UTF-8 text; save the file as UTF-8") from None


def read_json(path: Path, limit: int = LARGEST_FILE) -> Any:
    try:
        return json.loads(read_text(path, limit))
    except json.JSONDecodeError as error:
        raise ToolError(f"{path}:{error.lineno}:{error.colno}: not JSON: {error.msg}") from None
    except (RecursionError, ValueError):
        raise ToolError(f"{path}: nested too deeply, or holds too long a number") from None


def json_bytes(value: Any) -> bytes:
    """The spelling of every JSON file that the tool writes."""
    # A lone surrogate, as in an undecodable file name, becomes its JSON escape.
    return f"{spell_json(value, indent=2)}\n".encode("utf-8", "backslashreplace")


def copy_folder(tree: Tree, source: str, target: Path) -> None:
    """Copy into a new or empty folder. Modes are left behind, so the copy is always writable."""
    target.mkdir(parents=True, exist_ok=True)
    for entry in tree.walk(source):
        copy = target / entry.name
        # A commit can hold `..`, or one name twice. Creating only what is new keeps us inside.
        if os.path.lexists(copy):
            raise ToolError(f"{entry.path}: cannot be copied, since its name is already taken")
        if entry.kind == "folder":
            copy.mkdir()
        elif entry.kind == "link":
            copy.symlink_to(tree.link_target(entry.path))
        else:
            copy.write_bytes(read_bytes(Path(entry.path), tree=tree))


def make_writable_folder(folder: Path) -> None:
    """Create a folder and check that it can be written, so that a long run fails at its start."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        cause = "it is not a folder" if isinstance(error, FileExistsError) else error.strerror
        raise ToolError(f"{folder}: cannot write: {cause}") from None
    if not os.access(folder, os.W_OK | os.X_OK):
        raise ToolError(f"{folder}: cannot write in this folder")


def write_files(folder: Path, files: Iterable[tuple[str, bytes]]) -> None:
    """Fill a scratch or staging folder, where no write needs to be atomic."""
    for name, data in files:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)


def write_atomically(path: Path, data: bytes, *, sync: bool = True) -> None:
    """Replace a file in one step, keeping its mode and any symlink that leads to it."""
    target = Path(os.path.realpath(path))
    scratch = target.with_name(f".{target.name}.{os.urandom(4).hex()}.tmp")
    try:
        if target.exists() and not target.is_file():
            raise ToolError(f"{path}: cannot write: it is not a regular file")
        target.parent.mkdir(parents=True, exist_ok=True)
        try:
            with scratch.open("xb") as stream:
                stream.write(data)
                if sync:
                    stream.flush()
                    os.fsync(stream.fileno())
            if target.exists():
                scratch.chmod(target.stat().st_mode)
            scratch.replace(target)
        finally:
            scratch.unlink(missing_ok=True)
    except OSError as error:
        raise ToolError(f"{path}: cannot write: {error.strerror}") from None
