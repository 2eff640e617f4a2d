"""Check documents. A folder is searched for them, and `-` is standard input."""

import argparse
import sys

from computespec.base.errors import ToolError
from computespec.base.terminal import painter
from computespec.base.text import listed
from computespec.base.workers import usable_cores
from computespec.cli.console import add_format, complain, positive_integer, print_json
from computespec.validation.batch import validate
from computespec.validation.report import Validation
from computespec.validation.text import text_lines


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("paths", nargs="*", metavar="PATH", help="a file, a folder or -")
    add("--family", help="judge named files as this family; in a folder, check only its documents")
    add("--standalone", action="store_true", help="give no document a root: read no other file")
    add("--catalog", metavar="FILE|URL", help="also check that each size is on offer there")
    add("--exclude", action="append", default=[], metavar="GLOB", help="leave out what matches")
    add("--fail-on-warning", action="store_true", help="exit 1 on a warning too")
    add(
        "--changed",
        action="store_true",
        help="the paths are changed files of any kind: check the documents that they and git's "
        "staged deletions can affect, if any",
    )
    add("--jobs", type=positive_integer, metavar="N", help="most processes (default: the cores)")
    add_format(parser)


def run(arguments: argparse.Namespace) -> int:
    if not arguments.paths and not arguments.changed:
        raise ToolError("name a file, a folder or - to check, as in `computespec validate .`")
    report = validate(
        *arguments.paths,
        family=arguments.family,
        standalone=arguments.standalone,
        catalog=arguments.catalog,
        exclude=arguments.exclude,
        changed=arguments.changed,
        jobs=arguments.jobs or usable_cores(),
        show_progress=True,
    )
    _print(report, arguments.format)
    for notice in report["skipped"] + report["errors"]:
        complain(f"{notice['file']}: {notice['message']}")
    if not (report["results"] or report["errors"] or arguments.changed):
        complain(f"found no document to check in {listed(arguments.paths, 'and')}")
        return 2
    if report["errors"]:
        return 2
    strict = arguments.fail_on_warning
    return int(any(not r["valid"] or (strict and r["diagnostics"]) for r in report["results"]))


def _print(report: Validation, form: str) -> None:
    if form == "json":
        print_json(report)
    else:
        sys.stdout.writelines(f"{line}\n" for line in text_lines(report, painter(sys.stdout)))
    sys.stdout.flush()
