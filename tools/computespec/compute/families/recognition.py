"""Tells each family's files by name and content, without loading any family's rules."""

import re
from collections.abc import Callable
from typing import Any

from computespec.compute.families.layout import (
    COMPONENTS_FOLDER,
    COVERAGE_FILE,
    RECEIPT_TAGS,
    RECEIPTS_FOLDER,
    SITES_FOLDER,
    YAML_SUFFIXES,
)
from computespec.rules import Confidence, UnknownFile

KINDS = ("BLUEPRINT", "COMPONENT", "LISTING")
_FIELDS = ("specVersion", "kind", "metadata", "spec")
# Near the start of a line, since other formats have these names further in, or in one-line JSON.
_FIELD_IN_TEXT = re.compile(
    rb"""(?m)(?:^(?:\xef\xbb\xbf)?[ \t{]{0,4}["']?|[{,] ?")(%s)["']?[ \t]*:[ \t]*["']?([\w.]*)"""
    % "|".join(_FIELDS).encode()
)
_SITE_TAG = "site-profile/"
# Any two of these make a JSON object a receipt, wherever it lies and whatever its tag.
_TELLING_KEYS = ("job_id", "host_policy", "mathlib_rev", "report_sha256", "sorry_count")
# lean-pkg's other records, which it keeps among the receipts.
_OTHER_TAG = re.compile(r"(?:comparator-(?:attempt|estimate|partial|slot|stages)|olean-manifest)/")
_READ_SUFFIXES = (".slurm-read.json", ".slurm-read.yaml", ".slurm-read.yml")
_READ_TAG_IN_TEXT = rb"""\bschema["']?\s{0,40}:\s{0,40}["']?slurm-read\\?/"""


def envelope_of(file: UnknownFile) -> dict[str, Any]:
    """A file's outer fields. If it does not parse, each has the first word after its name."""
    if isinstance(file.value, dict):
        return {field: file.value[field] for field in _FIELDS if field in file.value}
    if b"spec" not in file.data and b"kind" not in file.data:
        return {}
    found = reversed(_FIELD_IN_TEXT.findall(file.data))
    return {field.decode(): word.decode() for field, word in found}


def _by_envelope(file: UnknownFile, kind: str) -> Confidence:
    """Claim a file by its `kind`, or by a name such as `listing.yaml` or `shop.listing.yaml`."""
    stem, _, suffix = file.name.rpartition(".")
    is_yaml = f".{suffix}" in YAML_SUFFIXES
    # Inside components/, `listing.yaml` is a component that happens to have that name.
    if is_yaml and stem == kind.lower() and file.folder != COMPONENTS_FOLDER:
        return Confidence.RESERVED_NAME
    envelope = envelope_of(file)
    if envelope.get("kind") == kind:
        return Confidence.CONTENT
    # A CycloneDX bill of materials has a `specVersion` too.
    enveloped = "specVersion" in envelope and b"bomFormat" not in file.data
    if enveloped and _spelt_like(envelope.get("kind"), kind):
        return Confidence.LIKELY_NAME
    if is_yaml and stem.endswith(f".{kind.lower()}"):
        return Confidence.LIKELY_NAME
    return Confidence.RESEMBLES if enveloped else Confidence.NONE


def _spelt_like(written: Any, kind: str) -> bool:
    return isinstance(written, str) and written[:3].upper() == kind[:3]


def _component(file: UnknownFile) -> Confidence:
    claim = _by_envelope(file, "COMPONENT")
    if file.name.endswith(YAML_SUFFIXES) and (
        file.name.startswith("component-") or file.folder == COMPONENTS_FOLDER
    ):
        return max(claim, Confidence.LIKELY_NAME)
    return claim


