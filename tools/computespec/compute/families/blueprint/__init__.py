"""Blueprints: a graph of sized components, their wiring and an install form."""

from collections.abc import Iterator

from computespec.compute.families import item
from computespec.compute.families.blueprint import connections, parameters, references, sizes
from computespec.rules import Definition, Document, Finding, needs_root


@needs_root("BP-ID-001")
def slug_names_the_folder(document: Document) -> Iterator[Finding]:
    return item.slug_mismatch(document, "BP-ID-001")


@needs_root("BP-ID-002")
def version_matches_the_listing(document: Document) -> Iterator[Finding]:
    return item.version_mismatch(document, "BP-ID-002", "listing.yaml")


DEFINITION = Definition(
    find_root=lambda path: item.item_root(path, "blueprint"),
    rules=(
        slug_names_the_folder,
        version_matches_the_listing,
        references.references_resolve,
        references.components_are_referenced,
        connections.producers_are_nodes,
        connections.wires_fit,
        connections.required_inputs_are_wired,
        parameters.derived_inputs_agree,
        parameters.parameters_fit_inputs,
        parameters.needed_inputs_are_covered,
    ),
    capability_rules={"BP-SIZE-003": sizes.sizes_are_on_offer},
    pattern_messages={"BP-SIZE-001": sizes.explain_bad_size},
)
