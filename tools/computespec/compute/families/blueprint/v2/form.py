"""The deploy form: it asks for what is needed, and offers only what the inputs take."""

from collections.abc import Hashable, Iterator
from decimal import Decimal
from typing import Any

from computespec.compute.families.blueprint.v2.components import is_required
from computespec.compute.families.blueprint.v2.graph import Graph, at_parameter
from computespec.compute.families.component.v2.contract import part
from computespec.compute.families.component.v2.values import identity
from computespec.kit.base.text import quote
from computespec.kit.base.values import same_json
from computespec.kit.engine.definition import Finding

# ECMAScript writes a number that is nearer to zero with an exponent.
_SMALLEST_PLAIN = 1e-6


def labels_are_for_choices(graph: Graph) -> Iterator[Finding]:
    partly_seen = {
        binding.fields.get("parameter")
        for binding in graph.bindings.values()
        if binding.node not in graph.components
    }
    for name, receivers in graph.receivers.items():
        labels = part(graph.parameters[name], "ui", "enumLabels")
        if not labels or name in partly_seen:
            continue
        choices = dict.fromkeys(
            spelling for each in receivers for spelling in _spellings(each.input["schema"])
        )
        for key in labels:
            if key not in choices:
                message = f'no input that {quote(name)} goes to has {quote(key)} in an "enum"'
                pointer = at_parameter(name, "ui", "enumLabels", key)
                yield Finding("BP-UI-007", pointer, message + graph.hints.ending(key, choices))


def options_fit(graph: Graph) -> Iterator[Finding]:
    for name, receivers in graph.receivers.items():
        for pointer, option in _options(graph, name):
            for receiver in receivers:
                if fault := graph.misfit(receiver.input, option["value"]):
                    yield Finding("BP-UI-008", pointer, f"for {receiver}, this option {fault}")
                    break


def options_differ(graph: Graph) -> Iterator[Finding]:
    for name in graph.parameters:
        labels: dict[Hashable, str] = {}
        for pointer, option in _options(graph, name):
            value = identity(option["value"])
            if value in labels:
                message = f"the earlier option {quote(labels[value])} has the same value; keep one"
                yield Finding("BP-UI-011", pointer, message)
            labels.setdefault(value, option["label"])


def secrets_have_no_options(graph: Graph) -> Iterator[Finding]:
    secrets = {name: each for name, each in graph.reached_inputs() if each.input.get("sensitive")}
    for name, binding in secrets.items():
        message = (
            f'{quote(name)} goes to {binding}, which is sensitive, so it cannot have "options"'
        )
        for pointer, _ in _options(graph, name):
            yield Finding("BP-UI-012", pointer, message)


def defaults_are_among_the_options(graph: Graph) -> Iterator[Finding]:
    for name, parameter in graph.parameters.items():
        ui = part(parameter, "ui")
        if "default" not in parameter or "options" not in ui or ui.get("editable"):
            continue
        if not any(same_json(parameter["default"], option["value"]) for option in ui["options"]):
            message = (
                f"the default of {quote(name)} is none of its options; "
                'add it to them, or set "editable: true"'
            )
            yield Finding("BP-UI-009", at_parameter(name, "default"), message)


def needed_parameters_are_offered(graph: Graph) -> Iterator[Finding]:
    # Any field at all either gives the parameter a value or puts it on the form.
    needed = {
        name: binding
        for name, binding in graph.reached_inputs()
        if not graph.parameters[name] and is_required(binding.input)
    }
    for name, binding in needed.items():
        message = (
            f"{binding} is required, but the form never asks for {quote(name)}; "
            'give the parameter a "ui" or a "default"'
        )
        yield Finding("BP-UI-010", at_parameter(name), message)


def _options(graph: Graph, name: str) -> Iterator[tuple[str, dict[str, Any]]]:
    """Each with the pointer of its value."""
    for index, option in enumerate(part(graph.parameters[name], "ui").get("options", ())):
        yield at_parameter(name, "ui", "options", index, "value"), option


def _spellings(schema: dict[str, Any]) -> Iterator[str]:
    for choice in schema.get("enum") or part(schema, "items").get("enum", ()):
        if isinstance(choice, str):
            yield choice
        elif choice is None or isinstance(choice, bool):
            yield quote(choice)
        elif isinstance(choice, int | float):
            yield _number(choice)


def _number(number: float) -> str:
    if number == int(number):
        return str(int(number))
    return format(Decimal(repr(number)), "e" if abs(number) < _SMALLEST_PLAIN else "f")
