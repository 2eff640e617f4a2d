r"""Spells an ECMA-262 pattern in the syntax of jsonschema-rs's engine, with the same meaning.

That library's own translation leaves `\b` and `\<` their Rust meanings, and refuses much that
browsers take, such as `[\w-.]` and surrogates.
"""

from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from computespec.kit.base.errors import ToolError
from computespec.kit.schemas.pattern_tokens import (
    CLASSES,
    LAST_CODE_POINT,
    LINE_BREAKS,
    Characters,
    Token,
    captures,
    ecma_tokens,
    is_foreign,
)

_SPECIAL = frozenset(r"\.+*?()|[]{}^$&~-")
_EVERYTHING = r"\x{0}-\x{10ffff}"
_WORD = "[0-9A-Z_a-z]"
_BOUNDARIES = {
    r"\b": f"(?:(?<={_WORD})(?!{_WORD})|(?<!{_WORD})(?={_WORD}))",
    r"\B": f"(?:(?<={_WORD})(?={_WORD})|(?<!{_WORD})(?!{_WORD}))",
}
_OPTIONAL = ("?", "*", "{0")
_LOOKS = ("(?=", "(?!", "(?<=", "(?<!")


class UnreliablePattern(ToolError):
    """The pattern is well formed, but the engine would not read it as ECMA-262 does."""


class Respelt(NamedTuple):
    text: str
    # Whether it needs the backtracking engine, which may give up on a string.
    backtracks: bool


@lru_cache(maxsize=8192)
def respelt(pattern: str) -> Respelt:
    found = ecma_tokens(pattern)
    # Under another dialect's flags, `.` is the engine's own.
    has_flags = is_foreign(found) or any(
        each.text.endswith(":") and len(each.text) > 3 for each in found
    )
    # The engine refuses to repeat a group that is empty or only asserts, unless it has a choice.
    hollow = {each.start: each.end for each in _groups(found) if _is_hollow(found, each)}
    parts: list[str] = []
    members: list[Token] | None = None
    for index, token in enumerate(found):
        if token.kind == "class":
            members = [token]
        elif members and token.kind == "end-class":
            parts.append(_class(members[0].text, members[1:]))
            members = None
        elif members:
            members.append(token)
        elif token.kind == "backreference":
            parts.append(_backreference(found, index))
        elif token.text in _LOOKS or token.text == "(?:":
            parts.append(f"(?:[^{_EVERYTHING}]|{token.text}" if index in hollow else token.text)
        elif index in hollow.values():
            parts.append("))")
        else:
            parts.append(token.text if has_flags and token.text == "." else _outside_a_class(token))
    text = "".join(parts) + ("[" if members else "")
    return Respelt(text, any(each in text for each in (*_LOOKS, "(?(", "(?>")))


def _outside_a_class(token: Token) -> str:
    if token.kind == "character":
        return f"[^{_EVERYTHING}]" if 0xD800 <= token.point <= 0xDFFF else _character(token.point)
    if token.kind == "set":
        return f"[^{_ranges(LINE_BREAKS)}]" if token.text == "." else _set(token.text)
    return "(" if captures(token) else _BOUNDARIES.get(token.text, token.text)


def _character(point: int) -> str:
    if chr(point) in _SPECIAL:
        return f"\\{chr(point)}"
    return chr(point) if 0x20 <= point < 0x7F else f"\\x{{{point:x}}}"


def _ranges(characters: Characters) -> str:
    """Spell the members of a class. No string holds a surrogate, so those are left out."""
    spelt = []
    for first, last in characters:
        if first > last or last > LAST_CODE_POINT:
            return "z-a"
        for low, high in ((first, min(last, 0xD7FF)), (max(first, 0xE000), last)):
            if low <= high:
                spelt.append(_character(low) + (f"-{_character(high)}" if high > low else ""))
    return "".join(spelt)


def _set(escape: str) -> str:
    if members := CLASSES.get(escape[1].lower()):
        return f"[{'' if escape[1].islower() else '^'}{_ranges(members)}]"
    return escape


