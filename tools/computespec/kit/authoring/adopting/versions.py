"""Reads version numbers in paths, for repositories that keep one file for each version."""

import os
import re

from computespec.kit.base.globs import expand, literal

_NUMBER = re.compile(r"\d+(?:[._-]\d+)*")
_NO_NAME = frozenset({"", "v", "json", "schema", "schemas", "spec", "draft", "latest", "main"})


def earlier_version(path: str) -> str | None:
    """The newest file whose path differs only in having lower numbers."""
    between = _NUMBER.split(path)
    alike = expand("[0-9]*".join(map(literal, between)))
    earlier = [
        each for each in alike if _NUMBER.split(each) == between and _numbers(each) < _numbers(path)
    ]
    return max(earlier, key=_numbers, default=None)


def is_in_another_version(path: str, schema: str) -> bool:
    """Whether the two paths part at folders that differ only in their numbers."""
    folders = zip(path.split("/")[:-1], schema.split("/")[:-1], strict=False)
    parting = next((pair for pair in folders if pair[0] != pair[1]), None)
    return parting is not None and _NUMBER.split(parting[0]) == _NUMBER.split(parting[1])


def table_name(path: str, taken: set[str]) -> str:
    """Name a table after its file, or its folder: `bom-1.7.schema.json` gives `bom`."""
    names = os.path.abspath(os.path.splitext(path)[0]).lower().split("/")
    for name in reversed(names):
        words = re.findall("[a-z0-9]+", re.sub(rf"\bv?{_NUMBER.pattern}\b", "", name))
        if stem := "-".join(word for word in words if word not in _NO_NAME):
            break
    stem = stem or "schema"
    choices = [stem, f"{stem}-{'.'.join(map(str, _numbers(path)))}".rstrip("-")]
    choices += (f"{stem}-{number}" for number in range(2, len(taken) + 2))
    return next(each for each in choices if each not in taken)


def _numbers(path: str) -> list[int]:
    return [int(each) for each in re.findall(r"\d+", path)]
