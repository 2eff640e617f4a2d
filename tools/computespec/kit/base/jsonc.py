"""JSON with comments and trailing commas, edited so that every other byte stays as it is."""

import json
import re
from collections.abc import Iterator
from typing import Any, NamedTuple, NoReturn

from computespec.kit.base.errors import ToolError
from computespec.kit.base.text import quote

DEEPEST = 100
_TOKEN = re.compile(
    r"""(?P<blank>[\s\ufeff]+|//[^\r\n]*|/\*.*?\*/)
    |"(?:[^"\\\r\n]|\\.)*+"
    |[\w.+-]+|/\*|.""",
    re.VERBOSE | re.DOTALL,
)
_WORD = re.compile(r"true|false|null|-?(?:0|[1-9][0-9]*)(?:\.[0-9]+)?(?:[eE][+-]?[0-9]+)?")
_CLOSERS = {"{": "}", "[": "]"}


class Value(NamedTuple):
    """A JSON value, and where it is in the text."""

    # `{`, `[`, `"`, or empty for a number, a boolean or null.
    opener: str
    start: int
    end: int
    # Of a string.
    text: str | None = None
    members: tuple["Member", ...] = ()
    trailing_comma: bool = False

    def get(self, key: str) -> "Value | None":
        """Of a repeated key the last one counts, as in the editor."""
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
        if not next(self._scan())[0]:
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
        if container.trailing_comma:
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
        """Put another in the place of the key or string value that starts there."""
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
        self._tokens = self._scan()
        self._advance()
        self.root = self._value(1)
        if self._token:
            self._expected("the end of the file")

    def _scan(self) -> Iterator[tuple[str, int]]:
        for match in _TOKEN.finditer(self.text):
            if not match["blank"]:
                yield match[0], match.start()
        yield "", len(self.text)

    def _advance(self) -> None:
        self._token, self._at = next(self._tokens)

    def _expected(self, what: str) -> NoReturn:
        found = {
            "": "the end of the file",
            '"': "a string that is never closed",
            "/*": "a comment that is never closed",
        }.get(self._token, quote(self._token.strip('"')))
        self.refuse(self._at, f"expected {what}, not {found}")

    def _value(self, depth: int) -> Value:
        token, start = self._token, self._at
        if token in _CLOSERS:
            return self._container(depth)
        if _WORD.fullmatch(token):
            self._advance()
            return Value("", start, start + len(token))
        return Value('"', start, start + len(token), self._string("a value"))

    def _string(self, what: str) -> str:
        if not self._token.startswith('"') or self._token == '"':
            self._expected(what)
        try:
            text: str = json.loads(self._token, strict=False)
        except json.JSONDecodeError as error:
            self.refuse(self._at + error.pos, r"not a JSON escape; write a backslash as \\")
        self._advance()
        return text

    def _container(self, depth: int) -> Value:
        opener, start = self._token, self._at
        if depth > DEEPEST:
            self.refuse(start, f"nested more than {DEEPEST} deep")
        closer = _CLOSERS[opener]
        members: list[Member] = []
        comma = False
        self._advance()
        while self._token != closer:
            if members and not comma:
                self._expected(f'"," or "{closer}"')
            key, at = None, self._at
            if opener == "{":
                key = self._string("a key in double quotes")
                if not self._take(":"):
                    self._expected('":"')
            members.append(Member(key, at, self._value(depth + 1)))
            comma = self._take(",")
        end = self._at + 1
        self._advance()
        return Value(opener, start, end, None, tuple(members), comma)

    def _take(self, token: str) -> bool:
        if taken := self._token == token:
            self._advance()
        return taken
