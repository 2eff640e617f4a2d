"""The icon, the screenshots and the images of the Markdown."""

import posixpath
from collections.abc import Iterator

from computespec.compute.families.listing import description
from computespec.rules import Deferred, Document, Finding, Root, quote


def screenshot_names_differ(document: Document) -> Iterator[Finding]:
    first_paths: dict[str, str] = {}
    for pointer, path in screenshots(document):
        name = posixpath.basename(path).lower()
        if name in first_paths:
            message = (
                f"{quote(path)} has the file name of the earlier screenshot "
                f"{quote(first_paths[name])}; folders and case do not tell them apart"
            )
            yield Finding("LIST-MEDIA-003", pointer, message)
        first_paths.setdefault(name, path)


def media_is_in_the_item(document: Document) -> Iterator[Finding | Deferred]:
    root = document.root
    if root is None:
        if any(all_media(document)):
            yield Deferred("LIST-MEDIA-001", "root")
            yield Deferred("LIST-MEDIA-002", "root")
        return
    for pointer, path in all_media(document):
        location = root.locate(path)
        if location.status == "outside" and _is_there(root, path):
            message = f"{quote(path)} leads outside the item's folder; put the file itself there"
            yield Finding("LIST-MEDIA-002", pointer, message)
        elif location.status != "file":
            yield Finding("LIST-MEDIA-001", pointer, f"{quote(path)} names no file in the item")


def _is_there(root: Root, path: str) -> bool:
    """Whether the last segment names anything, be it a dangling link. Nothing is opened."""
    folder, name = posixpath.split(path)
    return root.tree.kind(posixpath.join(root.locate(folder).path, name)) != "missing"


def screenshots(document: Document) -> Iterator[tuple[str, str]]:
    for index, screenshot in enumerate(document.value["spec"].get("screenshots", ())):
        yield f"/spec/screenshots/{index}/file", screenshot["file"]


def all_media(document: Document) -> Iterator[tuple[str, str]]:
    if icon := document.value["spec"].get("icon"):
        yield "/spec/icon", icon
    yield from screenshots(document)
    yield from description.local_images(document)
