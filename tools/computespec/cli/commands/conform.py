"""Run a conformance corpus on a validator: the reference one, unless another is named."""

import argparse
import sys
from pathlib import Path

from computespec.base.terminal import painter
from computespec.cli.console import add_format, complain, print_json
from computespec.conformance.profiles import PROFILES
from computespec.conformance.rendering.formats import FORMATS, render
from computespec.conformance.report import exit_status
from computespec.conformance.runner import Options, conform
from computespec.engine.specification import repository_or_installed


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--corpus", type=Path, metavar="DIR", help="another corpus than the specification's own")
    add("--family", action="append", default=[], help="only this family's cases; repeatable")
    add("--profile", choices=PROFILES, help="only the cases of this profile's phases")
    add(
        "--run",
        action="append",
        default=[],
        metavar="GLOB",
        help="only the cases whose id or family/id matches; repeatable",
    )
    add("--strict", action="store_true", help="want exactly the declared diagnostics")
    add_format(parser, *FORMATS)


def run(arguments: argparse.Namespace) -> int:
    options = Options(
        corpus=arguments.corpus,
        families=arguments.family,
        profile=arguments.profile,
        globs=arguments.run,
        strict=arguments.strict,
    )
    report = conform(repository_or_installed(), options, show_progress=True)
    if arguments.format == "json":
        print_json(report)
    else:
        sys.stdout.write(render(report, arguments.format, painter(sys.stdout)))
    status = exit_status(report)
    if status == 2:
        complain("every case was skipped, so nothing was judged")
    return status
