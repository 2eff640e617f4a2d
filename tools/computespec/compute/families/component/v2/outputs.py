"""Where each output comes from: an input, an endpoint or a template."""

from collections.abc import Iterator
from typing import Any

from computespec.compute.families.component.contract import (
    OUTPUTS,
    endpoints,
    inputs,
    is_guaranteed,
    outputs,
)
from computespec.compute.families.component.v2.endpoints import (
    PORT_ADDRESSED,
    PROPERTIES,
    read_by,
    template_of,
)
from computespec.compute.families.component.v2.inputs import may_be_absent
from computespec.compute.families.component.v2.protocols import PROTOCOLS
from computespec.compute.families.component.v2.value_schemas import fits
from computespec.compute.families.hints import Hints
from computespec.compute.families.placeholders import Placeholder
from computespec.rules import Document, Finding, listed, quote

# A requirement, and the message for its breach.
_Breach = tuple[str, str]


def forwarded_inputs_fit(document: Document) -> Iterator[Finding]:
    declared, hints = inputs(document.value), Hints()
    for name, output in outputs(document.value).items():
        source, origin = output["from"].get("input"), f"{OUTPUTS}/{name}/from"
        if source is None:
            continue
        if source not in declared:
            message = f"the input {quote(source)} is not declared{hints.ending(source, declared)}"
            yield Finding("COMP-OUT-002", f"{origin}/input", message)
        elif "connection" in declared[source]:
            yield from _forwarded_member(declared[source]["connection"]["protocol"], output, origin)
        else:
            yield from _forwarded_value(declared[source], output, origin)


def _forwarded_value(
    declared: dict[str, Any], output: dict[str, Any], origin: str
) -> Iterator[Finding]:
    name, kind = output["from"]["input"], declared["schema"]["type"]
    if "member" in output["from"]:
        message = f'the input {quote(name)} is no connection, so leave out "member"'
        yield Finding("COMP-OUT-004", f"{origin}/member", message)
    elif not fits(kind, output["schema"]["type"]):
        message = _misfit(f"the input {quote(name)}", kind, output)
        yield Finding("COMP-OUT-006", f"{origin}/input", message)
    elif not is_guaranteed(declared):
        yield Finding("COMP-OUT-003", f"{origin}/input", may_be_absent(name))


def _forwarded_member(protocol: str, output: dict[str, Any], origin: str) -> Iterator[Finding]:
    members, name = PROTOCOLS[protocol], output["from"].get("member")
    subject, choices = f"the {protocol} member {quote(name)}", listed(map(quote, members))
    if name is None:
        message = f'an output forwards one member of a connection; set "member" to {choices}'
        yield Finding("COMP-OUT-004", f"{origin}/input", message)
    elif name not in members:
        message = f"{protocol} has no member {quote(name)}; choose from {choices}"
        yield Finding("COMP-OUT-005", f"{origin}/member", message)
    elif not fits(members[name].type, output["schema"]["type"]):
        message = _misfit(subject, members[name].type, output)
        yield Finding("COMP-OUT-006", f"{origin}/input", message)
    elif members[name].sensitive and not output.get("sensitive"):
        message = f'{subject} is sensitive, so the output needs "sensitive: true"'
        yield Finding("COMP-OUT-007", f"{origin}/member", message)
    elif members[name].presence == "optional":
        message = f'{subject} may be absent, and an output may not; forward "url" instead'
        yield Finding("COMP-OUT-003", f"{origin}/member", message)


def outputs_read_their_endpoints(document: Document) -> Iterator[Finding]:
    hints = Hints()
    for name, output in outputs(document.value).items():
        if "endpoint" in output["from"]:
            yield from _endpoint_origin(document.value, output, f"{OUTPUTS}/{name}", hints)
        elif "template" in output["from"]:
            yield from _template_origin(document.value, output, f"{OUTPUTS}/{name}", hints)


def _endpoint_origin(
    component: Any, output: dict[str, Any], pointer: str, hints: Hints
) -> Iterator[Finding]:
    name, schema = output["from"]["property"], output["schema"]
    if fault := _read_fault(component, output["from"]["endpoint"], name, hints):
        yield Finding(fault[0], f"{pointer}/from", f"the output {fault[1]}")
    kind = PROPERTIES[name].type
    if not fits(kind, schema["type"]):
        yield Finding("COMP-OUT-009", f"{pointer}/schema", _misfit(quote(name), kind, output))
    elif kind == "array" and schema["items"]["type"] != "string":
        message = f'{quote(name)} is an array of strings, so "items" must be of type string'
        yield Finding("COMP-OUT-009", f"{pointer}/schema", message)


def _template_origin(
    component: Any, output: dict[str, Any], pointer: str, hints: Hints
) -> Iterator[Finding]:
    field = f"{pointer}/from/template"
    template = template_of(output, field)
    yield from template.findings
    messages: dict[str, str] = {}
    for placeholder in template.placeholders:
        if fault := _placeholder_fault(component, placeholder, hints):
            messages.setdefault(fault[0], f"{placeholder.described} {fault[1]}")
    yield from (Finding(requirement, field, message) for requirement, message in messages.items())
    if output["schema"]["type"] != "string":
        yield Finding("COMP-OUT-009", f"{pointer}/schema", _misfit("a template", "string", output))


def _placeholder_fault(component: Any, placeholder: Placeholder, hints: Hints) -> _Breach | None:
    read = read_by(placeholder)
    if read is None:
        return "COMP-OUT-008", 'names no endpoint; write "self.endpoints.<endpoint>.<property>"'
    endpoint, name = read
    fault = _read_fault(component, endpoint, name, hints)
    if fault is None and PROPERTIES[name].type == "array":
        return (
            "COMP-PLACEHOLDER-002",
            f'reads {quote(name)}, an array, which has no text; use "endpoint" and "property"',
        )
    return fault


def _read_fault(component: Any, endpoint: str, name: str, hints: Hints) -> _Breach | None:
    declared = endpoints(component)
    if endpoint not in declared:
        hint = hints.ending(endpoint, declared)
        return "COMP-OUT-008", f"names the endpoint {quote(endpoint)}, which is not declared{hint}"
    if name not in PROPERTIES:
        hint = hints.ending(name, PROPERTIES)
        return (
            "COMP-PLACEHOLDER-001",
            f"reads {quote(name)}, which is no property of an endpoint{hint}",
        )
    known, protocol = PROPERTIES[name], declared[endpoint]["protocol"]
    if protocol not in known.protocols:
        message = (
            f"reads {quote(name)}, which needs an endpoint that speaks {listed(known.protocols)}, "
            f"but {quote(endpoint)} speaks {protocol}"
        )
        if known.viewer:
            return "COMP-EP-012", message
        return "COMP-EP-022" if known.protocols == PORT_ADDRESSED else "COMP-EP-004", message
    if (known.public or known.viewer) and component["spec"]["type"] == "WORKER":
        return (
            "COMP-TYPE-003",
            f"reads {quote(name)}, which needs a public endpoint, and a WORKER has none",
        )
    if known.viewer == "OIDC" and "oidc" not in declared[endpoint]:
        return (
            "COMP-EP-014",
            f'reads {quote(name)}, but the endpoint {quote(endpoint)} declares no "oidc"',
        )
    return None


def _misfit(subject: str, kind: str, output: dict[str, Any]) -> str:
    return f"{subject} is of type {kind}, but the output's schema says {output['schema']['type']}"
