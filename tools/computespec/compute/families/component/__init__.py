"""Components: pinned images, references to endpoints, and who sets each environment key."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from computespec.compute.families.component.contract import INPUTS, WORKLOAD, inputs, workload
from computespec.compute.families.component.images import describe_bad_image
from computespec.compute.families.hints import Hints
from computespec.rules import Deferred, Definition, Document, Finding, listed, pointers, quote

FLOATING_TAGS = frozenset(
    {"latest", "main", "main-stable", "master", "stable", "edge", "nightly", "dev", "rolling"}
)


class _EndpointDemand(NamedTuple):
    """What a reference asks of the endpoint that it lands on."""

    protocols: tuple[str, ...]
    # The requirement that another protocol breaks.
    requirement: str
    visibilities: tuple[str, ...]


_PROBE = _EndpointDemand(("HTTP", "HTTPS", "WS", "GRPC"), "COMP-EP-003", ("PUBLIC", "PRIVATE"))
_URL = _PROBE._replace(visibilities=("PUBLIC",))
_ADDRESS = _EndpointDemand(("TCP", "UDP"), "COMP-EP-005", ("PUBLIC",))


class _Reference(NamedTuple):
    """A probe or a platform default, each of which points at an endpoint."""

    pointer: str
    # What a message calls it.
    subject: str
    # None for the primary endpoint.
    endpoint: str | None
    need: _EndpointDemand


def image_is_pinned(document: Document) -> Iterator[Finding]:
    source = workload(document.value)["source"]
    if source["type"] == "IMAGE" and "@" not in source["ref"]:
        tag = source["ref"].rpartition(":")[2]
        if tag.lower() in FLOATING_TAGS:
            yield Finding(
                "COMP-SRC-001",
                f"{WORKLOAD}/source/ref",
                f"the tag {quote(tag)} moves from one image to the next; "
                "name a release, or add the image's @sha256: digest",
            )


def references_fit_their_endpoints(document: Document) -> Iterator[Finding]:
    endpoints = workload(document.value).get("endpoints", {})
    public = [name for name, each in endpoints.items() if each["visibility"] == "PUBLIC"]
    candidates = public if len(endpoints) > 1 else list(endpoints)
    primary = candidates[0] if len(candidates) == 1 else None
    advice: dict[_EndpointDemand, str] = {}
    hints = Hints()
    for reference in _references(document.value):
        name, subject = reference.endpoint or primary, reference.subject
        if name is not None and name in endpoints:
            yield from _misfit(reference, name, endpoints[name])
            continue
        if reference.need not in advice:
            advice[reference.need] = _advice(reference.need, endpoints)
        if not endpoints:
            yield Finding(
                "COMP-EP-002" if name else "COMP-EP-001",
                reference.pointer,
                f"{subject} needs an endpoint, and only a SERVICE has any",
            )
        elif name is None:
            yield Finding(
                "COMP-EP-001",
                reference.pointer,
                f"{subject} must name its endpoint, because the workload has several and "
                f"{'more than one' if public else 'none'} is PUBLIC{advice[reference.need]}",
            )
        else:
            yield Finding(
                "COMP-EP-002",
                reference.pointer,
                f"{subject} names the endpoint {quote(name)}, which is not declared"
                + (hints.near(name, endpoints) or advice[reference.need]),
            )


def environment_keys_are_claimed_once(document: Document) -> Iterator[Finding]:
    claimed: dict[str, str] = {}
    for requirement, pointer, key, claimant in _claims(document.value):
        if key in claimed:
            yield Finding(requirement, pointer, f"{quote(key)} is already set by {claimed[key]}")
        else:
            claimed[key] = claimant


def _references(component: Any) -> Iterator[_Reference]:
    for name, probe in (workload(component).get("health") or {}).items():
        if probe is not None:
            pointer = f"{WORKLOAD}/health/{name}/endpoint"
            yield _Reference(pointer, f"the {name} probe", probe.get("endpoint"), _PROBE)
    for name, declared in inputs(component).items():
        if default := declared.get("platformDefault"):
            yield _Reference(
                pointers.join(INPUTS, name, "platformDefault", "endpoint"),
                f"the {default['source']} default of {quote(name)}",
                default.get("endpoint"),
                _URL if default["source"] in ("PUBLIC_URL", "PUBLIC_HOSTNAME") else _ADDRESS,
            )


def _advice(need: _EndpointDemand, endpoints: dict[str, Any]) -> str:
    """The end of a message: the endpoints that would do."""
    names = listed(
        quote(name)
        for name, each in endpoints.items()
        if each["protocol"] in need.protocols and each["visibility"] in need.visibilities
    )
    return f'; set "endpoint" to {names}' if names else ""


def _misfit(reference: _Reference, name: str, endpoint: dict[str, Any]) -> Iterator[Finding]:
    need = reference.need
    target = quote(name) if reference.endpoint else f"the primary endpoint, {quote(name)},"
    if endpoint["protocol"] not in need.protocols:
        yield Finding(
            need.requirement,
            reference.pointer,
            f"{reference.subject} needs an endpoint that speaks {listed(need.protocols)}, "
            f"but {target} speaks {endpoint['protocol']}",
        )
    elif endpoint["visibility"] not in need.visibilities:
        yield Finding(
            "COMP-EP-004",
            reference.pointer,
            f"{reference.subject} needs a PUBLIC endpoint, but {target} is PRIVATE",
        )


def _claims(component: Any) -> Iterator[tuple[str, str, str, str]]:
    """Each claim on a key, first to last: the rule that it may break, pointer, key and maker."""
    for index, entry in enumerate(workload(component).get("envVars", ())):
        pointer = f"{WORKLOAD}/envVars/{index}/key"
        yield "COMP-ENVVAR-001", pointer, entry["key"], f'item {index} of "envVars"'
    declared = inputs(component)
    for name in sorted(declared, key=lambda name: name.encode("utf-16-be")):
        if target := declared[name].get("target"):
            pointer = pointers.join(INPUTS, name, "target", "envVarKey")
            yield "COMP-ENVVAR-002", pointer, target["envVarKey"], f"the input {quote(name)}"


def version_is_new(document: Document) -> Iterator[Deferred]:
    yield Deferred("COMP-META-002", "catalog")


DEFINITION = Definition(
    rules=(
        image_is_pinned,
        references_fit_their_endpoints,
        environment_keys_are_claimed_once,
        version_is_new,
    ),
    pattern_messages={"COMP-SRC-004": describe_bad_image},
)
