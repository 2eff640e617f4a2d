"""JSONC and JSON5: text to nodes that know their place.

No library gives places, so the brackets are matched here. What JSON5 adds to strings, names and
numbers is the `json5` library's to judge.
"""

import json
import re
from collections.abc import Iterator
from typing import Any

from computespec.kit.base.text import quote
from computespec.kit.reading.model import DEEPEST
from computespec.kit.reading.syntax.nodes import (
    LIST,
    MAPPING,
    PLAIN,
    QUOTED,
    IllFormed,
    Node,
    TooDeep,
)

_TOKEN = r"""(?P<blank>[\s\ufeff]+|//[^\r\n%s]*|/\*.*?\*/)
    |"(?:[^"\\\r\n]|\\.)*+" | '(?:[^'\\\r\n]|\\.)*+'
    |[^\s\ufeff,:\[\]{}"'/]+ | /\* | ."""
_WORD = re.compile(r"true|false|null|-?(?:0|[1-9][0-9]*)(?:\.[0-9]+)?(?:[eE][+-]?[0-9]+)?")
_NAME = re.compile(r"[A-Za-z_$][A-Za-z0-9_$]*")
_CLOSERS = {"{": "}", "[": "]"}
_UNFINISHED = {
    "": "the end of the file",
    **dict.fromkeys("\"'", "a string that is never closed"),
    "/*": "a comment that is never closed",
}


def tokens(text: str, start: int = 0, *, json5: bool = False) -> Iterator[tuple[str, int]]:
    """Each token from `start` on, with its offset, and then an empty one."""
    pattern = re.compile(_TOKEN % (r"\u2028\u2029" if json5 else ""), re.VERBOSE | re.DOTALL)
    for match in pattern.finditer(text, start):
        if not match["blank"]:
            yield match[0], match.start()
    yield "", len(text)


def parse_commented(text: str, *, json5: bool = False) -> Node:
    """Raises `IllFormed` or `TooDeep`."""
    return _Parser(text, json5).document()


class _Parser:
    def __init__(self, text: str, json5: bool) -> None:
        self._json5 = json5
        self._quotes = ('"', "'") if json5 else ('"',)
        self._tokens = tokens(text, json5=json5)
        self._token, self._at = next(self._tokens)

    def document(self) -> Node:
        root = self._value(0)
        if self._token:
            raise self._expected("the end of the file")
        return root

    def _value(self, depth: int) -> Node:
        if depth > DEEPEST:
            raise TooDeep(self._at)
        if self._token in _CLOSERS:
            return self._collection(depth)
        if _WORD.fullmatch(self._token):
            return self._taken(PLAIN, self._token)
        if self._json5 and not self._token.startswith(self._quotes):
            return self._taken(PLAIN, self._json5_number())
        return self._string("a value")

    def _collection(self, depth: int) -> Node:
        closer = _CLOSERS[self._token]
        node = self._taken(MAPPING if closer == "}" else LIST, [])
        while self._token != closer:
            if node.kind == LIST:
                node.content.append(self._value(depth + 1))
            else:
                key = self._key()
                self._require(":", '":"')
                node.content.append((key, self._value(depth + 1)))
            if self._token != closer:
                self._require(",", f'"," or "{closer}"')
        node.end = self._taken(PLAIN, closer).end
        return node

    def _key(self) -> Node:
        if not self._json5 or self._token.startswith(self._quotes):
            return self._string("a key in double quotes")
        if _NAME.fullmatch(self._token):
            return self._taken(QUOTED, self._token)
        [name] = self._by_library(f"{{{self._token}:0}}", "a key")
        return self._taken(QUOTED, name)

    def _string(self, what: str) -> Node:
        token = self._token
        if not token.startswith(self._quotes) or len(token) == 1:
            raise self._expected(what)
        try:
            if "\\" not in token:
                return self._taken(QUOTED, token[1:-1])
            text = self._by_library(token, what) if self._json5 else json.loads(token, strict=False)
            # This joins the halves of each surrogate pair.
            return self._taken(QUOTED, text.encode("utf-16", "surrogatepass").decode("utf-16"))
        except json.JSONDecodeError as error:
            message = r"not a JSON escape; write a backslash as \\"
            raise IllFormed(message, self._at + error.pos) from None
        except UnicodeError:
            raise IllFormed("this string holds half of a surrogate pair", self._at) from None

    def _json5_number(self) -> str:
        """The number as YAML spells it, which is what a plain node holds."""
        self._by_library(self._token, "a value")
        sign, digits = "-" * self._token.startswith("-"), self._token.lstrip("+-").lower()
        if digits.startswith("0x"):
            return f"-{int(digits, 16)}" if sign and len(digits) < 500 else sign + digits
        return {"infinity": f"{sign}.inf", "nan": ".nan"}.get(digits, sign + digits)

    def _by_library(self, text: str, what: str) -> Any:
        import json5

        try:
            return json5.loads(text)
        except ValueError:
            raise self._expected(what) from None

    def _require(self, token: str, what: str) -> None:
        if self._token != token:
            raise self._expected(what)
        self._token, self._at = next(self._tokens)

    def _taken(self, kind: str, content: Any) -> Node:
        node = Node(kind, content, self._at, self._at + len(self._token))
        self._token, self._at = next(self._tokens)
        return node

    def _expected(self, what: str) -> IllFormed:
        found = _UNFINISHED.get(self._token) or quote(self._token.strip('"'))
        return IllFormed(f"expected {what}, not {found}", self._at)
