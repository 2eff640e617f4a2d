"""Sourcemeta's test file: a `target`, and `tests` with `valid` and `data` or `dataPath`."""

import os
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from computespec.kit.base.errors import ToolError
from computespec.kit.base.files import json_bytes, read_bytes
from computespec.kit.reading.by_suffix import read_by_suffix
from computespec.kit.schemas.sources import split_location


class Target(NamedTuple):
    # None for an address, or a path at which there is no file.
    file: str | None
    fragment: str


class ListedTest(NamedTuple):
    valid: bool
    subject: Path
    data: bytes
    description: str


class TestFile:
    def __init__(self, path: str) -> None:
        self._path = Path(path)
        self._reading = read_by_suffix(read_bytes(self._path), path)
        if self._reading.faults:
            fault = self._reading.faults[0]
            raise ToolError(f"{path}:{fault.line}:{fault.column}: {fault.message}")
        top = self._reading.value
        if not isinstance(top, dict) or not isinstance(top.get("tests"), list):
            raise self._error("", 'is no test file: it needs "tests", a list')

    def targets(self) -> Iterator[Target]:
        written = self._reading.value.get("target", [])
        for target in written if isinstance(written, list) else [written]:
            if not isinstance(target, str):
                raise self._error("/target", '"target" must be a path or an address')
            name, fragment = split_location(os.path.join(self._path.parent, target))
            path = os.path.normpath(name)
            yield Target(path if os.path.isfile(path) else None, fragment)

    def tests(self) -> Iterator[ListedTest]:
        for index, test in enumerate(self._reading.value["tests"]):
            pointer = f"/tests/{index}"
            if not isinstance(test, dict) or not isinstance(test.get("valid"), bool):
                raise self._error(f"{pointer}/valid", 'a test needs "valid", true or false')
            description = str(test.get("description", ""))
            yield ListedTest(test["valid"], *self._document(test, pointer), description)

    def _document(self, test: dict[str, Any], pointer: str) -> tuple[Path, bytes]:
        if ("data" in test) == ("dataPath" in test):
            raise self._error(pointer, 'a test needs exactly one of "data" and "dataPath"')
        if "data" in test:
            # Its suffix has to say how it is spelt now, whatever the test file's is.
            return Path(f"{self._path}#{pointer}/data.json"), json_bytes(test["data"])
        if not isinstance(test["dataPath"], str):
            raise self._error(f"{pointer}/dataPath", '"dataPath" must be a string')
        path = self._path.parent / test["dataPath"]
        try:
            return path, read_bytes(path)
        except ToolError as error:
            raise self._error(f"{pointer}/dataPath", str(error)) from None

    def _error(self, pointer: str, problem: str) -> ToolError:
        span = self._reading.locate(pointer, None)
        return ToolError(f"{self._path}:{span.line}:{span.column}: {problem}")
