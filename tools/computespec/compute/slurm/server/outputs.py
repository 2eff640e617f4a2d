"""Where a job's record says that its output is."""

import os
import re
import time
from collections.abc import Iterator
from contextlib import suppress

from computespec.compute.slurm.server import accounting
from computespec.compute.slurm.server.commands import Commands
from computespec.compute.slurm.server.records import Job, default_output

MOST_TASK_FILES = 128
# Seconds by which a file server's clock may differ from the scheduler's.
CLOCK_SLACK = 120
_WIDEST_NUMBER = 10
_NO_TASK = str(0xFFFFFFFE)
_SYMBOL = re.compile("%([0-9]{0,9})(.)")
_NAMES_THE_JOB = re.compile("%[0-9]*[AJj]")
_OUTPUT_OPTION = re.compile(r"""\s(?:-o\s*|--out(?:put)?[=\s]\s*)("[^"]*"|'[^']*'|\S+)""")
_FREE_TEXT_OPTION = re.compile(r"\s--(?:wrap|comment)\b")


async def output_path(commands: Commands, job: Job) -> str:
    """The path of the batch script's standard output. Empty when the record leads to none."""
    if job.output is not None:
        return job.output and expand(job.output, job)
    if not job.started:
        return ""
    script = await accounting.batch_script(commands, job)
    patterns = [*requested_outputs(job, script), default_output(bool(job.task))]
    return await commands.on_disk("finding the log", lambda _: _first_written(patterns, job))


def expand(pattern: str, job: Job) -> str:
    """A file name pattern as Slurm fills it in for the batch step."""
    if "\\" in pattern:
        return os.path.join(job.workdir, re.sub(r"\\(.?)", r"\1", pattern))
    task = job.task or _NO_TASK
    numbers = {"A": job.array, "a": task, "b": task[-1], "J": job.number, "j": job.number}
    numbers |= {"n": "0", "t": "0"}
    words = {"%": "%", "N": job.batch_host, "s": "batch", "u": job.user, "x": job.name}

    def fill(symbol: re.Match[str]) -> str:
        width, letter = min(int(symbol[1] or 0), _WIDEST_NUMBER), symbol[2]
        if letter in numbers:
            return numbers[letter].zfill(width)
        return words.get(letter) or symbol[0]

    filled = _SYMBOL.sub(fill, pattern)
    return filled if pattern.startswith("/") else f"{job.workdir.rstrip('/')}/{filled}"


def requested_outputs(job: Job, script: str) -> Iterator[str]:
    """What `--output` may have been, on the command line and then in the script's directives."""
    yield from _output_options(job.submit_line, job)
    directives = []
    for each in script.split("\n"):
        if each.strip() and not each.lstrip().startswith("#"):
            break
        if each.startswith("#SBATCH"):
            directives += _output_options(each.partition(" #")[0], job)
    yield from (each.strip("\"'") for each in reversed(directives))


def _output_options(line: str, job: Job) -> list[str]:
    # Accounting keeps a command line without its quoting, so free text is taken out first.
    for text in (job.name, job.workdir):
        if re.search(r"(?:^|\s)-", text):
            line = line.replace(text, "text")
    return _OUTPUT_OPTION.findall(_FREE_TEXT_OPTION.split(line)[0])


def _first_written(patterns: list[str], job: Job) -> str:
    """A guess counts when the file bears the job's number, or was last written while it ran."""
    for pattern in patterns:
        path = expand(pattern, job)
        with suppress(OSError, ValueError):
            written = os.lstat(path).st_mtime
            if _NAMES_THE_JOB.search(pattern):
                return path
            if _seconds(job.started) - CLOCK_SLACK <= written <= _seconds(job.ended) + CLOCK_SLACK:
                return path
    return ""


def _seconds(moment: str) -> float:
    return time.mktime(time.strptime(moment, "%Y-%m-%dT%H:%M:%S"))


def task_files(stdout: str, job: Job) -> list[str]:
    """The regular files beside the output that are named `*_<jobid>_<rank>.out`, by rank."""
    folder, own = os.path.split(stdout)
    name = re.compile(rf"(.*)_(?:{re.escape(job.id)}|{re.escape(job.number)})_([0-9]+)\.out", re.S)
    # An array's last task has the array's number, so its fellows' outputs look like its ranks.
    fellows = own.removesuffix(f"_{job.id}.out") if job.task else None
    ranked = []
    with suppress(OSError, ValueError), os.scandir(folder) as entries:
        for entry in entries:
            found = name.fullmatch(entry.name)
            if not found or entry.name == own or not entry.is_file(follow_symlinks=False):
                continue
            if entry.name != f"{fellows}_{job.array}_{found[2]}.out":
                ranked.append((int(found[2]), entry.name))
    return [each for _, each in sorted(ranked)[:MOST_TASK_FILES]]
