"""Single edits to a regular expression."""

import re
from collections.abc import Iterator

# An escape, a whole character class, the opening of a group, or any other one character.
_TOKEN = re.compile(r"\\.|\[(?:\\.|[^\]\\])*\]|\((?:\?(?:[:=!]|<[=!]|<\w+>))?|.", re.S)


def pattern_edits(pattern: str) -> Iterator[tuple[str, str, bool]]:
    """Each edit in words, the pattern that it leaves, and whether that matches more."""
    seen: dict[str, int] = {}
    for words, start, end in _cuts(pattern):
        seen[words] = seen.get(words, 0) + 1
        yield (
            words + (f" ({seen[words]})" if seen[words] > 1 else ""),
            pattern[:start] + pattern[end:],
            words.startswith("unanchor"),
        )


def _cuts(pattern: str) -> Iterator[tuple[str, int, int]]:
    # For each open group, where its alternatives start.
    groups = [[0]]
    for token in _TOKEN.finditer(pattern):
        text = token[0]
        if text in ("^", "$"):
            yield f"unanchor the {'start' if text == '^' else 'end'}", *token.span()
        elif text.startswith("("):
            groups.append([token.end()])
        elif text == "|":
            groups[-1].append(token.end())
        elif text == ")":
            yield from _alternatives(pattern, groups.pop(), token.start())
    yield from _alternatives(pattern, groups.pop(), len(pattern))


def _alternatives(pattern: str, starts: list[int], end: int) -> Iterator[tuple[str, int, int]]:
    if len(starts) > 1:
        for start, following in zip(starts, [*starts[1:], end + 1], strict=True):
            words = f"drop the alternative {pattern[start : following - 1] or '(empty)'}"
            # The bar after it goes too, or for the last one the bar before.
            yield (words, start, following) if following <= end else (words, start - 1, end)
