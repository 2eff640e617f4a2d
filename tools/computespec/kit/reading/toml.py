"""TOML as a JSON value."""

import datetime
import math
import re
import tomllib
from typing import Any

from computespec.kit.base import pointers
from computespec.kit.reading.decoding import Lines, decode, encoding_fault
from computespec.kit.reading.hints import with_hint
from computespec.kit.reading.model import DEEPEST, TOML, Fault, Reading, refusal
from computespec.kit.reading.toml_places import TomlPlaces

_PLACED = re.compile(r"(.*) \(at (?:line ([0-9]+), column ([0-9]+)|end of document)\)", re.DOTALL)
_BACKSLASH = "a backslash here starts no known escape; double it, or use single quotes"
_MESSAGES = {
    "Cannot overwrite a value": "this key already has a value; keep one",
    "Invalid hex value": _BACKSLASH,
    "Unescaped": _BACKSLASH,
    "Invalid value": "expected a value here; text goes in quotes",
}
_TOO_DEEP = Fault("too-deep", f"values are nested more than {DEEPEST} levels deep", 1, 1)


def read_toml(data: bytes) -> Reading:
    """A date or a time becomes the string that was written, with a `T` between the two."""
    if len(data) > TOML.largest:
        return refusal(data, TOML, TOML.too_large)
    if cause := encoding_fault(data):
        return refusal(data, TOML, Fault("ill-formed-toml", *cause))
    text = decode(data)
    places = TomlPlaces(text)
    not_finite = []

    def as_json(value: Any, pointer: str) -> Any:
        if pointer.count("/") > DEEPEST:
            raise RecursionError
        if isinstance(value, dict):
            return {key: as_json(item, pointers.join(pointer, key)) for key, item in value.items()}
        if isinstance(value, list):
            return [as_json(item, f"{pointer}/{index}") for index, item in enumerate(value)]
        if isinstance(value, float) and not math.isfinite(value):
            not_finite.append(pointer)
        if isinstance(value, datetime.date | datetime.time):
            return places.written(pointer).replace(" ", "T")
        return value

    try:
        value = as_json(tomllib.loads(text), "")
    except RecursionError:
        return refusal(data, TOML, _TOO_DEEP)
    except ValueError as error:
        return refusal(data, TOML, _fault(str(error), text))
    return Reading(data, TOML, (), value, not not_finite, places.locate)


def _fault(error: str, text: str) -> Fault:
    placed = _PLACED.fullmatch(error)
    if placed is None:
        return Fault("scalar-too-long", "a number has too many digits to read", 1, 1)
    lines = Lines(text)
    offset = lines.offset(int(placed[2]), int(placed[3])) if placed[2] else len(text.rstrip())
    known = (ours for theirs, ours in _MESSAGES.items() if placed[1].startswith(theirs))
    message = next(known, placed[1][0].lower() + placed[1][1:])
    message = with_hint(f"not TOML: {message}", text, offset, lines)
    return Fault("ill-formed-toml", message, *lines.place(offset))
