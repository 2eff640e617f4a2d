"""Tells a file's family from its name and content."""

from collections.abc import Sequence

from computespec.kit.engine.definition import Confidence, UnknownFile
from computespec.kit.engine.family import Family
from computespec.kit.reading import Reading

_UTF16_MARKS = (b"\xff\xfe", b"\xfe\xff")


def claimants(families: Sequence[Family], path: str, reading: Reading | None) -> list[Family]:
    """The families that are surest of a file. Without a reading, its name alone decides."""
    parent, _, name = path.rpartition("/")
    value, data = (reading.value, reading.data) if reading else (None, b"")
    if data.startswith(_UTF16_MARKS):
        # It cannot be valid, but if it is ours its author should hear why.
        data = data.decode("utf-16", "replace").encode()
    file = UnknownFile(name, parent.rpartition("/")[2], value, data)
    claims = [family.definition.recognise(file) for family in families]
    surest = max(claims, default=Confidence.NONE)
    return [family for family, claim in zip(families, claims, strict=True) if claim == surest > 0]
