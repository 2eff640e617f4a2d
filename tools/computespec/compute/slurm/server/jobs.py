"""`action=job` and `action=queue`."""

from collections import Counter
from dataclasses import replace
from typing import Any

from computespec.compute.slurm.server import controller, notation
from computespec.compute.slurm.server.allocations import allocations
from computespec.compute.slurm.server.cluster import Cluster, Found, interest
from computespec.compute.slurm.server.outputs import output_path
from computespec.compute.slurm.server.places import place_in
from computespec.compute.slurm.server.records import Job, holds_resources
from computespec.compute.slurm.server.refusals import UNAVAILABLE, ClusterUnavailable

_ATTEMPTS = 3
_AS_RECORDED = (
    *("name", "user", "state", "reason", "nodes", "nodelist", "gpus", "cpus", "mem"),
    *("time_limit", "elapsed", "submitted", "started", "est_start", "ended", "workdir"),
    *("exit_code", "partition", "account", "qos", "source"),
)
_OF_A_COMPONENT = (
    *("id", "state", "nodes", "nodelist", "gpus", "cpus", "mem", "partition", "exit_code"),
)
_UNKNOWN_PLACE = "the cluster hides other users' jobs (PrivateData), so the place is not known"


async def job_answer(cluster: Cluster, jobid: str) -> dict[str, Any]:
    found, place = await _placed(cluster, jobid)
    parts = found.components or [found.job]
    holders = [each for each in parts if holds_resources(each.state)]
    may_hold_gpus = holders and (await cluster.settings()).has_gpus
    held = await allocations(cluster.commands, holders) if may_hold_gpus else {}
    parts = [
        replace(each, gpus=sum(held[each.number].values())) if held.get(each.number) else each
        for each in parts
    ]
    record = {"id": jobid, **_fields(_combined(parts), _AS_RECORDED)}
    record["stdout"] = await output_path(cluster, await cluster.last_run(found.job))
    record["gpu_alloc"] = dict(sum(map(Counter, held.values()), Counter[str]()))
    metrics: dict[str, Any] = {"gpus": [], "series": None, "error": UNAVAILABLE}
    answer = {"job": record, **place, "metrics": metrics, **array_summary(found)}
    if found.components:
        answer["components"] = [_fields(each, _OF_A_COMPONENT) for each in parts]
    return answer


async def queue_answer(cluster: Cluster, jobid: str) -> dict[str, Any]:
    found, place = await _placed(cluster, jobid)
    return {"jobid": jobid, "state": _state(found), **place, **array_summary(found)}


def array_summary(found: Found) -> dict[str, Any]:
    """Says which task an answer about a whole array describes, and how the others stand."""
    return {"array": {"task": found.job.id, "states": found.tasks}} if found.tasks else {}


def _fields(job: Job, names: tuple[str, ...]) -> dict[str, Any]:
    return {name: getattr(job, name) for name in names}


def _state(found: Found) -> str:
    return min(found.components or [found.job], key=interest).state


def _combined(parts: list[Job]) -> Job:
    """A heterogeneous job as one: all that it holds, and how its most telling component stands."""
    if len(parts) == 1:
        return parts[0]
    telling = min(parts, key=interest)
    gpus = [each.gpus for each in parts if each.gpus is not None]
    return replace(
        parts[0],
        state=telling.state,
        reason=telling.reason,
        exit_code=telling.exit_code,
        ended=telling.ended and max(each.ended for each in parts),
        nodes=sum(each.nodes for each in parts),
        nodelist=",".join(each.nodelist for each in parts if each.nodelist),
        gpus=sum(gpus) if len(gpus) == len(parts) else None,
        cpus=sum(each.cpus for each in parts),
        mem=notation.total_memory([each.mem for each in parts]),
    )


async def _placed(cluster: Cluster, jobid: str) -> tuple[Found, dict[str, Any]]:
    """The job, and what an answer says of its place. It may start between the two questions."""
    for _ in range(_ATTEMPTS):
        found = await cluster.find(jobid)
        if _state(found) != "pending":
            return found, {"queue": None}
        if (await cluster.settings()).hides_jobs:
            return found, {"queue": None, "queue_note": _UNKNOWN_PLACE}
        ids = [each.id for each in found.components or [found.job]]
        if place := place_in(await controller.waiting(cluster.commands), ids):
            return found, {"queue": place}
    raise ClusterUnavailable(f"job {jobid[:40]} is pending but not in the queue; try again")
