"""`action=status`: the live answer, and the last one kept as the mirror."""

import os
import time
from contextlib import suppress
from typing import Any

import anyio

from computespec.compute.slurm.server import accounting, controller
from computespec.compute.slurm.server.allocations import allocations
from computespec.compute.slurm.server.cluster import Cluster
from computespec.compute.slurm.server.controller import Queued
from computespec.compute.slurm.server.records import holds_resources
from computespec.compute.slurm.server.refusals import UNAVAILABLE, ClusterUnavailable

HOME = "/home"


class Status:
    def __init__(self, cluster: Cluster) -> None:
        self._cluster = cluster
        self._snapshot: tuple[float, dict[str, Any]] | None = None
        self._failure: str | None = None
        self._attempted = anyio.Event()

    async def live(self) -> dict[str, Any]:
        try:
            scheduler = await self._scheduler()
            taken = time.time()
            parts = {**scheduler, "usage": await self._usage(), "storage": await self._storage()}
            self._snapshot, self._failure = (taken, parts), None
        except ClusterUnavailable as failure:
            self._failure = str(failure)
            raise
        finally:
            self._attempted.set()
        return self._answer()

    async def prepare_mirror(self) -> None:
        with suppress(ClusterUnavailable):
            await self.live()

    async def mirror(self) -> dict[str, Any]:
        await self._attempted.wait()
        return {**self._answer(), "mirror": True}

    def _answer(self) -> dict[str, Any]:
        if self._snapshot is None:
            raise ClusterUnavailable(f"there is no snapshot yet: {self._failure}")
        taken, parts = self._snapshot
        return {"age": max(0, int(time.time() - taken)), "error": self._failure, **parts}

    async def _scheduler(self) -> dict[str, Any]:
        commands = self._cluster.commands
        await self._cluster.settings()
        nodes = await controller.nodes(commands)
        queue = await controller.queue(commands)
        in_use = any(node["gpus_alloc"] for node in nodes.values())
        holders = [job for job in queue if in_use and holds_resources(job.state)]
        held = await allocations(commands, holders)
        for job in holders:
            for name, gpus in held.get(job.number, {}).items():
                if name in nodes:
                    nodes[name]["jobs"].append({"id": job.id, "user": job.user, "gpus": gpus})
        totals = {number: sum(each.values()) for number, each in held.items()}
        return {"nodes": nodes, "queue": [_row(job, totals) for job in queue]}

    async def _usage(self) -> dict[str, Any]:
        month = time.strftime("%Y-%m")
        settings = await self._cluster.settings()
        if settings.has_accounting and (settings.tracks_gpus or not settings.has_gpus):
            with suppress(ClusterUnavailable):
                users = await accounting.gpu_hours(self._cluster.commands, month)
                return {"month": month, "users": users, "error": None}
        return {"month": month, "users": {}, "error": UNAVAILABLE}

    async def _storage(self) -> dict[str, Any]:
        """Nobody scans members' folders on a plain cluster, so that part is always unavailable."""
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
