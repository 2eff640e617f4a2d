"""Writes many files into a folder as one step, so that an interrupted run changes nothing."""

import os
import shutil
import signal
import tempfile
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NoReturn

from computespec.kit.base.errors import ToolError
from computespec.kit.base.files import make_writable_folder

_ENDING = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)


@contextmanager
def staged_folder(target: Path, obsolete: Iterable[str] = ()) -> Iterator[Path]:
    """Yield an empty folder, whose files are moved into `target` if the block ends well.

    They replace their namesakes. The `obsolete` files of `target` go, and all others stay. On an
    error or a signal, `target` is left as it was, or not created.
    """
    created = [each for each in (target, *target.parents) if not os.path.lexists(each)]
    scratch = None
    with _signals_handled_by(_interrupt):
        try:
            make_writable_folder(target)
            # Within the target, since its parent may be read-only or on another disk.
            scratch = Path(tempfile.mkdtemp(".tmp", ".computespec-", target))
            (scratch / "new").mkdir()
            yield scratch / "new"
            with _signals_handled_by(lambda *_: None):
                _move_in(scratch, target, obsolete)
                created = []
        finally:
            with _signals_handled_by(lambda *_: None):
                if scratch:
                    shutil.rmtree(scratch, ignore_errors=True)
                _remove_if_empty(created)


def _move_in(scratch: Path, target: Path, obsolete: Iterable[str]) -> None:
    moves: list[tuple[Path, Path]] = []

    def move(source: Path, destination: Path) -> None:
        source.rename(destination)
        moves.append((source, destination))

    def merge(source: Path, destination: Path) -> None:
        if _is_folder(source) and _is_folder(destination):
            for name in sorted(os.listdir(source)):
                merge(source / name, destination / name)
            return
        if os.path.lexists(destination):
            if _is_folder(source) or _is_folder(destination):
                raise ToolError(f"{destination}: is in the way, so nothing was written")
            move(destination, scratch / str(len(moves)))
        move(source, destination)

    top = target.resolve()
    # A name that leads out of the folder, by `..` or a link, is no file of it.
    gone = [top / name for name in obsolete if (top / name).resolve() == top / name]
    gone = [path for path in gone if path.is_relative_to(top) and path.is_file()]
    try:
        for path in dict.fromkeys(gone):
            move(path, scratch / str(len(moves)))
        merge(scratch / "new", top)
    except (OSError, ToolError):
        for source, destination in reversed(moves):
            destination.rename(source)
        raise
    folders = {folder for path in gone for folder in path.parents if top in folder.parents}
    _remove_if_empty(sorted(folders, reverse=True))


def _is_folder(path: Path) -> bool:
    return path.is_dir() and not path.is_symlink()


def _remove_if_empty(folders: Iterable[Path]) -> None:
    for folder in folders:
        with suppress(OSError):
            folder.rmdir()


def _interrupt(*_: object) -> NoReturn:
    raise KeyboardInterrupt


@contextmanager
def _signals_handled_by(handler: Callable[..., object]) -> Iterator[None]:
    """Only the main thread gets signals. One that is ignored, as under `nohup`, stays so."""
    is_main = threading.current_thread() is threading.main_thread()
    numbers = [each for each in _ENDING if is_main and signal.getsignal(each) != signal.SIG_IGN]
    before = {number: signal.signal(number, handler) for number in numbers}
    try:
        yield
    finally:
        for number, old in before.items():
            signal.signal(number, old)
