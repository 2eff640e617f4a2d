"""Check, record and pack the release that a family's prose names in its Release line.

Nothing is written unless every gate passes. Commit the record, which goes to releases/.
"""

import argparse
import os
from pathlib import Path

from computespec.cli.commands.check import print_gates
from computespec.cli.subject import add_spec, nearest
from computespec.kit.authoring.gates.context import Context
from computespec.kit.authoring.gates.run import run_gates
from computespec.kit.authoring.releases.archive import write_release
from computespec.kit.authoring.releases.records import family_named
from computespec.kit.base.text import printable


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "family",
        metavar="FAMILY",
        help="NAME for its newest major version, NAME/v1, or a tag such as NAME/v1.2.0",
    )
    parser.add_argument(
        "--output",
        metavar="DIR",
        type=Path,
        default="dist",
        help="where the archive, its checksum and its notes go (default: dist)",
    )
    add_spec(parser)


def run(arguments: argparse.Namespace) -> int:
    specification = nearest(arguments)
    family = family_named(specification, arguments.family)
    if not print_gates(run_gates(Context(specification, [family]))):
        print(f"{family.name} {family.release} is not released.")
        return 1
    for path in write_release(family, arguments.output):
        print(f"wrote: {printable(os.path.relpath(path))}")
    return 0
