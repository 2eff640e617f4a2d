"""Where `--out` puts tests: into one test file, or into a folder with a file for each."""

import hashlib
import os
import re
from abc import ABC, abstractmethod
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import quote as percent_encoded

from computespec.kit.base import pointers
from computespec.kit.base.errors import ToolError
from computespec.kit.base.files import json_bytes, write_atomically
from computespec.kit.base.globs import expand
from computespec.kit.base.staging import staged_folder
from computespec.kit.conform.corpus.failures import Failure
from computespec.kit.conform.corpus.sourcemeta import LEDGER, TestFile
from computespec.kit.conform.corpus.targets import NAME, Parts
from computespec.kit.conform.corpus.verdicts import SchemaTest, SchemaTests
from computespec.kit.engine.bare import BareFamily
from computespec.kit.mutate.writing import layout
from computespec.kit.mutate.writing.describing import OPENINGS
from computespec.kit.mutate.writing.unmarked import UnmarkedFiles

_FOLDERS = {True: "valid", False: "invalid"}
_LONGEST_NAME = 110


class NewTest(NamedTuple):
    description: str
    valid: bool
    document: Any
    fails: list[Failure]

    def entry(self, data: dict[str, Any]) -> dict[str, Any]:
        """As a test file has it. `data` is its `data` or its `dataPath`."""
        entry = {"description": self.description, "valid": self.valid, **data}
        if fails := [each._asdict() for each in self.fails]:
            entry["fails"] = fails if len(fails) > 1 else fails[0]
        return entry | {"generated": True}


class Destination(ABC):
    """Of the tests of one part of a schema."""

    def __init__(self, path: Path, family: BareFamily, part: str) -> None:
        self.path = path
        self._family = family
        self._part = part

    @abstractmethod
    def holds(self, test: SchemaTest) -> bool:
        """Whether a test has an entry here, be it generated or the author's."""

    def may_replace(self, test: SchemaTest) -> bool:
        return self.holds(test) and test.listed is not None and test.listed.is_generated

    @abstractmethod
    def save(self, tests: Sequence[SchemaTest | NewTest], dropped: list[SchemaTest]) -> list[str]:
        """Make these the tests that it holds, in this order. Return the file of each new one."""

    def _target(self, file: Path) -> str:
        schema = self._family.loaded.documents[0]
        if schema.path is None:
            raise ToolError(
                "a written test names its schema's file, so the schema has to be in one"
            )
        folder = os.path.dirname(os.path.realpath(file))
        whole = os.path.join(os.path.realpath(os.path.dirname(schema.path)), Path(schema.path).name)
        address = percent_encoded(os.fsencode(Path(os.path.relpath(whole, folder)).as_posix()))
        return address + (f"#{percent_encoded(self._part, safe='/$~')}" if self._part else "")


class OneFile(Destination):
    def __init__(self, path: Path, family: BareFamily, part: str) -> None:
        super().__init__(path, family, part)
        self._real_path = os.path.realpath(path)
        self._own_target = self._target(path)
        self._file = TestFile(str(path)) if _has_content(path) else None
        if self._file:
            first, *others = self._file.groups
            if others or first.pointer or len(first.targets) > 1:
                raise ToolError(f"{path}: has several targets or groups; give --out another file")
            if Parts(family).of_group(self._file, first) != [part]:
                raise ToolError(
                    f"{path}: holds the tests of another schema; give --out another file"
                )

    def holds(self, test: SchemaTest) -> bool:
        return test.listed is not None and test.listed.file.real_path == self._real_path

    def save(self, tests: Sequence[SchemaTest | NewTest], dropped: list[SchemaTest]) -> list[str]:
        items = [
            each.entry({"data": each.document}) if isinstance(each, NewTest) else _index(each)
            for each in tests
        ]
        if self._file is None:
            data = layout.new_text(str(self.path), self._own_target, items)
        elif self.path.read_bytes() != self._file.reading.data:
            raise ToolError(f"{self.path}: changed during the run, so nothing was written")
        else:
            data = layout.rewritten_text(self._file, items)
        write_atomically(self.path, data)
        return [str(self.path) for each in tests if isinstance(each, NewTest)]


