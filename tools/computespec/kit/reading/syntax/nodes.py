"""What the parser makes, and how it gives up."""

from typing import Any, NamedTuple

PLAIN = "plain"
QUOTED = "quoted"
BLOCK = "block"
ALIAS = "alias"
LIST = "list"
MAPPING = "mapping"


class Property(NamedTuple):
    """An anchor or a tag as written, with its `&` or `!`."""

    text: str
    start: int


class Node:
    """`content` is a scalar's text, an alias's name, a list's nodes or a mapping's node pairs."""

    __slots__ = ("content", "end", "kind", "properties", "start")

    def __init__(self, kind: str, content: Any, start: int, end: int) -> None:
        self.kind = kind
        self.content = content
        self.start = start
        self.end = end
        self.properties: tuple[Property, ...] = ()


def empty(offset: int) -> Node:
    return Node(PLAIN, "", offset, offset)


class IllFormed(Exception):
    """The text breaks the grammar at `offset`."""

    def __init__(self, message: str, offset: int) -> None:
        self.message = message
        self.offset = offset


class TooDeep(Exception):
    """Reading stopped somewhere beneath the node at `offset`, the first that lies too deep."""

    def __init__(self, offset: int) -> None:
        self.offset = offset


class TooLarge(Exception):
    """Reading stopped at `offset`, because the document expands past a limit there."""

    def __init__(self, message: str, offset: int) -> None:
        self.message = message
        self.offset = offset
