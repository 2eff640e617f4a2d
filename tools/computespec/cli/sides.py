"""What `compat` and `diff` compare: two files, files since a revision, or a manifest's schemas."""

import argparse
from typing import TYPE_CHECKING, Any

from computespec.cli.console import add_timeout
from computespec.cli.schema_options import add_schema_reading
from computespec.cli.subject import add_families, add_spec, chosen
from computespec.kit.base.errors import ToolError
from computespec.kit.compat.contrast import SECONDS
from computespec.kit.engine.locating import nearest_root
from computespec.kit.engine.manifest import MANIFEST

if TYPE_CHECKING:
    from computespec.kit.engine.tables import Choice

_USAGE = "give either two schema files, OLD and NEW, or --against REV"


def add_sides(parser: argparse.ArgumentParser, against: str) -> None:
    parser.add_argument(
        "schemas",
        nargs="*",
        metavar="SCHEMA",
        help="OLD and NEW, each a file, -, a pipe or REV:path, with an optional #/pointer; with "
        "--against, the files to compare with their earlier selves",
    )
    parser.add_argument("--against", action="append", default=[], metavar="REV", help=against)
    add_timeout(
        parser, SECONDS, "processor time for one pair; unless you set it, large ones get more"
    )
    parser.set_defaults(timeout=None)
    add_schema_reading(parser)
    add_spec(parser)
    add_families(parser)


def file_options(arguments: argparse.Namespace) -> dict[str, Any]:
    """The library's options for a call that names schema files."""
    if arguments.spec or arguments.family:
        raise ToolError("--spec and --family pick from a manifest, so name no schema files")
    if not arguments.against and len(arguments.schemas) != 2:
        raise ToolError(_USAGE)
    options = {name: getattr(arguments, name) for name in ("dialect", "resolve", "formats")}
    return options | {"seconds": arguments.timeout}


def manifest_choice(arguments: argparse.Namespace) -> "Choice":
    """What a call that names no schema files is to compare."""
    if arguments.dialect or arguments.resolve or arguments.formats:
        raise ToolError("--dialect, --resolve and --formats are for schema files; name some")
    if not (arguments.spec or nearest_root()):
        lack = f"there is no {MANIFEST} here or above, and no --spec, to list them"
        raise ToolError(
            f"name the schema files to compare; {lack}" if arguments.against else _USAGE
        )
    choice = chosen(arguments)
    if not (arguments.against or choice.tables):
        raise ToolError(_USAGE)
    return choice
