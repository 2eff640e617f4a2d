"""Plain, quoted and block scalars: where each ends, and the text that it stands for.

`indent` is the number of spaces that a further line of the scalar needs.
"""

import re

from computespec.kit.reading.syntax.cursor import MARKER, OUTSIDE, Cursor
from computespec.kit.reading.syntax.nodes import BLOCK, PLAIN, QUOTED, IllFormed, Node

TAB_INDENT = "a tab cannot indent a line; use spaces"


def plain_line(in_flow: bool) -> tuple[str, str]:
    """Patterns for the first character of a plain scalar, and for the rest of one line."""
    stop = r" \t\n,\[\]{}" if in_flow else r" \t\n"
    first = rf"""(?:[^- \t\n?:,\[\]{{}}#&*!|>'"%@`]|[-?:](?=[^{stop}]))"""
    rest = rf"(?>[^{stop}:]++|:(?=[^{stop}])|[ \t]++(?=[^{stop}#:]|:[^{stop}]))*+"
    return first, rest


_FIRST_LINE = [re.compile("".join(plain_line(in_flow))) for in_flow in (False, True)]
_NEXT_LINE = [
    re.compile(
        r"[ \t]*+\n(?>[ \t]*+\n)*+(?!(?:---|\.\.\.)[ \t\n])( *+)[ \t]*+(?!#)"
        f"({plain_line(in_flow)[1]})"
    )
    for in_flow in (False, True)
]
_FILLED_LINE = re.compile(r"\n( *+)(?=[^\n])")
_QUOTED = {"'": re.compile(r"'(?>[^']++|'')*+'"), '"': re.compile(r'"(?>[^"\\]++|\\[\s\S])*+"')}
_FOLD = re.compile(r"(?<![ \t])[ \t]*+\n[ \t\n]*+")
_ESCAPE_OR_FOLD = re.compile(
    r"\\(u[dD][89abAB][0-9a-fA-F]{2}\\u[dD][c-fC-F][0-9a-fA-F]{2}"
    r"|x[0-9a-fA-F]{2}|u[0-9a-fA-F]{4}|U[0-9a-fA-F]{8}|\n[ \t\n]*+|.)"
    r"|(?<![ \t])[ \t]*+\n[ \t\n]*+|(?<=\\[ \t])[ \t]*+\n[ \t\n]*+"
)
_ESCAPES = dict(
    zip('0abt\tnvfre "/\\N_LP', '\0\a\b\t\t\n\v\f\r\x1b "/\\\x85\xa0\u2028\u2029', strict=True)
)
_HEADER = re.compile(r"[|>]([1-9][-+]?|[-+][1-9]?|)(?:[ \t]++(?:#[^\n]*+)?)?\n")
_EMPTY_LINES = re.compile(r"(?> *+\n)*+( *+)")
_FOLDED_BREAK = re.compile(r"^([^ \t\n][^\n]*+)\n(\n*+)(?=[^ \t])", re.MULTILINE)


def plain(cursor: Cursor, indent: int, in_flow: bool) -> Node | None:
    text, start = cursor.text, cursor.at
    first = _FIRST_LINE[in_flow].match(text, start)
    if not first:
        return None
    end = first_end = first.end()
    while (line := _NEXT_LINE[in_flow].match(text, end)) and line[2] and len(line[1]) >= indent:
        end = line.end()
    cursor.at = end
    if end == first_end:
        return Node(PLAIN, first[0], start, end)
    if "\t" in text[start:end]:
        _check_lines(cursor, start, end, indent)
    return Node(PLAIN, _fold(text[start:end]), start, end)


def quoted(cursor: Cursor, indent: int) -> Node:
    text, start = cursor.text, cursor.at
    found = _QUOTED[text[start]].match(text, start)
    if not found:
        raise IllFormed("this quote is never closed", start)
    end = cursor.at = found.end()
    content = text[start + 1 : end - 1]
    broken = "\n" in content
    if broken:
        _check_lines(cursor, start, end, indent)
    if text[start] == "'":
        content = (_fold(content) if broken else content).replace("''", "'")
    elif broken or "\\" in content:
        content = _ESCAPE_OR_FOLD.sub(lambda found: _unescape(found, start + 1), content)
    node = Node(QUOTED, content, start, end)
    cursor.quoted.append(node)
    return node


