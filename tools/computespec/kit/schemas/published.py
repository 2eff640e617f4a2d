"""The kit's own schemas: the case format, the adapter protocol and each command's output."""

from functools import cache
from pathlib import Path
from typing import Any

import jsonschema_rs

from computespec.kit.base.files import read_json

KIT_SCHEMAS = Path(__file__).parents[1] / "data" / "schemas"
_BASE = "file:///"


@cache
def published_schema(part: str, name: str) -> jsonschema_rs.Validator:
    """Such as `conformance`, `metadata`. No specification's own files have a say in it."""
    entry = {"$ref": f"{_BASE}{part}/v1/{name}.schema.json"}
    return jsonschema_rs.Draft202012Validator(entry, retriever=_source)


def _source(uri: str) -> Any:
    source = read_json(KIT_SCHEMAS / uri.removeprefix(_BASE))
    # Sources refer to each other by path, so an `$id` must not move their base.
    source.pop("$id", None)
    return source
