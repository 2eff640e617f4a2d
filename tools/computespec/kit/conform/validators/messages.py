"""The adapter protocol's lines, and the other values that have a published schema."""

import json
from typing import Any, NoReturn

import jsonschema_rs

from computespec.kit.base import pointers
from computespec.kit.base.text import quote
from computespec.kit.schemas.loading import published_schema

PROTOCOL = 1
LONGEST_LINE = 16 * 1024 * 1024
_LONGEST_COMPLAINT = 200


class Malformed(Exception):
    """A value breaks the protocol. The text completes a sentence that starts "the reply"."""


def encode(message: dict[str, Any]) -> bytes:
    return json.dumps(message, allow_nan=False).encode() + b"\n"


def decode(line: bytes) -> dict[str, Any]:
    try:
        message = json.loads(line.decode(), parse_constant=_refuse)
    except UnicodeDecodeError:
        raise Malformed("is not UTF-8") from None
    except RecursionError:
        raise Malformed("is nested too deeply") from None
    except ValueError:
        raise Malformed(f"is not JSON: {quote(line[:400].decode(errors='replace'))}") from None
    if not isinstance(message, dict):
        raise Malformed(f"is {quote(message)}, not an object")
    return message


def check(value: Any, name: str, part: str = "conformance") -> None:
    """Raises `Malformed` unless `value` fits the kit's schema of that name."""
    try:
        published_schema(part, name).validate(value)
    except jsonschema_rs.ValidationError as error:
        place = pointers.join("", *error.instance_path) or "the root"
        complaint = error.message
        if len(complaint) > _LONGEST_COMPLAINT:
            complaint = "..." + complaint[-_LONGEST_COMPLAINT:]
        raise Malformed(f"breaks {name}.schema.json at {place}: {complaint}") from None
    except ValueError as error:
        # Too deep a value, half of a surrogate pair, or an object of Python's own.
        raise Malformed(f"cannot be checked as JSON: {error}") from None


def _refuse(constant: str) -> NoReturn:
    raise Malformed(f"is not JSON: it holds {constant}")