def _check_lines(cursor: Cursor, start: int, end: int, indent: int) -> None:
    text = cursor.text
    for line in _FILLED_LINE.finditer(text, start, end):
        if len(line[1]) < indent or MARKER.match(text, line.start(1)):
            if text[line.end()] == "\t":
                raise IllFormed(TAB_INDENT, line.end())
            raise IllFormed(
                f"this quote is still open on line {cursor.line_of(line.end())}; "
                "close it, or indent that line further",
                start,
            )


def _fold(lines: str) -> str:
    return _FOLD.sub(lambda found: _folded(found[0]), lines)


def _folded(white: str) -> str:
    return "\n" * (white.count("\n") - 1) or " "


def _unescape(found: re.Match[str], base: int) -> str:
    escape = found[1]
    if escape is None:
        return _folded(found[0])
    if escape in _ESCAPES:
        return _ESCAPES[escape]
    if escape[0] == "\n":
        return "\n" * (escape.count("\n") - 1)
    if len(escape) == 1:
        raise IllFormed(
            "this backslash starts no known escape; double it, or use single quotes",
            base + found.start(),
        )
    if "\\" in escape:
        return bytes.fromhex(escape[1:5] + escape[7:]).decode("utf-16-be")
    code = int(escape[1:], 16)
    if 0xD800 <= code <= 0xDFFF or code > 0x10FFFF:
        what = "beyond Unicode" if code > 0x10FFFF else "half of a surrogate pair"
        raise IllFormed(f"this escape is {what}, not a character", base + found.start())
    return chr(code)


def block_scalar(cursor: Cursor, indent: int) -> Node:
    """Leaves the cursor at the first token after the scalar."""
    text, start = cursor.text, cursor.at
    header = _HEADER.match(text, start)
    if not header:
        raise IllFormed(
            f'"{text[start]}" starts a block of text, which begins on the next line; '
            "quote the value if it is all on this one",
            start,
        )
    at = header.end()
    stated = header[1].strip("+-")
    # A stated width counts from the parent's column, which at the top is taken to be 0.
    width = max(indent - 1, 0) + int(stated) if stated else _detect_indent(text, at, indent)
    margin = " " * width
    lines = []
    while at < len(text) and (width or not MARKER.match(text, at)):
        line = text[at : text.index("\n", at)]
        if not line.startswith(margin) and line.strip(" "):
            break
        lines.append(line[width:])
        at += len(line) + 1
    body = "\n".join([*lines, ""])
    content = body.rstrip("\n")
    breaks = body[len(content) :]
    if text[start] == ">":
        content = _FOLDED_BREAK.sub(lambda found: found[1] + (found[2] or " "), content)
    if "+" in header[1]:
        content += breaks
    elif content and "-" not in header[1]:
        content += "\n"
    end = start + len(text[start:at].rstrip(" \n"))
    cursor.at = at
    cursor.advance()
    # Unlike elsewhere, a blank line or comment that a tab leads cannot come next.
    following = text[at : cursor.at + 1].lstrip(" ")
    if following.startswith("\t") and cursor.indent != OUTSIDE:
        raise IllFormed(TAB_INDENT, text.index("\t", at))
    return Node(BLOCK, content, start, end)


def _detect_indent(text: str, at: int, least: int) -> int:
    found = _EMPTY_LINES.match(text, at)
    assert found
    longest_empty = max(map(len, text[at : found.start(1)].split("\n")))
    width = len(found[1])
    if width < least or MARKER.match(text, found.start(1)):
        return max(longest_empty, least)
    if longest_empty > width:
        raise IllFormed(
            "a blank line before this first line of the text has more spaces than it; remove them",
            found.end(),
        )
    return width
