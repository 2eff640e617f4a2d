"""Edit a schema one keyword at a time, switch off each rule, and list what no test notices."""

from __future__ import annotations

import argparse
import math
from pathlib import Path
from typing import TYPE_CHECKING

from computespec.cli.console import (
    add_format,
    add_timeout,
    print_github,
    print_json,
    print_sarif,
    treat_termination_as_interrupt,
)
from computespec.cli.schema_options import add_schema, add_tests, named_schema, named_tests
from computespec.cli.subject import add_families, add_spec, nearest
from computespec.kit.base.errors import ToolError
from computespec.kit.base.output.workflow import inert_line
from computespec.kit.base.text import printable
from computespec.kit.mutate import rendering
from computespec.kit.mutate.family_run import mutate
from computespec.kit.mutate.schema_run import SECONDS, mutate_schema

if TYPE_CHECKING:
    from computespec.kit.engine.bare import BareFamily
    from computespec.kit.mutate.report import MutationReport


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add_families(parser)
    add(
        "--write",
        action="store_true",
        help="write what is missing: draft cases, or with --schema test files. They pin what the "
        "schema says today, so read them against what it should say",
    )
    add(
        "--min-score",
        type=_percentage,
        default=100,
        metavar="PERCENT",
        help="exit 1 if the tests, with any test files just written, catch a smaller share of the "
        "edits (default: 100)",
    )
    add_timeout(parser, SECONDS, "then report the part that was done")
    add_format(parser, "github", "sarif")
    add_spec(parser)
    group = add_schema(parser)
    add_tests(group)
    group.add_argument(
        "--out", type=Path, metavar="DIR", help="--write adds to DIR/valid and DIR/invalid"
    )


def run(arguments: argparse.Namespace) -> int:
    treat_termination_as_interrupt()
    family = named_schema(arguments)
    if family:
        report = _of_schema(family, arguments)
        lines = rendering.schema_lines(report, could_write=not arguments.write)
    else:
        report = _of_specification(arguments)
        lines = rendering.family_lines(report)
    score = report.get("scoreAfterWriting", report["score"])
    is_below = score < arguments.min_score
    if arguments.format == "json":
        print_json(report)
    elif arguments.format == "sarif":
        print_sarif(rendering.annotations(report), complete=report["complete"])
    elif arguments.format == "github":
        print_github(rendering.annotations(report))
        print(*(inert_line(printable(line)) for line in rendering.summary_lines(report)), sep="\n")
    else:
        print(*(inert_line(printable(line)) for line in lines), sep="\n")
        if is_below and arguments.min_score < 100:
            print(f"The score, {score:g}%, is below --min-score {arguments.min_score:g}.")
    return 1 if is_below or report["problems"] else 0


def _of_schema(family: BareFamily, arguments: argparse.Namespace) -> MutationReport:
    if arguments.write != (arguments.out is not None):
        raise ToolError("with --schema, give --write and --out DIR together")
    tests = named_tests(arguments)
    return mutate_schema(family, tests, out=arguments.out, seconds=arguments.timeout)


def _of_specification(arguments: argparse.Namespace) -> MutationReport:
    from computespec.kit.authoring.generated import refresh

    if arguments.out or arguments.corpus:
        raise ToolError(f"give --schema with {'--out' if arguments.out else '--corpus'}")
    specification = nearest(arguments)
    families = specification.select(arguments.family)
    report = mutate(families, write=arguments.write, seconds=arguments.timeout)
    if report["written"]:
        refresh(specification)
    return report


def _percentage(text: str) -> float:
    try:
        number = float(text.removesuffix("%"))
    except ValueError:
        number = math.nan
    if not 0 <= number <= 100:
        raise argparse.ArgumentTypeError(f"must be a percentage from 0 to 100, not {text!r}")
    return number
