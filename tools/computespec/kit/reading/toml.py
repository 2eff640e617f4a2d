"""TOML 1.1 as a JSON value."""

import datetime
import math
import re
from typing import Any

import tomli

from computespec.kit.base import pointers
from computespec.kit.reading.decoding import Lines, decode, encoding_fault
from computespec.kit.reading.hints import with_hint
from computespec.kit.reading.model import DEEPEST, MOST_EXACT_DIGITS, TOML, Fault, Reading, refusal
from computespec.kit.reading.quick import exact_float
from computespec.kit.reading.toml_places import STRING, TomlPlaces

_PLACED = re.compile(r"(.*) \(at (?:line ([0-9]+), column ([0-9]+)|end of document)\)", re.DOTALL)
_WITHOUT_SECONDS = re.compile(r"\A((?:[-0-9]++[Tt])?[0-9]{2}:[0-9]{2})(?!:)")
_BACKSLASH = "a backslash here starts no known escape; double it, or use single quotes"
_MESSAGES = {
    "Cannot overwrite a value": "this key already has a value; keep one",
    "Cannot declare": "this table is declared twice; keep one",
    "Invalid hex value": _BACKSLASH,
    "Unescaped": _BACKSLASH,
    "Invalid value": "expected a value here; text goes in quotes",
}
_TOO_DEEP = Fault("too-deep", f"values are nested more than {DEEPEST} levels deep", 1, 1)


def read_toml(data: bytes) -> Reading:
    """A date or a time becomes the string that was written, with a `T` and with seconds."""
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
        if isinstance(value, int) and value.bit_length() > 3 * MOST_EXACT_DIGITS:
            raise ValueError
        if isinstance(value, float) and not math.isfinite(value):
            not_finite.append(pointer)
        if isinstance(value, datetime.date | datetime.time):
            return _WITHOUT_SECONDS.sub(r"\1:00", places.written(pointer).replace(" ", "T"))
        return value

    if key := _long_key(text):
        line, column = Lines(text).place(key)
        return refusal(data, TOML, _TOO_DEEP._replace(line=line, column=column))
    try:
        value = as_json(tomli.loads(text, parse_float=_fraction), "")
    except RecursionError:
        return refusal(data, TOML, _TOO_DEEP)
    except ValueError as error:
        return refusal(data, TOML, _fault(str(error), text))
    return Reading(data, TOML, (), value, not not_finite, places.locate)


def _fraction(text: str) -> Any:
    return float(text) if text.endswith(("inf", "nan")) else exact_float(text.replace("_", ""))


def _long_key(text: str) -> int | None:
    """The offset at which a key has too many parts. The library's cost grows with their square."""
    if any(line.count(".") > DEEPEST for line in text.split("\n")):
        parts = 0
        for token in re.finditer(rf"{STRING}|#[^\n]*+|[\n,=.]", text, re.DOTALL):
            parts = parts + 1 if token[0] == "." else parts if token[0][0] in "\"'" else 0
            if parts > DEEPEST:
                return token.start()
    return None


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
