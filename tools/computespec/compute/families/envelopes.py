"""What can be seen of a blueprint's, component's or listing's outer fields, however broken."""

import re
from typing import Any

from computespec.rules import UnknownFile

KINDS = ("BLUEPRINT", "COMPONENT", "LISTING")
_FIELDS = ("specVersion", "kind", "metadata", "spec")
# Near the start of a line, since other formats have these names further in, or in one-line JSON.
_FIELD_IN_TEXT = re.compile(
    rb"""(?m)(?:^(?:\xef\xbb\xbf)?[ \t{]{0,4}["']?|[{,] ?")(%s)["']?[ \t]*:[ \t]*["']?([\w.]*)"""
    % "|".join(_FIELDS).encode()
)


def envelope_of(file: UnknownFile) -> dict[str, Any]:
    """From a file that does not parse, each field has the first word after it."""
    if isinstance(file.value, dict):
        return {field: file.value[field] for field in _FIELDS if field in file.value}
    if b"spec" not in file.data and b"kind" not in file.data:
        return {}
    found = reversed(_FIELD_IN_TEXT.findall(file.data))
    return {field.decode(): word.decode() for field, word in found}
