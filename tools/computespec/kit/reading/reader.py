"""Turns bytes into a reading: quickly where that is safe, and otherwise exactly."""

from collections.abc import Callable

from computespec.kit.reading.decoding import decode
from computespec.kit.reading.model import Profile, Reading, Span
from computespec.kit.reading.quick import is_json, read_quickly

_Locate = Callable[[str, str | None], Span]


def read(data: bytes, profile: Profile, *, exact_numbers: bool = False) -> Reading:
    """Read a document, and never raise. A caller may cut `data` to one byte past the limit.

    With `exact_numbers`, a number that a float would round is an `int` or a `Decimal`.
    """
    value = read_quickly(data, profile, exact_numbers=exact_numbers)
    if value is None:
        return _read_exactly(data, profile, exact_numbers=exact_numbers)
    placed: _Locate | None = None

    def locate(pointer: str, key: str | None) -> Span:
        nonlocal placed
        placed = placed or _places(data, profile)
        return placed(pointer, key)

    return Reading(data, profile, (), value, True, locate)


def _places(data: bytes, profile: Profile) -> _Locate:
    if not is_json(data):
        return _read_exactly(data, profile).locate
    from computespec.kit.reading.json_places import JsonPlaces

    return JsonPlaces(decode(data)).locate


def _read_exactly(data: bytes, profile: Profile, *, exact_numbers: bool = False) -> Reading:
    # A run over valid, ordinary documents never pays for this import.
    from computespec.kit.reading.exact import read_exactly

    return read_exactly(data, profile, exact_numbers=exact_numbers)
