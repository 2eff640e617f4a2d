"""The links, images and raw HTML in one paragraph or heading of CommonMark 0.31.2.

Brackets are matched on a stack, as in CommonMark's appendix: markdown-it's own link rule gives up
on deep brackets and parentheses, where a renderer may not. The lexical grammar is markdown-it's.
"""

import re
from bisect import bisect_left
from collections.abc import Iterator
from functools import cached_property
from typing import Literal, NamedTuple

from markdown_it.common.html_re import HTML_TAG_RE
from markdown_it.common.utils import unescapeAll
from markdown_it.rules_inline.autolink import AUTOLINK_RE, EMAIL_RE

_ESCAPE = r"\\[!-/:-@\[-`{-~]"
_MARK = re.compile(rf"{_ESCAPE}|`+|<|!?\[|\]")
_BARE_MARK = re.compile(rf"{_ESCAPE}|[()\x00-\x20\x7f]")
_ANGLED = re.compile(r"<([^<>]*)>")
_ANGLED_DESTINATION = re.compile(r"<((?:[^<>\n\\]|\\.)*+)>")
_LABEL = re.compile(r"\[((?:[^\[\]\\]|\\.)*+)\]", re.S)
_TITLE = r"""[ \n]++(?:"(?:[^"\\]|\\.)*+"|'(?:[^'\\]|\\.)*+'|\((?:[^()\\]|\\.)*+\))"""
_LINK_START = re.compile(r"\([ \n]*")
_LINK_END = re.compile(rf"(?:{_TITLE})?[ \n]*+\)", re.S)
_DEFINITION_START = re.compile(rf"{_LABEL.pattern}:[ \n]*", re.S)
_DEFINITION_END = re.compile(rf"(?:{_TITLE})? *+(?:\n|\Z)", re.S)
_LONGEST_LABEL = 999
# HTML that runs to a terminator, however far off.
_TERMINATORS = {"<!--": "-->", "<![CDATA[": "]]>", "<?": "?>", "<": ">"}


class Element(NamedTuple):
    kind: Literal["html", "link", "image"]
    # The HTML as written, or the destination with escapes and entities decoded.
    text: str
    line: int


class Text:
    def __init__(self, source: str, first_line: int) -> None:
        self._source = source
        self._first_line = first_line
        self._start = 0

    def take_definitions(self, definitions: dict[str, str]) -> bool:
        """Move the leading link definitions into `definitions`. Is any text left?"""
        while opening := _DEFINITION_START.match(self._source, self._start):
            label, found = _normalised(opening[1]), self._destination(opening.end())
            if not label or found is None or found[1] == opening.end():
                break
            ending = _DEFINITION_END.match(self._source, found[1])
            if ending is None:
                break
            definitions.setdefault(label, self._decoded(found[0]))
            self._start = ending.end()
        return self._start < len(self._source)

    def elements(self, definitions: dict[str, str]) -> Iterator[Element]:
        position = self._start
        openers: list[re.Match[str]] = []
        # A link cannot hold a link, so a `[` before this position opens none.
        last_link = 0
        while mark := _MARK.search(self._source, position):
            position, token = mark.end(), mark[0]
            if token[0] == "`":
                closers = self._backticks.get(len(token), [])
                index = bisect_left(closers, position)
                position = closers[index] + len(token) if index < len(closers) else position
            elif token == "<":
                if found := self._angled(mark.start()):
                    kind, text, position = found
                    yield Element(kind, text, self._line(mark.start()))
            elif token in ("[", "!["):
                openers.append(mark)
            elif token == "]" and openers:
                opener = openers.pop()
                is_image = opener[0] == "!["
                if is_image or opener.start() >= last_link:
                    target = self._inline(position) or self._reference(opener, mark, definitions)
                    if target:
                        text, position = target
                        last_link = last_link if is_image else position
                        kind = "image" if is_image else "link"
                        yield Element(kind, text, self._line(mark.start()))

    def _angled(self, start: int) -> tuple[Literal["html", "link", "image"], str, int] | None:
        if angled := _ANGLED.match(self._source, start):
            if AUTOLINK_RE.match(angled[1]):
                return "link", angled[1], angled.end()
            if EMAIL_RE.match(angled[1]):
                return "link", f"mailto:{angled[1]}", angled.end()
        opening = next(each for each in _TERMINATORS if self._source.startswith(each, start))
        if self._last_terminators[opening] > start and (
            html := HTML_TAG_RE.match(self._source, start)
        ):
            return "html", html[0], html.end()
        return None

    def _inline(self, position: int) -> tuple[str, int] | None:
        opening = _LINK_START.match(self._source, position)
        found = self._destination(opening.end()) if opening else None
        if found and (ending := _LINK_END.match(self._source, found[1])):
            return self._decoded(found[0]), ending.end()
        return None

    def _reference(
        self, opener: re.Match[str], closer: re.Match[str], definitions: dict[str, str]
    ) -> tuple[str, int] | None:
        label, end = _LABEL.match(self._source, closer.end()), closer.end()
        if label and len(label[1]) <= _LONGEST_LABEL:
            end = label.end()
        if label is None or end <= closer.end() + len("[]"):
            label = _LABEL.fullmatch(self._source, opener.end() - 1, closer.end())
        destination = definitions.get(_normalised(label[1])) if label else None
        return None if destination is None else (destination, end)

    def _destination(self, start: int) -> tuple[slice, int] | None:
        """Where its text is, and where it ends."""
        if self._source.startswith("<", start):
            angled = _ANGLED_DESTINATION.match(self._source, start)
            return (slice(*angled.span(1)), angled.end()) if angled else None
        position = start
        while mark := _BARE_MARK.search(self._source, position):
            if mark[0] == "(":
                if mark.start() not in self._parentheses:
                    return None
                position = self._parentheses[mark.start()]
            elif mark[0][0] == "\\":
                position = mark.end()
            else:
                return slice(start, mark.start()), mark.start()
        return slice(start, None), len(self._source)

    def _decoded(self, span: slice) -> str:
        return unescapeAll(self._source[span])

    def _line(self, position: int) -> int:
        return self._first_line + bisect_left(self._line_ends, position)

    @cached_property
    def _parentheses(self) -> dict[int, int]:
        """From each `(` to the end of its `)`, where no space comes between them."""
        pairs, unclosed = {}, []
        for mark in _BARE_MARK.finditer(self._source):
            if mark[0] == "(":
                unclosed.append(mark.start())
            elif mark[0] == ")" and unclosed:
                pairs[unclosed.pop()] = mark.end()
            elif mark[0][0] != "\\":
                unclosed.clear()
        return pairs

    @cached_property
    def _backticks(self) -> dict[int, list[int]]:
        """Where the runs of each length start."""
        runs: dict[int, list[int]] = {}
        for run in re.finditer("`+", self._source):
            runs.setdefault(len(run[0]), []).append(run.start())
        return runs

    @cached_property
    def _last_terminators(self) -> dict[str, int]:
        return {opening: self._source.rfind(end) for opening, end in _TERMINATORS.items()}

    @cached_property
    def _line_ends(self) -> list[int]:
        return [each.start() for each in re.finditer("\n", self._source)]


def _normalised(label: str) -> str:
    """Empty for what cannot be a label."""
    words = re.findall("[^ \n]+", label) if len(label) <= _LONGEST_LABEL else []
    return " ".join(words).casefold()
