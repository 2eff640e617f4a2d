"""What the controller knows now: its settings, nodes and jobs."""

import getpass
import os
import re
from typing import Any, NamedTuple

from computespec.compute.slurm.server import notation
from computespec.compute.slurm.server.commands import CommandFailed, Commands, Row
from computespec.compute.slurm.server.records import (
    Job,
    error_pattern,
    exit_code_of,
    is_finished,
    job_id,
    output_pattern,
)
from computespec.compute.slurm.server.refusals import ClusterUnavailable

_ID = ("JobID", "ArrayJobID", "ArrayTaskID")
_GPU_REQUEST = ("tres-per-job", "tres-per-node", "tres-per-task", "tres-per-socket")
_QUEUE = (
    *(*_ID, "Name", "MCSLabel", "UserName", "State", "Reason", "TimeUsed", "NodeList"),
    *("tres-alloc", *_GPU_REQUEST, "NumNodes", "NumTasks", "Sockets"),
)
_RECORD = (
    *(*_QUEUE, "UserID", "NumCPUs", "MinMemory", "TimeLimit", "SubmitTime", "StartTime"),
    *("EndTime", "WorkDir", "STDOUT", "exit_code", "Partition", "Account", "QOS"),
    *("BatchFlag", "BatchHost", "HetJobID", "RestartCnt", "STDERR"),
)
_NODE = ("NodeList", "StateLong", "StateComplete", "Gres", "GresUsed")
# sinfo appends these to a state; its complete state spells the same flags out.
_STATE_MARKS = "*~#!%$@^-+"
_NO_TASK_COUNT = 0xFFFFFFFE


class Settings(NamedTuple):
    cluster: str
    has_accounting: bool
    has_gpus: bool
    # Accounting holds GPU counts only where the site asked for that.
    tracks_gpus: bool
    # Which of `jobs` and `nodes` PrivateData keeps from this user.
    hidden: frozenset[str]
    # Seconds for which the controller keeps a finished job.
    remembers_for: int
    # One more than the highest task that a new array may have.
    array_size: int
    # The year and month, such as (22, 5).
    release: tuple[int, ...]


class Waiting(NamedTuple):
    """A pending job, or a run of an array's pending tasks under the array's number."""

    number: str
    tasks: range | None
    reason: str


class Queued(NamedTuple):
    number: str
    id: str
    name: str
    label: str
    user: str
    state: str
    reason: str
    time: str
    nodelist: str
    gpus: int


async def settings(commands: Commands) -> Settings:
    text = await commands.run("scontrol", "show", "config")
    pairs = (line.partition("=") for line in text.split("\n"))
    values = {name.strip(): notation.word(value.strip()) for name, _, value in pairs}
    if not values.get("ClusterName"):
        raise ClusterUnavailable("scontrol did not name the cluster")
    hidden = frozenset(values.get("PrivateData", "").split(",")) & {"jobs", "nodes"}
    if hidden and await _is_operator(commands, values.get("SlurmUser", "")):
        hidden = frozenset()
    return Settings(
        cluster=values["ClusterName"],
        has_accounting=values.get("AccountingStorageType", "").endswith("slurmdbd"),
        has_gpus="gpu" in values.get("GresTypes", "").split(","),
        tracks_gpus=any(
            each.partition(":")[0] == "gres/gpu"
            for each in values.get("AccountingStorageTRES", "").split(",")
        ),
        hidden=hidden,
        remembers_for=notation.number(values.get("MinJobAge", "")),
        array_size=notation.number(values.get("MaxArraySize", "")),
        release=tuple(map(notation.number, values.get("SLURM_VERSION", "").split(".")[:2])),
    )


async def _is_operator(commands: Commands, slurm_user: str) -> bool:
    """Whether this user is one of those whom PrivateData does not bind."""
    uid = os.geteuid()
    if uid == 0 or slurm_user.endswith(f"({uid})"):
        return True
    try:
        users = f"users={getpass.getuser()}"
        text = await commands.run("scontrol", "show", "assoc_mgr", "flags=users", users)
    except (CommandFailed, KeyError, OSError):
        return False
    return bool(re.search(rf"^UserName=\S+\({uid}\) .* AdminLevel=(Operator|Admin)", text, re.M))


async def host_name(commands: Commands, node: str) -> str | None:
    """The short name of a node's machine, which need not be the node's. None if that is private."""
    rows = await _node_rows(commands, ("NodeList", "NodeHost"), f"--nodes={node}")
    if rows is None:
        return None
    names = (notation.word(row["NodeHost"]) for row in rows if row["NodeList"] == node)
    return (next(names, "") or node).partition(".")[0]


async def nodes(commands: Commands) -> dict[str, dict[str, Any]] | None:
    """The nodes by name, or None if they are private."""
    rows = await _node_rows(commands, _NODE)
    if rows is None:
        return None
    return {name: _node(row) for row in rows for name in notation.hosts(row["NodeList"])}


async def _node_rows(
    commands: Commands, fields: tuple[str, ...], *options: str
) -> list[Row] | None:
    """A row for each node in each of its partitions. None if PrivateData hides either."""
    try:
        return await commands.table("sinfo", fields, "--all", "--Node", *options)
    except CommandFailed as failure:
        if "Access/permission denied" in str(failure):
            return None
        raise


