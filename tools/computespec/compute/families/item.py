"""What a blueprint and a listing share: the item folder that they sit in."""

import posixpath
from collections.abc import Iterator

from computespec.compute.families.layout import MEDIA_FOLDER, YAML_SUFFIXES
from computespec.rules import (
    STRICT,
    Document,
    Finding,
    Location,
    Reading,
    Root,
    needs_root,
    quote,
    unsafe_numbers,
)


def item_root(path: str, stem: str) -> str | None:
    """The folder of a file that has its conventional name."""
    folder, name = posixpath.split(path)
    return folder if name in [stem + suffix for suffix in YAML_SUFFIXES] else None


def slug_mismatch(document: Document, requirement: str) -> Iterator[Finding]:
    slug = document.value["metadata"]["slug"]
    if document.root and slug != document.root.name:
        message = f"the slug is {quote(slug)}, but the item's folder is {quote(document.root.name)}"
        yield Finding(requirement, "/metadata/slug", f"{message}; rename one to match the other")


def version_mismatch(document: Document, requirement: str, sibling: str) -> Iterator[Finding]:
    """Report a version that differs from the sibling's, which is parsed but not validated."""
    root = document.root
    reading = root.load(root.locate(sibling), STRICT) if root else None
    if reading is None:
        return
    ours = document.value["metadata"]["version"]
    metadata = reading.value.get("metadata") if isinstance(reading.value, dict) else None
    theirs = metadata.get("version") if isinstance(metadata, dict) else None
    if theirs != ours or isinstance(theirs, bool):
        has = f"has {quote(theirs)}" if type(theirs) in (int, float) else "has no numeric version"
        message = f"the version is {quote(ours)}, but {sibling} {has}; an item has one version"
        yield Finding(requirement, "/metadata/version", message)


@needs_root("CORE-ITEM-001")
def slug_names_the_folder(document: Document) -> Iterator[Finding]:
    return slug_mismatch(document, "CORE-ITEM-001")


@needs_root("CORE-ITEM-002")
def yaml_files_parse(document: Document) -> Iterator[Finding]:
    assert document.root
    for path, reading in _yaml_files(document.root).items():
        if faults := reading.faults or unsafe_numbers(reading):
            first = faults[0]
            message = f"the item's file {quote(path)} does not parse, at line {first.line}"
            yield Finding("CORE-ITEM-002", "", f"{message}: {first.message}")


def component_documents(root: Root) -> list[str]:
    """The paths of the item's components, relative to the root."""
    return [
        path
        for path, reading in _yaml_files(root).items()
        if isinstance(reading.value, dict)
        and reading.value.get("kind") == "COMPONENT"
        and not (reading.faults or unsafe_numbers(reading))
    ]


def _yaml_files(root: Root) -> dict[str, Reading]:
    """Parse the item's YAML files, by name. One that has several names goes by the first."""
    first_names: dict[Location, str] = {}
    for entry in root.tree.walk(root.path, lambda entry: entry.name != MEDIA_FOLDER):
        if entry.name.endswith(YAML_SUFFIXES):
            location = root.locate(entry.name)
            if location.status == "file":
                first_names.setdefault(location, entry.name)
    return {name: root.read(location, STRICT) for location, name in first_names.items()}