def _class(opening: str, members: list[Token]) -> str:
    spelt, pending = "", members[::-1]
    while pending:
        first = pending.pop()
        is_range = len(pending) > 1 and pending[-1].kind == "dash"
        if is_range and first.kind == pending[-2].kind == "character":
            spelt += _ranges(((first.point, pending[-2].point),))
            del pending[-2:]
        elif first.kind == "character":
            spelt += _ranges(((first.point, first.point),))
        else:
            # Beside a set, as in `[\w-.]`, a dash is itself.
            spelt += r"\-" if first.kind == "dash" else _set(first.text)
    if not spelt:
        return f"[^{_EVERYTHING}]" if opening == "[" else f"[{_EVERYTHING}]"
    return f"{opening}{spelt}]"


class _Group(NamedTuple):
    # The indexes of its two parentheses, and of each bar that is directly in it.
    start: int
    end: int
    bars: list[int]
    quantifier: str


def _groups(found: list[Token]) -> list[_Group]:
    """Those that are closed, in the order in which they open."""
    groups, stack = [], [(-1, list[int]())]
    for index, token in enumerate(found):
        if token.kind == "group":
            stack.append((index, []))
        elif token.kind == "bar":
            stack[-1][1].append(index)
        elif token.kind == "end-group" and len(stack) > 1:
            start, bars = stack.pop()
            after = [
                each.text for each in found[index + 1 : index + 2] if each.kind == "quantifier"
            ]
            groups.append(_Group(start, index, bars, "".join(after)))
    return sorted(groups)


def _is_hollow(found: list[Token], group: _Group) -> bool:
    """Whether a repeated group that captures nothing may have no character of its own."""
    opening, first = found[group.start].text, found[group.start + 1].kind
    may_be_bare = opening == "(?:" and first in ("anchor", "group", "end-group")
    return bool(group.quantifier) and (opening in _LOOKS or may_be_bare)


def _backreference(found: list[Token], index: int) -> str:
    """In ECMA-262 a group that has not matched is empty, and each turn of a loop forgets it."""
    groups, text = _groups(found), found[index].text
    capturing = [each for each in groups if captures(found[each.start])]
    if text[1] == "k":
        names = [found[each.start].text.partition("<")[2] for each in capturing]
        number = names.index(text[3:]) + 1 if text[3:] in names else 0
    else:
        number = int(text[1:9])
    if not 0 < number <= len(capturing):
        return text
    target = capturing[number - 1]
    around = [each for each in groups if each.start <= target.start and target.end <= each.end]
    behind = [each for each in groups if found[each.start].text.startswith(_LOOKS[2:])]
    if any(each.start < place < each.end for each in behind for place in (index, target.start)):
        raise UnreliablePattern(
            "has a backreference and a lookbehind, which engines read differently"
        )
    if index < target.end:
        return "(?:|)"
    loops = [each for each in around if each.quantifier not in ("", "?", "??")]
    if loops and _may_be_stale(found, around[around.index(loops[0]) :], index):
        problem = "refers to a group that a loop may skip, which engines read differently"
        raise UnreliablePattern(problem)
    return f"(?:(?({number})\\{number}|))"


def _may_be_stale(found: list[Token], nest: list[_Group], reference: int) -> bool:
    """Whether a turn of a loop could skip a group. `nest` runs from the loop in to that group."""
    loop, target = nest[0], nest[-1]
    for group in nest:
        if group.start < reference < group.end:
            if any(target.end < bar < reference for bar in group.bars):
                return True
        elif (group.bars and group is not target) or (
            group is not loop and group.quantifier.startswith(_OPTIONAL)
        ):
            return True
    # Engines also differ on whether a turn that matches nothing sets the group.
    return reference > loop.end and any(
        each.kind in ("anchor", "backreference")
        or each.text in _LOOKS
        or (each.kind == "quantifier" and each.text.startswith(_OPTIONAL))
        or (before.kind in ("group", "bar") and each.kind in ("bar", "end-group"))
        for before, each in pairwise(found[target.start : target.end + 1])
    )