class Folder(Destination):
    """Its ledger says which files were generated, and where each invalid one has to fail."""

    def __init__(self, path: Path, family: BareFamily, part: str) -> None:
        super().__init__(path, family, part)
        for folder in (path, *(path / name for name in _FOLDERS.values())):
            if os.path.lexists(folder) and not folder.is_dir():
                raise ToolError(f"{folder}: is not a folder, so no test can be written into it")
        self._ledger = path / LEDGER
        self._real_ledger = os.path.realpath(self._ledger)
        self._unmarked = UnmarkedFiles(path)
        entries = TestFile(str(self._ledger)).tests if os.path.lexists(self._ledger) else []
        if any(each.data is not None for each in entries):
            raise ToolError(f"{self._ledger}: is in the way of the list of written tests")

    def holds(self, test: SchemaTest) -> bool:
        return test.listed is not None and test.listed.file.real_path == self._real_ledger

    def may_replace(self, test: SchemaTest) -> bool:
        return super().may_replace(test) or self._unmarked.is_rotten(test)

    def save(self, tests: Sequence[SchemaTest | NewTest], dropped: list[SchemaTest]) -> list[str]:
        obsolete = [_name_within(each) for each in dropped]
        present = {
            f"{folder}/{name}" for folder in _FOLDERS.values() for name in self._names(folder)
        }
        taken = {name.lower() for name in present.difference(obsolete)}
        entries: list[layout.Item] = []
        files = {}
        for test in tests:
            if isinstance(test, NewTest):
                name = _free_name(test, taken)
                files[name] = json_bytes(test.document)
                entries.append(test.entry({"dataPath": name}))
            elif test.listed:
                entries.append(test.listed.file.reading.value["tests"][_index(test)])
        paths = [str(self.path / name) for name in files]
        # Where the schema is in no file, the ledger is still of use.
        target = self._target(self._ledger) if self._family.loaded.documents[0].path else ""
        files[LEDGER] = layout.new_text(LEDGER, target, entries)
        files |= self._unmarked.backup([each for each in dropped if not self.holds(each)])
        try:
            with staged_folder(self.path, obsolete) as folder:
                for name in _FOLDERS.values():
                    (folder / name).mkdir()
                for name, data in files.items():
                    (folder / name).write_bytes(data)
        except OSError as error:
            raise ToolError(f"{self.path}: cannot write the tests: {error.strerror}") from None
        return paths

    def _names(self, folder: str) -> list[str]:
        return os.listdir(self.path / folder) if (self.path / folder).is_dir() else []


class Output:
    """What `--out` names. With `{name}` in it, each part of the schema has a place of its own."""

    def __init__(self, out: Path, family: BareFamily) -> None:
        self._family = family
        self._is_file = out.suffix.lower() in (".json", *layout.YAML_SUFFIXES) and not out.is_dir()
        is_by_name = Parts(family).is_by_name
        if self._is_file and family.is_made_from(str(out)):
            raise ToolError(f"{out}: is the schema itself; give --out another file")
        needs_name = is_by_name and not self._is_file and NAME not in str(out)
        self._template = str(out / NAME if needs_name else out)
        if NAME in self._template and not (is_by_name or self._is_file):
            raise ToolError(f"{out}: only a library of definitions has a folder for each {NAME}")

    @property
    def is_by_name(self) -> bool:
        return NAME in self._template

    def added_to(self, tests: SchemaTests) -> SchemaTests:
        """What is there counts among the tests. The first run may name it before it exists."""
        if self._is_file:
            return tests._replace(test_files=self._with(tests.test_files, self._template))
        valid, invalid = (os.path.join(self._template, name) for name in _FOLDERS.values())
        return tests._replace(
            valid=self._with(tests.valid, valid), invalid=self._with(tests.invalid, invalid)
        )

    def destinations(self, parts: list[str]) -> dict[str, Destination]:
        kind = OneFile if self._is_file else Folder
        if len(parts) > 1 and not self.is_by_name:
            example = Path(self._template).with_suffix("") / f"{NAME}.json"
            raise ToolError(
                f"{self._template}: a test file is for one schema, and there are {len(parts):,}; "
                f"give --out '{example}', or name one part as FILE#/pointer"
            )
        names = {part: name for name, part in Parts(self._family).definitions.items()}
        found: dict[str, Destination] = {}
        taken: dict[str, str] = {}
        for part in parts:
            name = names.get(part) or "".join(pointers.split(part)[-1:]) or self._family.name
            path = self._template.replace(NAME, _file_name(name))
            # Some file systems take `Ping` and `ping` for one name.
            if taken.setdefault(path.lower(), part) != part:
                raise ToolError(
                    f"{path}: would hold the tests of #{taken[path.lower()]} and #{part}"
                )
            found[part] = kind(Path(path), self._family, part)
        return found

    def _with(self, given: Sequence[Any], own: str) -> list[Any]:
        real = os.path.realpath(own)
        others = [e for e in given if not isinstance(e, str) or os.path.realpath(e) != real]
        exists = (
            bool(expand(own.replace(NAME, "*"))) if self.is_by_name else _has_content(Path(own))
        )
        return [*others, own] if exists else others


def _has_content(path: Path) -> bool:
    return path.is_dir() or (path.exists() and path.stat().st_size > 0)


def _index(test: SchemaTest) -> int:
    assert test.listed is not None
    return test.listed.position


def _name_within(test: SchemaTest) -> str:
    return "/".join(Path(os.path.abspath(test.case.subject)).parts[-2:])


def _file_name(name: str) -> str:
    return re.sub(r'[\\/:*?"<>|%\x00-\x1f]|^\.', lambda found: f"%{ord(found[0]):02X}", name)


def _free_name(test: NewTest, taken: set[str]) -> str:
    """Its description, as a name that is fit for any file system. A clash adds a few letters."""
    words = test.description.removeprefix(OPENINGS[test.valid]).replace("[]", " item")
    spaced = re.sub("(?<=[a-z0-9])(?=[A-Z])", " ", words.replace("*", " entry "))
    slug = "-".join(re.findall(r"[^\W_]+", spaced.lower()))
    stem = slug.encode()[:_LONGEST_NAME].decode(errors="ignore").rstrip("-")
    digest = hashlib.sha256(json_bytes(test.document)).digest()
    letters = "".join(chr(ord("a") + byte % 26) for byte in digest)
    endings = ["", *(f"-{letters[:length]}" for length in range(4, len(letters)))]
    names = (f"{_FOLDERS[test.valid]}/{stem}{ending}.json" for ending in endings)
    name = next(each for each in names if each not in taken)
    taken.add(name)
    return name
