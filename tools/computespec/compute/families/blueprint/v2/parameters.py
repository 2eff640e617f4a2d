"""Parameters: each has one origin, is used, and can give its inputs a value that they take."""

from collections.abc import Iterator
from functools import cache

from computespec.compute.families.blueprint.v2.generators import unsuited
from computespec.compute.families.blueprint.v2.graph import Graph, at_parameter, is_whole
from computespec.compute.families.blueprint.v2.intersection import all_the_same, conflict
from computespec.compute.families.placeholders import scan
from computespec.rules import Finding, listed, quote

_NAMESPACES = ("variables", "deployment", "connections", "exports")
_FACTS = ("creator.identity", "creator.email", "creator.name")


def from_is_one_placeholder(graph: Graph) -> Iterator[Finding]:
    for name, parameter in graph.parameters.items():
        if "from" not in parameter:
            continue
        pointer = at_parameter(name, "from")
        template = scan(parameter["from"], pointer, _NAMESPACES)
        yield from template.findings
        if is_whole(parameter["from"]):
            for placeholder in template.placeholders:
                fact = ".".join(placeholder.path)
                if placeholder.namespace == "deployment" and fact not in _FACTS:
                    message = f"a deployment has no fact {quote(fact)}"
                    yield Finding(
                        "BP-ORIGIN-005", pointer, message + graph.hints.ending(fact, _FACTS)
                    )
        elif all(each.requirement != "CORE-PLACEHOLDER-001" for each in template.findings):
            message = (
                '"from" is one placeholder and nothing else, such as ${{ variables.region }}; '
                'fixed text is a "default", and a binding\'s "template" joins values'
            )
            yield Finding("BP-ORIGIN-004", pointer, message)


def parameters_are_used(graph: Graph) -> Iterator[Finding]:
    used = {
        each.fields["apiKey"]["parameter"] for each in graph.exposures if "apiKey" in each.fields
    }
    for binding in graph.bindings.values():
        used.add(binding.fields.get("parameter"))
        used.update(name for _, name in graph.parameters_in(binding.template))
    hashed = {each["hash"]["parameter"] for each in graph.parameters.values() if "hash" in each}
    for name, parameter in graph.parameters.items():
        only_hashed = name in hashed and "generator" in parameter
        if name in used or (only_hashed and "ui" in parameter):
            continue
        advice = 'give it a "ui", so that the deployer can see it' if only_hashed else "remove it"
        message = f"no binding uses the parameter {quote(name)}; bind an input to it, or {advice}"
        yield Finding("BP-USE-001", at_parameter(name), message)


def receivers_can_share_a_value(graph: Graph) -> Iterator[Finding]:
    # Thousands of parameters may go to the same long schemas.
    conflict_of = cache(conflict)
    for name, receivers in graph.receivers.items():
        schemas = graph.schemas_for(name)
        if all_the_same(schemas):
            continue
        if fault := conflict_of(schemas):
            message = f"no one value fits {listed(map(str, receivers), 'and')}: {fault}"
            yield Finding("BP-USE-002", at_parameter(name), message)
        elif fault := unsuited(graph, name):
            yield Finding("BP-USE-002", at_parameter(name), fault)


def defaults_suit_their_inputs(graph: Graph) -> Iterator[Finding]:
    for name, binding in graph.reached_inputs():
        parameter = graph.parameters[name]
        if "default" not in parameter:
            continue
        pointer = at_parameter(name, "default")
        is_receiver = "parameter" in binding.fields
        if is_receiver and (fault := graph.misfit(binding.input, parameter["default"])):
            message = f"for {binding}, the default of {quote(name)} {fault}"
            yield Finding("BP-USE-003", pointer, message)
        if binding.input.get("sensitive"):
            message = (
                f"{quote(name)} goes to {binding}, which is sensitive, so it cannot have a "
                '"default"; remove that, or put a "generator" in its place'
            )
            yield Finding("BP-USE-004", pointer, message)
