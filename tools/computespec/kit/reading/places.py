"""From a pointer to its place in the text."""

from computespec.kit.base import pointers
from computespec.kit.reading.composer import Composer
from computespec.kit.reading.decoding import Lines
from computespec.kit.reading.model import Span
from computespec.kit.reading.syntax.nodes import LIST, MAPPING, Node

_LONGEST_INDEX = 10


class Places:
    def __init__(self, lines: Lines, root: Node, composer: Composer) -> None:
        self._lines = lines
        self._root = root
        self._entries = composer.entries
        self._targets = composer.targets

    def locate(self, pointer: str, key: str | None) -> Span:
        node, start = self._root, self._root.start
        segments = pointers.split(pointer)
        for segment in segments if key is None else [*segments, key]:
            found = self._child(node, segment)
            if found is None:
                break
            key_node, node = found
            # An empty value has no text to point at, and a collection is known by its key.
            by_key = node.kind in (LIST, MAPPING) or node.start == node.end
            start = key_node.start if by_key else node.start
        else:
            if key is not None:
                start = key_node.start
        line, column = self._lines.place(start)
        return Span(line, column, max(line, self._lines.place(max(node.end - 1, 0))[0]))

    def _child(self, node: Node, segment: str) -> tuple[Node, Node] | None:
        """The key and the value. A list's item is its own key."""
        node = self._targets.get(node, node)
        if node.kind == MAPPING:
            return self._entries[node].get(segment)
        is_index = segment.isascii() and segment.isdigit() and len(segment) <= _LONGEST_INDEX
        if node.kind == LIST and is_index and int(segment) < len(node.content):
            item = node.content[int(segment)]
            return item, item
        return None
