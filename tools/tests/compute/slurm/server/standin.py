"""Stands in for Slurm's commands, to show what a one-node cluster cannot on demand.

It prints the rows of `world.json` in the layout that it is asked for. Cells are spelt as Slurm
22.05 prints them unless a test says otherwise.
"""

import json
import os
import re
import sys
import time

CONFIG = """\
AccountingStorageTRES   = cpu,mem,energy,node,billing,fs/disk,vmem,pages,gres/gpu
AccountingStorageType   = accounting_storage/slurmdbd
ClusterName             = testbed
GresTypes               = gpu
"""
CELLS = {
    "sinfo": {"StateLong": "idle", "StateComplete": "idle", "Gres": "(null)", "GresUsed": "gpu:0"},
    "squeue": {
        "Name": "train",
        "UserName": "ada",
        "UserID": str(os.geteuid()),
        "State": "RUNNING",
        "Reason": "None",
        "TimeUsed": "1:02",
        "NodeList": "n1",
        "BatchHost": "n1",
        "NumNodes": "1",
        "NumCPUs": "1",
        "NumTasks": "1",
        "Sockets": "*",
        "MinMemory": "0",
        "TimeLimit": "10:00",
        "exit_code": "0",
        "WorkDir": "/nowhere",
        "BatchFlag": "1",
        "SubmitTime": "2026-01-05T10:00:00",
        "StartTime": "2026-01-05T10:00:01",
    },
    "sacct": {
        "JobName": "train",
        "User": "ada",
        "UID": str(os.geteuid()),
        "State": "COMPLETED",
        "NodeList": "n1",
        "ExitCode": "0:0",
        "WorkDir": "/nowhere",
        "SubmitLine": "sbatch a.sh",
        "Submit": "2026-01-05T10:00:00",
        "Start": "2026-01-05T10:00:01",
        "End": "2026-01-05T11:00:00",
        "StdOut": "",
    },
}


def table(program, rows, options):
    if program == "sacct":
        fields, mark = options["--format"].split(","), options["--delimiter"]
    else:
        fields = [each.partition(":")[0] for each in options["--Format"].split(",")]
        mark = options["--Format"].rpartition(":")[2]
    for row in rows:
        cells = {**CELLS[program], "JobIDRaw": row.get("JobID"), **row}
        array = cells.get("ArrayJobID") or re.split("[_+]", cells.get("JobID", ""))[0]
        if options.get("--jobs", array).partition("_")[0] in (cells.get("JobID"), array):
            print("".join(cells.get(field, "N/A") + mark for field in fields))


def main(folder, program, *words):
    with open(f"{folder}/world.json") as stream:
        world = json.load(stream)
    with open(f"{folder}/calls", "a") as calls:
        print(json.dumps([os.getpid(), program, *words]), file=calls)
    match world.get("faults", {}).get(program):
        case "hang":
            time.sleep(600)
        case "babble":
            return print("JOBID PARTITION NAME")
        case str(complaint):
            sys.exit(complaint)
    if words == ("show", "config"):
        return print(world.get("config", CONFIG))
    if program == "scontrol":
        details = world.get("details", {})
        return print(details.get(words[-1]) or "\n".join(details.values()))
    if words == ("--helpformat",):
        return print(world.get("sacct_fields", "JobID SubmitLine"))
    if "--batch-script" in words:
        return print("Batch Script for 1", "-" * 80, world.get("script", "NONE"), sep="\n")
    options = dict(word.partition("=")[::2] for word in words)
    return table(program, world.get(program, []), options)


if __name__ == "__main__":
    main(*sys.argv[1:])
