"""One cluster, and the finding of a job in it, from the controller's word and accounting's."""

from collections import Counter, OrderedDict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from computespec.compute.slurm.server import accounting, controller, notation
from computespec.compute.slurm.server.commands import Commands
from computespec.compute.slurm.server.controller import Settings
from computespec.compute.slurm.server.records import Job, is_finished
from computespec.compute.slurm.server.refusals import ClusterUnavailable, NotFound
from computespec.compute.slurm.server.sharing import Shared

MOST_REMEMBERED = 10_000
FRESH_SECONDS = 60
# Slurm reads a larger number as another job's, or as one of its own markers.
_LARGEST_ID = 0xFFFFFFFD


class Found(NamedTuple):
    job: Job
    # The tasks in each state, when the id was a whole array's and `job` stands for it.
    tasks: Mapping[str, int] = {}
    # Every component, when the id was a heterogeneous job's and `job` is the first.
    components: Sequence[Job] = ()


class Cluster:
    def __init__(self, commands: Commands) -> None:
        self.commands = commands
        self._settings = Shared[Settings]()
        self._records = Shared[list[Job]]()
        self._fields: tuple[str, ...] = ()
        # Older accounting keeps no output path, so those seen are kept, by array and submit time.
        self._outputs: OrderedDict[tuple[str, str], str | None] = OrderedDict()

    async def settings(self) -> Settings:
        return await self._settings.get(
            None, lambda: controller.settings(self.commands), FRESH_SECONDS
        )

    async def find(self, jobid: str) -> Found:
        wanted = _canonical(jobid) or ""
        known = await self._known(wanted) if wanted else []
        number, _, task = wanted.partition("_")
        array = [job for job in known if job.task and job.array == number]
        if task:
            for job in array:
                if any(int(task) in each for each in notation.tasks(job.task)):
                    return Found(replace(job, task=task))
        elif array:
            return _whole_array(array)
        elif first := next((each for each in known if each.number == number), None):
            components = {each.number: each for each in known if each.leader == number}
            in_order = [components[key] for key in sorted(components, key=int)]
            return Found(first, components=in_order)
        raise NotFound(f"neither the scheduler nor its accounting knows job {jobid[:40]}")

    async def last_run(self, job: Job) -> Job:
        """The run whose output is on the disk. For a job that was requeued, an earlier one."""
        if job.started or job.restarts == 0:
            return job
        # The controller's count proves an earlier run. Without it, the id may be another job's.
        same = [
            each
            for each in await self.runs(job)
            if job.restarts or (each.name, each.workdir) == (job.name, job.workdir)
        ]
        if not same and not job.restarts:
            return job
        earlier = replace(job, requeued=True, restarts=job.restarts and job.restarts - 1)
        if not same:
            return earlier
        run = max(same, key=lambda each: each.started)
        return replace(
            earlier,
            started=run.started,
            ended=run.ended,
            batch_host=run.batch_host,
            sluid=run.sluid,
            restarts=run.restarts if earlier.restarts is None else earlier.restarts,
        )

    async def runs(self, job: Job) -> list[Job]:
        """Every run that accounting has under the job's id and user."""
        try:
            records = await self._recorded(job.id, "--duplicates")
        except ClusterUnavailable:
            return []
        return [
            each for each in records if each.started and (each.id, each.uid) == (job.id, job.uid)
        ]

    async def _known(self, jobid: str) -> list[Job]:
        """The best word first. A later record may repeat a task, as it was before."""
        settings = await self.settings()
        number, _, task = jobid.partition("_")
        # squeue crashes on a task past MaxArraySize, though an older array may have one.
        asked = number if task and 0 < settings.array_size <= int(task) else jobid
        live = {job.id: job for job in await controller.jobs(self.commands, asked)}
        for job in live.values():
            self._outputs[job.array, job.submitted] = job.output
        while len(self._outputs) > MOST_REMEMBERED:
            self._outputs.popitem(last=False)
        if jobid in live and not is_finished(live[jobid].state):
            return list(live.values())
        # Accounting adds only the tasks that the controller has forgotten, which takes minutes.
        is_live = not all(is_finished(job.state) for job in live.values())
        fresh = min(FRESH_SECONDS, settings.remembers_for / 2) if is_live else 0
        try:
            recorded = await self._records.get(jobid, lambda: self._recorded(jobid), fresh)
        except ClusterUnavailable:
            if not live:
                raise
            recorded = []
        # Accounting lags, and may list a task under its bare number until it catches up.
        numbers = {job.number for job in live.values()}
        known = dict(live)
        for job in sorted(recorded, key=lambda each: not each.task.isdigit()):
            if job.id in live:
                known[job.id] = _newer(live[job.id], job)
            elif job.task or job.number not in numbers:
                known[job.id] = self._forgotten(job, settings)
        return list(known.values())

    async def _recorded(self, jobid: str, *options: str) -> list[Job]:
        if not (await self.settings()).has_accounting:
            return []
        self._fields = self._fields or await accounting.record_fields(self.commands)
        return await accounting.jobs(self.commands, self._fields, jobid, *options)

    def _forgotten(self, job: Job, settings: Settings) -> Job:
        return replace(
            job,
            # Accounting missed the end of a job that it calls live, since the controller has none.
            state=job.state if is_finished(job.state) else "unknown",
            gpus=None if settings.has_gpus and not settings.tracks_gpus else job.gpus,
            output=self._outputs.get((job.array, job.submitted), job.output),
        )


def interest(job: Job) -> tuple[bool, bool, bool]:
    """Orders the parts of one job: running, waiting, unsuccessful, completed."""
    return job.state == "completed", is_finished(job.state), job.state == "pending"


def _canonical(jobid: str) -> str | None:
    """Without leading zeros; None for an id that no job can have."""
    parts = [part.lstrip("0") or "0" for part in jobid.split("_")]
    limits = zip(parts, (_LARGEST_ID, notation.LARGEST_TASK), strict=False)
    if parts[0] == "0" or any(len(part) > 10 or int(part) > limit for part, limit in limits):
        return None
    return "_".join(parts)


def _whole_array(records: list[Job]) -> Found:
    """Each task counts under the first record that holds it."""
    ranges = [(job, tasks) for job in records for tasks in notation.tasks(job.task)]
    counted = bytearray(max((tasks.stop for _, tasks in ranges), default=0))
    states: Counter[str] = Counter()
    candidates = []
    for job, tasks in ranges:
        span = slice(tasks.start, tasks.stop, tasks.step)
        if new := counted[span].count(0):
            states[job.state] += new
            candidates.append((job, tasks[counted[span].index(0)]))
            counted[span] = b"\1" * len(tasks)
    if not candidates:
        return Found(records[0])
    job, task = min(candidates, key=lambda each: (interest(each[0]), each[1]))
    return Found(replace(job, task=str(task)), dict(sorted(states.items())))


def _newer(live: Job, recorded: Job) -> Job:
    """Accounting's record once it holds the end of this same run."""
    if not is_finished(live.state) or (live.state, live.ended) != (recorded.state, recorded.ended):
        return live
    # The database turns bytes that are not UTF-8 into "?", and these two may be part of a path.
    exact = replace(recorded, name=live.name, workdir=live.workdir, restarts=live.restarts)
    return replace(exact, gpus=live.gpus, output=live.output, batch_host=live.batch_host)
