"""Where each input goes: into the environment, or to a setting of the workload."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from computespec.compute.families.component.contract import (
    INPUTS,
    WORKLOAD,
    endpoints,
    inputs,
    is_guaranteed,
    outputs,
    workload,
)
from computespec.compute.families.component.v2.workload import probe_credentials
from computespec.compute.families.hints import Hints
from computespec.rules import Document, Finding, mapping_at, quote


class _Setting(NamedTuple):
    """A part of the workload that can take its value from an input."""

    pointer: str
    value: dict[str, Any]
    is_secret: bool = False


def variables_are_claimed_once(document: Document) -> Iterator[Finding]:
    claimants: dict[str, str] = {}
    for name, declared in sorted(inputs(document.value).items()):
        if "target" in declared:
            variable = declared["target"]["envVar"]
            first = claimants.setdefault(variable, name)
            if first != name:
                yield Finding(
                    "COMP-ENVVAR-002",
                    f"{INPUTS}/{name}/target/envVar",
                    f"{quote(variable)} is already set by the input {quote(first)}",
                )


def settings_read_suitable_inputs(document: Document) -> Iterator[Finding]:
    declared, hints = inputs(document.value), Hints()
    for setting in _settings(document.value):
        name, pointer = setting.value.get("input"), f"{setting.pointer}/input"
        if name is None:
            continue
        subject = f"the input {quote(name)}"
        if name not in declared:
            message = f"{subject} is not declared{hints.ending(name, declared)}"
            yield Finding("COMP-INPUT-002", pointer, message)
        elif (kind := declared[name]["schema"]["type"]) != "string":
            message = f"{subject} is of type {kind}, and a string is needed here"
            yield Finding("COMP-INPUT-003", pointer, message)
        elif setting.is_secret and not declared[name].get("sensitive"):
            message = f'{subject} supplies a secret here, so it needs "sensitive: true"'
            yield Finding("COMP-INPUT-004", pointer, message)
        elif not is_guaranteed(declared[name]):
            yield Finding("COMP-INPUT-005", pointer, may_be_absent(name))


def may_be_absent(name: str) -> str:
    return f"the input {quote(name)} is optional and has no default, but a value is needed here"


def inputs_are_used(document: Document) -> Iterator[Finding]:
    untargeted = [name for name, each in inputs(document.value).items() if "target" not in each]
    if not untargeted or document.value["spec"]["type"] == "EXTERNAL":
        return
    readers = [setting.value for setting in _settings(document.value)]
    readers += [output["from"] for output in outputs(document.value).values()]
    read = {reader.get("input") for reader in readers}
    for name in untargeted:
        if name not in read:
            yield Finding(
                "COMP-INPUT-001",
                f"{INPUTS}/{name}",
                f'nothing reads the input {quote(name)}; give it a "target" with an "envVar", '
                "or remove it",
            )


def _settings(component: Any) -> Iterator[_Setting]:
    for name, secret in mapping_at(workload(component), "build", "secrets").items():
        yield _Setting(f"{WORKLOAD}/build/secrets/{name}", secret, is_secret=True)
    for name, endpoint in endpoints(component).items():
        if bundle := mapping_at(endpoint, "tls", "trustBundle"):
            yield _Setting(f"{WORKLOAD}/endpoints/{name}/tls/trustBundle", bundle)
    yield from map(_Setting._make, probe_credentials(component))
    for role, probe in workload(component).get("health", {}).items():
        for name, header in mapping_at(probe, "http", "headers").items():
            yield _Setting(f"{WORKLOAD}/health/{role}/http/headers/{name}", header)
    for name, file in workload(component).get("files", {}).items():
        yield _Setting(f"{WORKLOAD}/files/{name}/content", file["content"])
