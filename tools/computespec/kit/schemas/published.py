"""The kit's own schemas: the case format, the adapter protocol and each command's output."""

from functools import cache
from pathlib import Path

import jsonschema_rs

from computespec.kit.schemas.loading import load_schema
from computespec.kit.schemas.schema import compile_schema

KIT_SCHEMAS = Path(__file__).parents[1] / "data" / "schemas"


@cache
def published_schema(part: str, name: str) -> jsonschema_rs.Validator:
    """Compile one of them, such as the `metadata` of `conformance`."""
    path = KIT_SCHEMAS / part / "v1" / f"{name}.schema.json"
    return compile_schema(load_schema(str(path)).root)
