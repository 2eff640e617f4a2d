"""Show the rule behind a code or a requirement id, with a failing and a passing example."""

import argparse
import sys

from computespec.cli.console import add_format, print_json
from computespec.cli.subject import add_spec, nearest_or_installed
from computespec.kit.authoring.explain.evidence import Evidence
from computespec.kit.authoring.explain.lookup import explain, resolve
from computespec.kit.authoring.explain.text import versions_apart
from computespec.kit.base.terminal import painter


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "name", metavar="CODE|ID", help="in any letter case; v2/NAME picks one major version"
    )
    parser.add_argument("--family", help="only as this family has it; NAME/v2 picks one version")
    add_format(parser)
    add_spec(parser)


def run(arguments: argparse.Namespace) -> int:
    specification = nearest_or_installed(arguments)
    families = specification.versions_of(arguments.family) if arguments.family else None
    names = resolve(specification, arguments.name, families)
    evidence = Evidence(specification, families)
    explanations = [explain(evidence, name) for name in names]
    if arguments.format == "json":
        print_json({**explanations[0], "laterVersions": explanations[1:]})
    else:
        print("\n".join(versions_apart(explanations, painter(sys.stdout))).rstrip("\n"))
    return 0
