"""Start a specification repository, or list the schemas that a repository already has.

No file is ever replaced or moved.
"""

import argparse
import shlex
from pathlib import Path

from computespec.cli.schema_options import add_schema_reading, named_sources
from computespec.kit.authoring.starter import start_specification, tool_source
from computespec.kit.base.errors import ToolError
from computespec.kit.base.text import counted, listed, printable


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--in-place",
        nargs="+",
        metavar="SCHEMA",
        help="write a manifest here for these schemas, with the tests and pages that fit them",
    )
    add = parser.add_argument_group("a specification with prose").add_argument
    add("folder", nargs="?", type=Path, metavar="DIR", help="made if it is not there")
    add("--family", metavar="NAME", help="the kind of document, such as work-order")
    add("--schema", type=Path, metavar="FILE", help="its JSON Schema, of any draft from 4 on")
    add_schema_reading(parser.add_argument_group("how to read the schemas"))


def run(arguments: argparse.Namespace) -> int:
    if arguments.in_place:
        _adopt(arguments)
    else:
        _start(arguments)
    if not tool_source():
        print("For CI, fill in COMPUTESPEC_SOURCE at the top of the workflow.")
    return 0


def _adopt(arguments: argparse.Namespace) -> None:
    from computespec.kit.authoring.adopting.writing import adopt

    if arguments.folder or arguments.family or arguments.schema:
        raise ToolError("--in-place takes no DIR, --family or --schema; it works in this folder")
    written, kept, guesses = adopt(
        arguments.in_place,
        dialect=arguments.dialect,
        resolve=arguments.resolve,
        formats=arguments.formats,
    )
    print(f"Wrote {printable(listed(written, 'and'))}. Nothing was moved.")
    for name in kept:
        print(f"  kept your {printable(name)}")
    for guess in guesses:
        print(f"[schemas.{guess.name}] {'guesses:' if guess.reasons else 'has no guess.'}")
        for reason in guess.reasons:
            print(f"  {printable(reason)}")
        if guess.table.keys().isdisjoint({"valid", "invalid", "tests"}):
            print("  no file was found to be its test; `computespec mutate --write` writes some")
    print("Read the manifest, and then run `computespec check`.")


def _start(arguments: argparse.Namespace) -> None:
    if not (arguments.folder and arguments.family):
        raise ToolError("give DIR and --family NAME, or else --in-place SCHEMA")
    if arguments.formats:
        raise ToolError("--formats goes with --in-place; in a specification, no format asserts")
    if (arguments.dialect or arguments.resolve) and not arguments.schema:
        raise ToolError("give --schema with --dialect or --resolve")
    family, folder = arguments.family, printable(shlex.quote(str(arguments.folder)))
    written, kept = start_specification(
        arguments.folder, family, arguments.schema, named_sources(arguments)
    )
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
