"""The block structure, as far as it decides what is text, code or HTML.

markdown-it's own block parser recurses, drops whatever lies beyond its nesting limit, and is
quadratic in lazy lines. This is the line-by-line strategy of CommonMark's appendix instead.
"""

import re
from typing import NamedTuple

from computespec.compute.families.listing.markdown.inlines import Span, Text
from computespec.compute.families.listing.markdown.lexical import HTML_BLOCKS

_SPACES = re.compile(" *")
_HEADING = re.compile(r"#{1,6}(?:[ \t]+|$)")
_FENCE = re.compile(r"`{3,}+(?!.*`)|~{3,}")
_UNDERLINE = re.compile(r"(?:=+|-+) *$")
_ITEM = re.compile(r"(?:[-+*]|([0-9]{1,9})[.)])( +|$)")
_CODE_INDENT = 4
_DEEPEST_PORTABLE = 9
# Among the containers, where a list item is the width of its marker.
_QUOTE = 0


class Markdown(NamedTuple):
    source: str
    # Each paragraph and heading, and the first line of each HTML block.
    texts: list[Text]
    # Where renderers depart from the block structure: a line, and what it has.
    oddities: list[tuple[int, str]]


def parse(source: str) -> Markdown:
    """Find the blocks of a text, at any depth, in time linear in its length."""
    source = re.sub(r"\r\n?", "\n", source)
    blocks = _Blocks()
    for number, line in enumerate(source.replace("\0", "\ufffd").split("\n"), 1):
        blocks.add_line(number, line)
    blocks.close(0)
    for text in blocks.texts:
        text.scan(blocks.definitions)
    return Markdown(source, blocks.texts + blocks.html, blocks.oddities)


