"""Nodes in block style, whose indentation gives their structure.

Each function leaves the cursor at the first token of the line after its node.
"""

import re

from computespec.kit.reading.model import DEEPEST
from computespec.kit.reading.syntax import flow, scalars
from computespec.kit.reading.syntax.cursor import (
    LONGEST_KEY,
    WHITE,
    Cursor,
    joined,
    with_properties,
)
from computespec.kit.reading.syntax.nodes import (
    LIST,
    MAPPING,
    PLAIN,
    IllFormed,
    Node,
    Property,
    empty,
)

_COLON = re.compile(r"[ \t]*+(?=:[ \t\n])")
# Most lines are `word: word` before a line that is indented no further, and need one match.
_WORD = r"\w[-\w./]"
_SIMPLE_ENTRY = re.compile(
    rf"({_WORD}{{0,{LONGEST_KEY - 1}}}+):(?: ++({_WORD}*+))?\n( *+)(?=\w)", re.ASCII
)


def node(cursor: Cursor, parent: int, depth: int, *, compact: bool, in_mapping: bool) -> Node:
    """The node after an indicator, in a collection whose indentation is `parent`.

    With `compact` a collection may start on the indicator's line, as after a dash. `in_mapping`
    lets a list be indented no further than its parent.
    """
    text = cursor.text
    indicator = max(cursor.at - 1, 0)
    # Properties with a line to themselves belong to a whole mapping, not to its first key.
    held: tuple[Property, ...] = ()
    cursor.advance()
    if depth > DEEPEST:
        cursor.note_depth(depth)
    while True:
        if cursor.leading and cursor.indent <= parent:
            if in_mapping and cursor.indent == parent and cursor.sees("-") and not cursor.tabbed:
                return with_properties(_list(cursor, parent, parent, depth), held)
            return with_properties(empty(indicator), held)
        start, column = cursor.at, cursor.at - cursor.line_start
        may_open = cursor.leading or compact
        tabbed = cursor.tabbed
        if text[start] in "-?" and text[start + 1] in WHITE:
            if tabbed or not may_open:
                raise _cannot_open(cursor, start, start, may_open)
            if text[start] == "-":
                return with_properties(_list(cursor, parent, column, depth), held)
            return with_properties(_mapping(cursor, column, depth, None), held)
        own = _properties(cursor)
        if not (own and cursor.leading):
            break
        held = joined(held, own)
    if text[cursor.at] in "|>":
        return with_properties(scalars.block_scalar(cursor, parent + 1), joined(held, own))
    found = _key_or_value(cursor, parent + 1, depth, own)
    if not _reach_colon(cursor, start):
        cursor.finish_line()
        return with_properties(found, held)
    if tabbed or not may_open:
        raise _cannot_open(cursor, start, cursor.at, may_open)
    return with_properties(_mapping(cursor, column, depth, found), held)


def _cannot_open(cursor: Cursor, start: int, indicator: int, tab_is_why: bool) -> IllFormed:
    if tab_is_why:
        return IllFormed(scalars.TAB_INDENT, cursor.text.rindex("\t", 0, start))
    char = cursor.text[indicator]
    what = "a list" if char == "-" else "a mapping"
    return IllFormed(
        f'"{char} " starts {what}, which needs a line of its own; if it is text, quote the value',
        indicator,
    )


def _properties(cursor: Cursor) -> tuple[Property, ...]:
    """Those at the cursor, as far as the end of the line."""
    properties: tuple[Property, ...] = ()
    while cursor.text[cursor.at] in "&!":
        properties = joined(properties, (cursor.read_property(WHITE),))
        cursor.advance()
        if cursor.leading:
            break
    return properties


def _key_or_value(cursor: Cursor, indent: int, depth: int, own: tuple[Property, ...]) -> Node:
    found = empty(cursor.at) if cursor.sees(":") else flow.content(cursor, indent, depth)
    return with_properties(found, own)


def _reach_colon(cursor: Cursor, key_start: int) -> bool:
    """Move to the colon that makes a key of what was just read, if there is one."""
    gap = _COLON.match(cursor.text, cursor.at)
    if gap:
        cursor.at = gap.end()
        cursor.require_one_line(key_start)
    return gap is not None


def _list(cursor: Cursor, parent: int, column: int, depth: int) -> Node:
    start = cursor.at
    items = []
    while True:
        cursor.at += 1
        items.append(node(cursor, column, depth + 1, compact=True, in_mapping=False))
        if not _continues(cursor, column):
            break
        if not cursor.sees("-"):
            if column == parent:
                break
            raise IllFormed(
                f'this line is level with the list on line {cursor.line_of(start)} but has no "- "',
                cursor.at,
            )
    return Node(LIST, items, start, items[-1].end)


def _mapping(cursor: Cursor, column: int, depth: int, first_key: Node | None) -> Node:
    """With `first_key`, the cursor is at its colon."""
    start = first_key.start if first_key else cursor.at
    pairs = [_implicit_entry(cursor, column, depth, first_key)] if first_key else []
    while not pairs or _continues(cursor, column):
        simple = _SIMPLE_ENTRY.match(cursor.text, cursor.at)
        if simple and len(simple[3]) <= column:
            key = Node(PLAIN, simple[1], *simple.span(1))
            value = Node(PLAIN, simple[2], *simple.span(2)) if simple[2] else empty(key.end)
            pairs.append((key, value))
            cursor.line_start, cursor.at = simple.span(3)
            cursor.indent = len(simple[3])
        elif cursor.sees("?"):
            pairs.append(_explicit_entry(cursor, column, depth))
        else:
            pairs.append(_implicit_entry(cursor, column, depth, _key(cursor, column, depth)))
    return Node(MAPPING, pairs, start, pairs[-1][1].end)


def _key(cursor: Cursor, column: int, depth: int) -> Node:
    start = cursor.at
    if cursor.sees("-"):
        raise IllFormed("this list item is level with the keys of a mapping", start)
    own = _properties(cursor)
    if not (own and cursor.leading):
        key = _key_or_value(cursor, column + 1, depth + 1, own)
        if _reach_colon(cursor, start):
            return key
    raise IllFormed('this line is level with the keys of a mapping but has no ": "', start)


def _implicit_entry(cursor: Cursor, column: int, depth: int, key: Node) -> tuple[Node, Node]:
    cursor.at += 1
    return key, node(cursor, column, depth + 1, compact=False, in_mapping=True)


def _explicit_entry(cursor: Cursor, column: int, depth: int) -> tuple[Node, Node]:
    cursor.at += 1
    key = node(cursor, column, depth + 1, compact=True, in_mapping=True)
    if not (_continues(cursor, column) and cursor.sees(":")):
        return key, empty(key.end)
    cursor.at += 1
    return key, node(cursor, column, depth + 1, compact=True, in_mapping=True)


def _continues(cursor: Cursor, column: int) -> bool:
    """Whether the line at the cursor belongs to the collection at `column`."""
    if cursor.at > cursor.horizon:
        cursor.skip_rest()
    if cursor.tabbed:
        raise IllFormed(scalars.TAB_INDENT, cursor.line_start + cursor.indent)
    if cursor.indent > column:
        raise IllFormed(
            "the indentation of this line matches no key or list item above it", cursor.at
        )
    return cursor.indent == column
