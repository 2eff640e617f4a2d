"""One cluster, and the finding of a job in it, from the controller's records and accounting's."""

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
# Before this release, sacct takes 128 off a status of 128 or more.
_WHOLE_EXIT_CODES = (25, 11)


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
        # Older accounting lacks output paths and whole exit codes, so the controller's records
        # are kept, by job number and submit time.
        self._seen: OrderedDict[tuple[str, str], Job] = OrderedDict()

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
        """Every record of an id, the most current first. A later one may repeat a task."""
        settings = await self.settings()
        number, _, task = jobid.partition("_")
        # squeue crashes on a task past MaxArraySize, though an older array may have one.
        asked = number if task and 0 < settings.array_size <= int(task) else jobid
        live = {job.id: job for job in await controller.jobs(self.commands, asked)}
        for job in live.values():
            self._seen[job.number, job.submitted] = job
            # An array's tasks share their patterns, so one that was seen tells of the others.
            self._seen.setdefault((job.array, job.submitted), job)
        while len(self._seen) > MOST_REMEMBERED:
            self._seen.popitem(last=False)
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
        """A job that only accounting has, with what the controller told of it earlier."""
        seen = self._seen.get((job.number, job.submitted))
        if like := seen or self._seen.get((job.array, job.submitted)):
            job = replace(job, output=like.output, error_output=like.error_output)
        if seen and (seen.number, seen.state, seen.ended) == (job.number, job.state, job.ended):
            job = replace(job, exit_code=seen.exit_code)
        elif job.state == "failed" and settings.release < _WHOLE_EXIT_CODES:
            job = replace(job, exit_code_note=_doubt_about(job.exit_code))
        return replace(
            job,
            # Accounting missed the end of a job that it calls live, since the controller has none.
            state=job.state if is_finished(job.state) else "unknown",
            gpus=None if settings.has_gpus and not settings.tracks_gpus else job.gpus,
        )


def telling_order(job: Job) -> tuple[bool, bool, bool]:
    """A sort key for the parts of one job: running, waiting, unsuccessful, completed."""
    return job.state == "completed", is_finished(job.state), job.state == "pending"


def _canonical(jobid: str) -> str | None:
    """The id without leading zeros, or None if no job can have it."""
    parts = [part.lstrip("0") or "0" for part in jobid.split("_")]
    limits = zip(parts, (_LARGEST_ID, notation.LARGEST_TASK), strict=False)
    if parts[0] == "0" or any(len(part) > 10 or int(part) > limit for part, limit in limits):
        return None
    return "_".join(parts)


def _whole_array(records: list[Job]) -> Found:
    """Count an array's tasks by state, each under the first record that holds it."""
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
    job, task = min(candidates, key=lambda each: (telling_order(each[0]), each[1]))
    return Found(replace(job, task=str(task)), dict(sorted(states.items())))


def _newer(live: Job, recorded: Job) -> Job:
    """Accounting's record once it holds the whole of this same run, and else the controller's."""
    # A quick job's end reaches accounting before its start. Till then it is root's, in no folder.
    is_whole = recorded.uid == live.uid and bool(recorded.workdir)
    has_same_end = (live.state, live.ended) == (recorded.state, recorded.ended)
    if not (is_finished(live.state) and is_whole and has_same_end):
        return live
    return replace(
        recorded,
        # The database turns bytes that are not UTF-8 into "?", and these two may be in a path.
        name=live.name,
        workdir=live.workdir,
        restarts=live.restarts,
        gpus=live.gpus,
        exit_code=live.exit_code,
        output=live.output,
        error_output=live.error_output,
        batch_host=live.batch_host,
    )


def _doubt_about(exit_code: str) -> str:
    """What else a failed job's code may have been, as an older sacct prints it."""
    status, _, signal = (exit_code or "0:0").partition(":")
    if signal != "0":
        return ""
    higher = notation.number(status) + 128
    return (
        f"this release's sacct takes 128 off a higher status, so the job may have exited {higher}"
    )
