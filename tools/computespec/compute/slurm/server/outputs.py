"""Where a job's record says that its output and its errors are."""

import glob
import os
import re
import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from threading import Event
from typing import NamedTuple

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
_VALUE = r"""("[^"]*"|'[^']*'|\S+)"""
_OUTPUT_OPTION = re.compile(rf"\s(?:-o\s*|--out(?:put)?[=\s]\s*){_VALUE}")
_ERROR_OPTION = re.compile(rf"\s(?:-e\s*|--err(?:or)?[=\s]\s*){_VALUE}")
_FREE_TEXT_OPTION = re.compile(r"\s--(?:wrap|comment)\b")


class OutputPaths(NamedTuple):
    """Each is empty when the job's record leads to no such file."""

    stdout: str
    # Empty too when errors go to the same file.
    stderr: str = ""


async def output_paths(cluster: Cluster, job: Job) -> OutputPaths:
    """Where the batch script's standard output and standard error are."""
    if job.output is not None:
        stdout = await _path(cluster, job, [job.output], is_certain=True)
        stderr = await _path(cluster, job, [job.error_output or ""], is_certain=True)
    elif job.started:
        script = await accounting.batch_script(cluster.commands, job)
        outputs = [*requested_files(job, script, _OUTPUT_OPTION), default_output(bool(job.task))]
        stdout = await _path(cluster, job, outputs, is_certain=False)
        errors = list(requested_files(job, script, _ERROR_OPTION))
        stderr = await _path(cluster, job, errors, is_certain=False)
    else:
        return OutputPaths("")
    return OutputPaths(stdout, "" if stderr == stdout else stderr)


async def _path(cluster: Cluster, job: Job, patterns: list[str], *, is_certain: bool) -> str:
    """The file that the job's own pattern names, or else the first that fits one of the guesses."""
    if not any(patterns):
        return ""
    letters = {letter for each in patterns for letter in _letters(each)}
    fillings = await _fillings(cluster, job, letters)
    likeliest = expand(patterns[0], job.workdir, fillings[0]) if is_certain else ""
    is_known = all(values.get(letter) != "" for values in fillings for letter in letters)
    if is_certain and (is_known or not job.has_run):
        return likeliest

    def search(_: Event) -> str:
        return next(filter(None, (_first_written(patterns, job, each) for each in fillings)), "")

    return await cluster.commands.on_disk("finding the log", search) or likeliest


async def _fillings(cluster: Cluster, job: Job, letters: set[str]) -> list[dict[str, str]]:
    """What the letters of a pattern may stand for, the likeliest first."""
    is_newer = (await cluster.settings()).release >= _NEWER_SYMBOLS
    if "S" in letters and is_newer and job.started and not job.sluid:
        runs = await cluster.runs(job)
        job = replace(job, sluid=next((r.sluid for r in runs if r.started == job.started), ""))
    hosts = [job.batch_host]
    if "N" in letters and not is_newer and job.batch_host:
        host = await controller.host_name(cluster.commands, job.batch_host)
        # Where the machine's name is private, it is most often the node's.
        hosts = [job.batch_host, ""] if host is None else [host]
    return [_symbols(replace(job, batch_host=host), is_newer) for host in hosts]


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


def requested_files(job: Job, script: str, option: re.Pattern[str]) -> Iterator[str]:
    """What an option may have been, on the command line and then in the script's directives."""
    yield from _values_of(option, job.submit_line, job)
    directives = []
    for each in script.split("\n"):
        if each.strip() and not each.lstrip().startswith("#"):
            break
        if each.startswith("#SBATCH"):
            directives += _values_of(option, each.partition(" #")[0], job)
    yield from (each.strip("\"'") for each in reversed(directives))


def _values_of(option: re.Pattern[str], line: str, job: Job) -> list[str]:
    # Accounting keeps a command line without its quoting, so free text is taken out first.
    for text in (job.name, job.workdir):
        if re.search(r"(?:^|\s)-", text):
            line = line.replace(text, "text")
    return option.findall(_FREE_TEXT_OPTION.split(line)[0])


def _first_written(patterns: list[str], job: Job, values: dict[str, str]) -> str:
    """The first file that a pattern names and that has the job's number, or its time of writing."""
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
