"""Which nodes hold a job's GPUs. Only scontrol tells, in text that a job's name can imitate."""

import re
from collections import defaultdict
from collections.abc import Sequence
from typing import Protocol

from computespec.compute.slurm.server import notation
from computespec.compute.slurm.server.commands import CommandFailed, Commands

Allocation = dict[str, int]

_HEADING = re.compile("JobId=([0-9]+) ")
_DETAIL = re.compile(r" {5}Nodes=(\S+) CPU_IDs=\S* Mem=\S* GRES=(\S*)")


class Holder(Protocol):
    @property
    def number(self) -> str: ...
    @property
    def id(self) -> str: ...
    @property
    def name(self) -> str: ...
    @property
    def label(self) -> str: ...
    @property
    def nodelist(self) -> str: ...


async def allocations(commands: Commands, holders: Sequence[Holder]) -> dict[str, Allocation]:
    """GPUs by node, by job number. A job that has just ended may be left out."""
    claimed = claims(await _show(commands)) if len(holders) > 1 else {}
    found = {}
    for job in holders:
        fitting = _fitting(claimed.get(job.number, []), job)
        # The name and the label come before the real details, and can pass them off as another
        # job's. All other free text comes after them.
        if len(fitting) != 1 or "\n" in job.name + job.label:
            alone = await _show(commands, job.id)
            alone = alone.replace(f" JobName={job.name}\n", " \n", 1)
            alone = alone.replace(f" MCS_label={job.label}\n", "\n", 1)
            fitting = _fitting(claims(alone).get(job.number, []), job)
        if fitting:
            found[job.number] = {node: gpus for node, gpus in fitting[0].items() if gpus}
    return found


def claims(text: str) -> dict[str, list[Allocation]]:
    """Every run of lines that looks like an allocation, under the last job number before it."""
    found: dict[str, list[Allocation]] = defaultdict(list)
    number, in_run = "", False
    for line in text.split("\n"):
        if heading := _HEADING.match(line):
            number = heading[1]
        if detail := _DETAIL.fullmatch(line):
            if not in_run:
                found[number].append({})
            gpus = notation.gres_gpus(detail[2])
            found[number][-1].update(dict.fromkeys(notation.hosts(detail[1]), gpus))
        in_run = detail is not None
    return found


def _fitting(claimed: list[Allocation], job: Holder) -> list[Allocation]:
    nodes = set(notation.hosts(job.nodelist))
    return [each for each in claimed if each.keys() == nodes]


async def _show(commands: Commands, *jobid: str) -> str:
    try:
        return await commands.run(
            "scontrol", "--local", "--all", "--details", "show", "job", *jobid
        )
    except CommandFailed as failure:
        if "Invalid job id" in str(failure):
            return ""
        raise
