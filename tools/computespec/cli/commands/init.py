"""Start a specification repository, from nothing or around an existing schema.

No file is ever replaced.
"""

import argparse
import shlex
from pathlib import Path

from computespec.kit.authoring.starter import start_specification
from computespec.kit.base.text import counted, printable


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("folder", type=Path, metavar="DIR", help="made if it is not there")
    add("--family", required=True, metavar="NAME", help="the kind of document, such as work-order")
    add("--schema", type=Path, metavar="FILE", help="its JSON Schema, of any draft from 4 on")


def run(arguments: argparse.Namespace) -> int:
    family, folder = arguments.family, printable(shlex.quote(str(arguments.folder)))
    written, kept = start_specification(arguments.folder, family, arguments.schema)
    print(f"Started a specification in {folder}: {counted(len(written), 'file')}.")
    for name in kept:
        print(f"  kept your {name}")
    print(f"  prose:  spec/{family}/v1/spec.md")
    print(f"  schema: schemas/src/{family}/v1/{family}.schema.json")
    if arguments.schema:
        print("That schema is yours, restated as one file of draft 2020-12. Edit it from now on.")
        print(f"Next, `computespec check --spec {folder}` lists what is left to write.")
    else:
        print(f"Next, `computespec check --spec {folder}` shows that they agree with the cases.")
    return 0
