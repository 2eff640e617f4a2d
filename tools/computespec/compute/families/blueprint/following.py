"""What both versions do with a node's reference to its component."""

import posixpath
from collections.abc import Iterable, Iterator

from computespec.rules import Deferred, Finding, Location, Need, Root, quote

# By a location's status, the end of a sentence about a reference that leads to no file.
NO_FILE = {
    "outside": "leads outside the item's folder; move the file into it",
    "missing": "names no file in the item",
    "folder": "is not a file, but a folder",
    "other": "is not a file, but a special file or a loop of symlinks",
}


def is_local(reference: str) -> bool:
    return reference.startswith(".")


def follow(
    root: Root, blueprint: str, references: dict[str, str]
) -> Iterator[tuple[str, Location]]:
    """Where each node's reference leads from the blueprint's path, if it is a local one."""
    folder = root.tree.resolve(posixpath.dirname(blueprint)) or root.path
    locations: dict[str, Location] = {}
    for name, reference in references.items():
        if is_local(reference):
            if reference not in locations:
                locations[reference] = root.locate(posixpath.normpath(f"{folder}/{reference}"))
            yield name, locations[reference]


def unreferenced(path: str, nodes_pointer: str) -> Finding:
    message = f"no node uses the component {quote('./' + path)}; add one or remove the file"
    return Finding("BP-ID-003", nodes_pointer, message)


def deferring(needs: Iterable[Need], *requirements: str) -> list[Deferred]:
    return [Deferred(name, need) for need in sorted(set(needs)) for name in requirements]
