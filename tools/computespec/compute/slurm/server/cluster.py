"""One cluster, and the finding of a job in it, from the controller's word and accounting's."""

from collections import OrderedDict
from dataclasses import replace
from typing import NamedTuple

from computespec.compute.slurm.server import accounting, controller
from computespec.compute.slurm.server.commands import Commands
from computespec.compute.slurm.server.controller import Settings
from computespec.compute.slurm.server.records import Job, is_finished
from computespec.compute.slurm.server.refusals import ClusterUnavailable, NotFound

MOST_REMEMBERED = 10_000
# Slurm reads a larger number as another job's, or as one of its own markers.
_LARGEST_ID = 0xFFFFFFFD


class Found(NamedTuple):
    job: Job
    # Every task, when the id was a whole array's and `job` stands for it.
    array: list[Job]


class Cluster:
    def __init__(self, commands: Commands) -> None:
        self.commands = commands
        self._settings: Settings | None = None
        self._fields: tuple[str, ...] = ()
        # Older accounting keeps no output path, so those seen are kept, by array and submit time.
        self._outputs: OrderedDict[tuple[str, str], str | None] = OrderedDict()

    async def settings(self) -> Settings:
        self._settings = self._settings or await controller.settings(self.commands)
        return self._settings

    async def find(self, jobid: str) -> Found:
        wanted = _canonical(jobid)
        known = await self._known(wanted) if wanted else []
        if array := [job for job in known if job.task and job.array == wanted]:
            return Found(min(array, key=_interest), array)
        for job in known:
            if wanted in (job.id, job.number):
                return Found(job, [])
        raise NotFound(f"neither the scheduler nor its accounting knows job {jobid[:40]}")

    async def _known(self, jobid: str) -> list[Job]:
        live = {job.id: job for job in await controller.jobs(self.commands, jobid)}
        for job in live.values():
            self._outputs[job.array, job.submitted] = job.output
        while len(self._outputs) > MOST_REMEMBERED:
            self._outputs.popitem(last=False)
        if jobid in live and not is_finished(live[jobid].state):
            return [live[jobid]]
        try:
            recorded = await self._recorded(jobid)
        except ClusterUnavailable:
            if not live:
                raise
            recorded = []
        # Accounting lags, and may list a task under its bare number until it catches up.
        numbers = {job.number for job in live.values()}
        known = dict(live)
        for job in recorded:
            if job.id in live:
                known[job.id] = _newer(live[job.id], job)
            elif job.task or job.number not in numbers:
                known[job.id] = await self._forgotten(job)
        return list(known.values())

    async def _recorded(self, jobid: str) -> list[Job]:
        if not (await self.settings()).has_accounting:
            return []
        self._fields = self._fields or await accounting.record_fields(self.commands)
        return await accounting.jobs(self.commands, self._fields, jobid)

    async def _forgotten(self, job: Job) -> Job:
        settings = await self.settings()
        return replace(
            job,
            # Accounting missed the end of a job that it calls live, since the controller has none.
            state=job.state if is_finished(job.state) else "unknown",
            gpus=None if settings.has_gpus and not settings.tracks_gpus else job.gpus,
            output=self._outputs.get((job.array, job.submitted), job.output),
        )


def _canonical(jobid: str) -> str | None:
    """Without leading zeros; None for an id that no job can have."""
    parts = [part.lstrip("0") or "0" for part in jobid.split("_")]
    if parts[0] == "0" or any(len(part) > 10 or int(part) > _LARGEST_ID for part in parts):
        return None
    return "_".join(parts)


def _newer(live: Job, recorded: Job) -> Job:
    """Accounting's record once it holds the end of this same run."""
    if not is_finished(live.state) or (live.state, live.ended) != (recorded.state, recorded.ended):
        return live
    # The database turns bytes that are not UTF-8 into "?", and these two may be part of a path.
    exact = replace(recorded, name=live.name, workdir=live.workdir)
    return replace(exact, gpus=live.gpus, output=live.output, batch_host=live.batch_host)


def _interest(task: Job) -> tuple[bool, bool, bool, int]:
    """Orders an array's tasks: running, waiting, unsuccessful, completed."""
    state = task.state
    return state == "completed", is_finished(state), state == "pending", int(task.task)
