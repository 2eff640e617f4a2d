"""How documents mark the values that no output may show.

The marks of both versions are sought in every file, since one may be taken for what it is not.
Beside a mark, every key that is not known to be harmless is secret, so that a misspelt one is too.
"""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import Any

from computespec.rules import Secrets, mapping_at, pointers

_HARMLESS_IN_V1 = frozenset({"isSensitive", "type", "format", "semanticType"})
# These hold a name, a bound or the author's own words.
_HARMLESS_IN_V2 = frozenset(
    {"sensitive", "description", "required", "presentationHint"}
    | {"type", "format", "pattern", "minLength", "maxLength"}
    | {"envVar", "endpoint", "property", "input", "member", "node", "output", "parameter"}
)
# These hold both kinds.
_MIXED_IN_V2 = frozenset({"schema", "target", "from", "basic", "bearer", "password", "token"})
_HARMLESS_IN_A_PARAMETER = frozenset({"description", "ui", "generator", "hash", "from"})
_LITERALS_OF_A_BLUEPRINT = frozenset({"value", "default", "template", "options"})
# A slip leaves one end of a word whole.
_TRACE_OF_A_SECRET = (
    rb"(?i)\b(?:is)?sen|tive\W?:|auth\b|basic|bearer|secr|rets:|bindings|parameters"
)
_LITERAL = rb"""(?i)(?:value|default|token|password)["']?:\s*\S"""


def _sensitive_values(value: Any) -> Iterator[str]:
    yield from _marked_values(value, "")
    # In our v1 a parameter has a schema of its own, which bears the mark.
    if mapping_at(value).get("specVersion") != "v1" or "revision" in mapping_at(value, "metadata"):
        for name, parameter in mapping_at(value, "spec", "parameters").items():
            yield from _parameter_values(parameter, pointers.join("/spec/parameters", name))
        if mapping_at(value).get("kind") == "BLUEPRINT":
            # Wherever a slip in a key or in the indentation has put them.
            for pointer, fields in _mappings(value, ""):
                keys = fields.keys() & _LITERALS_OF_A_BLUEPRINT
                yield from (pointers.join(pointer, key) for key in keys)


def _marked_values(value: Any, pointer: str) -> Iterator[str]:
    if isinstance(value, list):
        for index, item in enumerate(value):
            yield from _marked_values(item, pointers.join(pointer, index))
    elif isinstance(value, str) and "sensitive:" in value:
        # A mapping that a slip has turned into text.
        yield pointer
    elif isinstance(value, dict):
        if _is_marked_in_v2(value):
            yield from _all_but_harmless(value, pointer)
        for key, item in value.items():
            at = pointers.join(pointer, key)
            if _is_secret_in_v1(value, key) or _is_beside_a_marked_mapping(value, key):
                yield at
            elif key == "repositoryURL" and isinstance(item, str) and "@" in item:
                # What stands before the `@` is often a token.
                yield at
            elif (
                key == "value" and isinstance(item, str) and re.search("/envVars/[0-9]+$", pointer)
            ):
                # A literal with no mapping around it has no place for the mark.
                yield at
            elif key == "bindings" or at.endswith("/build/secrets"):
                yield from _bound_values(item, at)
            elif at.endswith("/http/auth"):
                # A probe's credentials are secret with no mark.
                yield from _all_but_harmless(item, at)
            else:
                yield from _marked_values(item, at)


def _is_secret_in_v1(fields: dict[str, Any], key: str) -> bool:
    if _has_mark(fields, "isSensitive") and key not in _HARMLESS_IN_V1:
        return True
    # An output's `value` stands beside the schema that marks it.
    is_value = key.startswith("val") and key != "valueFrom"
    return is_value and _has_mark(fields.get("schema"), "isSensitive")


def _is_beside_a_marked_mapping(fields: dict[str, Any], key: str) -> bool:
    """Whether a mark lies beneath a sibling, as when the value is indented too little."""
    return key in ("default", "value", "from") and any(
        _is_marked_in_v2(inner) for each in fields.values() for _, inner in _mappings(each, "")
    )


def _bound_values(bindings: Any, pointer: str) -> Iterator[str]:
    """Each entry should name its source. The mark is elsewhere, so any literal may be a secret."""
    if not isinstance(bindings, dict):
        yield pointer
    for name, binding in mapping_at(bindings).items():
        yield from _all_but_harmless(binding, pointers.join(pointer, name))


def _parameter_values(parameter: Any, pointer: str) -> Iterator[str]:
    """The pointers of its default and options, which may reach a sensitive input."""
    if not isinstance(parameter, dict):
        yield pointer
    if "options" in mapping_at(parameter, "ui"):
        yield pointers.join(pointer, "ui", "options")
    for key in mapping_at(parameter).keys() - _HARMLESS_IN_A_PARAMETER:
        yield pointers.join(pointer, key)


def _all_but_harmless(value: Any, pointer: str) -> Iterator[str]:
    if not isinstance(value, dict):
        yield pointer
    for key, item in mapping_at(value).items():
        if key in _MIXED_IN_V2 or (key in _HARMLESS_IN_V2 and isinstance(item, dict)):
            yield from _all_but_harmless(item, pointers.join(pointer, key))
        elif key not in _HARMLESS_IN_V2:
            yield pointers.join(pointer, key)


def _mappings(value: Any, pointer: str) -> Iterator[tuple[str, dict[str, Any]]]:
    """The pointer and fields of each mapping, at any depth."""
    if isinstance(value, dict):
        yield pointer, value
    if isinstance(value, dict | list):
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _mappings(item, pointers.join(pointer, key))


def _is_marked_in_v2(fields: dict[str, Any]) -> bool:
    """Whether the mapping has `sensitive`, or a misspelling of it."""
    return _has_mark(fields, "sensitive") or any(
        item is True and key.lower().startswith("sens") for key, item in fields.items()
    )


def _has_mark(value: Any, mark: str) -> bool:
    return mapping_at(value).get(mark, False) is not False


def _doubtful_lines(lines: list[bytes]) -> list[int]:
    """Each line with a literal, in a file that shows any trace of a secret."""
    if not re.search(_TRACE_OF_A_SECRET, b"\n".join(lines)):
        return []
    return [
        number
        for number, (above, line) in enumerate(pairwise([b"", *lines]), 1)
        # After a lone word, a stray line break may have cut the key in two.
        if re.search(_LITERAL, line) or above.strip().isalpha()
    ]


# The slip that stops a file from parsing may also hide what it is, so every such file is marked.
SECRETS = Secrets(_sensitive_values, marker=b"", doubtful_lines=_doubtful_lines)
