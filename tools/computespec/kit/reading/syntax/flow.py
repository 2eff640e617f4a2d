"""Nodes in flow style: `[...]`, `{...}`, aliases, and plain and quoted scalars.

`indent` is the number of spaces that a further line of the node needs.
"""

import re
from typing import NamedTuple

from computespec.kit.reading.model import DEEPEST
from computespec.kit.reading.syntax import scalars
from computespec.kit.reading.syntax.cursor import OUTSIDE, WHITE, Cursor, joined, with_properties
from computespec.kit.reading.syntax.nodes import (
    ALIAS,
    LIST,
    MAPPING,
    QUOTED,
    IllFormed,
    Node,
    Property,
    empty,
)

_ENDERS = WHITE + ",]}"
_UNSAFE = _ENDERS + "[{"
_CLOSER = {"[": "]", "{": "}"}
_ALIAS = re.compile(r"\*([^ \t\n,\[\]{}]++)")


def content(cursor: Cursor, indent: int, depth: int, in_flow: bool = False) -> Node:
    """The node at the cursor, whose properties have been read."""
    start = cursor.at
    char = cursor.text[start]
    if char in "[{":
        return _Brackets(cursor, indent, start, outermost=not in_flow).collection(depth)
    if char in "\"'":
        return scalars.quoted(cursor, indent)
    if char == "*" and (alias := _ALIAS.match(cursor.text, start)):
        cursor.at = alias.end()
        return Node(ALIAS, alias[1], start, cursor.at)
    if node := scalars.plain(cursor, indent, in_flow):
        return node
    if char == "#":
        raise IllFormed('a comment needs a space before its "#"', start)
    if in_flow and char in ",]}":
        raise IllFormed(f'a value is missing before this "{char}"', start)
    raise IllFormed(f'text cannot start with "{char}" here unless it is quoted', start)


class _Brackets(NamedTuple):
    cursor: Cursor
    indent: int
    start: int
    outermost: bool

    def collection(self, depth: int) -> Node:
        cursor = self.cursor
        closer = _CLOSER[cursor.text[self.start]]
        is_list = closer == "]"
        items: list[Node | tuple[Node, Node]] = []
        cursor.at += 1
        while self._peek() != closer:
            start = cursor.at
            if depth >= DEEPEST:
                cursor.note_depth(depth + 1)
            key, value = self._entry(depth + 1, is_list)
            if not is_list:
                items.append((key, value or empty(key.end)))
            elif value:
                items.append(Node(MAPPING, [(key, value)], start, value.end))
            else:
                items.append(key)
            if cursor.at > cursor.horizon:
                cursor.skip_rest()
                return Node(LIST if is_list else MAPPING, items, self.start, cursor.at)
            char = self._peek()
            if char == ",":
                cursor.at += 1
            elif char != closer:
                raise IllFormed(
                    f'expected "," or the "{closer}" that closes the bracket on line '
                    f"{cursor.line_of(self.start)}",
                    cursor.at,
                )
        cursor.at += 1
        return Node(LIST if is_list else MAPPING, items, self.start, cursor.at)

    def _entry(self, depth: int, is_list: bool) -> tuple[Node, Node | None]:
        """A node, and its value if it is a key."""
        cursor = self.cursor
        start = cursor.at
        explicit = cursor.sees("?")
        cursor.at += explicit
        key = self._node(depth, optional=explicit)
        like_json = key.kind in (QUOTED, LIST, MAPPING)
        if self._peek() != ":" or not (like_json or cursor.text[cursor.at + 1] in _UNSAFE):
            return key, empty(key.end) if explicit else None
        if is_list and not explicit:
            cursor.require_one_line(start)
        cursor.at += 1
        if not like_json and cursor.text[cursor.at] in "[{":
            raise IllFormed('this ":" needs a space after it', cursor.at - 1)
        return key, self._node(depth, optional=True)

    def _node(self, depth: int, optional: bool) -> Node:
        cursor = self.cursor
        properties: tuple[Property, ...] = ()
        before = cursor.at
        while (char := self._peek()) in "&!":
            properties = joined(properties, (cursor.read_property(_ENDERS),))
        if (char in ",]}" and (optional or properties)) or (
            char == ":" and cursor.text[cursor.at + 1] in _UNSAFE
        ):
            return with_properties(empty(before), properties)
        return with_properties(content(cursor, self.indent, depth, True), properties)

    def _peek(self) -> str:
        """The first character of the next token."""
        cursor = self.cursor
        text = cursor.text
        char = text[cursor.at]
        if char not in WHITE:
            return char
        cursor.advance()
        if cursor.leading and cursor.indent < self.indent:
            if cursor.at > cursor.horizon:
                return ","
            if cursor.indent == OUTSIDE:
                raise IllFormed(f'this "{text[self.start]}" is never closed', self.start)
            if cursor.tabbed:
                raise IllFormed(scalars.TAB_INDENT, cursor.line_start + cursor.indent)
            # The last bracket may line up with its key.
            if not (
                self.outermost and cursor.indent == self.indent - 1 and text[cursor.at] in "]}"
            ):
                raise IllFormed(
                    f'this "{text[self.start]}" is still open on line '
                    f"{cursor.line_of(cursor.at)}; close it, or indent that line further",
                    self.start,
                )
        return text[cursor.at]
