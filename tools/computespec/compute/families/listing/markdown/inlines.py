"""The code, links, images and raw HTML in one paragraph or heading.

Brackets are matched on a stack, as in CommonMark's appendix: markdown-it's own link rule gives up
on deep brackets and parentheses, where a renderer may not.
"""

import re
from bisect import bisect_left
from functools import cached_property
from typing import Literal, NamedTuple

from computespec.compute.families.case_folding import fold
from computespec.compute.families.listing.markdown import lexical

_MARK = re.compile(rf"{lexical.ESCAPE}|`+|<|!?\[|\]")
_BARE_MARK = re.compile(rf"{lexical.ESCAPE}|[()\x00-\x20\x7f]")
_ANGLED_DESTINATION = re.compile(r"<((?:[^<>\n\\]|\\.)*+)>")
LABEL = re.compile(r"\[((?:[^\[\]\\]|\\.)*+)\]", re.S)
_TITLE = r"""[ \t\n]++(?:"(?:[^"\\]|\\.)*+"|'(?:[^'\\]|\\.)*+'|\((?:[^()\\]|\\.)*+\))"""
_LINK_START = re.compile(r"\([ \t\n]*")
_LINK_END = re.compile(rf"(?:{_TITLE})?[ \t\n]*+\)", re.S)
_DEFINITION_START = re.compile(rf"{LABEL.pattern}:[ \t\n]*", re.S)
_DEFINITION_END = re.compile(rf"(?:{_TITLE})?[ \t]*+(?:\n|\Z)", re.S)
LONGEST_LABEL = 999
# HTML that runs to a terminator, however far off.
_TERMINATORS = {"<!--": "-->", "<![CDATA[": "]]>", "<?": "?>", "<": ">"}

# An opener is the `[` or `![` of a link or an image, whose own span starts at the matching `]`.
Kind = Literal["escape", "code", "html", "opener", "link", "image", "definition"]


class Span(NamedTuple):
    kind: Kind
    start: int
    end: int
    # The HTML as written, or the destination with escapes and entities decoded.
    text: str = ""


