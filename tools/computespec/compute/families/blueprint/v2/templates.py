"""Bindings that compose a string. Its text may be secret, so messages give only places in it."""

import re
from collections.abc import Iterator

from computespec.compute.families.blueprint.v2.graph import Graph
from computespec.compute.families.placeholders import Placeholder
from computespec.rules import Finding, quote

_SCALARS = ("string", "integer", "number", "boolean")
_SCHEME = re.compile("[A-Za-z][A-Za-z0-9+.-]*:")
# In a template with no malformed placeholder, this stops at the first character that no URL has.
_URL_TEXT = re.compile(r"(?:(?<!\$)\$\{\{[^}]*\}\}|[A-Za-z0-9._~:/?#\[\]@!$&'()*+,;=%-])*")


def placeholders_name_what_exists(graph: Graph) -> Iterator[Finding]:
    for binding in graph.bindings.values():
        yield from binding.template.findings
        for placeholder in binding.template.placeholders:
            for requirement, fault in _unknown_names(graph, placeholder):
                yield Finding(
                    requirement, binding.at("template"), f"in {placeholder.described}, {fault}"
                )


def templates_make_strings_of_scalars(graph: Graph) -> Iterator[Finding]:
    for binding in graph.bindings.values():
        for placeholder, output in graph.outputs_in(binding.template):
            if (given := output.declared["schema"]["type"]) not in _SCALARS:
                message = (
                    f"in {placeholder.described}, {output} has the type {given}, so it is no text"
                )
                yield Finding("BP-TEMPLATE-005", binding.at("template"), message)
        if "template" in binding.fields and "schema" in binding.input:
            wanted = binding.input["schema"]["type"]
            if wanted != "string":
                message = f"a template makes a string, but {binding} has the type {wanted}"
                yield Finding("BP-TEMPLATE-006", binding.at("template"), message)


def url_templates_make_urls(graph: Graph) -> Iterator[Finding]:
    for binding in graph.bindings.values():
        if binding.fields.get("format") != "URL" or binding.template.findings:
            continue
        text = binding.fields["template"]
        if not _SCHEME.match(text):
            message = 'a URL template starts with its scheme written out, such as "https:"'
            yield Finding("BP-TEMPLATE-007", binding.at("template"), message)
        elif (good := _URL_TEXT.match(text)) and good.end() < len(text):
            message = (
                f"character {good.end() + 1:,} of the template cannot be in a URL; "
                'percent-encode it, or use the format "TEXT"'
            )
            yield Finding("BP-TEMPLATE-007", binding.at("template"), message)


def _unknown_names(graph: Graph, placeholder: Placeholder) -> Iterator[tuple[str, str]]:
    """Each requirement that a placeholder breaks, with the words for how."""
    if placeholder.namespace == "parameters":
        name, *rest = placeholder.path
        if name not in graph.parameters:
            yield "BP-TEMPLATE-002", graph.no_such_parameter(name)
        elif rest and name not in graph.imports:
            yield "BP-TEMPLATE-002", f"{quote(name)} is no import, so nothing can follow its name"
        return
    node, *rest = placeholder.path
    if node not in graph.nodes:
        yield "BP-TEMPLATE-003", graph.no_such_node(node)
    match rest:
        case ["outputs", name]:
            component = graph.components.get(node)
            if component and name not in component.outputs:
                yield "BP-TEMPLATE-004", graph.node_lacks(node, "output", name, component.outputs)
        case _:
            yield "BP-TEMPLATE-004", "the path has to be nodes.NODE.outputs.NAME"
