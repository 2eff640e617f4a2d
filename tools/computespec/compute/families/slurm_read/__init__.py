"""The `slurm-read` family: one recorded call of a read-only Slurm tool."""

from collections.abc import Iterator

from computespec.compute.families.slurm_read import logs, queue
from computespec.compute.families.slurm_read.calls import answer_to
from computespec.rules import Deferred, Definition, Document, Finding, listed, pointers, quote

TAG = "slurm-read/1"


def server_keeps_its_promises(document: Document) -> Iterator[Deferred]:
    """Defer every live rule: a record shows what a server said, not whether it was true."""
    for number in range(1, 9):
        yield Deferred(f"SLURM-LIVE-{number:03}", "server")


def gpus_are_within_the_total(document: Document) -> Iterator[Finding]:
    if (answer := answer_to(document, "status")) is None:
        return
    pointer = "/answer/inventory/nodes" if "coverage" in answer else "/answer/nodes"
    nodes = pointers.resolve(document.value, pointer)
    for name, node in nodes.items() if isinstance(nodes, dict) else enumerate(nodes):
        if node["gpus_alloc"] > node["gpus_total"]:
            yield Finding(
                "SLURM-STATUS-002",
                pointers.join(pointer, name, "gpus_alloc"),
                f"node {quote(name)} has more GPUs allocated ({quote(node['gpus_alloc'])}) "
                f"than it has in all ({quote(node['gpus_total'])})",
            )


def mirror_follows_source(document: Document) -> Iterator[Finding]:
    answer = answer_to(document, "status")
    if answer is None or "coverage" in answer:
        return
    asked = document.value["arguments"].get("source") == "mirror"
    if answer.get("mirror", False) != asked:
        message = (
            'the source is "mirror", so "mirror" must be true'
            if asked
            else '"mirror" is true, but the call asked for the live source'
        )
        yield Finding("SLURM-STATUS-003", "/answer/mirror", message)


def endpoint_is_whole(document: Document) -> Iterator[Finding]:
    if document.value.get("tool") != "grid_whoami":
        return
    for key, entries in document.value.get("answer", {}).items():
        for index, entry in enumerate(entries if isinstance(entries, list) else ()):
            if not isinstance(entry, dict) or entry.get("kind") != "slurm":
                continue
            nulls = [name for name in ("ssh_host", "ssh_port", "ssh_auth") if entry[name] is None]
            if nulls and (len(nulls) < 3 or entry["ssh_user"] is not None):
                yield Finding(
                    "SLURM-WHOAMI-003",
                    pointers.join("/answer", key, index),
                    f"the login endpoint has no {listed(map(quote, nulls))}; "
                    "while it is unresolved, all four of its facts must be null",
                )


DEFINITION = Definition(
    rules=(
        gpus_are_within_the_total,
        mirror_follows_source,
        endpoint_is_whole,
        *queue.RULES,
        *logs.RULES,
        server_keeps_its_promises,
    ),
)
