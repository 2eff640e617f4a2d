"""Where a job's record says that its output is."""

import glob
import os
import re
import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from computespec.compute.slurm.server import accounting, controller, notation
from computespec.compute.slurm.server.cluster import Cluster
from computespec.compute.slurm.server.records import Job, default_output

MOST_TASK_FILES = 128
# Seconds by which a file server's clock may differ from the scheduler's.
CLOCK_SLACK = 120
_WIDEST_NUMBER = 10
_NO_TASK = str(0xFFFFFFFE)
_NUMBERS = "AabJjnrt"
_SYMBOL = re.compile("%([0-9]{0,9})(.)")
# From this release on, %N is the node's name and not its host's, and %r and %S mean something.
_NEWER_SYMBOLS = (25, 11)
# What a symbol can stand for, when no record says.
_WILDCARDS = {"N": "*", "r": "[0-9]*", "S": "s" + "[0-9A-Z]" * 13}
_NAMES_THE_JOB = re.compile("%[0-9]*[AJj]")
_OUTPUT_OPTION = re.compile(r"""\s(?:-o\s*|--out(?:put)?[=\s]\s*)("[^"]*"|'[^']*'|\S+)""")
_FREE_TEXT_OPTION = re.compile(r"\s--(?:wrap|comment)\b")


async def output_path(cluster: Cluster, job: Job) -> str:
    """The path of the batch script's standard output. Empty when the record leads to none."""
    commands = cluster.commands
    if job.output is not None:
        patterns = [job.output] if job.output else []
    elif job.started:
        script = await accounting.batch_script(commands, job)
        patterns = [*requested_outputs(job, script), default_output(bool(job.task))]
    else:
        patterns = []
    if not patterns:
        return ""
    is_newer = (await cluster.settings()).release >= _NEWER_SYMBOLS
    letters = {letter for each in patterns for letter in _letters(each)}
    if "N" in letters and not is_newer and job.batch_host:
        job = replace(job, batch_host=await controller.host_name(commands, job.batch_host))
    if "S" in letters and is_newer and job.started and not job.sluid:
        runs = await cluster.runs(job)
        job = replace(job, sluid=next((r.sluid for r in runs if r.started == job.started), ""))
    values = _symbols(job, is_newer)
    if job.output and (not job.has_run or all(values.get(c) != "" for c in letters)):
        return expand(job.output, job.workdir, values)
    found = await commands.on_disk(
        "finding the log", lambda _: _first_written(patterns, job, values)
    )
    return found or (expand(job.output, job.workdir, values) if job.output else "")


def _letters(pattern: str) -> set[str]:
    return {symbol[2] for symbol in _SYMBOL.finditer(pattern)}


def _symbols(job: Job, is_newer: bool) -> dict[str, str]:
    """What each letter stands for in the batch step. Empty where that is not known."""
    task = job.task or _NO_TASK
    values = {"A": job.array, "a": task, "b": task[-1], "J": job.number, "j": job.number}
    values |= {"n": "0", "t": "0", "%": "%", "s": "batch"}
    values |= {"N": job.batch_host, "u": job.user, "x": job.name}
    if is_newer:
        values |= {"r": "" if job.restarts is None else str(job.restarts), "S": job.sluid}
    return values


def expand(pattern: str, workdir: str, values: dict[str, str], *, as_glob: bool = False) -> str:
    """A file name pattern as Slurm fills it in. A glob has wildcards for what is not known."""
    literal = glob.escape if as_glob else str
    if "\\" in pattern:
        return literal(os.path.join(workdir, re.sub(r"\\(.?)", r"\1", pattern)))

    def fill(symbol: re.Match[str]) -> str:
        width, letter = min(int(symbol[1] or 0), _WIDEST_NUMBER), symbol[2]
        if value := values.get(letter):
            return value.zfill(width) if letter in _NUMBERS else literal(value)
        return _WILDCARDS.get(letter, symbol[0]) if as_glob and letter in values else symbol[0]

    filled = _SYMBOL.sub(fill, literal(pattern))
    return filled if pattern.startswith("/") else f"{literal(workdir.rstrip('/'))}/{filled}"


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


def _first_written(patterns: list[str], job: Job, values: dict[str, str]) -> str:
    """A guess counts when the file bears the job's number, or was last written while it ran."""
    for pattern in patterns:
        with suppress(OSError, ValueError):
            if _NAMES_THE_JOB.search(pattern):
                if paths := glob.glob(expand(pattern, job.workdir, values, as_glob=True)):
                    return max(paths, key=lambda each: os.lstat(each).st_mtime)
                continue
            path = expand(pattern, job.workdir, values)
            written = os.lstat(path).st_mtime
            if _seconds(job.started) - CLOCK_SLACK <= written <= _seconds(job.ended) + CLOCK_SLACK:
                return path
    return ""


def _seconds(moment: str) -> float:
    return time.mktime(time.strptime(moment, notation.TIME))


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
