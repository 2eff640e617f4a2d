"""The text of a test file: new tests are laid out alike, and all else stays byte for byte."""

import re
from collections.abc import Sequence
from typing import Any

from computespec.kit.base.errors import ToolError
from computespec.kit.base.text import spell_json
from computespec.kit.base.values import same_json
from computespec.kit.conform.corpus.sourcemeta import TestFile
from computespec.kit.reading.by_suffix import read_by_suffix
from computespec.kit.reading.editing import Source

# A test that the file has already, by its index, or a new one.
Item = int | dict[str, Any]
YAML_SUFFIXES = (".yaml", ".yml")
_WIDEST = 140
_STEP = "  "
_PLAIN_YAML = re.compile(r"[a-z](?:[^:#]|:(?=\S)|(?<=\S)#)*[^:#\s]")


def new_text(path: str, target: str, tests: Sequence[Item]) -> bytes:
    if path.lower().endswith(YAML_SUFFIXES):
        entries = "".join(_yaml_entry(each, _STEP) for each in tests if isinstance(each, dict))
        return f"target: {_one_line(target)}\ntests:\n{entries}".encode()
    empty = f'{{\n{_STEP}"target": {_one_line(target)},\n{_STEP}"tests": []\n}}\n'
    return _respliced_json(Source(path, empty), tests).encode()


def rewritten_text(file: TestFile, tests: Sequence[Item]) -> bytes:
    """The file with these tests. Raises `ToolError` if its layout does not allow that."""
    old = file.reading.value
    try:
        text = file.reading.data.decode()
        is_yaml = file.path.lower().endswith(YAML_SUFFIXES) and text.lstrip("\ufeff \r\n")[0] != "{"
        if is_yaml:
            data = _respliced_yaml(file, text, tests).encode()
        else:
            data = _respliced_json(Source(file.path, text), tests).encode()
    except UnicodeError:
        raise ToolError(f"{file.path}: cannot add tests to it; save it as UTF-8") from None
    wanted = {**old, "tests": [old["tests"][e] if isinstance(e, int) else e for e in tests]}
    reading = read_by_suffix(data, file.path)
    if reading.faults or not same_json(reading.value, wanted):
        advice = "write `tests` as a list with each test on lines of its own"
        raise file.error("/tests", f"cannot add tests without changing the others; {advice}")
    return data


def _respliced_json(source: Source, tests: Sequence[Item]) -> str:
    text, array = source.text, source.root.get("tests")
    assert array is not None
    newline = "\r\n" if "\r\n" in text else "\n"
    members = [each.value for each in array.members]
    outer = _indent_at(text, array.start)
    is_spread = bool(members) and "\n" in text[array.start : members[0].start]
    indent = _indent_at(text, members[0].start) if is_spread else outer + (outer or _STEP)
    step = indent.removeprefix(outer) or _STEP
    # What stands before each member, and at last before the bracket: comments go with the next.
    ends = [array.start + 1, *(each.end for each in members)]
    starts = [*(each.start for each in members), array.end - 1]
    gaps = [re.sub(r"\A(\s*),", r"\1", text[a:b]) for a, b in zip(ends, starts, strict=True)]
    pieces = []
    for test in tests:
        if isinstance(test, int):
            pieces.append(gaps[test] + text[members[test].start : members[test].end])
        else:
            entry = _spread(test, indent, step, len(indent), is_entry=True)
            pieces.append(f"\n{indent}{entry}".replace("\n", newline))
    closing = gaps[-1] if "\n" in gaps[-1] else gaps[-1].rstrip() + newline + outer
    return text[: array.start + 1] + ",".join(pieces) + closing + text[array.end - 1 :]


def _respliced_yaml(file: TestFile, text: str, tests: Sequence[Item]) -> str:
    newline = "\r\n" if "\r\n" in text else "\n"
    lines = [line + newline for line in text.removesuffix(newline).split(newline)]
    locate = file.reading.locate
    key = locate("", "tests")
    spans = [locate(f"/tests/{index}", None) for index in range(len(file.tests))]
    if not spans:
        lines[key.line - 1] = re.sub(r"[ \t]*\[\s*\]", "", lines[key.line - 1], count=1)
    ends = [key.line, *(span.last_line for span in spans)]
    dashes = (re.match(r" *(?=-\s)", line) for line in lines[ends[0] : ends[-1]])
    indent = next((found[0] for found in dashes if found), " " * (key.column - 1) + _STEP)
    pieces = [
        "".join(lines[ends[test] : ends[test + 1]])
        if isinstance(test, int)
        else _yaml_entry(test, indent).replace("\n", newline)
        for test in tests
    ]
    return "".join([*lines[: ends[0]], *pieces, *lines[ends[-1] :]])


def _yaml_entry(test: dict[str, Any], indent: str) -> str:
    """Values are in JSON's spelling, which every version of YAML reads alike."""
    lines: list[str] = []
    for key, value in test.items():
        start = f"{indent}{'  ' if lines else '- '}{key}: "
        is_plain = key == "description" and value.isprintable() and _PLAIN_YAML.fullmatch(value)
        spelt = value if is_plain else _spread(value, f"{indent}    ", _STEP, len(start))
        lines.append(f"{start}{spelt}\n")
    return "".join(lines)


def _spread(value: Any, indent: str, step: str, column: int, *, is_entry: bool = False) -> str:
    """JSON on one line where that fits, and otherwise with a line for each member."""
    text = _one_line(value)
    if not (
        value and isinstance(value, dict | list) and (is_entry or column + len(text) > _WIDEST)
    ):
        return text
    inner = indent + step
    keys = (
        [f"{_one_line(key)}: " for key in value] if isinstance(value, dict) else [""] * len(value)
    )
    members = value.values() if isinstance(value, dict) else value
    lines = [
        inner + key + _spread(member, inner, step, len(inner + key))
        for key, member in zip(keys, members, strict=True)
    ]
    return f"{text[0]}\n" + ",\n".join(lines) + f"\n{indent}{text[-1]}"


def _one_line(value: Any) -> str:
    text = spell_json(value)
    if text.isprintable():
        return text
    return "".join(c if c.isprintable() else spell_json(c, ascii_only=True)[1:-1] for c in text)


def _indent_at(text: str, offset: int) -> str:
    line = text[text.rfind("\n", 0, offset) + 1 : offset]
    return line[: len(line) - len(line.lstrip(" \t"))]
