"""Test files: Sourcemeta's, with a `target` and `tests`, and the official suite's groups."""

import os
from pathlib import Path
from typing import Any, NamedTuple

from computespec.kit.base.errors import ToolError
from computespec.kit.base.fence import Ignored
from computespec.kit.base.files import json_bytes, read_bytes
from computespec.kit.conform.corpus.failures import Failure
from computespec.kit.reading.by_suffix import read_by_suffix

# In a folder that `mutate` wrote, the test file that lists what it wrote.
LEDGER = "generated.json"


class NoTestFile(ToolError):
    """The file has neither form. In a folder of test files, it may be the data of one."""


class ListedTest(NamedTuple):
    file: "TestFile"
    pointer: str
    valid: bool
    description: str
    # The file of its `dataPath`. For `data`, a name that says where in the test file it is.
    subject: Path
    # None where it has a `dataPath`.
    data: bytes | None
    # Where an invalid test has to fail, if it says.
    fails: tuple[Failure, ...]
    is_generated: bool

    @property
    def position(self) -> int:
        """Its position in its group."""
        return int(self.pointer.rpartition("/")[2])

    def read(self, ignored: Ignored) -> bytes:
        if self.data is not None:
            return self.data
        try:
            ignored.require_shared(str(self.subject), named_by=self.file.path)
            return read_bytes(self.subject)
        except ToolError as error:
            raise self.file.error(f"{self.pointer}/dataPath", str(error)) from None


class Group(NamedTuple):
    """Tests of the same schemas. With neither `targets` nor `schema`, of whichever is asked."""

    pointer: str
    description: str
    targets: list[str]
    # The official suite writes the schema out.
    schema: dict[str, Any] | bool | None
    tests: list[ListedTest]


class TestFile:
    def __init__(self, path: str) -> None:
        self.path = path
        self.real_path = os.path.realpath(path)
        self.reading = read_by_suffix(read_bytes(Path(path)), path)
        if self.reading.faults:
            fault = self.reading.faults[0]
            raise NoTestFile(f"{path}:{fault.line}:{fault.column}: {fault.message}")
        top = self.reading.value
        groups = (
            {f"/{n}": each for n, each in enumerate(top)} if isinstance(top, list) else {"": top}
        )
        for pointer, group in groups.items() or [("", None)]:
            if not isinstance(group, dict) or not isinstance(group.get("tests"), list):
                raise NoTestFile(
                    f'{self.place(pointer)}: is no test file: it needs "tests", a list'
                )
        if self.reading.following:
            raise ToolError(f"{path}: holds several documents, and a test file is one")
        self.groups = [self._group(group, pointer) for pointer, group in groups.items()]

    @property
    def tests(self) -> list[ListedTest]:
        return [test for group in self.groups for test in group.tests]

    @property
    def has_target(self) -> bool:
        return all(group.targets or group.schema is not None for group in self.groups)

    def place(self, pointer: str) -> str:
        span = self.reading.locate(pointer, None)
        return f"{self.path}:{span.line}:{span.column}"

    def error(self, pointer: str, problem: str) -> ToolError:
        return ToolError(f"{self.place(pointer)}: {problem}")

    def _group(self, group: dict[str, Any], pointer: str) -> Group:
        targets = _one_or_more(group.get("target", []))
        if not all(isinstance(each, str) for each in targets):
            raise self.error(f"{pointer}/target", '"target" must be a path or an address')
        if not isinstance(group.get("schema"), dict | bool | None):
            raise self.error(f"{pointer}/schema", '"schema" must be a schema')
        tests = [self._test(each, f"{pointer}/tests/{n}") for n, each in enumerate(group["tests"])]
        description = str(group.get("description", "")) if pointer else ""
        return Group(pointer, description, targets, group.get("schema"), tests)

    def _test(self, test: Any, pointer: str) -> ListedTest:
        if not isinstance(test, dict) or not isinstance(test.get("valid"), bool):
            raise self.error(f"{pointer}/valid", 'a test needs "valid", true or false')
        return ListedTest(
            self,
            pointer,
            test["valid"],
            str(test.get("description", "")),
            *self._document(test, pointer),
            self._failures(test, f"{pointer}/fails"),
            test.get("generated") is True,
        )

    def _document(self, test: dict[str, Any], pointer: str) -> tuple[Path, bytes | None]:
        if ("data" in test) == ("dataPath" in test):
            raise self.error(pointer, 'a test needs exactly one of "data" and "dataPath"')
        if "data" in test:
            # Its suffix has to say how it is spelt now, whatever the test file's is.
            return Path(f"{self.path}#{pointer}/data.json"), json_bytes(test["data"])
        if not isinstance(test["dataPath"], str):
            raise self.error(f"{pointer}/dataPath", '"dataPath" must be a string')
        return Path(self.path).parent / test["dataPath"], None

    def _failures(self, test: dict[str, Any], pointer: str) -> tuple[Failure, ...]:
        if "fails" in test and test["valid"]:
            raise self.error(pointer, 'a valid test cannot have "fails"')
        failures = []
        for each in _one_or_more(test.get("fails", [])):
            match each:
                case {"at": str(at), "keyword": str(keyword)} if at[:1] in ("", "/"):
                    failures.append(Failure(at, keyword))
                case _:
                    raise self.error(pointer, '"fails" needs "at", a JSON Pointer, and "keyword"')
        return tuple(failures)


def _one_or_more(written: Any) -> list[Any]:
    return written if isinstance(written, list) else [written]
