"""Say which compute sites a Lean package may credit, and print their sentences.

Profiles and receipts are read at git HEAD; coverage.yaml and README.md as they stand.
"""

import argparse
import sys

from computespec.cli.console import add_format, print_json
from computespec.compute.lean.text import finding_lines, markdown_lines, text_lines
from computespec.kit.base.terminal import painter
from computespec.sites import credit


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", nargs="?", default=".", metavar="DIR", help="default: here")
    parser.add_argument("--rev", help="read everything from this commit")
    add_format(parser, "markdown")
    parser.add_argument(
        "--json", dest="format", action="store_const", const="json", help="as --format json"
    )


def run(arguments: argparse.Namespace) -> int:
    report = credit(arguments.folder, arguments.rev)
    if arguments.format == "json":
        print_json(report)
    elif arguments.format == "markdown":
        for line in finding_lines(report, painter(sys.stderr)):
            print(line, file=sys.stderr)
        # A page that has an error is refused whole.
        for line in markdown_lines(report) if report["valid"] else ():
            print(line)
    else:
        for line in text_lines(report, painter(sys.stdout)):
            print(line)
    return 0 if report["valid"] else 1
