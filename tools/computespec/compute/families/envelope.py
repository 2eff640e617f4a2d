"""What blueprints, components and listings share: the envelope, and how secrets are marked."""

import re
from collections.abc import Iterator
from typing import Any

from computespec.kit.base import pointers
from computespec.kit.engine.definition import Confidence, Secrets, UnknownFile

OWN_CODES = {"/specVersion": "ERR_UNSUPPORTED_SPEC_VERSION", "/kind": "ERR_WRONG_KIND"}
YAML_SUFFIXES = (".yaml", ".yml")
COMPONENTS_FOLDER = "components"

_VERSION_KEY = re.compile(rb"""^(?:\xef\xbb\xbf)?[ \t{]*["']?specVersion["']?[ \t]*:""", re.M)
# Beside `isSensitive`, every other key is taken for the secret, so that a misspelt one is too.
_NEVER_SECRET = frozenset({"isSensitive", "type", "format", "semanticType"})


def claim_by_envelope(file: UnknownFile, kind: str) -> Confidence:
    """Confidence a file by its `kind`, or by a name such as `listing.yaml` or `shop.listing.yaml`."""
    name, value = file.name, file.value
    stem, _, suffix = name.rpartition(".")
    is_yaml = f".{suffix}" in YAML_SUFFIXES
    # Inside components/, `listing.yaml` is a component that happens to have that name.
    if is_yaml and stem == kind.lower() and file.folder != COMPONENTS_FOLDER:
        return Confidence.RESERVED_NAME
    if isinstance(value, dict):
        if value.get("kind") == kind:
            return Confidence.CONTENT
        # A CycloneDX bill of materials has a `specVersion` too.
        enveloped = "specVersion" in value and "bomFormat" not in value
        if enveloped and _spelt_like(value.get("kind"), kind):
            return Confidence.LIKELY_NAME
    else:
        enveloped = _VERSION_KEY.search(file.data) is not None
        if enveloped and re.search(rf"""\bkind["']?:[ \t]*["']?{kind}\b""".encode(), file.data):
            return Confidence.CONTENT
    if is_yaml and stem.endswith(f".{kind.lower()}"):
        return Confidence.LIKELY_NAME
    return Confidence.RESEMBLES if enveloped else Confidence.NONE


def _spelt_like(written: Any, kind: str) -> bool:
    return isinstance(written, str) and written[:3].upper() == kind[:3]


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
