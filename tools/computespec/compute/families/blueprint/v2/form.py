"""The deploy form: it asks for what is needed, and offers only what the inputs take."""

from collections.abc import Collection, Hashable, Iterator
from decimal import Decimal
from functools import cache
from typing import Any

from computespec.compute.families.blueprint.v2.components import is_required
from computespec.compute.families.blueprint.v2.graph import Graph, at_parameter
from computespec.compute.families.component.v2.value_schemas import ValueSchema, identity
from computespec.rules import Finding, mapping_at, quote, same_json

# ECMAScript writes a number that is nearer to zero with an exponent.
_SMALLEST_PLAIN = 1e-6


def labels_are_for_choices(graph: Graph) -> Iterator[Finding]:
    partly_seen = {
        binding.fields.get("parameter")
        for binding in graph.bindings.values()
        if binding.node not in graph.components
    }
    spellings = cache(_spellings)
    for name in graph.receivers:
        if name in partly_seen:
            continue
        schemas = graph.schemas_for(name)
        for key in mapping_at(graph.parameters[name], "ui", "enumLabels"):
            if not any(key in spellings(schema) for schema in schemas):
                shown = (spellings(each) for each in schemas if not each.is_secret)
                hint = graph.hints.ending(key, next(filter(None, shown), ()))
                message = f'no input that {quote(name)} goes to has {quote(key)} in an "enum"{hint}'
                yield Finding("BP-UI-007", at_parameter(name, "ui", "enumLabels", key), message)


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
        ui = mapping_at(parameter, "ui")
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
    """Each option of a parameter, after the pointer of its value."""
    for index, option in enumerate(mapping_at(graph.parameters[name], "ui").get("options", ())):
        yield at_parameter(name, "ui", "options", index, "value"), option


def _spellings(schema: ValueSchema) -> Collection[str]:
    choices = schema.members or (schema.items.members if schema.items else {})
    scalars = (each for each in choices.values() if not isinstance(each, list | dict))
    return dict.fromkeys(map(_spelling, scalars))


def _spelling(choice: str | float | None) -> str:
    if isinstance(choice, str):
        return choice
    return quote(choice) if choice is None or isinstance(choice, bool) else _number(choice)


def _number(number: float) -> str:
    if number == int(number):
        return str(int(number))
    return format(Decimal(repr(number)), "e" if abs(number) < _SMALLEST_PLAIN else "f")
