"""`action=job` and `action=queue`."""

import re
from collections import Counter
from contextlib import suppress
from dataclasses import replace
from typing import Any

from computespec.compute.slurm.server import controller, notation
from computespec.compute.slurm.server.allocations import Allocation, allocations
from computespec.compute.slurm.server.cluster import Cluster, Found, telling_order
from computespec.compute.slurm.server.outputs import output_paths
from computespec.compute.slurm.server.places import place_in
from computespec.compute.slurm.server.records import Job, holds_resources
from computespec.compute.slurm.server.refusals import UNAVAILABLE, ClusterUnavailable, Refusal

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
_UNKNOWN_SPREAD = "the cluster hides its nodes (PrivateData), so the GPUs on each are not known"


async def job_answer(cluster: Cluster, jobid: str) -> dict[str, Any]:
    found, place = await _placed(cluster, jobid)
    parts = found.components or [found.job]
    holders = [each for each in parts if holds_resources(each.state)]
    held = await _gpus_held(cluster, holders)
    parts = [
        replace(each, gpus=sum(held[each.number].values())) if held.get(each.number) else each
        for each in parts
    ]
    job = _combined(parts)
    record = {"id": jobid, **_fields(job, _AS_RECORDED)}
    paths = await output_paths(cluster, await cluster.last_run(found.job))
    record |= {"stdout": paths.stdout, "stderr": paths.stderr or paths.stdout}
    record["gpu_alloc"] = dict(sum(map(Counter, held.values()), Counter[str]()))
    if job.exit_code_note:
        record["exit_code_note"] = job.exit_code_note
    is_spread_unknown = any(each.gpus and each.number not in held for each in holders)
    if is_spread_unknown and "nodes" in (await cluster.settings()).hidden:
        record["gpu_alloc_note"] = _UNKNOWN_SPREAD
    metrics: dict[str, Any] = {"gpus": [], "series": None, "error": UNAVAILABLE}
    answer = {"job": record, **place, "metrics": metrics, **array_summary(found)}
    if found.components:
        answer["components"] = [_fields(each, _OF_A_COMPONENT) for each in parts]
    return answer


async def queue_answer(cluster: Cluster, jobid: str) -> dict[str, Any]:
    found, place = await _placed(cluster, jobid)
    return {"jobid": jobid, "state": _state(found), **place, **array_summary(found)}


async def id_to_use(cluster: Cluster, jobid: object) -> str:
    """Advice on an id that Slurm prints and a call cannot have. Empty for any other."""
    parts = re.fullmatch(r"([0-9]{1,10})(?:\+([0-9]{1,3})|(_\[.*)|(_[0-9]+)?\.\w+)", str(jobid))
    if parts is None:
        return ""
    number, offset, tasks, task = parts.groups("")
    if tasks:
        return f'use "{number}" for the whole array, or "{number}_N" for its task N'
    if not offset:
        return f'a step is no job, so use "{number}{task}"'
    with suppress(Refusal, IndexError):
        component = (await cluster.find(number)).components[int(offset)]
        if component.number != number:
            return f'use "{component.number}" for that component, or "{number}" for the whole job'
    return f'use "{number}" for the whole job, whose answer lists its "components"'


def array_summary(found: Found) -> dict[str, Any]:
    """Says which task an answer about a whole array describes, and how the others stand."""
    return {"array": {"task": found.job.id, "states": found.tasks}} if found.tasks else {}


async def _gpus_held(cluster: Cluster, holders: list[Job]) -> dict[str, Allocation]:
    """The GPUs on each node, by job number."""
    settings = await cluster.settings()
    if not settings.has_gpus:
        return {}
    if "nodes" not in settings.hidden:
        return await allocations(cluster.commands, holders)
    # `scontrol --details` crashes where nodes are private. A job on one node needs no details.
    on_one_node = (each for each in holders if each.nodes == 1)
    return {each.number: {each.nodelist: each.gpus} for each in on_one_node if each.gpus}


def _fields(job: Job, names: tuple[str, ...]) -> dict[str, Any]:
    return {name: getattr(job, name) for name in names}


def _state(found: Found) -> str:
    return min(found.components or [found.job], key=telling_order).state


def _combined(parts: list[Job]) -> Job:
    """A heterogeneous job as one: all that it holds, and how its most telling component stands."""
    if len(parts) == 1:
        return parts[0]
    telling = min(parts, key=telling_order)
    gpus = [each.gpus for each in parts if each.gpus is not None]
    return replace(
        parts[0],
        state=telling.state,
        reason=telling.reason,
        exit_code=telling.exit_code,
        exit_code_note=telling.exit_code_note,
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
        if "jobs" in (await cluster.settings()).hidden:
            return found, {"queue": None, "queue_note": _UNKNOWN_PLACE}
        ids = [each.id for each in found.components or [found.job]]
        if place := place_in(await controller.waiting(cluster.commands), ids):
            return found, {"queue": place}
    raise ClusterUnavailable(f"job {jobid[:40]} is pending but not in the queue; try again")
