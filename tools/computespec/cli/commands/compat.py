"""Prove that NEW accepts every document that OLD does, or show one that it breaks.

Give two JSON Schema files, or --against to compare this repository with one of its revisions.
The exit status is 1 for "breaking" and for "unknown".
"""

import argparse
import sys
from pathlib import Path

from computespec.cli.console import add_format, add_timeout, print_json
from computespec.cli.subject import add_spec, nearest
from computespec.compat import compare_files, compare_revision
from computespec.kit.base.errors import ToolError
from computespec.kit.base.terminal import painter
from computespec.kit.compat import views
from computespec.kit.compat.results import Comparison
from computespec.kit.compat.schemas import SECONDS


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("old", nargs="?", metavar="OLD", type=Path, help="a JSON or YAML schema")
    parser.add_argument("new", nargs="?", metavar="NEW", type=Path, help="its successor")
    parser.add_argument("--against", metavar="REV", help="a git branch, tag or commit")
    add_timeout(parser, SECONDS, "processor time for one pair of schemas")
    add_format(parser, "markdown")
    add_spec(parser)


def run(arguments: argparse.Namespace) -> int:
    report: Comparison
    revision, seconds = None, arguments.timeout
    if arguments.against is not None and arguments.old is None:
        report = revision = compare_revision(nearest(arguments), arguments.against, seconds=seconds)
    elif arguments.against is None and arguments.new is not None:
        report = compare_files(arguments.old, arguments.new, seconds=seconds)
    else:
        raise ToolError("give either two schema files, OLD and NEW, or --against REV")
    if arguments.format == "json":
        print_json(report)
    elif arguments.format == "markdown":
        print(*views.markdown(report, revision), sep="\n")
    else:
        print(*views.text(report, revision, painter(sys.stdout)), sep="\n")
    return 0 if report["verdict"] == "compatible" else 1
