"""The open profile: aliases, merge keys and YAML's own tags, expanded within limits."""

from typing import Any, NamedTuple

from computespec.kit.reading.composer import TOO_DEEP, Composer, tag_of
from computespec.kit.reading.decoding import Lines
from computespec.kit.reading.model import DEEPEST, MOST_CHARACTERS, MOST_VALUES
from computespec.kit.reading.syntax.nodes import (
    ALIAS,
    LIST,
    MAPPING,
    PLAIN,
    IllFormed,
    Node,
    TooLarge,
)
from computespec.kit.reading.syntax.stream import YAML_TAGS

_TYPED = {"null": (type(None),), "bool": (bool,), "int": (int,), "float": (int, float)}
_TAGS = {*_TYPED, "str", "seq", "map", "binary", "timestamp", "set", "omap", "pairs", "merge"}
_MERGE = object()


class _Anchored(NamedTuple):
    """A node, and what an alias of it adds to the document. Aliases share the one value."""

    node: Node
    value: Any
    values: int
    characters: int
    height: int


class OpenComposer(Composer):
    def __init__(self, lines: Lines, handles: dict[str, str]) -> None:
        super().__init__(lines)
        self._handles = handles
        # A bare node is an anchor whose value is still being read.
        self._anchors: dict[str, _Anchored | Node] = {}
        self._values = 0
        self._characters = 0
        self._deepest = 0

        self._mappings: dict[Node, dict[str, Any]] = {}

    def value(self, node: Node, depth: int) -> Any:
        if node.kind == ALIAS:
            return self._alias(node, depth)
        anchor = None
        for text, start in node.properties:
            if text[0] == "&":
                anchor = text[1:]
            elif self._tag(node) not in _TAGS and text != "!":
                self.foreign_tag(node, text, start)
        if anchor is None:
            return self.counted(node, depth)
        self._anchors[anchor] = node
        values, characters, deepest = self._values, self._characters, self._deepest
        self._deepest = depth
        value = self.counted(node, depth)
        if self._anchors[anchor] is node:
            added = self._values - values, self._characters - characters, self._deepest - depth
            self._anchors[anchor] = _Anchored(node, value, *added)
        self._deepest = max(deepest, self._deepest)
        return value

    def foreign_tag(self, node: Node, tag: str, start: int) -> None:
        message = 'this tag is not one of YAML\'s own; quote text that starts with "!"'
        self.report("unknown-tag", message, start)

    def counted(self, node: Node, depth: int) -> Any:
        self._add(node, 1, 0 if node.kind in (LIST, MAPPING) else len(node.content), depth)
        return Composer.value(self, node, depth)

    def _alias(self, node: Node, depth: int) -> Any:
        anchored = self._anchors.get(node.content)
        if anchored is None:
            message = 'this alias names no earlier anchor; quote text that starts with "*"'
            raise IllFormed(message, node.start)
        if isinstance(anchored, Node):
            raise TooLarge("this alias is inside the value it names, so it never ends", node.start)
        self._add(node, anchored.values, anchored.characters, depth + anchored.height)
        if depth + anchored.height > DEEPEST:
            self.report("too-deep", f"with this alias expanded, {TOO_DEEP}", node.start)
        self.targets[node] = anchored.node
        return anchored.value

    def _add(self, node: Node, values: int, characters: int, depth: int) -> None:
        self._values += values
        self._characters += characters
        self._deepest = max(self._deepest, depth)
        if self._values > MOST_VALUES or self._characters > MOST_CHARACTERS:
            limit = f"{MOST_VALUES:,} values"
            if self._characters > MOST_CHARACTERS:
                limit = f"{MOST_CHARACTERS:,} characters"
            raise TooLarge(f"with aliases expanded, the document passes {limit} here", node.start)

    def _tag(self, node: Node) -> str | None:
        """The name of a tag in YAML's own namespace; any other tag as it is written."""
        tag = tag_of(node)
        if tag is None:
            return None
        handle, mark, suffix = tag.rpartition("!")
        full = tag[2:-1] if tag[:2] == "!<" else self._handles.get(handle + mark, "!") + suffix
        return full.removeprefix(YAML_TAGS) if full.startswith(YAML_TAGS) else tag

    def scalar(self, node: Node) -> Any:
        tag = self._tag(node) if node.properties else None
        if tag is None:
            return Composer.scalar(self, node)
        if tag in _TYPED and type(value := self.resolved(node)) in _TYPED[tag]:
            return value
        return node.content

    def key(self, node: Node, depth: int) -> tuple[str | None, object]:
        # A key is no value of the document.
        self._values -= 1
        named = Composer.key(self, node, depth)
        return (None, _MERGE) if self.is_merge(node) else named

    def non_string_key(self, node: Node, value: Any) -> None:
        """Report nothing: the open profile takes any scalar for a key."""

    def is_merge(self, key: Node) -> bool:
        if key.content != "<<" or key.kind == ALIAS:
            return False
        return self._tag(key) == "merge" or (key.kind == PLAIN and tag_of(key) is None)

    def mapping(self, node: Node, depth: int) -> dict[str, Any]:
        values = Composer.mapping(self, node, depth)
        entries = self.entries[node]
        for key, item in node.content:
            if self.is_merge(key):
                for source in self.sources(item):
                    for name, value in self._mappings[source].items():
                        if name not in values:
                            values[name], entries[name] = value, self.entries[source][name]
        self._mappings[node] = values
        return values

    def merged(self, value: Node) -> list[Node]:
        """The nodes that the value of a merge key names."""
        named = self.targets.get(value, value)
        items = named.content if named.kind == LIST else [named]
        return [self.targets.get(item, item) for item in items]

    def sources(self, merged: Node) -> list[Node]:
        sources = self.merged(merged)
        if any(source.kind != MAPPING for source in sources):
            raise IllFormed('"<<" merges only a mapping or a list of mappings', merged.start)
        return sources