def _node(row: Row) -> dict[str, Any]:
    return {
        "state": row["StateLong"].rstrip(_STATE_MARKS).lower(),
        "flags": [flag.strip(_STATE_MARKS) for flag in row["StateComplete"].lower().split("+")[1:]],
        "gpus_alloc": notation.gres_gpus(row["GresUsed"]),
        "gpus_total": notation.gres_gpus(row["Gres"]),
        "jobs": [],
    }


async def queue(commands: Commands) -> list[Queued]:
    rows = await commands.table("squeue", _QUEUE, "--all", "--sort=-t,-p,i")
    # A revoked job is the trace of one that another cluster of the federation took.
    return [_queued(row) for row in rows if row["State"] != "REVOKED"]


async def waiting(commands: Commands) -> list[Waiting]:
    """The pending jobs, in the order that the scheduler tries them."""
    options = ("--all", "--states=PENDING", "--priority", "--sort=-p,i")
    reasons: dict[tuple[str, str], str] = {}
    # A job that may run in several partitions is listed for each; its first place counts.
    for row in await commands.table("squeue", (*_ID, "State", "Reason"), *options):
        if row["State"] == "PENDING":
            reasons.setdefault(_identity(row)[1:], row["Reason"])
    found = []
    for (number, tasks), reason in reasons.items():
        if tasks:
            found += [Waiting(number, each, reason) for each in notation.tasks(tasks)]
        else:
            found.append(Waiting(number, None, reason))
    return found


async def jobs(commands: Commands, jobid: str) -> list[Job]:
    """The job, with all its tasks or components. The controller forgets it soon after its end."""
    options = ("--all", "--states=all", f"--jobs={jobid}")
    try:
        return [job_of(row) for row in await commands.table("squeue", _RECORD, *options)]
    except CommandFailed as failure:
        if "Invalid job id" in str(failure):
            return []
        raise


def _identity(row: Row) -> tuple[str, str, str]:
    task = notation.word(row["ArrayTaskID"])
    return row["JobID"], row["ArrayJobID"] if task else row["JobID"], task


def _queued(row: Row) -> Queued:
    return Queued(
        number=row["JobID"],
        id=job_id(*_identity(row)),
        name=row["Name"],
        label=row["MCSLabel"],
        user=row["UserName"],
        state=row["State"].lower(),
        reason=row["Reason"],
        time=row["TimeUsed"],
        nodelist=notation.word(row["NodeList"]),
        gpus=_gpus(row),
    )


def job_of(row: Row) -> Job:
    number, array, task = _identity(row)
    state, start = row["State"].lower(), notation.moment(row["StartTime"])
    batch_host = notation.word(row["BatchHost"])
    nodelist = notation.word(row["NodeList"])
    # A job cancelled while it waited is given the time of that as its start.
    has_run = state != "pending" and bool(nodelist or batch_host)
    tracked_memory = re.search("(?:^|,)mem=([^,]+)", row["tres-alloc"])
    output = output_pattern(row["STDOUT"], row["WorkDir"], number, is_task=bool(task))
    is_batch = row["BatchFlag"] != "0"
    return Job(
        source="scontrol",
        number=number,
        array=array,
        task=task,
        name=row["Name"],
        label=row["MCSLabel"],
        user=row["UserName"],
        uid=notation.number(row["UserID"]),
        state=state,
        reason=notation.word(row["Reason"]),
        nodes=notation.number(row["NumNodes"]),
        nodelist=nodelist,
        gpus=_gpus(row),
        cpus=notation.number(row["NumCPUs"]),
        mem=tracked_memory[1] if tracked_memory else row["MinMemory"],
        time_limit=notation.duration(row["TimeLimit"]),
        elapsed=notation.duration(row["TimeUsed"]),
        submitted=notation.moment(row["SubmitTime"]),
        started=start if has_run else "",
        est_start=start if state == "pending" else "",
        # Until then the end time is only when its limit will be up.
        ended=notation.moment(row["EndTime"]) if is_finished(state) else "",
        workdir=row["WorkDir"],
        exit_code=exit_code_of(state, _exit_code(row["exit_code"])),
        partition=row["Partition"],
        account=notation.word(row["Account"]),
        qos=notation.word(row["QOS"]),
        output=output if is_batch else "",
        error_output=error_pattern(row["STDERR"], row["STDOUT"]) if is_batch else "",
        batch_host=batch_host,
        leader=row["HetJobID"] if notation.number(row["HetJobID"]) else "",
        restarts=notation.number(row["RestartCnt"]),
    )


def _gpus(row: Row) -> int:
    """A job's GPUs as tracked, or else as it asked: for the job, a node, a task or a socket."""
    if tracked := notation.tres_gpus(row["tres-alloc"]):
        return tracked
    nodes, tasks = notation.number(row["NumNodes"]), notation.number(row["NumTasks"])
    sockets = nodes * (notation.number(row["Sockets"]) or 1)
    units = (1, nodes, tasks if 0 < tasks < _NO_TASK_COUNT else nodes, sockets)
    return max(
        notation.gres_gpus(row[field]) * count
        for field, count in zip(_GPU_REQUEST, units, strict=True)
    )


def _exit_code(text: str) -> str:
    """Spell a code as `status:signal`. Some releases pack the two into one number, like `wait`."""
    if ":" in text:
        return text
    packed = notation.number(text)
    return f"0:{packed & 0x7F}" if packed & 0x7F else f"{packed >> 8 & 0xFF}:0"
