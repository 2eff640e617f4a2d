"""Show the rule behind a code or a requirement id, with a failing and a passing example."""

import argparse
import sys

from computespec.cli.console import add_format, print_json
from computespec.cli.subject import add_spec, nearest_or_installed
from computespec.kit.authoring.explain.evidence import Evidence
from computespec.kit.authoring.explain.lookup import explain, resolve
from computespec.kit.authoring.explain.text import text_lines
from computespec.kit.base.terminal import painter


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "name", metavar="CODE|ID", help="such as ERR_SLUG_MISMATCH or BP-SIZE-001, in any case"
    )
    add_format(parser)
    add_spec(parser)


def run(arguments: argparse.Namespace) -> int:
    specification = nearest_or_installed(arguments)
    name = resolve(specification, arguments.name)
    explanation = explain(Evidence(specification), name)
    if arguments.format == "json":
        print_json(explanation)
    else:
        print("\n".join(text_lines(explanation, painter(sys.stdout))).rstrip("\n"))
    return 0
