"""A document to try, with the files and links around it, held in memory."""

import os
import posixpath
import re
from collections.abc import Mapping
from typing import Any, NamedTuple

from computespec.kit.base.text import spell_json
from computespec.kit.conform.corpus.cases import Case
from computespec.kit.conform.corpus.staging import Staged, neutral_name
from computespec.kit.reading import STRICT, read

_LONGEST_NAME = 200
_DATA_SUFFIXES = (".yaml", ".yml", ".json")
# Python refuses to spell an integer of thousands of digits, so such a file is edited as text.
_LONG_NUMBER = re.compile(rb"(?<![0-9a-fA-F])[0-9a-fA-F]{1000}")


class Sample(NamedTuple):
    """A document and what lies around it, by paths relative to one folder."""

    document: str
    # None for a document that is judged alone.
    root: str | None
    files: Mapping[str, bytes]
    # From a link's path to its literal target.
    links: Mapping[str, str]

    @property
    def size(self) -> int:
        entries = (*self.files.items(), *self.links.items())
        return sum(len(name) + len(content) for name, content in entries)

    @property
    def folders(self) -> list[str]:
        """The folders that its files and links lie in, outermost first."""
        found: set[str] = set()
        for name in (*self.files, *self.links):
            while (name := name.rpartition("/")[0]) and name not in found:
                found.add(name)
        return sorted(found)

    @property
    def is_sound(self) -> bool:
        """Whether it can be written, with nothing going through a link or out of its folder."""
        names = [*self.files, *self.links, *self.folders]
        return (
            self.document in self.files
            and (not self.root or self.document.startswith(f"{self.root}/"))
            and len(set(names)) == len(names)
            and all(_is_usable(each) for each in (*names, *self.links.values()))
            and not any({"", ".", ".."}.intersection(name.split("/")) for name in names)
        )

    def with_file(self, name: str, data: bytes) -> "Sample":
        return self._replace(files={**self.files, name: data})

    def with_link(self, name: str, target: str) -> "Sample":
        return self._replace(links={**self.links, name: target})

    def without(self, name: str) -> "Sample":
        """A copy that lacks a file, a link or a whole folder."""

        def stays(path: str) -> bool:
            return not f"{path}/".startswith(f"{name}/")

        return self._replace(
            files={path: data for path, data in self.files.items() if stays(path)},
            links={path: target for path, target in self.links.items() if stays(path)},
        )

    def write(self, folder: str) -> Staged:
        """Lay it out in an empty or new folder. Links come last, so no write goes through one."""
        os.makedirs(folder, exist_ok=True)
        for name in self.folders:
            os.mkdir(f"{folder}/{name}")
        for name, data in self.files.items():
            with open(f"{folder}/{name}", "xb") as stream:
                stream.write(data)
        for name, target in self.links.items():
            os.symlink(target, f"{folder}/{name}")
        root = None if self.root is None else f"{folder}/{self.root}".rstrip("/")
        return Staged(f"{folder}/{self.document}", root)


def sample_of(case: Case) -> Sample:
    if case.document is None:
        return Sample(neutral_name(case), None, {neutral_name(case): case.read()}, {})
    root = posixpath.normpath(case.root or ".")
    sample = Sample(case.document, "" if root == "." else root, case.files(), {})
    for name, target in case.symlinks.items():
        sample = sample.without(name).with_link(name, target)
    return sample


def content_of(name: str, data: bytes) -> Any:
    """A data file's mapping or list, any other file's text, or None if it is not UTF-8."""
    if name.endswith(_DATA_SUFFIXES) and not _LONG_NUMBER.search(data):
        reading = read(data, STRICT)
        if not reading.faults and reading.finite and isinstance(reading.value, dict | list):
            return reading.value
    try:
        return data.decode()
    except UnicodeDecodeError:
        return None


def spelt(content: Any) -> bytes:
    """The bytes of a file's content. Data is written as JSON, which is YAML too and quicker."""
    return (content if isinstance(content, str) else spell_json(content)).encode()


def _is_usable(path: str) -> bool:
    return 0 < len(os.fsencode(path)) <= _LONGEST_NAME and "\0" not in path
