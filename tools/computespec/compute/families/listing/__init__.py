"""Listings: how a catalog shows one item."""

from collections.abc import Iterator

from computespec.compute.families import item
from computespec.compute.families.listing import description, media
from computespec.rules import Definition, Document, Finding, needs_root


@needs_root("LIST-ID-001")
def slug_names_the_folder(document: Document) -> Iterator[Finding]:
    return item.slug_mismatch(document, "LIST-ID-001")


@needs_root("LIST-ID-002")
def version_matches_the_blueprint(document: Document) -> Iterator[Finding]:
    return item.version_mismatch(document, "LIST-ID-002", "blueprint.yaml")


DEFINITION = Definition(
    find_root=lambda path: item.item_root(path, "listing"),
    rules=(
        slug_names_the_folder,
        version_matches_the_blueprint,
        description.markdown_is_safe,
        description.definitions_are_safe,
        media.screenshot_names_differ,
        media.media_is_in_the_item,
    ),
)
