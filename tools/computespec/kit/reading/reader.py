"""Turns bytes into a reading: quickly where that is safe, and otherwise exactly."""

from computespec.kit.reading.model import Profile, Reading, Span
from computespec.kit.reading.quick import read_quickly


def read(data: bytes, profile: Profile) -> Reading:
    """Never raises. A caller may cut `data` to one byte more than the profile's largest."""
    value = read_quickly(data, profile)
    if value is None:
        return _read_exactly(data, profile)
    exact: Reading | None = None

    def locate(pointer: str, key: str | None) -> Span:
        nonlocal exact
        exact = exact or _read_exactly(data, profile)
        return exact.locate(pointer, key)

    return Reading(data, profile, (), value, True, locate)


def _read_exactly(data: bytes, profile: Profile) -> Reading:
    # A run over valid, ordinary documents never pays for this import.
    from computespec.kit.reading.exact import read_exactly

    return read_exactly(data, profile)
