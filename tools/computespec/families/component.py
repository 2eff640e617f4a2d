"""Components: pinned images, references to endpoints, and who sets each environment key."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from computespec.base import pointers
from computespec.base.text import LONGEST_LIST, listed, quote, suggestion
from computespec.engine.definition import Claim, Definition, Document, Finding, Sighting
from computespec.families import envelope
from computespec.reading import STRICT

FLOATING_TAGS = frozenset(
    {"latest", "main", "main-stable", "master", "stable", "edge", "nightly", "dev", "rolling"}
)
_HTTP = ("HTTP", "HTTPS", "WS", "GRPC")
_L4 = ("TCP", "UDP")
_L4_SOURCES = ("PUBLIC_ADDRESS", "PUBLIC_PORT")
_WORKLOAD = "/spec/workload"
_INPUTS = "/spec/contract/inputs"


class _Reference(NamedTuple):
    """A probe or a platform default, each of which points at an endpoint."""

    pointer: str
    # What a message calls it.
    subject: str
    # None for the primary endpoint.
    endpoint: str | None
    protocols: tuple[str, ...]
    needs_public: bool


def recognise(sighting: Sighting) -> Claim:
    claim = envelope.claim_by_envelope(sighting, "COMPONENT")
    if sighting.name.endswith(envelope.YAML_SUFFIXES) and (
        sighting.name.startswith("component-") or sighting.folder == envelope.COMPONENTS_FOLDER
    ):
        return max(claim, Claim.LIKELY_NAME)
    return claim


def image_is_pinned(document: Document) -> Iterator[Finding]:
    source = document.value["spec"]["workload"]["source"]
    if source["type"] == "IMAGE" and "@" not in source["ref"]:
        tag = source["ref"].rpartition(":")[2]
        if tag.lower() in FLOATING_TAGS:
            yield Finding(
                "COMP-SRC-001",
                f"{_WORKLOAD}/source/ref",
                f"the tag {quote(tag)} moves from one image to the next; "
                "name a release, or add the image's @sha256: digest",
            )


def references_fit_their_endpoints(document: Document) -> Iterator[Finding]:
    endpoints = document.value["spec"]["workload"].get("endpoints", {})
    public = [name for name, each in endpoints.items() if each["visibility"] == "PUBLIC"]
    candidates = public if len(endpoints) > 1 else list(endpoints)
    primary = candidates[0] if len(candidates) == 1 else None
    choices = listed(map(quote, endpoints))
    for reference in _references(document.value):
        name, subject = reference.endpoint or primary, reference.subject
        if name in endpoints:
            yield from _misfit(reference, name, endpoints[name])
        elif not endpoints:
            yield Finding(
                "COMP-EP-002" if name else "COMP-EP-001",
                reference.pointer,
                f"{subject} needs an endpoint, and only a SERVICE has any",
            )
        elif name is None:
            yield Finding(
                "COMP-EP-001",
                reference.pointer,
                f"{subject} names no endpoint, and {len(public) or 'none'} of the "
                f'{len(endpoints)} are PUBLIC, so none is the primary; set "endpoint" to {choices}',
            )
        else:
            # Comparing each stray name with each of thousands of endpoints would take minutes.
            hint = suggestion(name, endpoints) if len(endpoints) <= LONGEST_LIST else ""
            yield Finding(
                "COMP-EP-002",
                reference.pointer,
                f"{subject} names the endpoint {quote(name)}, which is not declared"
                + (hint or f"; choose {choices}"),
            )


def environment_keys_are_claimed_once(document: Document) -> Iterator[Finding]:
    claimed: dict[str, str] = {}
    for requirement, pointer, key, claimant in _claims(document.value):
        if key in claimed:
            yield Finding(requirement, pointer, f"{quote(key)} is already set by {claimed[key]}")
        else:
            claimed[key] = claimant


def _inputs(component: Any) -> dict[str, Any]:
    inputs: dict[str, Any] = component["spec"].get("contract", {}).get("inputs", {})
    return inputs


def _references(component: Any) -> Iterator[_Reference]:
    for name, probe in (component["spec"]["workload"].get("health") or {}).items():
        if probe is not None:
            pointer = f"{_WORKLOAD}/health/{name}/endpoint"
            yield _Reference(pointer, f"the {name} probe", probe.get("endpoint"), _HTTP, False)
    for name, declared in _inputs(component).items():
        if default := declared.get("platformDefault"):
            yield _Reference(
                pointers.join(_INPUTS, name, "platformDefault", "endpoint"),
                f"the {default['source']} default of {quote(name)}",
                default.get("endpoint"),
                _L4 if default["source"] in _L4_SOURCES else _HTTP,
                True,
            )


def _misfit(reference: _Reference, name: Any, endpoint: dict[str, Any]) -> Iterator[Finding]:
    target = quote(name) if reference.endpoint else f"the primary endpoint, {quote(name)},"
    if endpoint["protocol"] not in reference.protocols:
        yield Finding(
            "COMP-EP-003" if reference.protocols == _HTTP else "COMP-EP-005",
            reference.pointer,
            f"{reference.subject} needs an endpoint that speaks {listed(reference.protocols)}, "
            f"but {target} speaks {endpoint['protocol']}",
        )
    elif reference.needs_public and endpoint["visibility"] != "PUBLIC":
        yield Finding(
            "COMP-EP-004",
            reference.pointer,
            f"{reference.subject} needs a PUBLIC endpoint, but {target} is PRIVATE",
        )


def _claims(component: Any) -> Iterator[tuple[str, str, str, str]]:
    """In order of precedence: the rule that a late claim breaks, its place, its key, its maker."""
    for index, entry in enumerate(component["spec"]["workload"].get("envVars", ())):
        pointer = f"{_WORKLOAD}/envVars/{index}/key"
        yield "COMP-ENVVAR-001", pointer, entry["key"], f'item {index} of "envVars"'
    inputs = _inputs(component)
    for name in sorted(inputs, key=lambda name: name.encode("utf-16-be")):
        if target := inputs[name].get("target"):
            pointer = pointers.join(_INPUTS, name, "target", "envVarKey")
            yield "COMP-ENVVAR-002", pointer, target["envVarKey"], f"the input {quote(name)}"


DEFINITION = Definition(
    profile=STRICT,
    recognise=recognise,
    globs=tuple(
        stem + suffix
        for stem in ("component", "component-*", "*.component", "components/*")
        for suffix in envelope.YAML_SUFFIXES
    ),
    rules=(image_is_pinned, references_fit_their_endpoints, environment_keys_are_claimed_once),
    own_codes=envelope.OWN_CODES,
    secrets=envelope.SECRETS,
)
