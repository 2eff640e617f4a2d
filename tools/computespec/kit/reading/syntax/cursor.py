"""A place in the text, and the white space, comments and properties between nodes."""

import re

from computespec.kit.reading.model import DEEPEST
from computespec.kit.reading.syntax.nodes import ALIAS, IllFormed, Node, Property, TooDeep

WHITE = " \t\n"
# The indentation of a document marker or the end of the text, which closes every block.
OUTSIDE = -1
MARKER = re.compile(r"(?:---|\.\.\.)[ \t\n]|\Z")
LONGEST_KEY = 1024
# Reading goes on a little past the limit, to find the other faults, but never near Python's own.
_ABANDONED_DEPTH = DEEPEST + 36

_GAP = re.compile(r"(?>[ \t]*+(?:(?<![^ \t\n])#[^\n]*+)?\n++)*+( *+)[ \t]*+")
_URI = r"%[0-9A-Fa-f]{2}|[-0-9A-Za-z#;/?:@&=+$_.~*'()]"
_PROPERTY = re.compile(
    rf"&[^ \t\n,\[\]{{}}]++|!<(?>{_URI}|[!,\[\]])++>|![-0-9A-Za-z]*+!(?>{_URI})++|!(?>{_URI})*+"
)


class Cursor:
    """Moves through text whose every line, the last included, ends in LF."""

    def __init__(self, text: str, horizon: int) -> None:
        self.text = text
        self.horizon = horizon
        self.at = 0
        self.line_start = 0
        self.indent = 0
        # Of the token that `advance` reached: whether it leads its line, and follows a tab.
        self.leading = True
        self.tabbed = False
        self.first_too_deep: int | None = None
        self.quoted: list[Node] = []

    def advance(self) -> None:
        """Move over white space and comments to the next token."""
        text = self.text
        gap = _GAP.match(text, self.at)
        assert gap
        start, spaces_end = gap.span(1)
        self.at = at = gap.end()
        self.tabbed = at != spaces_end
        self.leading = start == 0 or text[start - 1] == "\n"
        if self.leading:
            self.line_start = start
            self.indent = OUTSIDE if at == start and MARKER.match(text, at) else spaces_end - start

    def finish_line(self) -> None:
        """Move on to the next line's first token; only a comment may be in between."""
        before = self.at
        self.advance()
        if self.leading:
            return
        if self.at == before and self.text[before] == "#":
            raise IllFormed('a comment needs a space before its "#"', self.at)
        raise IllFormed(
            "nothing more may follow on this line; if it is all one text, quote the whole of it",
            self.at,
        )

    def skip_rest(self) -> None:
        """Called between entries past the horizon, so that every open collection ends."""
        self.at = len(self.text) - 1
        self.indent = OUTSIDE
        self.tabbed = False

    def sees(self, indicator: str) -> bool:
        """Whether the next token is this character on its own."""
        return self.text.startswith(indicator, self.at) and self.text[self.at + 1] in WHITE

    def note_depth(self, depth: int) -> None:
        """Called for a node that lies deeper than the limit."""
        if self.first_too_deep is None:
            self.first_too_deep = self.at
        if depth > _ABANDONED_DEPTH:
            raise TooDeep(self.first_too_deep)

    def read_property(self, enders: str) -> Property:
        found = _PROPERTY.match(self.text, self.at)
        # Only `!<tag>` can end before a colon, which then follows an empty key.
        if not found or self.text[found.end() : found.end() + 2].removeprefix(":")[0] not in enders:
            what = "an anchor" if self.text[self.at] == "&" else "a tag"
            raise IllFormed(
                f'"{self.text[self.at]}" starts {what}, but this is none; quote it if it is text',
                self.at,
            )
        self.at = found.end()
        return Property(found[0], found.start())

    def require_one_line(self, key_start: int) -> None:
        """A key with no `?` has to be short and on one line with the colon, where the cursor is."""
        if self.text.find("\n", key_start, self.at) >= 0:
            first = self.line_of(key_start)
            raise IllFormed(
                f'this ":" is inside a value that began on line {first}; check the indentation '
                'here, and that line for a missing ": " or quote',
                self.at,
            )
        if self.at - key_start > LONGEST_KEY:
            raise IllFormed(
                f'a key of more than {LONGEST_KEY:,} characters needs "? " before it', key_start
            )

    def line_of(self, offset: int) -> int:
        return self.text.count("\n", 0, offset) + 1


def joined(properties: tuple[Property, ...], more: tuple[Property, ...]) -> tuple[Property, ...]:
    for each in more:
        if any(each.text[0] == earlier.text[0] for earlier in properties):
            raise IllFormed("a value can have only one anchor and one tag", each.start)
        properties += (each,)
    return properties


def with_properties(node: Node, properties: tuple[Property, ...]) -> Node:
    if properties:
        if node.kind == ALIAS:
            raise IllFormed("an alias cannot have an anchor or a tag", properties[0].start)
        node.properties = joined(properties, node.properties)
    return node
