"""The constructs that real renderers read otherwise than CommonMark does, or than each other."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from computespec.compute.families.listing.markdown.blocks import Markdown
from computespec.compute.families.listing.markdown.inlines import (
    LABEL,
    LONGEST_LABEL,
    Span,
    Text,
    normalised,
)
from computespec.rules import quote

_MOST_PARENTHESES = 32
_DEEPEST_BRACKETS = 16
_ODD_SPACES = "\xa0\u1680\u2000-\u200a\u202f\u205f\u3000"
_SCHEME = "(?ai:https?:|mailto:)"
_LOOKALIKE = re.compile(rf"!\[|<(?!{_SCHEME})[A-Za-z/!?]|\][(:](?![ \t\n]*+<?(?:#|{_SCHEME}))")
# How a tail opens: the marks that are its own, and its label if it has one.
_TAIL_OPENING = re.compile(rf"<|\]\([ \n]*<?|\]?(?:{LABEL.pattern}(?::[ \n]*<?)?)?", re.S)
_NOT_IN_A_TAIL = re.compile(rf"[`<\[\]\t{_ODD_SPACES}]")
_TAB_IN_A_QUOTE = re.compile(r"^[-+*0-9.) \t]*+>[-+*0-9.) >]*+\t", re.M)
_TABLE_RULE = re.compile(r"^(?=.*-)(?=.*\|)[-|: \t]+$", re.M)
_ANYWHERE = {
    "[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u2028\u2029\ufeff]": "the character U+{:04X}",
    "`{81}": "a run of more than 80 backticks",
}
_TAG_START = re.compile(rf"^</?[A-Za-z][A-Za-z0-9-]*+(?:[>/ \t{_ODD_SPACES}]|$)", re.M)
# A label that a heading's underline cuts short, or a whole one and its colon. Two words after the
# colon, of which the second is no title, are a definition to nobody.
_DEFINITION_START = re.compile(
    r"""\[(?:[^\[\]\\]|\\.?)*+(?:\Z|\]:(?! *+[^ \t\n<][^ \t\n]*+ ++[^ \t\n"'(]))""", re.S
)


class Construct(NamedTuple):
    line: int
    # As a message names it.
    name: str


def unportable_constructs(markdown: Markdown) -> Iterator[Construct]:
    """The constructs that every text has to avoid."""
    for form, name in _ANYWHERE.items():
        if found := re.search(form, markdown.source):
            yield Construct(_line(markdown, found), name.format(ord(found[0][0])))
    for text, tail in _tails(markdown):
        if tail.text.count("(") > _MOST_PARENTHESES:
            name = f'a destination with more than {_MOST_PARENTHESES} "("'
            yield Construct(text.line(tail.start), name)
    if not any(_definitions(markdown)):
        return
    for text in markdown.texts:
        if found := re.search(r"\]\[[ \t\n]+\]", _plain(text)):
            yield Construct(text.line(found.start()), "a link label that is only white space")
    for line, label in _labels(markdown):
        if re.search(f"[{_ODD_SPACES}]", label):
            yield Construct(line, "a link label with white space beyond ASCII")
        if len(label.encode()) > LONGEST_LABEL:
            yield Construct(line, f"a link label of more than {LONGEST_LABEL} bytes")


def first_lookalike(markdown: Markdown) -> int | None:
    """The line of the first text that some renderer might take for something unsafe, if any."""
    found = _LOOKALIKE.search(markdown.source)
    return _line(markdown, found) if found else None


def fragile_constructs(markdown: Markdown, is_media: Callable[[str], bool]) -> Iterator[Construct]:
    """The constructs that a text with a lookalike has to avoid, since renderers misread them."""
    yield from map(Construct._make, markdown.oddities)
    if found := _TAB_IN_A_QUOTE.search(markdown.source):
        yield Construct(_line(markdown, found), 'a tab in the indentation after a ">"')
    has_definitions = any(_definitions(markdown))
    for text in markdown.texts:
        for position, name in _in_text(text, has_definitions):
            yield Construct(text.line(position), name)
    for text, tail in _tails(markdown):
        opening = _opening(text, tail)
        rest = (opening[1] or "") + text.source[opening.end() : tail.end]
        if found := _NOT_IN_A_TAIL.search(rest):
            name = f"{quote(found[0])} in the label, destination or title of a link"
            yield Construct(text.line(tail.start), name)
    for text, span in _definitions(markdown):
        line = text.line(span.start)
        if text.line(span.end - 1) > line:
            yield Construct(line, "a link definition that runs over several lines")
    if any(is_media(span.text) for _, span in _definitions(markdown)):
        yield from _doubtful_references(markdown)


def _in_text(text: Text, has_definitions: bool) -> Iterator[tuple[int, str]]:
    plain = _plain(text)
    code = [span for span in text.spans if span.kind == "code"]
    if code and "`" in plain:
        yield plain.index("`"), "a backtick that opens no code span"
    first_bracket = plain.find("[")
    link_ends = {span.end for span in text.spans if span.kind in ("link", "image")}
    for at in (each.start() for each in re.finditer(r"\]\(", text.source)):
        if at + 1 in link_ends or (plain[at] == "]" and 0 <= first_bracket < at):
            yield at, 'a "](" that makes no inline link'
    if has_definitions and "![" in plain:
        yield plain.index("!["), 'a "![" that opens no image'
    tag = re.search("<[A-Za-z/]", plain)
    if tag and re.search(f"[{_ODD_SPACES}]", text.source[tag.start() :]):
        yield tag.start(), 'a "<" with white space beyond ASCII after it'
    if found := _TAG_START.search(text.source):
        yield found.start(), "a line that starts like an HTML tag"
    ends = [span.end for span in text.spans if span.kind == "definition"]
    if ends and ends[-1] < len(text.source):
        yield ends[-1], "text straight after a link definition"
    if not ends and _DEFINITION_START.match(text.source):
        yield 0, "text that starts like a link definition and is none"
    if _TABLE_RULE.search(text.source):
        for span in code:
            if re.search(r"(?<!\\)\||\n", text.source[span.start : span.end]):
                yield span.start, 'a code span in a table that holds "|" or a line break'


def _doubtful_references(markdown: Markdown) -> Iterator[Construct]:
    """The constructs by which a link might get the definition that was meant for an image."""
    for line, label in _labels(markdown):
        if not label.isascii():
            yield Construct(line, "a link label with a character beyond ASCII")
    defined = set()
    for text, span in _definitions(markdown):
        label = normalised(_opening(text, span)[1])
        if label in defined:
            yield Construct(text.line(span.start), "a second definition of one label")
        defined.add(label)
    for text in markdown.texts:
        for position, label in _bracketed(text):
            if normalised(label) in defined:
                yield Construct(text.line(position), "a defined label that makes no link")
        if text.deepest_brackets > _DEEPEST_BRACKETS:
            yield Construct(text.line(0), f"brackets nested more than {_DEEPEST_BRACKETS} deep")


def _tails(markdown: Markdown) -> Iterator[tuple[Text, Span]]:
    for text in markdown.texts:
        for span in text.spans:
            if span.kind in ("link", "image", "definition"):
                yield text, span


def _definitions(markdown: Markdown) -> Iterator[tuple[Text, Span]]:
    return ((text, span) for text, span in _tails(markdown) if span.kind == "definition")


def _labels(markdown: Markdown) -> Iterator[tuple[int, str]]:
    """Each label of a tail, and whatever else stands in brackets, after its line."""
    for text, tail in _tails(markdown):
        if label := _opening(text, tail)[1]:
            yield text.line(tail.start), label
    for text in markdown.texts:
        yield from ((text.line(position), label) for position, label in _bracketed(text))


def _bracketed(text: Text) -> Iterator[tuple[int, str]]:
    """What stands in each innermost pair of brackets that made no link, after its position."""
    for found in re.finditer(r"\[[^\[\]]*\]", _plain(text)):
        yield found.start(), text.source[found.start() + 1 : found.end() - 1]


def _opening(text: Text, tail: Span) -> re.Match[str]:
    opening = _TAIL_OPENING.match(text.source, tail.start, tail.end)
    assert opening
    return opening


def _plain(text: Text) -> str:
    """The text, with each character of a span replaced by one that means nothing here."""
    characters = list(text.source)
    for span in text.spans:
        characters[span.start : span.end] = "_" * (span.end - span.start)
    return "".join(characters)


def _line(markdown: Markdown, found: re.Match[str]) -> int:
    return markdown.source.count("\n", 0, found.start()) + 1
