"""What core v2 asks of the item folder that a blueprint or a listing sits in."""

from collections.abc import Iterator

from computespec.compute.families import item
from computespec.compute.families.layout import MEDIA_FOLDER, YAML_SUFFIXES
from computespec.kit.base.text import quote
from computespec.kit.base.trees import Entry
from computespec.kit.engine.definition import Document, Finding, needs_root
from computespec.kit.engine.root import Place, Root
from computespec.kit.reading import STRICT, Fault, Reading
from computespec.kit.reading.numbers import unsafe_numbers


@needs_root("CORE-ITEM-001")
def slug_names_the_folder(document: Document) -> Iterator[Finding]:
    return item.slug_mismatch(document, "CORE-ITEM-001")


@needs_root("CORE-ITEM-002")
def yaml_files_parse(document: Document) -> Iterator[Finding]:
    assert document.root
    for path, reading in _yaml_files(document.root).items():
        if faults := _faults(reading):
            first = faults[0]
            message = f"the item's file {quote(path)} does not parse, at line {first.line}"
            yield Finding("CORE-ITEM-002", "", f"{message}: {first.message}")


def component_documents(root: Root) -> list[str]:
    """Their paths, relative to the root."""
    return [
        path
        for path, reading in _yaml_files(root).items()
        if isinstance(reading.value, dict)
        and reading.value.get("kind") == "COMPONENT"
        and not _faults(reading)
    ]


def _yaml_files(root: Root) -> dict[str, Reading]:
    """A file that links also lead to goes by the first of its names."""
    first_names: dict[Place, str] = {}
    for entry in root.tree.walk(root.path, _is_not_media):
        if entry.name.endswith(YAML_SUFFIXES):
            place = root.locate(entry.name)
            if place.status == "file":
                first_names.setdefault(place, entry.name)
    return {name: root.read(place, STRICT) for place, name in first_names.items()}


def _is_not_media(entry: Entry) -> bool:
    return entry.name != MEDIA_FOLDER


def _faults(reading: Reading) -> tuple[Fault, ...]:
    return reading.faults or unsafe_numbers(reading)
