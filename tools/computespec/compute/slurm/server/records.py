"""A job, whether the controller or accounting told of it."""

from dataclasses import dataclass
from typing import Literal

_FINISHED = frozenset(
    (
        *("boot_fail", "cancelled", "completed", "deadline", "failed", "node_fail"),
        *("out_of_memory", "preempted", "revoked", "timeout"),
    )
)
_HOLDING = frozenset(("configuring", "resizing", "running", "signaling", "stopped", "suspended"))
_FAILED = frozenset(("boot_fail", "deadline", "failed", "node_fail", "out_of_memory", "timeout"))


def holds_resources(state: str) -> bool:
    return state in _HOLDING


def is_finished(state: str) -> bool:
    return state in _FINISHED


def exit_code_of(state: str, printed: str) -> str:
    """Slurm prints `0:0` for a failed job whose code it lacks, and that would read as success."""
    return "" if state in _FAILED and printed == "0:0" else printed


def job_id(number: str, array: str, task: str) -> str:
    """The id that users know a job by. An array's task has a number of its own as well."""
    if not task:
        return number
    return f"{array}_{task}" if task.isdigit() else f"{array}_[{task}]"


def default_output(is_task: bool) -> str:
    return "slurm-%A_%a.out" if is_task else "slurm-%j.out"


def output_pattern(printed: str, workdir: str, number: str, is_task: bool) -> str:
    """For a job that named no file Slurm makes a path up, which is not quite a pattern.

    A `%` in its folder stands for itself, and 22.05 gives an array's task the wrong name.
    """
    made_up = (f"slurm-{number}.out", default_output(is_task), "", "N/A")
    return default_output(is_task) if printed.removeprefix(f"{workdir}/") in made_up else printed


def error_pattern(printed: str, printed_output: str) -> str:
    """The pattern of a separate file for errors. Without one, Slurm may repeat the output's."""
    return "" if printed in (printed_output, "N/A", "(null)") else printed


@dataclass(frozen=True, kw_only=True)
class Job:
    source: Literal["scontrol", "sacct"]
    number: str
    # The number of its array and its index there; its own number and nothing outside an array.
    # Tasks that wait together share a record, whose `task` is their ranges, such as `2-99%4`.
    array: str
    task: str
    name: str
    user: str
    uid: int
    state: str
    reason: str
    nodes: int
    nodelist: str
    # None when nothing recorded it.
    gpus: int | None
    cpus: int
    mem: str
    time_limit: str
    elapsed: str
    submitted: str
    started: str
    est_start: str
    ended: str
    workdir: str
    exit_code: str
    partition: str
    account: str
    qos: str
    # The pattern that names its output file. Empty when it has none, None when that is forgotten.
    output: str | None
    # Likewise for its errors. Empty too when they go to the output file.
    error_output: str | None = ""
    # Its multi-category security label, which is free text where the site sets no rules.
    label: str = ""
    batch_host: str = ""
    submit_line: str = ""
    # The number of the heterogeneous job that it is a component of.
    leader: str = ""
    # How often it had been requeued before this run. None when nothing recorded it.
    restarts: int | None = None
    # What is doubtful about `exit_code`.
    exit_code_note: str = ""
    # Whether this run is over, and the job has gone back to the queue.
    requeued: bool = False
    # The id that Slurm gives each run, since 24.11.
    sluid: str = ""

    @property
    def has_run(self) -> bool:
        return bool(self.started) or self.requeued

    @property
    def id(self) -> str:
        return job_id(self.number, self.array, self.task)
