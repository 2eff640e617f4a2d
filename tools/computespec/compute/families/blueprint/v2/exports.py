"""Private endpoints that one deployment exports, and the parameters by which another imports."""

from collections.abc import Iterator

from computespec.compute.families.blueprint.v2.graph import Graph, at_parameter
from computespec.compute.families.component.v2.endpoints import PROPERTIES
from computespec.compute.families.component.v2.value_schemas import fits
from computespec.rules import Finding, listed, pointers, quote

_IMPORT_PROPERTIES = ("privateHostname", "privatePort", "privateAddress")


def exports_are_private_endpoints(graph: Graph) -> Iterator[Finding]:
    for key, export in graph.exports.items():
        node, endpoint = export["node"], export["endpoint"]
        pointer, component = pointers.join("/spec/exports", key), graph.components.get(node)
        if node not in graph.nodes:
            yield Finding("BP-EXPORT-003", f"{pointer}/node", graph.no_such_node(node))
        elif component and component.type not in ("SERVICE", "WORKER"):
            message = (
                f"the node {quote(node)} has the type {component.type}, "
                "and only a SERVICE or a WORKER has an endpoint to export"
            )
            yield Finding("BP-EXPORT-004", pointer, message)
        elif component and endpoint not in component.endpoints:
            message = graph.node_lacks(node, "endpoint", endpoint, component.endpoints)
            yield Finding("BP-EXPORT-005", f"{pointer}/endpoint", message)
        elif (exposure := graph.exposure(node, endpoint)).is_public:
            message = f"{exposure} is PUBLIC; remove the export, or make the endpoint PRIVATE"
            yield Finding("BP-EXPORT-006", pointer, message)


def imports_name_one_export(graph: Graph) -> Iterator[Finding]:
    label = graph.blueprint_schema.root["$defs"]["label"]
    for name, placeholder in graph.imports.items():
        export = ".".join(placeholder.path)
        if not graph.blueprint_schema.satisfies(label, export):
            message = (
                f"{quote(export)} is no export's name, which has 2 to 63 lowercase letters, "
                "digits and hyphens; a property of the export is chosen in the binding"
            )
            yield Finding("BP-IMPORT-003", at_parameter(name, "from"), message)


def only_imports_are_bound_by_property(graph: Graph) -> Iterator[Finding]:
    for binding in graph.bindings.values():
        name, chosen = binding.fields.get("parameter"), binding.fields.get("property")
        if name not in graph.imports:
            if chosen and name in graph.parameters:
                message = (
                    f'the parameter {quote(name)} is no import; remove "property", '
                    'or give the parameter a "from" such as ${{ exports.NAME }}'
                )
                yield Finding("BP-IMPORT-005", binding.at("property"), message)
        elif chosen is None:
            message = (
                f'{quote(name)} is an import, so add a "property": {listed(_IMPORT_PROPERTIES)}'
            )
            yield Finding("BP-IMPORT-004", binding.at("parameter"), message)
        elif "schema" in binding.input:
            given, wanted = PROPERTIES[chosen].type, binding.input["schema"]["type"]
            if not fits(given, wanted):
                message = f"{chosen} has the type {given}, but {binding} has the type {wanted}"
                yield Finding("BP-IMPORT-007", binding.at("property"), message)


def templates_read_a_property_of_an_import(graph: Graph) -> Iterator[Finding]:
    for binding in graph.bindings.values():
        for placeholder, name in graph.parameters_in(binding.template):
            if name in graph.imports and ".".join(placeholder.path[1:]) not in _IMPORT_PROPERTIES:
                message = (
                    f"in {placeholder.described}, {quote(name)} is an import, so a dot and "
                    f"{listed(_IMPORT_PROPERTIES)} have to follow it"
                )
                yield Finding("BP-IMPORT-006", binding.at("template"), message)
