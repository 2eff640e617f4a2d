"""Attach Slurm's record of a job to that job's receipt.

It refuses unless the job is COMPLETED with exit code 0:0 and the receipt was written while it ran.
"""

import argparse

from computespec.cli.console import add_format, complain, print_json
from computespec.kit.base.text import printable
from computespec.sites import seal


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "receipt", metavar="RECEIPT", help="a receipt in .lean-receipts/, or - for one to put there"
    )
    parser.add_argument(
        "--sacct-file", metavar="FILE", help="saved output of `sacct -P`, or - for a pipe"
    )
    add_format(parser)


def run(arguments: argparse.Namespace) -> int:
    sealing = seal(arguments.receipt, arguments.sacct_file)
    receipt, job, record = sealing["receipt"], sealing["job"], sealing["record"]
    if arguments.format == "json":
        print_json(sealing)
    elif sealing["outcome"] == "refused":
        complain(f"{receipt}: not sealed: {sealing['reason']}")
    elif sealing["outcome"] == "unchanged":
        print(printable(f"{receipt} is already sealed for job {job}; nothing changed."))
    else:
        print(printable(f"Sealed {receipt} for job {job}."))
        print(printable(f"Commit it together with {record}."))
    return int(sealing["outcome"] == "refused")
