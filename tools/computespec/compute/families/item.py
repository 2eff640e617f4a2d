"""What a blueprint and a listing share: the item folder that they sit in, and its identity."""

import posixpath
from collections.abc import Iterator

from computespec.compute.families.layout import YAML_SUFFIXES
from computespec.rules import STRICT, Document, Finding, quote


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
    """The sibling is only parsed, so it may have any shape."""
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
