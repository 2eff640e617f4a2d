"""Rules within a workload: its build, endpoints, probes, compute and mounts."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from computespec.compute.families.component.contract import WORKLOAD, endpoints, workload
from computespec.compute.families.hints import Hints
from computespec.compute.families.path_tree import PathTree, segments
from computespec.rules import Document, Finding, listed, mapping_at, quote

# By mechanism: the protocols that it can probe, and the requirement that another breaks.
_PROBES = {
    "http": (("HTTP", "HTTPS"), "COMP-PROBE-007"),
    "tcp": (("TCP", "HTTP", "WS", "GRPC"), "COMP-PROBE-001"),
    "grpc": (("GRPC",), "COMP-PROBE-002"),
}
_FORM = 'leave out any "//", "." or ".." segment, and a final "/"'


def build_secrets_are_not_arguments(document: Document) -> Iterator[Finding]:
    build = workload(document.value).get("build", {})
    for name in build.get("secrets", {}):
        if name in build.get("arguments", {}):
            yield Finding(
                "COMP-BUILD-004",
                f"{WORKLOAD}/build/secrets/{name}",
                f"{quote(name)} is both a secret and an argument of the build; rename one",
            )


def verified_endpoints_name_their_server(document: Document) -> Iterator[Finding]:
    for name, endpoint in endpoints(document.value).items():
        tls = endpoint.get("tls", {})
        verifies = endpoint["protocol"] == "HTTPS" and tls.get("verify") != "NONE"
        if verifies and "serverName" not in tls:
            yield Finding(
                "COMP-EP-020",
                f"{WORKLOAD}/endpoints/{name}",
                f"the certificate of {quote(name)} is verified against whatever host the platform "
                'connects to; set "serverName" in its "tls"',
            )


def probes_fit_their_endpoints(document: Document) -> Iterator[Finding]:
    declared = endpoints(document.value)
    for role, probe in workload(document.value).get("health", {}).items():
        for mechanism in _PROBES.keys() & probe.keys():
            protocols, requirement = _PROBES[mechanism]
            name = probe[mechanism]["endpoint"]
            pointer = f"{WORKLOAD}/health/{role}/{mechanism}/endpoint"
            if name not in declared:
                yield Finding(
                    "COMP-EP-001",
                    pointer,
                    f"the {role} probe names the endpoint {quote(name)}, which is not declared"
                    + Hints().ending(name, declared),
                )
            elif declared[name]["protocol"] not in protocols:
                yield Finding(
                    requirement,
                    pointer,
                    f"{quote(mechanism)} needs an endpoint that speaks {listed(protocols)}, "
                    f"but {quote(name)} speaks {declared[name]['protocol']}",
                )


def probe_credentials(component: Any) -> Iterator[tuple[str, dict[str, Any], bool]]:
    """Each credential's pointer, the credential, and whether it is a secret."""
    for role, probe in workload(component).get("health", {}).items():
        for kind, credentials in mapping_at(probe, "http", "auth").items():
            for name, credential in credentials.items():
                pointer = f"{WORKLOAD}/health/{role}/http/auth/{kind}/{name}"
                yield pointer, credential, name != "username"


def probe_passwords_are_not_literals(document: Document) -> Iterator[Finding]:
    for pointer, credential, is_secret in probe_credentials(document.value):
        if is_secret and "value" in credential:
            yield Finding(
                "COMP-EP-010",
                f"{pointer}/value",
                "a probe's password or token cannot be written in the document; "
                'name a sensitive input in "input"',
            )


def recommended_compute_meets_the_minimum(document: Document) -> Iterator[Finding]:
    compute = workload(document.value).get("compute", {})
    for figure, least in compute.get("minimum", {}).items():
        if "recommended" in compute and compute["recommended"][figure] < least:
            yield Finding(
                "COMP-COMPUTE-002",
                f"{WORKLOAD}/compute/recommended/{figure}",
                f"the recommended {quote(figure)}, {quote(compute['recommended'][figure])}, "
                f"is below the minimum, {quote(least)}",
            )


class _Mount(NamedTuple):
    kind: str
    name: str
    path: str

    def __str__(self) -> str:
        return f"the {self.kind} {quote(self.name)} at {quote(self.path)}"


def mounts_do_not_overlap(document: Document) -> Iterator[Finding]:
    volumes: PathTree[_Mount] = PathTree()
    files: PathTree[_Mount] = PathTree()
    for name, volume in workload(document.value).get("volumes", {}).items():
        path, pointer = volume["mountPath"], f"{WORKLOAD}/volumes/{name}/mountPath"
        if not _is_canonical(path):
            yield Finding("COMP-VOL-001", pointer, f"{quote(path)} is not canonical; {_FORM}")
            continue
        mount = _Mount("volume", name, path)
        if other := volumes.overlapping(path):
            yield Finding("COMP-VOL-003", pointer, f"{mount} overlaps {other}")
        volumes.add(path, mount)
    for name, file in workload(document.value).get("files", {}).items():
        path, pointer = file["path"], f"{WORKLOAD}/files/{name}/path"
        if path == "/" or not _is_canonical(path):
            yield Finding("COMP-FILE-003", pointer, f"{quote(path)} is no file's path; {_FORM}")
            continue
        mount = _Mount("file", name, path)
        if other := files.overlapping(path) or volumes.at_or_beneath(path):
            yield Finding("COMP-FILE-006", pointer, f"{mount} overlaps {other}")
        files.add(path, mount)


def _is_canonical(path: str) -> bool:
    """Whether an absolute path is the one way to write what it names."""
    return {"", ".", ".."}.isdisjoint(segments(path))
