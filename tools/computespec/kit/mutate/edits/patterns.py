"""Single edits to a regular expression."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from computespec.kit.schemas.pattern_tokens import tokens

# An anchor beside these only keeps out line breaks. Engines differ on whether `.` matches one, so
# the edit would be another engine's reading of the same pattern, and no test could be fair to both.
_ANY_TEXT = ([".", "*"], [".", "+"])


class PatternEdit(NamedTuple):
    words: str
    pattern: str
    # Whether it then matches more.
    loosens: bool
    # Where an alternative is dropped, a pattern of some strings that took it.
    lost: str | None = None


@dataclass(eq=False)
class _Group:
    # Where each alternative starts.
    starts: list[int]
    # The group around it, and which of that one's alternatives it is in.
    outer: "tuple[_Group, int] | None" = None
    end: int = 0
    # The span of a quantifier that lets it be left out.
    optional: tuple[int, int] = (0, 0)

    def span(self, index: int) -> tuple[int, int]:
        is_last = index + 1 == len(self.starts)
        return self.starts[index], self.end if is_last else self.starts[index + 1] - 1


def pattern_edits(pattern: str) -> Iterator[PatternEdit]:
    anchors, groups = _parts(pattern)
    edits = [
        PatternEdit(
            f"unanchor the {'start' if pattern[at] == '^' else 'end'}",
            _without(pattern, [(at, at + 1)]),
            loosens=True,
        )
        for at in anchors
    ]
    for group in (each for each in groups if len(each.starts) > 1):
        edits += (_dropping(pattern, groups, group, n) for n in range(len(group.starts)))
    seen = Counter[str]()
    for edit in edits:
        seen[edit.words] += 1
        number = seen[edit.words]
        yield edit._replace(words=f"{edit.words} ({number})") if number > 1 else edit


def _parts(pattern: str) -> tuple[list[int], list[_Group]]:
    """Where each anchor is, and the groups as they end. The whole pattern is the last."""
    anchors, closed, group = [], list[_Group](), _Group([0], end=len(pattern))
    found = tokens(pattern)
    for index, token in enumerate(found):
        if token.kind == "anchor" and token.text in ("^", "$"):
            beside = found[index + 1 : index + 3] if token.text == "^" else found[:index][-2:]
            if [each.text for each in beside] not in _ANY_TEXT:
                anchors.append(token.start)
        elif token.kind == "group":
            group = _Group([token.end], (group, len(group.starts) - 1))
        elif token.kind == "bar":
            group.starts.append(token.end)
        elif token.kind == "end-group" and group.outer:
            group.end = token.start
            closed.append(group)
            group = group.outer[0]
        elif token.text[0] in "*?" and closed and closed[-1].end + 1 == token.start:
            closed[-1].optional = token.start, token.end
    return anchors, [*closed, group]


def _dropping(pattern: str, groups: list[_Group], group: _Group, index: int) -> PatternEdit:
    start, end = group.span(index)
    # The bar after it goes too, or for the last one the bar before.
    rest = _without(pattern, [(start, end + 1) if end < group.end else (start - 1, end)])
    words = f"drop the alternative {pattern[start:end] or '(empty)'}"
    return PatternEdit(words, rest, False, _without(pattern, _other_ways(groups, group, index)))


def _other_ways(groups: list[_Group], group: _Group, index: int) -> list[tuple[int, int]]:
    """The spans to cut, so that every match takes one alternative, and elsewhere the first."""
    taken = {group: index}
    while group.outer:
        group, index = group.outer
        taken[group] = index
    spans = [each.optional for each in taken]
    for each in groups:
        start, end = each.span(taken.get(each, 0))
        spans += [(each.starts[0], start), (end, each.end)]
    return spans


def _without(pattern: str, spans: list[tuple[int, int]]) -> str:
    """The spans may lie within one another."""
    kept, position = [], 0
    for start, end in sorted(spans):
        kept.append(pattern[position:start])
        position = max(position, end)
    return "".join(kept) + pattern[position:]
