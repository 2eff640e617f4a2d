"""Prove that NEW accepts every document that OLD does, or show one that it breaks.

Give two JSON Schemas, OLD and NEW. Or give --against, to compare the files that you name, or else
this specification, with a revision.
The exit status is 1 for "breaking" and for "unknown".
"""

import argparse
import sys

from computespec.cli.console import add_format, add_timeout, print_json
from computespec.cli.schema_options import add_schema_reading, named_sources
from computespec.cli.subject import add_spec, nearest
from computespec.compat import compare_revision
from computespec.kit.base.errors import ToolError
from computespec.kit.base.terminal import painter
from computespec.kit.compat import views
from computespec.kit.compat.files import compare_paths
from computespec.kit.compat.results import Comparison
from computespec.kit.compat.schemas import SECONDS, compare_sides
from computespec.kit.compat.sides import Sides


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "schemas",
        nargs="*",
        metavar="SCHEMA",
        help="OLD and NEW, each a file, -, a pipe or REV:path, with an optional #/pointer; with "
        "--against, the files to compare with their earlier selves",
    )
    parser.add_argument("--against", metavar="REV", help="a git branch, tag or commit")
    add_schema_reading(parser)
    add_timeout(parser, SECONDS, "processor time for one pair of schemas")
    add_format(parser, "markdown")
    add_spec(parser)


def run(arguments: argparse.Namespace) -> int:
    report: Comparison
    revision, seconds = None, arguments.timeout
    if arguments.against is not None and not arguments.schemas:
        if arguments.dialect or arguments.resolve or arguments.formats:
            raise ToolError("--dialect, --resolve and --formats are for schema files; name some")
        report = revision = compare_revision(nearest(arguments), arguments.against, seconds=seconds)
    else:
        report = _compare_schemas(arguments)
    if arguments.format == "json":
        print_json({**report, "notes": report.get("notes", [])})
    elif arguments.format == "markdown":
        print(*views.markdown(report, revision), sep="\n")
    else:
        print(*views.text(report, revision, painter(sys.stdout)), sep="\n")
    return 0 if report["verdict"] == "compatible" else 1


def _compare_schemas(arguments: argparse.Namespace) -> Comparison:
    options = {"seconds": arguments.timeout, "formats": arguments.formats}
    with Sides(named_sources(arguments)) as sides:
        if arguments.against is not None:
            return compare_paths(sides.against(arguments.against, arguments.schemas), **options)
        if len(arguments.schemas) != 2:
            raise ToolError("give either two schema files, OLD and NEW, or --against REV")
        old, new = map(sides.named, arguments.schemas)
        return compare_sides(old, new, **options)
