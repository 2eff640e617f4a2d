"""Single edits to a regular expression."""

from collections.abc import Iterator

from computespec.kit.schemas.pattern_tokens import tokens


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
    for token in tokens(pattern):
        if token.kind == "anchor" and token.text in ("^", "$"):
            yield f"unanchor the {'start' if token.text == '^' else 'end'}", token.start, token.end
        elif token.kind == "group":
            groups.append([token.end])
        elif token.kind == "bar":
            groups[-1].append(token.end)
        elif token.kind == "end-group" and len(groups) > 1:
            yield from _alternatives(pattern, groups.pop(), token.start)
    yield from _alternatives(pattern, groups.pop(), len(pattern))


def _alternatives(pattern: str, starts: list[int], end: int) -> Iterator[tuple[str, int, int]]:
    if len(starts) > 1:
        for start, following in zip(starts, [*starts[1:], end + 1], strict=True):
            words = f"drop the alternative {pattern[start : following - 1] or '(empty)'}"
            # The bar after it goes too, or for the last one the bar before.
            yield (words, start, following) if following <= end else (words, start - 1, end)
