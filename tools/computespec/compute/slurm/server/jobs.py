"""`action=job` and `action=queue`."""

from collections import Counter
from typing import Any

from computespec.compute.families.slurm_read.queue import MOST_AHEAD
from computespec.compute.slurm.server import controller
from computespec.compute.slurm.server.allocations import allocations
from computespec.compute.slurm.server.cluster import Cluster, Found
from computespec.compute.slurm.server.outputs import output_path
from computespec.compute.slurm.server.records import holds_resources
from computespec.compute.slurm.server.refusals import UNAVAILABLE, ClusterUnavailable

_ATTEMPTS = 3
_AS_RECORDED = (
    *("name", "user", "state", "reason", "nodes", "nodelist", "gpus", "cpus", "mem"),
    *("time_limit", "elapsed", "submitted", "started", "est_start", "ended", "workdir"),
    *("exit_code", "partition", "account", "qos", "source"),
)


async def job_answer(cluster: Cluster, jobid: str) -> dict[str, Any]:
    found, place = await _placed(cluster, jobid)
    job = found.job
    record = {"id": jobid, **{name: getattr(job, name) for name in _AS_RECORDED}}
    record["stdout"] = await output_path(cluster.commands, job)
    record["gpu_alloc"] = {}
    may_hold_gpus = holds_resources(job.state) and (await cluster.settings()).has_gpus
    if may_hold_gpus and (held := (await allocations(cluster.commands, [job])).get(job.number)):
        record.update(gpu_alloc=held, gpus=sum(held.values()))
    metrics: dict[str, Any] = {"gpus": [], "series": None, "error": UNAVAILABLE}
    return {"job": record, "queue": place, "metrics": metrics, **array_summary(found)}


async def queue_answer(cluster: Cluster, jobid: str) -> dict[str, Any]:
    found, place = await _placed(cluster, jobid)
    return {"jobid": jobid, "state": found.job.state, "queue": place, **array_summary(found)}


def array_summary(found: Found) -> dict[str, Any]:
    """Says which task an answer about a whole array describes, and how the others stand."""
    if not found.array:
        return {}
    states = Counter(task.state for task in found.array)
    return {"array": {"task": found.job.id, "states": dict(sorted(states.items()))}}


async def _placed(cluster: Cluster, jobid: str) -> tuple[Found, dict[str, Any] | None]:
    """The job, and its place while it is pending. It may start between the two questions."""
    for _ in range(_ATTEMPTS):
        found = await cluster.find(jobid)
        if found.job.state != "pending":
            return found, None
        reasons = await controller.waiting(cluster.commands)
        if found.job.id in reasons:
            order = list(reasons)
            before = order[: order.index(found.job.id)]
            return found, {
                "position": len(before) + 1,
                "total": len(order),
                "ahead": [{"id": each, "reason": reasons[each]} for each in before[-MOST_AHEAD:]],
                "ahead_total": len(before),
            }
    raise ClusterUnavailable(f"job {jobid} is pending but not in the queue; try again")
