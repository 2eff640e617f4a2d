"""A whole file: its characters, directives and document markers around the first document."""

import re
from typing import NamedTuple

from computespec.kit.reading.syntax import block
from computespec.kit.reading.syntax.cursor import OUTSIDE, Cursor
from computespec.kit.reading.syntax.nodes import IllFormed, Node, TooDeep

_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f]")
# YAML allows these only between quotes, and there only because JSON does.
_QUOTED_ONLY = re.compile(r"[\x7f-\x84\x86-\x9f\ufeff\ufffe\uffff]")
_DIRECTIVE = re.compile(r"%([^ \t\n]++)((?>[ \t]++[^ \t\n#][^ \t\n]*+)*+)")
_PARAMETERS = {
    "YAML": r"[ \t]+()([0-9]+\.[0-9]+)",
    "TAG": r"[ \t]+(!(?:[-0-9A-Za-z]*!)?)[ \t]+([^ \t]+)",
}
YAML_TAGS = "tag:yaml.org,2002:"


class Stream(NamedTuple):
    root: Node
    # What each tag handle stands for.
    handles: dict[str, str]
    # Where a second document starts. It is not read.
    second: int | None
    # What a `%YAML` directive says.
    version: str | None = None


def parse(text: str, horizon: int) -> Stream:
    """Raises `IllFormed` or `TooDeep`. Every line of `text` ends in LF.

    The document is taken to end with the first entry that passes the offset `horizon`.
    """
    if control := _CONTROL.search(text):
        raise _raw_character(control)
    cursor = Cursor(text, horizon)
    cursor.advance()
    handles = _prologue(cursor)
    version = handles.pop("", None)
    if cursor.at == len(text):
        raise IllFormed("the file holds no document: it is empty, or only comments", 0)
    if _at_marker(cursor, "---"):
        cursor.at += 3
    elif cursor.leading:
        cursor.at = cursor.line_start
    try:
        root = block.node(cursor, -1, 0, compact=False, in_mapping=False)
        if cursor.indent != OUTSIDE:
            raise IllFormed(
                "this line is outside the document's top value, which began on line "
                f"{cursor.line_of(root.start)}; check the indentation of both",
                cursor.at,
            )
    except IllFormed:
        if cursor.first_too_deep is None:
            raise
        raise TooDeep(cursor.first_too_deep) from None
    if cursor.at > horizon:
        return Stream(root, handles, None, version)
    _prologue(cursor)
    _check_unquoted(cursor)
    return Stream(root, handles, cursor.at if cursor.at < len(text) else None, version)


def _at_marker(cursor: Cursor, marker: str) -> bool:
    return cursor.indent == OUTSIDE and cursor.text.startswith(marker, cursor.at)


def _prologue(cursor: Cursor) -> dict[str, str]:
    """Move to where a document starts. Returns its tag handles, and its version under ""."""
    while _at_marker(cursor, "..."):
        cursor.at += 3
        cursor.finish_line()
    declared: dict[str, str] = {}
    start = cursor.at
    while cursor.at == cursor.line_start and (found := _DIRECTIVE.match(cursor.text, cursor.at)):
        if found[1] in _PARAMETERS:
            parameters = re.fullmatch(_PARAMETERS[found[1]], found[2])
            if not parameters:
                raise IllFormed(f"this %{found[1]} directive is malformed", cursor.at)
            if parameters[1] in declared:
                raise IllFormed(f"this %{found[1]} directive repeats an earlier one", cursor.at)
            declared[parameters[1]] = parameters[2]
        cursor.at = found.end()
        cursor.finish_line()
    if cursor.at != start and not _at_marker(cursor, "---"):
        raise IllFormed('"%" starts a directive, which needs a line "---" after it', start)
    return {"!!": YAML_TAGS, **declared}


def _check_unquoted(cursor: Cursor) -> None:
    if not _QUOTED_ONLY.search(cursor.text):
        return
    starts = [0, *(node.end for node in cursor.quoted)]
    ends = [*(node.start for node in cursor.quoted), cursor.at]
    for start, end in zip(starts, ends, strict=True):
        if found := _QUOTED_ONLY.search(cursor.text, start, end):
            raise _raw_character(found)


def _raw_character(found: re.Match[str]) -> IllFormed:
    code = ord(found[0])
    return IllFormed(
        f"the unprintable character U+{code:04X} is not allowed here; "
        f"remove it, or write \\u{code:04X} between double quotes",
        found.start(),
    )
