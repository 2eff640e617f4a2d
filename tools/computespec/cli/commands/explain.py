"""Show the rule behind a code or a requirement id, with a failing and a passing example."""

import argparse
import sys

from computespec.cli.console import add_format, print_json
from computespec.kit.authoring.explain.evidence import Evidence
from computespec.kit.authoring.explain.lookup import explain, resolve
from computespec.kit.authoring.explain.text import text_lines
from computespec.kit.base.terminal import painter
from computespec.kit.engine.specification import repository_or_installed


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "name", metavar="CODE|ID", help="such as ERR_SLUG_MISMATCH or BP-SIZE-001, in any case"
    )
    add_format(parser)


def run(arguments: argparse.Namespace) -> int:
    specification = repository_or_installed()
    name = resolve(specification, arguments.name)
    explanation = explain(Evidence(specification), name)
    if arguments.format == "json":
        print_json(explanation)
    else:
        print("\n".join(text_lines(explanation, painter(sys.stdout))).rstrip("\n"))
    return 0
