"""The `slurm-read` family: one recorded call of a read-only Slurm tool."""

from collections.abc import Iterator

from computespec.compute.families.slurm_read import clusters, logs, queue
from computespec.rules import Deferred, Definition, Document

TAG = "slurm-read/1"


def server_keeps_its_promises(document: Document) -> Iterator[Deferred]:
    """A record shows what a server said, and not whether that was so."""
    for number in range(1, 9):
        yield Deferred(f"SLURM-LIVE-{number:03}", "server")


DEFINITION = Definition(
    rules=(*clusters.RULES, *queue.RULES, *logs.RULES, server_keeps_its_promises),
)
