"""Blueprints of version 2: the rules of spec/blueprint/v2 that no schema can state."""

from collections.abc import Iterator
from functools import partial

from computespec.compute.families import former_fields, item
from computespec.compute.families.blueprint import sizes
from computespec.compute.families.blueprint.v2 import (
    bindings,
    connections,
    exports,
    exposure,
    form,
    generators,
    mounts,
    parameters,
    references,
    resources,
    start_order,
    templates,
    values,
)
from computespec.compute.families.blueprint.v2.graph import Graph
from computespec.rules import Deferred, Definition, Document, Finding

GRAPH_RULES = (
    references.references_lead_to_finished_components,
    references.components_are_referenced,
    references.rules_about_unseen_components_are_deferred,
    resources.only_what_runs_has_compute,
    resources.volumes_are_allocated,
    exposure.exposures_suit_their_endpoints,
    exposure.outputs_read_only_what_is_exposed,
    exposure.api_keys_are_generated,
    mounts.mounts_have_a_host,
    mounts.mounts_have_a_path_of_their_own,
    exports.exports_are_private_endpoints,
    start_order.waits_can_end,
    start_order.no_node_waits_for_itself,
    bindings.bindings_name_what_exists,
    bindings.outputs_have_the_type_of_their_inputs,
    bindings.required_inputs_are_bound,
    templates.placeholders_name_what_exists,
    templates.templates_make_strings_of_scalars,
    templates.url_templates_make_urls,
    connections.connections_and_values_stay_apart,
    connections.provided_connections_suit_their_inputs,
    values.no_value_depends_on_itself,
    values.literals_suit_their_inputs,
    values.secrets_are_not_composed_of_public_values,
    values.known_values_suit_where_they_arrive,
    parameters.from_is_one_placeholder,
    parameters.parameters_are_used,
    parameters.receivers_can_share_a_value,
    parameters.defaults_suit_their_inputs,
    exports.imports_name_one_export,
    exports.only_imports_are_bound_by_property,
    exports.templates_read_a_property_of_an_import,
    generators.hashes_are_of_generated_parameters,
    generators.secrets_suit_their_receivers,
    form.labels_are_for_choices,
    form.options_fit,
    form.options_differ,
    form.secrets_have_no_options,
    form.defaults_are_among_the_options,
    form.needed_parameters_are_offered,
)


def graph_keeps_its_rules(document: Document) -> Iterator[Finding | Deferred]:
    """Run all the graph's rules on one `Graph`, so that each component is judged only once."""
    graph = Graph(document)
    for rule in GRAPH_RULES:
        yield from rule(graph)


DEFINITION = Definition(
    find_root=lambda path: item.item_root(path, "blueprint"),
    rules=(item.slug_names_the_folder, item.yaml_files_parse, graph_keeps_its_rules),
    capability_rules={"BP-SIZE-003": resources.profiles_are_on_offer},
    pattern_messages={"BP-SIZE-001": partial(sizes.explain_bad_size, noun="compute profile")},
    former_fields=former_fields.BLUEPRINT,
)
