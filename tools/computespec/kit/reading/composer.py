"""Nodes to a value, with the faults that the strict profile finds. JSON's are a subset of them."""

import math
from collections import Counter
from typing import Any

from computespec.kit.base.text import quote
from computespec.kit.reading.decoding import Lines
from computespec.kit.reading.model import (
    DEEPEST,
    LONGEST_SCALAR,
    MOST_EXACT_DIGITS,
    Fault,
    FaultKind,
)
from computespec.kit.reading.resolution import is_number, resolve, unrounded
from computespec.kit.reading.syntax.nodes import ALIAS, LIST, MAPPING, PLAIN, Node

Entries = dict[str, tuple[Node, Node]]

TOO_DEEP = f"values are nested more than {DEEPEST} levels deep here"
# A result is a set of codes, so further places for one rule would add only length.
_MOST_PER_RULE = 20
_KINDS = {type(None): "null", bool: "a boolean"}


class Composer:
    """What every profile asks of a document, which is all that the JSON profile asks."""

    # A repeated key is a fault. Most tools read past it and keep its last value.
    keeps_last_key = True
    # Whether `1` and `"1"` are one key given twice. If not, the second is dropped.
    tells_keys_by_text = False

    def __init__(self, lines: Lines) -> None:
        self.faults: list[Fault] = []
        self.finite = True
        self.exact_numbers = False
        self.unknown: dict[str, str] = {}
        # For finding places: the entries of each mapping, and the node that each alias names.
        self.entries: dict[Node, Entries] = {}
        self.targets: dict[Node, Node] = {}
        self._lines = lines
        self._counts: Counter[str] = Counter()

    def report(self, kind: FaultKind, message: str, offset: int) -> None:
        self._counts[kind] += 1
        if self._counts[kind] <= (1 if kind == "too-deep" else _MOST_PER_RULE):
            self.faults.append(Fault(kind, message, *self._lines.place(offset)))

    @property
    def fault_count(self) -> int:
        """How many faults were found, listed or not."""
        return self._counts.total()

    def document(self, root: Node) -> Any:
        return self.value(root, 0)

    def value(self, node: Node, depth: int) -> Any:
        if depth > DEEPEST:
            self.report("too-deep", TOO_DEEP, node.start)
        if node.kind == MAPPING:
            return self.mapping(node, depth + 1)
        if node.kind == LIST:
            return [self.value(item, depth + 1) for item in node.content]
        return self.scalar(node)

    def scalar(self, node: Node) -> Any:
        return self.resolved(node) if node.kind == PLAIN else node.content

    def resolved(self, node: Node) -> Any:
        if len(node.content) > LONGEST_SCALAR and is_number(node.content):
            message = f"this number is longer than the limit of {LONGEST_SCALAR:,} characters"
            self.report("scalar-too-long", message, node.start)
            return 0
        value = resolve(node.content)
        if self.exact_numbers and is_number(node.content):
            value = unrounded(node.content, value)
            if value is None:
                message = f"this number has more than the limit of {MOST_EXACT_DIGITS:,} digits"
                self.report("scalar-too-long", message, node.start)
        if type(value) is float and not math.isfinite(value):
            self.finite = False
        return value

    def mapping(self, node: Node, depth: int) -> dict[str, Any]:
        values: dict[str, Any] = {}
        entries = self.entries[node] = {}
        seen: dict[object, Node] = {}
        for pair in node.content:
            key, item = pair
            name, identity = self.key(key, depth)
            first = seen.setdefault(identity, key)
            if first is key and name in entries and self.tells_keys_by_text:
                identity, first = name, entries[name][0]
            if first is not key:
                self._repeated(identity, first, key)
            value = self.value(item, depth)
            replaces = self.keeps_last_key and first is not key
            if name is not None and (replaces or name not in values):
                values[name], entries[name] = value, pair
        return values

    def key(self, node: Node, depth: int) -> tuple[str | None, object]:
        """The key's name in the value, if it can have one, and what makes it equal to another."""
        value = self.value(node, depth)
        if type(value) is str:
            return value, value
        named = self.targets.get(node, node)
        if named.kind == ALIAS:
            return None, node
        if named.kind in (LIST, MAPPING):
            message = f"this key is a {named.kind}, not a string; quote it if it is text"
            self.report("non-string-key", message, node.start)
            return None, node
        self.non_string_key(node, value)
        return named.content, (_kind_of(value), value)

    def non_string_key(self, node: Node, value: Any) -> None:
        message = f"this key is read as {_kind_of(value)}, not a string; quote it"
        self.report("non-string-key", message if node.content else "the key is missing", node.start)

    def _repeated(self, identity: object, first: Node, again: Node) -> None:
        if self._counts["duplicate-key"] >= _MOST_PER_RULE:
            self._counts["duplicate-key"] += 1
            return
        what = f"the key {quote(identity)}" if isinstance(identity, str) else "this key"
        (line, column), (later, _) = self._lines.place(first.start), self._lines.place(again.start)
        where = f"line {line} and again on line {later}"
        if line == later:
            where = f"line {line} twice, first at column {column}"
        self.report("duplicate-key", f"{what} is on {where}; keep one", again.start)


class StrictComposer(Composer):
    keeps_last_key = False

    def value(self, node: Node, depth: int) -> Any:
        for text, start in node.properties:
            if text[0] == "&":
                message = 'anchors are not allowed; remove it, or quote text that starts with "&"'
                self.report("anchor", message, start)
            else:
                message = 'tags are not allowed; remove it, or quote text that starts with "!"'
                self.report("tag", message, start)
        return Composer.value(self, node, depth)

    def scalar(self, node: Node) -> Any:
        text = node.content
        if node.kind == ALIAS:
            message = (
                'aliases are not allowed; write the value out, or quote text that starts with "*"'
            )
            self.report("anchor", message, node.start)
            return None
        if len(text) > LONGEST_SCALAR // 4 and (size := len(text.encode())) > LONGEST_SCALAR:
            message = f"this scalar is {size:,} bytes long, and the limit is {LONGEST_SCALAR:,}"
            self.report("scalar-too-long", message, node.start)
            return 0 if node.kind == PLAIN and is_number(text) else text
        # A tag is a fault already, and what it would make of the scalar is not a second one.
        if node.kind != PLAIN or (node.properties and tag_of(node)):
            return text
        return self.resolved(node)

    def key(self, node: Node, depth: int) -> tuple[str | None, object]:
        if node.content == "<<" and node.kind != ALIAS:
            message = 'the merge key "<<" is not allowed; write the entries out'
            self.report("merge-key", message, node.start)
        return Composer.key(self, node, depth)


def _kind_of(scalar: Any) -> str:
    return _KINDS.get(type(scalar), "a number")


def tag_of(node: Node) -> str | None:
    return next((text for text, _ in node.properties if text[0] == "!"), None)
