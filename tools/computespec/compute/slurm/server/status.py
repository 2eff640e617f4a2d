"""`action=status`: the live answer, and the last one kept as the mirror."""

import asyncio
import os
import time
from contextlib import suppress
from typing import Any

from computespec.compute.slurm.server import controller
from computespec.compute.slurm.server.allocations import allocations
from computespec.compute.slurm.server.cluster import Cluster
from computespec.compute.slurm.server.controller import Queued
from computespec.compute.slurm.server.records import holds_resources
from computespec.compute.slurm.server.refusals import UNAVAILABLE, ClusterUnavailable
from computespec.compute.slurm.server.sharing import Shared
from computespec.compute.slurm.server.size import within_limit
from computespec.compute.slurm.server.usage import Usage

HOME = "/home"
_ONLY_OWN_JOBS = "the cluster hides other users' jobs (PrivateData), so they are not listed"
_NO_NODES = "the cluster hides its nodes or partitions (PrivateData), so no node is listed"


class Status:
    def __init__(self, cluster: Cluster, reuse: float) -> None:
        self._cluster, self._reuse = cluster, reuse
        self._usage = Usage(cluster)
        self._shared = Shared[None]()
        self._snapshot: tuple[float, dict[str, Any]] | None = None
        self._failure: str | None = None
        self._attempted = asyncio.Event()

    async def live(self) -> dict[str, Any]:
        await self._refresh()
        return self._answer(await self._usage.live())

    async def prepare_mirror(self) -> None:
        """Take a first snapshot. Accounting is left alone, since many servers are never called."""
        with suppress(ClusterUnavailable):
            await self._refresh()

    async def mirror(self) -> dict[str, Any]:
        await self._attempted.wait()
        return {**self._answer(self._usage.last()), "mirror": True}

    async def _refresh(self) -> None:
        await self._shared.get(None, self._take_snapshot, self._reuse)

    async def _take_snapshot(self) -> None:
        try:
            hides_jobs = "jobs" in (await self._cluster.settings()).hidden
            taken = time.time()
            scheduler, storage = await asyncio.gather(self._scheduler(), self._storage())
            parts = {**scheduler, "storage": storage}
            if hides_jobs:
                parts["queue_note"] = _ONLY_OWN_JOBS
            self._snapshot, self._failure = (taken, parts), None
        except ClusterUnavailable as failure:
            self._failure = str(failure)
            raise
        finally:
            self._attempted.set()

    def _answer(self, usage: dict[str, Any]) -> dict[str, Any]:
        if self._snapshot is None:
            raise ClusterUnavailable(f"there is no snapshot yet: {self._failure}")
        taken, parts = self._snapshot
        age = max(0, int(time.time() - taken))
        # A client that knows no `nodes_note` must not take the cluster for an empty one.
        error = self._failure or parts.get("nodes_note")
        return within_limit({"age": age, "error": error, **parts, "usage": usage})

    async def _scheduler(self) -> dict[str, Any]:
        commands = self._cluster.commands
        nodes, queue = await asyncio.gather(controller.nodes(commands), controller.queue(commands))
        if nodes is None:
            return {"nodes": {}, "nodes_note": _NO_NODES, "queue": [_row(job, {}) for job in queue]}
        in_use = any(node["gpus_alloc"] for node in nodes.values())
        holders = [job for job in queue if in_use and holds_resources(job.state)]
        held = await allocations(commands, holders)
        for job in holders:
            for name, gpus in held.get(job.number, {}).items():
                if name in nodes:
                    nodes[name]["jobs"].append({"id": job.id, "user": job.user, "gpus": gpus})
        totals = {number: sum(each.values()) for number, each in held.items()}
        return {"nodes": nodes, "queue": [_row(job, totals) for job in queue]}

    async def _storage(self) -> dict[str, Any]:
        """The size of `/home`. Nobody scans members' folders on a plain cluster."""
        size = None
        with suppress(ClusterUnavailable, OSError):
            blocks = await self._cluster.commands.on_disk(HOME, lambda _: os.statvfs(HOME))
            size = {
                "used": (blocks.f_blocks - blocks.f_bfree) * blocks.f_frsize,
                "total": blocks.f_blocks * blocks.f_frsize,
                "free": blocks.f_bavail * blocks.f_frsize,
            }
        return {"fs": size, "dirs": {}, "error": UNAVAILABLE}


def _row(job: Queued, held: dict[str, int]) -> dict[str, Any]:
    row = {"id": job.id, "name": job.name, "user": job.user, "state": job.state}
    progress = {"reason": job.reason} if job.state == "pending" else {"time": job.time}
    return {**row, "gpus": held.get(job.number, job.gpus), **progress}
