"""Fuzzes the readers of Slurm's output. Each must give a value for any text, and give it quickly.

tools/run python tools/fuzz/scontrol.py -max_total_time=600 -timeout=20
"""

import os
import sys
import tempfile
from collections import defaultdict
from contextlib import suppress
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["computespec.compute.slurm"]):
    from computespec.compute.slurm.server import (
        accounting,
        allocations,
        controller,
        notation,
        outputs,
    )
    from computespec.compute.slurm.server.commands import split_table

SEEDS = [
    "JobId=3 JobName=a\n     Nodes=n[08-10],m CPU_IDs=0 Mem=0 GRES=gpu:a:2(IDX:0,3),gpu(CNT:1)\n",
    "4_[0-8:2%3]#cpu=1,mem=5G,gres/gpu:a=2#gres:gpu:2#2026-01-05T10:00:00#1:02#768#PENDING#",
    "o-%x-%5j-%%-%A_%a.log#sbatch -J a --output='b c' --wrap d#\n#SBATCH -o e # f\n",
]


def row_of(cells):
    """Any field that a reader asks for gets the next cell."""
    supply = iter(cells)
    return defaultdict(lambda: next(supply, ""))


def read_all(data):
    text = os.fsdecode(data)
    for found in allocations.claims(text).values():
        assert all(gpus >= 0 for allocation in found for gpus in allocation.values())
    with suppress(ValueError):
        assert all(len(row) == 2 for row in split_table(text, "#", "ab"))
    cells = text.split("#")
    assert notation.gres_gpus(text) >= 0 <= notation.tres_gpus(text)
    for job in [controller.job_of(row_of(cells)), *accounting.jobs_of(row_of(cells))[:1]]:
        for pattern in [cells[0], *outputs.requested_outputs(job, text)]:
            outputs.expand(pattern, job)


if __name__ == "__main__":
    # The real limits make each large range take seconds, and show nothing more.
    notation.MOST_HOSTS = notation.MOST_TASKS = 100
    with tempfile.TemporaryDirectory() as corpus:
        for index, seed in enumerate(SEEDS):
            Path(corpus, str(index)).write_text(seed)
        atheris.Setup([*sys.argv, corpus], read_all)
        atheris.Fuzz()
