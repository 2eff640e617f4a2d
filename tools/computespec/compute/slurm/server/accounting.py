"""What accounting remembers of a job."""

from computespec.compute.slurm.server import notation
from computespec.compute.slurm.server.commands import CommandFailed, Commands, Row
from computespec.compute.slurm.server.records import (
    Job,
    error_pattern,
    exit_code_of,
    is_finished,
    output_pattern,
)

_RECORD = (
    *("JobID", "JobIDRaw", "JobName", "User", "UID", "State", "NNodes", "NodeList", "NCPUS"),
    *("ReqMem", "Timelimit", "Elapsed", "Submit", "Start", "End", "WorkDir", "ExitCode"),
    *("Partition", "Account", "QOS", "AllocTRES", "ReqTRES"),
)
# Asked for where the release has them: since 21.08, 24.05 and 24.11.
_NEWER = ("SubmitLine", "StdOut", "StdErr", "Restarts", "SLUID")


async def record_fields(commands: Commands) -> tuple[str, ...]:
    known = (await commands.run("sacct", "--helpformat")).split()
    return (*_RECORD, *(field for field in _NEWER if field in known))


async def jobs(commands: Commands, fields: tuple[str, ...], jobid: str, *options: str) -> list[Job]:
    """The records of a job, of all an array's tasks, or of all a job's components."""
    rows = await commands.table("sacct", fields, "--allocations", *options, f"--jobs={jobid}")
    if not rows and "_" in jobid:
        # Tasks that never started share one row, which only the array's id finds.
        return await jobs(commands, fields, jobid.partition("_")[0], *options)
    return [job_of(row) for row in rows]


def job_of(row: Row) -> Job:
    array, _, tasks = row["JobID"].partition("_")
    leader, _, component = row["JobID"].partition("+")
    # "CANCELLED by 1000" is a state and a remark.
    state = row["State"].partition(" ")[0].lower()
    nodelist = notation.word(row["NodeList"])
    if output := row.get("StdOut") or None:
        output = output_pattern(output, row["WorkDir"], row["JobIDRaw"], is_task=bool(tasks))
    return Job(
        source="sacct",
        number=row["JobIDRaw"],
        array=array if tasks else row["JobIDRaw"],
        task=tasks.strip("[]"),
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
        ended=notation.moment(row["End"]) if is_finished(state) or state == "requeued" else "",
        workdir=row["WorkDir"],
        exit_code=exit_code_of(state, row["ExitCode"]),
        partition=row["Partition"],
        account=row["Account"],
        qos=row["QOS"],
        output=output,
        error_output=output and error_pattern(row.get("StdErr", ""), row["StdOut"]),
        batch_host=next(iter(notation.hosts(nodelist)), ""),
        submit_line=row.get("SubmitLine", ""),
        leader=leader if component else "",
        restarts=int(row["Restarts"]) if row.get("Restarts", "").isdigit() else None,
        sluid=notation.word(row.get("SLUID", "")),
    )


async def batch_script(commands: Commands, job: Job) -> str:
    """A job's script. Empty or `NONE` unless the site stores it and lets this user read it."""
    try:
        text = await commands.run("sacct", "--local", "--batch-script", f"--jobs={job.id}")
    except CommandFailed:
        return ""
    return text.partition("-\n")[2]
