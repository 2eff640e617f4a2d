"""Listings of version 2, which also answer for what their item holds."""

from collections.abc import Iterator

from computespec.compute.families import former_fields, item
from computespec.compute.families.listing import description, media
from computespec.rules import Deferred, Definition, Document, Finding, listed, needs_root, quote

_ITEM_TYPE = "/spec/itemType"
_MIB = 1_048_576


@needs_root("LIST-ITEM-001")
def item_type_fits_the_folder(document: Document) -> Iterator[Finding]:
    assert document.root
    has_blueprint = document.root.locate("blueprint.yaml").status == "file"
    stated = document.value["spec"]["itemType"]
    if has_blueprint and stated != "BLUEPRINT":
        message = 'the item holds a blueprint.yaml, so "itemType" must be "BLUEPRINT"'
        yield Finding("LIST-ITEM-001", _ITEM_TYPE, message)
    elif stated == "BLUEPRINT" and not has_blueprint:
        message = 'the item holds no blueprint.yaml; add one, or make "itemType" "COMPONENT"'
        yield Finding("LIST-ITEM-001", _ITEM_TYPE, message)


def component_item_holds_one_component(document: Document) -> Iterator[Finding | Deferred]:
    if document.value["spec"]["itemType"] != "COMPONENT":
        return
    if document.root is None:
        yield Deferred("LIST-ITEM-002", "root")
        return
    paths = item.component_documents(document.root)
    if len(paths) != 1:
        found = f"{len(paths):,}: {listed(map(quote, paths), 'and')}" if paths else "none"
        message = f"a component item holds exactly one component, and this one holds {found}"
        yield Finding("LIST-ITEM-002", _ITEM_TYPE, message)


def screenshot_paths_differ(document: Document) -> Iterator[Finding]:
    seen = set()
    for pointer, path in media.screenshots(document):
        if path in seen:
            message = f"{quote(path)} is already an earlier screenshot; keep one"
            yield Finding("LIST-MEDIA-003", pointer, message)
        seen.add(path)


def media_is_small_enough(document: Document) -> Iterator[Finding | Deferred]:
    root = document.root
    for pointer, path in media.all_media(document):
        noun, mebibytes = ("an icon", 1) if pointer == "/spec/icon" else ("a picture", 5)
        largest = mebibytes * _MIB
        if root is None:
            yield Deferred("LIST-MEDIA-004", "root")
            return
        location = root.locate(path)
        if location.status == "file" and len(root.tree.read(location.path, largest + 1)) > largest:
            message = f"{quote(path)} is larger than {mebibytes} MiB, the limit for {noun}"
            yield Finding("LIST-MEDIA-004", pointer, message)


DEFINITION = Definition(
    find_root=lambda path: item.item_root(path, "listing"),
    rules=(
        item.slug_names_the_folder,
        item.yaml_files_parse,
        item_type_fits_the_folder,
        component_item_holds_one_component,
        description.markdown_is_safe,
        description.definitions_are_safe,
        screenshot_paths_differ,
        media.media_is_in_the_item,
        media_is_small_enough,
    ),
    former_fields=former_fields.LISTING,
)