class _Blocks:
    def __init__(self) -> None:
        self.texts: list[Text] = []
        self.html: list[Text] = []
        self.oddities: list[tuple[int, str]] = []
        self.definitions: dict[str, str] = {}
        self._containers: list[int] = []
        self._quote_depths: list[int] = []
        # A blank line ends a list item that has nothing in it yet.
        self._innermost_is_empty = False
        self._paragraph: list[str] = []
        self._paragraph_line = 0
        # While a fenced or HTML block is open: finds its last line.
        self._raw_end: re.Pattern[str] | None = None

    def add_line(self, number: int, written: str) -> None:
        line = written.expandtabs(_CODE_INDENT)
        depth, position = self._continued(line)
        if (start := _skip_spaces(line, position)) < len(line):
            if depth < len(self._containers) and start - position >= _CODE_INDENT:
                self.oddities.append((number, "an indentation that fits no open quote or list"))
            if len(self._containers) > _DEEPEST_PORTABLE:
                self.oddities.append((number, "very deeply nested quotes or lists above it"))
        if self._raw_end and depth == len(self._containers):
            if self._raw_end.search(line[position:].rstrip(" ")):
                self._raw_end = None
            return
        # Found once, as a line may open thousands of list items.
        trimmed = line.rstrip(" ")
        rule_start = len(trimmed.rstrip(trimmed[-1:] + " "))
        while (start := _skip_spaces(line, position)) < len(line):
            indented = start - position >= _CODE_INDENT
            interrupts = bool(self._paragraph) and depth == len(self._containers)
            if not indented:
                if interrupts and _UNDERLINE.match(line, start):
                    if self._has_text():
                        self._end_paragraph()
                        return
                    self.oddities.append((number, "an underline beneath a link definition"))
                if (
                    start >= rule_start
                    and line[start] in "-*_"
                    and line.count(line[start], start) > 2
                ):
                    self._open(depth)
                    return
                if container := _container(line, position, start, interrupts):
                    width, position = container
                    self._open(depth, width)
                    depth += 1
                    if width != _QUOTE and _skip_spaces(line, position) == len(line):
                        self.oddities.append((number, "a list item that starts with an empty line"))
                    continue
                if self._leaf(number, _from_column(written, start), depth):
                    return
            if not self._paragraph:
                self._open(depth)
                if indented:
                    return
                self._paragraph_line = number
            self._paragraph.append(_from_column(written, start))
            return
        self.close(depth)

    def close(self, depth: int) -> None:
        """End the open leaf block, and every container after the first `depth`."""
        self._end_paragraph()
        self._raw_end = None
        while len(self._containers) > depth:
            self._innermost_is_empty = False
            if self._containers.pop() == _QUOTE:
                self._quote_depths.pop()

    def _continued(self, line: str) -> tuple[int, int]:
        """How many of the open containers a line stays in, and where their markers end."""
        position, start, quotes = 0, _skip_spaces(line, 0), 0
        for depth, width in enumerate(self._containers):
            if start == len(line):
                if quotes < len(self._quote_depths):
                    return self._quote_depths[quotes], position
                return len(self._containers) - self._innermost_is_empty, position
            if width == _QUOTE and line[start] == ">" and start - position < _CODE_INDENT:
                position = start + 1 + line.startswith(" ", start + 1)
                start, quotes = _skip_spaces(line, position), quotes + 1
            elif width != _QUOTE and start - position >= width:
                position += width
            else:
                return depth, position
        return len(self._containers), position

    def _open(self, depth: int, container: int | None = None) -> None:
        self.close(depth)
        self._innermost_is_empty = container not in (None, _QUOTE)
        if container is not None:
            self._containers.append(container)
        if container == _QUOTE:
            self._quote_depths.append(depth)

    def _leaf(self, number: int, rest: str, depth: int) -> bool:
        """Start a heading, a fenced block or an HTML block, if that is what `rest` does."""
        if heading := _HEADING.match(rest):
            self._open(depth)
            self.texts.append(Text(rest[heading.end() :], number))
            return True
        if fence := _FENCE.match(rest):
            self._open(depth)
            self._raw_end = re.compile(f"^ {{0,3}}{rest[0]}{{{fence.end()},}}$")
            return True
        for opening, end, may_interrupt in HTML_BLOCKS if rest[0] == "<" else ():
            if opening.match(rest.replace("\t", " ")) and (may_interrupt or not self._paragraph):
                self._open(depth)
                self.html.append(Text(rest, number))
                self.html[-1].spans.append(Span("html", 0, len(rest), rest))
                self._raw_end = None if end.search(rest) else end
                return True
        return False

    def _has_text(self) -> bool:
        """Whether the open paragraph holds anything but link definitions."""
        return Text("\n".join(self._paragraph), self._paragraph_line).take_definitions({})

    def _end_paragraph(self) -> None:
        if self._paragraph:
            text = Text("\n".join(self._paragraph), self._paragraph_line)
            text.take_definitions(self.definitions)
            self.texts.append(text)
            self._paragraph = []


def _container(line: str, position: int, start: int, interrupts: bool) -> tuple[int, int] | None:
    """The block quote or list item that opens at `start`, and where its content begins."""
    if line[start] == ">":
        return _QUOTE, start + 1 + line.startswith(" ", start + 1)
    item = _ITEM.match(line, start)
    if item is None:
        return None
    empty = item.end() == len(line)
    if interrupts and (empty or int(item[1] or 1) != 1):
        return None
    content = item.start(2) + 1 if empty or len(item[2]) > _CODE_INDENT else item.end()
    return content - position, min(content, len(line))


def _from_column(written: str, column: int) -> str:
    """The rest of a line, with its tabs as they were written."""
    index = reached = 0
    while reached < column:
        reached += _CODE_INDENT - reached % _CODE_INDENT if written[index] == "\t" else 1
        index += 1
    return written[index:]


def _skip_spaces(line: str, position: int) -> int:
    spaces = _SPACES.match(line, position)
    return spaces.end() if spaces else position
