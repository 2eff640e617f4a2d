"""How documents mark the values that no output may show."""

from collections.abc import Iterator
from typing import Any

from computespec.kit.base import pointers
from computespec.kit.engine.definition import Secrets

# Beside `isSensitive`, every other key is taken for the secret, so that a misspelt one is too.
_NEVER_SECRET = frozenset({"isSensitive", "type", "format", "semanticType"})


def _sensitive_values(value: Any, pointer: str = "") -> Iterator[str]:
    if isinstance(value, list):
        for index, item in enumerate(value):
            yield from _sensitive_values(item, pointers.join(pointer, index))
    elif isinstance(value, dict):
        marked = _is_marked(value)
        for key, item in value.items():
            # An output's `value` stands beside the schema that marks it.
            beside = (
                key.startswith("val") and key != "valueFrom" and _is_marked(value.get("schema"))
            )
            if beside or (marked and key not in _NEVER_SECRET):
                yield pointers.join(pointer, key)
            else:
                yield from _sensitive_values(item, pointers.join(pointer, key))


def _is_marked(value: Any) -> bool:
    return isinstance(value, dict) and value.get("isSensitive", False) is not False


SECRETS = Secrets(_sensitive_values, b"isSensitive")
