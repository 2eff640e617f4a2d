"""JSON with comments and trailing commas, edited so that every other byte stays as it is."""

import json
import re
from typing import Any, NamedTuple, NoReturn

from computespec.kit.base.errors import ToolError
from computespec.kit.reading.composer import TOO_DEEP
from computespec.kit.reading.syntax.commented import parse_commented, tokens
from computespec.kit.reading.syntax.nodes import LIST, MAPPING, QUOTED, IllFormed, Node, TooDeep


class Value(NamedTuple):
    """A JSON value, and where it is in the text."""

    # `{`, `[`, `"`, or empty for a number, a boolean or null.
    opener: str
    start: int
    end: int
    # Of a string.
    text: str | None = None
    members: tuple["Member", ...] = ()

    def get(self, key: str) -> "Value | None":
        """A key's value. Of a repeated key the last one counts, as in the editor."""
        return {each.key: each.value for each in self.members}.get(key)


class Member(NamedTuple):
    # None in a list.
    key: str | None
    start: int
    value: Value


class Source:
    """A file's text and its tree. An edit replaces `root`, and earlier values are then stale."""

    def __init__(self, name: str, text: str) -> None:
        self._name = name
        self._newline = "\r\n" if "\r\n" in text else "\n"
        self.text = text
        if not next(tokens(text))[0]:
            gap = self._newline if text.lstrip("\ufeff") and not text.endswith("\n") else ""
            text += f"{gap}{{}}{self._newline}"
        self._load(text)
        indented = re.search(r'^([ \t]*)"', text, re.MULTILINE)
        self._step = indented[1] if indented else "    "

    def append(self, container: Value, key: str | None, value: Any) -> None:
        """Add a last member, below any comment and laid out like its neighbours."""
        text, newline = self.text, self._newline
        at = len(text[: container.end - 1].rstrip())
        head, tail = text[:at], text[at:]
        if container.members and "\n" not in text[container.start : container.end]:
            gap, entry = " ", json.dumps(value)
        else:
            outer = self._indent_at(container.start)
            gap = newline + outer + self._step
            entry = json.dumps(value, indent=self._step).replace("\n", gap)
            if "\n" not in text[at : container.end]:
                tail = newline + outer + tail
        if key is not None:
            entry = f"{json.dumps(key)}: {entry}"
        if container.members and next(tokens(text, container.members[-1].value.end))[0] == ",":
            entry += ","
        elif container.members:
            last = container.members[-1].value.end
            head = f"{head[:last]},{head[last:]}"
        self._load(head + gap + entry + tail)

    def remove(self, container: Value, key: str) -> None:
        """Take a member out, if it is there, with all that parts it from a neighbour."""
        members = container.members
        index = next((index for index, each in enumerate(members) if each.key == key), None)
        if index is None:
            return
        if index > 0:
            start, end = members[index - 1].value.end, members[index].value.end
        elif len(members) > 1:
            start, end = members[0].start, members[1].start
        else:
            start, end = container.start + 1, container.end - 1
        self._load(self.text[:start] + self.text[end:])

    def replace_string(self, start: int, text: str) -> None:
        """Replace the key or string value that starts at an offset."""
        _, end = json.JSONDecoder(strict=False).raw_decode(self.text, start)
        self._load(self.text[:start] + json.dumps(text) + self.text[end:])

    def wrap_in_list(self, value: Value) -> None:
        text, start, end = self.text, value.start, value.end
        self._load(f"{text[:start]}[{text[start:end]}]{text[end:]}")

    def refuse(self, at: int, cause: str) -> NoReturn:
        before = self.text[:at].lstrip("\ufeff")
        line, column = before.count("\n") + 1, len(before) - before.rfind("\n")
        raise ToolError(f"{self._name}:{line}:{column}: {cause}")

    def _indent_at(self, at: int) -> str:
        line = self.text[self.text.rfind("\n", 0, at) + 1 : at]
        return line[: len(line) - len(line.lstrip(" \t"))]

    def _load(self, text: str) -> None:
        self.text = text
        try:
            self.root = _value_of(parse_commented(text))
        except IllFormed as stop:
            self.refuse(stop.offset, stop.message)
        except TooDeep as stop:
            self.refuse(stop.offset, TOO_DEEP)


def _value_of(node: Node) -> Value:
    if node.kind == MAPPING:
        members = (Member(key.content, key.start, _value_of(item)) for key, item in node.content)
        return Value("{", node.start, node.end, None, tuple(members))
    if node.kind == LIST:
        members = (Member(None, item.start, _value_of(item)) for item in node.content)
        return Value("[", node.start, node.end, None, tuple(members))
    if node.kind == QUOTED:
        return Value('"', node.start, node.end, node.content)
    return Value("", node.start, node.end)