def _coverage(file: UnknownFile) -> Confidence:
    value, named = file.value, file.name == COVERAGE_FILE
    if not isinstance(value, dict):
        opening = rb"""(?m)^(\xef\xbb\xbf)?(compute:|schema:[ \t]*["']?coverage/)"""
        if named and re.search(opening, file.data):
            return Confidence.RESERVED_NAME
        return Confidence.RESEMBLES if named else Confidence.NONE
    tag, compute = value.get("schema"), value.get("compute")
    tagged = isinstance(tag, str) and tag.startswith("coverage/")
    # Workflows and test reports are called coverage.yaml too.
    if named and (tagged or not value.keys().isdisjoint(("compute", "package", "rows"))):
        return Confidence.RESERVED_NAME
    first = compute[0] if isinstance(compute, list) and compute else None
    declares = isinstance(first, dict) and first.keys() == {"cluster", "jobs"}
    return Confidence.CONTENT if tagged or declares else Confidence.NONE


def _receipt(file: UnknownFile) -> Confidence:
    at_home = file.folder == RECEIPTS_FOLDER and file.name.endswith(".json")
    value, data = file.value, file.data
    if isinstance(value, dict):
        keys = [key for key in _TELLING_KEYS if key in value]
        tag = value.get("schema")
        if isinstance(tag, str):
            if _OTHER_TAG.match(tag):
                return Confidence.CONTENT if "report_sha256" in keys else Confidence.NONE
            is_of_a_commit = at_home and re.match(r"[0-9a-f]{12}-", file.name)
            if tag.startswith(RECEIPT_TAGS) or is_of_a_commit:
                return Confidence.CONTENT
    elif value is not None and not at_home:
        return Confidence.NONE
    elif any(f'"{tag}'.encode() in data for tag in RECEIPT_TAGS):
        return Confidence.CONTENT
    else:
        keys = [key for key in _TELLING_KEYS if f'"{key}"'.encode() in data]
    if len(keys) > 1 or (at_home and keys):
        return Confidence.CONTENT
    named_as_one = at_home and re.fullmatch(
        r"[0-9a-f]{12}-(comparator|(slurm|gha)-[0-9_-]+|systemd-user-.*)\.json", file.name
    )
    return Confidence.LIKELY_NAME if named_as_one else Confidence.NONE


def _site_profile(file: UnknownFile) -> Confidence:
    if file.folder == SITES_FOLDER:
        return Confidence.RESERVED_NAME
    if isinstance(value := file.value, dict):
        if isinstance(tag := value.get("schema"), str) and tag.startswith(_SITE_TAG):
            return Confidence.CONTENT
        if "mention_pattern" in value and "acknowledgement" in value:
            return Confidence.RESEMBLES
    elif _SITE_TAG.encode() in file.data and re.search(
        rb"""(?m)^\W*schema["']?:[ \t]*["']?site-profile/""", file.data[:65536]
    ):
        return Confidence.CONTENT
    return Confidence.NONE


def _slurm_read(file: UnknownFile) -> Confidence:
    value = file.value
    if isinstance(value, dict):
        if str(value.get("schema")).startswith("slurm-read/"):
            return Confidence.CONTENT
    elif b"slurm-read" in file.data and re.search(_READ_TAG_IN_TEXT, file.data):
        return Confidence.CONTENT
    if file.name.endswith(_READ_SUFFIXES):
        return Confidence.LIKELY_NAME
    arguments = value.get("arguments") if isinstance(value, dict) else None
    resembles = isinstance(arguments, dict) and {"cluster", "action"} <= arguments.keys()
    return Confidence.RESEMBLES if resembles else Confidence.NONE


RECOGNISERS: dict[str, Callable[[UnknownFile], Confidence]] = {
    "blueprint": lambda file: _by_envelope(file, "BLUEPRINT"),
    "component": _component,
    "coverage": _coverage,
    "listing": lambda file: _by_envelope(file, "LISTING"),
    "receipt": _receipt,
    "site-profile": _site_profile,
    "slurm-read": _slurm_read,
}
