"""Tells our files from other tools' in a walk, where a name like ours proves nothing.

`recognition` says which family a file would be. It is generous, since a named file has to be one.
"""

import os
import re
from collections.abc import Callable, Iterable, Iterator
from functools import cache

from computespec.compute.families.layout import (
    COMPONENTS_FOLDER,
    RECEIPTS_FOLDER,
    SITES_FOLDER,
    YAML_SUFFIXES,
)
from computespec.compute.families.recognition import KINDS, envelope_of
from computespec.rules import DISK, STRICT, UnknownFile, Unreadable, WalkFilter, read_file

# The files that make their folder an item.
_HEADS = [stem + suffix for stem in ("blueprint", "listing") for suffix in YAML_SUFFIXES]
_MAJOR_VERSION = re.compile(r"[vV][0-9]+")
_FIELDS_OF_SPEC = frozenset({"workload", "contract", "components", "listingKind", "itemType"})
_TEMPLATE_OR_MANIFEST = re.compile(rb"\{[{%]|<%|\bapiVersion\b")
_MARKS_A_PACKAGE = (RECEIPTS_FOLDER, SITES_FOLDER, "lean-toolchain")
_DECLARES_COMPUTE = re.compile(rb"(?m)^\W*schema\W+coverage|^[ \t-]*cluster:")


def walk_filter() -> WalkFilter:
    is_item = cache(_is_item)

    def is_ours(file: UnknownFile, family: str) -> bool:
        if f"/{RECEIPTS_FOLDER}/" in file.path:
            return family == "receipt" and _is_current_receipt(file)
        if family.upper() in KINDS:
            return _content_is_ours(file) or _name_is_enough(file, family, is_item)
        if family == "coverage":
            return _is_of_a_package(file)
        return True

    return is_ours


def _name_is_enough(file: UnknownFile, family: str, is_item: Callable[[str], bool]) -> bool:
    folder = os.path.dirname(file.path)
    above, components, _ = f"{folder}/".rpartition(f"/{COMPONENTS_FOLDER}/")
    if components and is_item(above):
        return True
    if file.name in _HEADS and file.folder != COMPONENTS_FOLDER:
        return _is_empty_or_broken(file) or is_item(folder) or _has_components(folder)
    if f".{family}." in file.name and _is_empty_or_broken(file):
        return True
    return family in file.name and is_item(folder)


def _content_is_ours(file: UnknownFile) -> bool:
    """Whether its outer fields are ours. CycloneDX has a `specVersion` too, Kubernetes a `kind`."""
    envelope = envelope_of(file)
    version, kind = envelope.get("specVersion"), str(envelope.get("kind"))
    # One field is enough where no other format's fields stand beside it.
    is_plain = len(envelope) > 1 or not isinstance(file.value, dict) or len(file.value) == 1
    if kind in KINDS:
        return is_plain or kind.lower() in file.name + file.folder
    if "specVersion" in envelope:
        if _MAJOR_VERSION.fullmatch(str(version)):
            return is_plain
        return kind.upper() in KINDS or envelope.keys() >= {"metadata", "spec"}
    spec = envelope.get("spec")
    has_our_fields = isinstance(spec, dict) and not _FIELDS_OF_SPEC.isdisjoint(spec)
    return has_our_fields and "metadata" in envelope and "apiVersion" not in file.value


def _is_empty_or_broken(file: UnknownFile) -> bool:
    """Whether no other tool could have a use for it either. A template may be of use."""
    has_content = isinstance(file.value, dict | list) and bool(file.value)
    return not (has_content or _TEMPLATE_OR_MANIFEST.search(file.data))


def _is_item(folder: str) -> bool:
    if os.path.basename(folder) == COMPONENTS_FOLDER:
        return False
    return any(
        _content_is_ours(head) or _is_empty_or_broken(head) for head in _files(folder, _HEADS)
    )


def _has_components(folder: str) -> bool:
    names = (name for name in _yaml_names(folder) if "component" in name)
    inner = os.path.join(folder, COMPONENTS_FOLDER)
    return any(map(_content_is_ours, (*_files(folder, names), *_files(inner, _yaml_names(inner)))))


def _is_current_receipt(file: UnknownFile) -> bool:
    """lean-pkg keeps the receipts that it replaces, and in subfolders a run's copies."""
    return file.folder == RECEIPTS_FOLDER and ".replaced-" not in file.name


def _is_of_a_package(file: UnknownFile) -> bool:
    folder, value = os.path.dirname(file.path), file.value
    if any(os.path.lexists(f"{folder}/{name}") for name in _MARKS_A_PACKAGE):
        return True
    if not isinstance(value, dict):
        return _DECLARES_COMPUTE.search(file.data) is not None
    return (
        str(value.get("schema")).startswith("coverage")
        or isinstance(value.get("package"), str)
        or len(value.keys() & {"schema", "package", "rows", "compute"}) > 1
        or ("compute" in value and b"cluster" in file.data)
    )


def _yaml_names(folder: str) -> list[str]:
    try:
        return [name for name, _ in DISK.entries(folder) if name.endswith(YAML_SUFFIXES)]
    except Unreadable:
        return []


def _files(folder: str, names: Iterable[str]) -> Iterator[UnknownFile]:
    for name in names:
        path = f"{folder}/{name}"
        try:
            reading = read_file(DISK, path, STRICT)
        except Unreadable:
            continue
        yield UnknownFile.at(path, reading)