class Text:
    """A paragraph or heading. It is scanned once the whole document's definitions are known."""

    def __init__(self, source: str, first_line: int) -> None:
        self.source = source
        self.spans: list[Span] = []
        self.deepest_brackets = 0
        self._first_line = first_line
        self._start = 0

    def line(self, position: int) -> int:
        return self._first_line + bisect_left(self._line_ends, position)

    def take_definitions(self, definitions: dict[str, str]) -> bool:
        """Add the leading link definitions to `definitions`, and say whether any text is left."""
        while opening := _DEFINITION_START.match(self.source, self._start):
            label, found = normalised(opening[1]), self._destination(opening.end())
            if not label or found is None or found[1] == opening.end():
                break
            ending = _DEFINITION_END.match(self.source, found[1])
            if ending is None:
                break
            destination = self._decoded(found[0])
            definitions.setdefault(label, destination)
            self.spans.append(Span("definition", self._start, ending.end(), destination))
            self._start = ending.end()
        return self._start < len(self.source)

    def scan(self, definitions: dict[str, str]) -> None:
        position = self._start
        openers: list[re.Match[str]] = []
        # A link cannot hold a link, so a `[` before this position opens none.
        last_link = 0
        while mark := _MARK.search(self.source, position):
            span = None
            if mark[0].startswith("\\"):
                span = Span("escape", *mark.span())
            elif mark[0].startswith("`"):
                span = self._code(mark)
            elif mark[0] == "<":
                span = self._angled(mark.start())
            elif mark[0] != "]":
                openers.append(mark)
                self.deepest_brackets = max(self.deepest_brackets, len(openers))
            elif openers:
                opener = openers.pop()
                kind: Kind = "image" if opener[0] == "![" else "link"
                if kind == "image" or opener.start() >= last_link:
                    target = self._inline(mark.end()) or self._reference(opener, mark, definitions)
                    if target:
                        self.spans.append(Span("opener", *opener.span()))
                        span = Span(kind, mark.start(), target[1], target[0])
                        last_link = last_link if kind == "image" else span.end
            if span:
                self.spans.append(span)
            position = span.end if span else mark.end()

    def _code(self, run: re.Match[str]) -> Span | None:
        closers = self._backticks.get(len(run[0]), [])
        index = bisect_left(closers, run.end())
        if index == len(closers):
            return None
        return Span("code", run.start(), closers[index] + len(run[0]))

    def _angled(self, start: int) -> Span | None:
        if uri := lexical.URI_AUTOLINK.match(self.source, start):
            return Span("link", *uri.span(), uri[1])
        if email := lexical.EMAIL_AUTOLINK.match(self.source, start):
            return Span("link", *email.span(), f"mailto:{email[1]}")
        opening = next(each for each in _TERMINATORS if self.source.startswith(each, start))
        if self._last_terminators[opening] > start and (
            html := lexical.INLINE_HTML.match(self.source, start)
        ):
            return Span("html", *html.span(), html[0])
        return None

    def _inline(self, position: int) -> tuple[str, int] | None:
        opening = _LINK_START.match(self.source, position)
        found = self._destination(opening.end()) if opening else None
        if found and (ending := _LINK_END.match(self.source, found[1])):
            return self._decoded(found[0]), ending.end()
        return None

    def _reference(
        self, opener: re.Match[str], closer: re.Match[str], definitions: dict[str, str]
    ) -> tuple[str, int] | None:
        label, end = LABEL.match(self.source, closer.end()), closer.end()
        if label and len(label[1]) <= LONGEST_LABEL:
            end = label.end()
        if label is None or end <= closer.end() + len("[]"):
            label = LABEL.fullmatch(self.source, opener.end() - 1, closer.end())
        destination = definitions.get(normalised(label[1])) if label else None
        return None if destination is None else (destination, end)

    def _destination(self, start: int) -> tuple[slice, int] | None:
        """Where the text of the link destination at `start` is, and where the destination ends."""
        if self.source.startswith("<", start):
            angled = _ANGLED_DESTINATION.match(self.source, start)
            return (slice(*angled.span(1)), angled.end()) if angled else None
        position = start
        while mark := _BARE_MARK.search(self.source, position):
            if mark[0] == "(":
                if mark.start() not in self._parentheses:
                    return None
                position = self._parentheses[mark.start()]
            elif mark[0][0] == "\\":
                position = mark.end()
            else:
                return slice(start, mark.start()), mark.start()
        return slice(start, None), len(self.source)

    def _decoded(self, span: slice) -> str:
        return lexical.decoded(self.source[span])

    @cached_property
    def _parentheses(self) -> dict[int, int]:
        """Map each `(` to the end of its `)`, where no space comes between them."""
        pairs, unclosed = {}, []
        for mark in _BARE_MARK.finditer(self.source):
            if mark[0] == "(":
                unclosed.append(mark.start())
            elif mark[0] == ")" and unclosed:
                pairs[unclosed.pop()] = mark.end()
            elif mark[0][0] != "\\":
                unclosed.clear()
        return pairs

    @cached_property
    def _backticks(self) -> dict[int, list[int]]:
        """Where the runs of backticks of each length start."""
        runs: dict[int, list[int]] = {}
        for run in re.finditer("`+", self.source):
            runs.setdefault(len(run[0]), []).append(run.start())
        return runs

    @cached_property
    def _last_terminators(self) -> dict[str, int]:
        return {opening: self.source.rfind(end) for opening, end in _TERMINATORS.items()}

    @cached_property
    def _line_ends(self) -> list[int]:
        return [each.start() for each in re.finditer("\n", self.source)]


def normalised(label: str) -> str:
    """A link label as labels are compared. Empty for what cannot be a label."""
    words = re.findall("[^ \t\n]+", label) if len(label) <= LONGEST_LABEL else []
    return fold(" ".join(words))
