"""Show the rule behind a code or a requirement id, with examples, or what a field holds."""

import argparse
import sys

from computespec.cli.console import add_format, print_json
from computespec.cli.subject import add_spec, nearest_or_installed
from computespec.kit.authoring.explain.evidence import Evidence
from computespec.kit.authoring.explain.fields import explain_field
from computespec.kit.authoring.explain.lookup import explain, resolve, unknown_name
from computespec.kit.authoring.explain.text import field_lines, versions_apart
from computespec.kit.base.terminal import painter


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "name",
        metavar="CODE|ID|FIELD",
        help="a code or an id in any letter case, or a field's name, dotted path or pointer; "
        "v2/NAME picks one major version",
    )
    parser.add_argument("--family", help="only as this family has it; NAME/v2 picks one version")
    add_format(parser)
    add_spec(parser)


def run(arguments: argparse.Namespace) -> int:
    specification, word = nearest_or_installed(arguments), arguments.name
    families = specification.versions_of(arguments.family) if arguments.family else None
    paint = painter(sys.stdout)
    if names := resolve(specification, word, families):
        evidence = Evidence(specification, families)
        explanations = [explain(evidence, name) for name in names]
        value = {**explanations[0], "laterVersions": explanations[1:]}
        lines = versions_apart(explanations, paint)
    elif fields := explain_field(families or specification.families, word):
        value = {"name": word, "kind": "field", "fields": fields}
        lines = field_lines(fields, paint)
    else:
        raise unknown_name(specification, word, families)
    if arguments.format == "json":
        print_json(value)
    else:
        print("\n".join(lines).rstrip("\n"))
    return 0
