"""JSON with comments and trailing commas, edited by insertion so that nothing in it is lost."""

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


class Node(NamedTuple):
    # `{`, `[`, `"`, or empty for a number, a boolean or null.
    opener: str
    start: int
    end: int
    # Of a string.
    text: str | None = None
    # Each with its key, or None in a list.
    members: tuple[tuple[str | None, "Node"], ...] = ()
    trailing_comma: bool = False

    def get(self, key: str) -> "Node | None":
        """Of a repeated key the last one counts, as in the editor."""
        return dict(self.members).get(key)


class Source:
    """A file's text and its tree. An edit replaces `root`, and earlier nodes are then stale."""

    def __init__(self, name: str, text: str) -> None:
        self._name = name
        self._newline = "\r\n" if "\r\n" in text else "\n"
        self.text = text
        if not next(self._scan())[0]:
            gap = self._newline if text.lstrip("\ufeff") and not text.endswith("\n") else ""
            text += f"{gap}{{}}{self._newline}"
        self._load(text)
        indented = re.search(r'^([ \t]+)"', text, re.MULTILINE)
        self._step = indented[1] if indented else "    "

    def append(self, container: Node, key: str | None, value: Any) -> None:
        """Add a last member, below any comment and indented like its neighbours."""
        text, newline = self.text, self._newline
        outer = self._indent_at(container.start)
        inner = outer + self._step
        entry = json.dumps(value, indent=self._step).replace("\n", newline + inner)
        entry = entry if key is None else f"{json.dumps(key)}: {entry}"
        at = len(text[: container.end - 1].rstrip())
        head, tail = text[:at], text[at:]
        if container.trailing_comma:
            entry += ","
        elif container.members:
            last = container.members[-1][1].end
            head = f"{head[:last]},{head[last:]}"
        if "\n" not in text[at : container.end]:
            tail = newline + outer + tail
        self._load(head + newline + inner + entry + tail)

    def wrap_in_list(self, node: Node) -> None:
        text = self.text
        self._load(f"{text[: node.start]}[{text[node.start : node.end]}]{text[node.end :]}")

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

    def _value(self, depth: int) -> Node:
        token, start = self._token, self._at
        if token in _CLOSERS:
            return self._container(depth)
        if _WORD.fullmatch(token):
            self._advance()
            return Node("", start, start + len(token))
        return Node('"', start, start + len(token), self._string("a value"))

    def _string(self, what: str) -> str:
        if not self._token.startswith('"') or self._token == '"':
            self._expected(what)
        try:
            text: str = json.loads(self._token, strict=False)
        except json.JSONDecodeError as error:
            self.refuse(self._at + error.pos, r"not a JSON escape; write a backslash as \\")
        self._advance()
        return text

    def _container(self, depth: int) -> Node:
        opener, start = self._token, self._at
        if depth > DEEPEST:
            self.refuse(start, f"nested more than {DEEPEST} deep")
        closer = _CLOSERS[opener]
        members: list[tuple[str | None, Node]] = []
        comma = False
        self._advance()
        while self._token != closer:
            if members and not comma:
                self._expected(f'"," or "{closer}"')
            key = None
            if opener == "{":
                key = self._string("a key in double quotes")
                if not self._take(":"):
                    self._expected('":"')
            members.append((key, self._value(depth + 1)))
            comma = self._take(",")
        end = self._at + 1
        self._advance()
        return Node(opener, start, end, None, tuple(members), comma)

    def _take(self, token: str) -> bool:
        if taken := self._token == token:
            self._advance()
        return taken
