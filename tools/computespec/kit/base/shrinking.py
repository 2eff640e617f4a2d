"""Makes a thing smaller for as long as it still shows what it was found for."""

from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from typing import Any, TypeVar

Thing = TypeVar("Thing")


def shrunk(
    best: Thing,
    smaller: Callable[[Thing], Iterator[Thing]],
    will_do: Callable[[Thing], bool],
    is_spent: Callable[[], bool],
) -> Thing:
    """Take each smaller candidate that will do, until none does or the budget is spent."""
    start = 0
    while True:
        for position, each in islice(enumerate(smaller(best)), start, None):
            if is_spent():
                return best
            if will_do(each):
                best, start = each, position
                break
        else:
            if start == 0:
                return best
            start = 0


def shrunk_value(value: Any, will_do: Callable[[Any], bool], most_tries: int = 400) -> Any:
    """A JSON value less the members that `will_do` does not need. Its strings stay."""
    tries = iter(range(most_tries))
    return shrunk(value, smaller_values, will_do, lambda: next(tries, None) is None)


def smaller_values(value: Any, *, strings: bool = False) -> Iterator[Any]:
    """A JSON value with something cut out of it, the outermost cuts first."""
    if isinstance(value, dict):
        yield from map(dict, cuts(list(value.items())))
        for key, member in value.items():
            yield from ({**value, key: less} for less in smaller_values(member, strings=strings))
    elif isinstance(value, list):
        yield from cuts(value)
        for index, item in enumerate(value):
            for less in smaller_values(item, strings=strings):
                yield [*value[:index], less, *value[index + 1 :]]
    elif isinstance(value, str) and strings:
        yield from cuts(value)


def cuts(whole: Sequence[Any]) -> Iterator[Any]:
    """The sequence with one piece cut out: all of it, each half, each quarter and so on."""
    width = len(whole)
    while width:
        for start in range(0, len(whole), width):
            yield whole[:start] + whole[start + width :]  # type: ignore[operator]
        width //= 2
