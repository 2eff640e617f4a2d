"""This month's GPU hours, which are the costliest thing that the server asks for."""

import time
from collections import Counter
from contextlib import suppress
from typing import Any

import anyio

from computespec.compute.slurm.server import notation
from computespec.compute.slurm.server.cluster import Cluster
from computespec.compute.slurm.server.commands import CommandFailed, Row
from computespec.compute.slurm.server.refusals import UNAVAILABLE, ClusterUnavailable
from computespec.compute.slurm.server.sharing import Shared

FRESH_SECONDS = 300
_SHORTEST_WINDOW = 600


class Usage:
    def __init__(self, cluster: Cluster) -> None:
        self._cluster = cluster
        self._shared = Shared[None]()
        # The month, the time up to which it is counted, and the hours by user.
        self._last: tuple[str, int, dict[str, float]] | None = None
        # The longest span that accounting has not refused. Only an administrator can ask for it.
        self._window = 32 * 24 * 3600

    async def live(self) -> dict[str, Any]:
        """This month's usage. A count that takes too long goes on, for a later call to find."""
        month, settings = _this_month(), await self._cluster.settings()
        if settings.has_accounting and (settings.tracks_gpus or not settings.has_gpus):
            with suppress(ClusterUnavailable), anyio.move_on_after(self._cluster.commands.timeout):
                await self._shared.get(month, lambda: self._count(month), FRESH_SECONDS)
                return self.last()
        return _unavailable()

    def last(self) -> dict[str, Any]:
        if self._last is None:
            return _unavailable()
        month, until, users = self._last
        age = max(0, int(time.time()) - until)
        return {"month": month, "users": users, "error": None, "age": age}

    async def _count(self, month: str) -> None:
        start, now = int(time.mktime(time.strptime(month, "%Y-%m"))), int(time.time())
        seconds: Counter[str] = Counter()
        while start < now:
            end = min(now, start + self._window)
            try:
                rows = await self._runs(start, end)
            except CommandFailed as failure:
                # The site's MaxQueryTimeRange.
                if "Too wide" not in str(failure) or end - start <= _SHORTEST_WINDOW:
                    raise
                self._window = (end - start) // 2
                continue
            for row in rows:
                if gpus := notation.tres_gpus(row["AllocTRES"]):
                    seconds[row["User"]] += gpus * notation.number(row["ElapsedRaw"])
            start = end
        hours = {user: round(total / 3600, 4) for user, total in sorted(seconds.items())}
        self._last = month, now, hours

    async def _runs(self, start: int, end: int) -> list[Row]:
        """The runs within a window, each cut to it so that windows add up."""
        since, until = (time.strftime(notation.TIME, time.localtime(each)) for each in (start, end))
        window = (f"--starttime={since}", f"--endtime={until}", "--truncate")
        # A requeued job has a record for each run, and the earlier ones count as duplicates.
        options = ("--allusers", "--allocations", "--duplicates", *window)
        fields = ("User", "ElapsedRaw", "AllocTRES")
        return await self._cluster.commands.table("sacct", fields, *options)


def _this_month() -> str:
    return time.strftime("%Y-%m")


def _unavailable() -> dict[str, Any]:
    return {"month": _this_month(), "users": {}, "error": UNAVAILABLE}
