"""Puts new tests in `valid/` and `invalid/`: all of them or none, and over no other file."""

import itertools
import os
import tempfile
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from pathlib import Path

from computespec.kit.base.errors import ToolError
from computespec.kit.base.files import json_bytes
from computespec.kit.conform.corpus.verdicts import SchemaTests
from computespec.kit.mutate.suites.suite import Suite
from computespec.kit.mutate.writing.naming import names_of
from computespec.kit.mutate.writing.planning import PlannedTest


def with_written(tests: SchemaTests, out: Path) -> SchemaTests:
    """What an earlier run wrote counts among the tests, so that a second writes nothing."""
    valid, invalid = out / "valid", out / "invalid"
    for folder in (out, valid, invalid):
        if os.path.lexists(folder) and not folder.is_dir():
            raise ToolError(f"{folder}: is not a folder, so no test can be written into it")
    return tests._replace(valid=_with(tests.valid, valid), invalid=_with(tests.invalid, invalid))


def _with(paths: Sequence[str], folder: Path) -> list[str]:
    """The first run may name the folder before it exists."""
    others = [each for each in paths if os.path.realpath(each) != os.path.realpath(folder)]
    return [*others, str(folder)] if folder.is_dir() else others


def save_tests(suite: Suite, tests: list[PlannedTest], out: Path) -> list[str]:
    """Write each test to a new file, and return their paths."""
    if not tests:
        return []
    folders = {True: out / "valid", False: out / "invalid"}
    try:
        with ExitStack() as undo:
            for folder in folders.values():
                _make_folder(folder, undo)
            taken = {
                valid: {each.lower() for each in os.listdir(f)} for valid, f in folders.items()
            }
            paths = [
                folders[test.valid] / _free_name(name, taken[test.valid])
                for test, name in zip(tests, names_of(suite, tests), strict=True)
            ]
            with tempfile.TemporaryDirectory(dir=out, prefix=".new-") as scratch:
                for test, path in zip(tests, paths, strict=True):
                    Path(scratch, "test").write_bytes(json_bytes(test.document))
                    undo.callback(path.unlink, missing_ok=True)
                    Path(scratch, "test").rename(path)
            undo.pop_all()
    except OSError as error:
        raise ToolError(f"{out}: cannot write the tests: {error.strerror}") from None
    return [str(path) for path in paths]


def _make_folder(folder: Path, undo: ExitStack) -> None:
    for each in (*reversed(folder.parents), folder):
        if not each.exists():
            undo.callback(_remove_if_empty, each)
            each.mkdir(exist_ok=True)


def _remove_if_empty(folder: Path) -> None:
    with suppress(OSError):
        folder.rmdir()


def _free_name(stem: str, taken: set[str]) -> str:
    numbered = (f"{stem}-{number}.json" for number in itertools.count(2))
    name = next(each for each in itertools.chain([f"{stem}.json"], numbered) if each not in taken)
    taken.add(name)
    return name
