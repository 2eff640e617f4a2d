"""Connections that a workload serves, each put together from its own outputs."""

import re
from collections.abc import Iterator
from typing import Any

from computespec.compute.families.component.contract import endpoints, outputs
from computespec.compute.families.component.v2.endpoints import template_of
from computespec.compute.families.component.v2.protocols import PROTOCOLS, Member
from computespec.compute.families.hints import Hints
from computespec.compute.families.placeholders import Placeholder
from computespec.rules import Document, Finding, listed, mapping_at, quote

_SCHEME = re.compile("(https?)://", re.IGNORECASE | re.ASCII)
_PATH = re.compile("/[^?#]*")


def provided_connections_are_whole(document: Document) -> Iterator[Finding]:
    provided = mapping_at(document.value, "spec", "contract", "providedConnections")
    declared, hints = outputs(document.value), Hints()
    # Judged once each, since any number of connections may share a long template.
    mapped_to = {output for each in provided.values() for output in each["members"].values()}
    urls = {n for n in mapped_to & declared.keys() if _is_private_url(document.value, declared[n])}
    for name, connection in provided.items():
        protocol, mapped = connection["connection"]["protocol"], connection["members"]
        pointer = f"/spec/contract/providedConnections/{name}/members"
        members = {k: each for k, each in PROTOCOLS[protocol].items() if each.presence != "derived"}
        required = [key for key, member in members.items() if member.presence == "required"]
        if missing := [quote(key) for key in required if key not in mapped]:
            message = f"{protocol} also needs an output for {listed(missing, 'and')}"
            yield Finding("COMP-CONNECTION-005", pointer, message)
        for key, output in mapped.items():
            at = f"{pointer}/{key}"
            if key not in members:
                choices = listed(map(quote, members), "and")
                message = f"a {protocol} provider supplies {choices}, not {quote(key)}"
                yield Finding("COMP-CONNECTION-006", at, message)
            elif output not in declared:
                hint = hints.ending(output, declared)
                message = f"the output {quote(output)} is not declared{hint}"
                yield Finding("COMP-CONNECTION-007", at, message)
            else:
                yield from _misfit(members[key], output, declared[output], output in urls, at)


def _misfit(
    member: Member, name: str, output: dict[str, Any], is_private_url: bool, pointer: str
) -> Iterator[Finding]:
    subject, kind = f"the output {quote(name)}", output["schema"]["type"]
    if kind != member.type:
        message = f"this member is of type {member.type}, but {subject} is of type {kind}"
        yield Finding("COMP-CONNECTION-008", pointer, message)
    elif member.sensitive and not output.get("sensitive"):
        message = f'this member is sensitive, so {subject} needs "sensitive: true"'
        yield Finding("COMP-CONNECTION-009", pointer, message)
    elif member.locator and not is_private_url:
        yield Finding(
            "COMP-CONNECTION-010",
            pointer,
            f"{subject} must be a template like "
            '"http://${{ self.endpoints.<endpoint>.privateAddress }}/v1", '
            "whose scheme is that endpoint's protocol",
        )


def _is_private_url(component: Any, output: dict[str, Any]) -> bool:
    if "template" not in output["from"]:
        return False
    template = template_of(output)
    match template.parts:
        case [str(start), Placeholder(path=("endpoints", endpoint, host)), *rest]:
            scheme = _SCHEME.fullmatch(start)
            protocol = mapping_at(endpoints(component), endpoint).get("protocol")
            if template.findings or scheme is None or scheme[1].upper() != protocol:
                return False
            return _ends_a_url(endpoint, host, rest)
    return False


def _ends_a_url(endpoint: str, host: str, rest: list[str | Placeholder]) -> bool:
    match host, rest:
        case "privateHostname", [":", Placeholder(path=port), *path]:
            return port == ("endpoints", endpoint, "privatePort") and _is_path(path)
    return host in ("privateAddress", "privateHostname") and _is_path(rest)


def _is_path(parts: list[str | Placeholder]) -> bool:
    return all(isinstance(each, str) and _PATH.fullmatch(each) for each in parts)
