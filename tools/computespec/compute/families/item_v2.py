"""What core v2 asks of the item folder that a blueprint or a listing sits in."""

from collections.abc import Iterator

from computespec.compute.families import item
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


@needs_root("CORE-ITEM-001")
def slug_names_the_folder(document: Document) -> Iterator[Finding]:
    return item.slug_mismatch(document, "CORE-ITEM-001")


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
    """A file that links also lead to goes by the first of its names."""
    first_names: dict[Location, str] = {}
    for entry in root.tree.walk(root.path, lambda entry: entry.name != MEDIA_FOLDER):
        if entry.name.endswith(YAML_SUFFIXES):
            location = root.locate(entry.name)
            if location.status == "file":
                first_names.setdefault(location, entry.name)
    return {name: root.read(location, STRICT) for location, name in first_names.items()}
