"""Turns bytes into a reading: quickly where that is safe, and otherwise exactly."""

import re

from computespec.kit.reading.model import Profile, Reading, Span
from computespec.kit.reading.quick import read_quickly

# A float keeps 15 digits, and exponents of two. An integer is at risk only by its length.
_MAY_BE_ROUNDED = (
    rb"(?=[0-9.])(?<![\w.])"
    rb"(?:(?![0-9]++[^.eE])(?:[0-9.]{16}|[0-9.]++[eE][-+]?[0-9]{3})|\w{500})"
)


def read(data: bytes, profile: Profile, *, exact_numbers: bool = False) -> Reading:
    """Never raises. A caller may cut `data` to one byte more than the profile's largest.

    With `exact_numbers`, a number that a float would round is an `int` or a `Decimal`.
    """
    if exact_numbers and re.search(_MAY_BE_ROUNDED, data):
        return _read_exactly(data, profile, exact_numbers=True)
    value = read_quickly(data, profile)
    if value is None:
        return _read_exactly(data, profile)
    exact: Reading | None = None

    def locate(pointer: str, key: str | None) -> Span:
        nonlocal exact
        exact = exact or _read_exactly(data, profile)
        return exact.locate(pointer, key)

    return Reading(data, profile, (), value, True, locate)


def _read_exactly(data: bytes, profile: Profile, *, exact_numbers: bool = False) -> Reading:
    # A run over valid, ordinary documents never pays for this import.
    from computespec.kit.reading.exact import read_exactly

    return read_exactly(data, profile, exact_numbers=exact_numbers)
