"""What accounting remembers: finished jobs, and GPU hours."""

from collections import Counter
from dataclasses import replace

from computespec.compute.slurm.server import notation
from computespec.compute.slurm.server.commands import CommandFailed, Commands, Row
from computespec.compute.slurm.server.records import Job, is_finished, output_pattern

_RECORD = (
    *("JobID", "JobIDRaw", "JobName", "User", "UID", "State", "NNodes", "NodeList", "NCPUS"),
    *("ReqMem", "Timelimit", "Elapsed", "Submit", "Start", "End", "WorkDir", "ExitCode"),
    *("Partition", "Account", "QOS", "AllocTRES", "ReqTRES"),
)
# Asked for where the release has them: since 21.08 and 24.05.
_NEWER = ("SubmitLine", "StdOut")


async def record_fields(commands: Commands) -> tuple[str, ...]:
    known = (await commands.run("sacct", "--helpformat")).split()
    return (*_RECORD, *(field for field in _NEWER if field in known))


async def jobs(commands: Commands, fields: tuple[str, ...], jobid: str) -> list[Job]:
    """The job, or every task of an array."""
    rows = await commands.table("sacct", fields, "--allocations", f"--jobs={jobid}")
    if not rows and "_" in jobid:
        # Tasks that never started share one row, which only the array's id finds.
        return await jobs(commands, fields, jobid.partition("_")[0])
    return [job for row in rows for job in jobs_of(row)]


def jobs_of(row: Row) -> list[Job]:
    array, _, tasks = row["JobID"].partition("_")
    # "CANCELLED by 1000" is a state and a remark.
    state = row["State"].partition(" ")[0].lower()
    nodelist = notation.word(row["NodeList"])
    if output := row.get("StdOut") or None:
        output = output_pattern(output, row["WorkDir"], row["JobIDRaw"], is_task=bool(tasks))
    job = Job(
        source="sacct",
        number=row["JobIDRaw"],
        array=array if tasks else row["JobIDRaw"],
        task="",
        name=row["JobName"],
        user=row["User"],
        uid=notation.number(row["UID"]),
        state=state,
        reason="",
        nodes=notation.number(row["NNodes"]),
        nodelist=nodelist,
        gpus=notation.tres_gpus(row["AllocTRES"] or row["ReqTRES"]),
        cpus=notation.number(row["NCPUS"]),
        mem=row["ReqMem"],
        time_limit=row["Timelimit"],
        elapsed=row["Elapsed"],
        submitted=notation.moment(row["Submit"]),
        started=notation.moment(row["Start"]) if nodelist else "",
        est_start="",
        ended=notation.moment(row["End"]) if is_finished(state) else "",
        workdir=row["WorkDir"],
        exit_code=row["ExitCode"],
        partition=row["Partition"],
        account=row["Account"],
        qos=row["QOS"],
        output=output,
        batch_host=next(iter(notation.hosts(nodelist)), ""),
        submit_line=row.get("SubmitLine", ""),
    )
    return [replace(job, task=task) for task in notation.tasks(tasks)] if tasks else [job]


async def batch_script(commands: Commands, job: Job) -> str:
    """Empty or `NONE` unless the site stores scripts and lets this user read this one."""
    try:
        text = await commands.run("sacct", "--batch-script", f"--jobs={job.id}")
    except CommandFailed:
        return ""
    return text.partition("-\n")[2]


async def gpu_hours(commands: Commands, month: str) -> dict[str, float]:
    """By user, counting only the part of each run that falls in the month."""
    window = (f"--starttime={month}-01T00:00:00", "--endtime=now", "--truncate")
    # A requeued job has a record for each run, and the earlier ones count as duplicates.
    options = ("--allusers", "--allocations", "--duplicates", *window)
    seconds: Counter[str] = Counter()
    for row in await commands.table("sacct", ("User", "ElapsedRaw", "AllocTRES"), *options):
        if gpus := notation.tres_gpus(row["AllocTRES"]):
            seconds[row["User"]] += gpus * notation.number(row["ElapsedRaw"])
    return {user: round(total / 3600, 4) for user, total in sorted(seconds.items())}
