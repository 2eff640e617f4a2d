"""Prove that NEW accepts every document that OLD does, or show one that it breaks.

Give two JSON Schemas, OLD and NEW. Or give --against, to compare the files that you name, or else
this specification, with a revision.
The exit status is 1 for a change that is "breaking" or "unknown", unless it is accepted.
"""

import argparse
import sys
from pathlib import Path
from typing import get_args

from computespec.cli.console import add_format, add_timeout, print_github, print_json, print_sarif
from computespec.cli.schema_options import add_schema_reading
from computespec.cli.subject import add_spec, nearest
from computespec.kit.base.errors import ToolError
from computespec.kit.base.terminal import painter
from computespec.kit.compat.accepting import Review, advice
from computespec.kit.compat.comparing import compare, compare_against
from computespec.kit.compat.report import specification_report
from computespec.kit.compat.results import CompatReport, Direction
from computespec.kit.compat.schemas import SECONDS
from computespec.kit.compat.views.annotations import annotations
from computespec.kit.compat.views.markdown import markdown
from computespec.kit.compat.views.text import closing, text
from computespec.kit.engine.locating import nearest_root
from computespec.kit.engine.manifest import MANIFEST


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "schemas",
        nargs="*",
        metavar="SCHEMA",
        help="OLD and NEW, each a file, -, a pipe or REV:path, with an optional #/pointer; with "
        "--against, the files to compare with their earlier selves",
    )
    add(
        "--against",
        action="append",
        default=[],
        metavar="REV",
        help="a git branch, tag or commit; repeat it to compare with several",
    )
    add(
        "--direction",
        choices=get_args(Direction),
        default="backward",
        help="backward (the default): NEW accepts the documents of OLD; forward: OLD accepts those "
        "of NEW; full: both",
    )
    add("--accept", type=Path, metavar="FILE", help="reviewed changes, which are shown but pass")
    add(
        "--allow-new-properties",
        action="store_true",
        help="pass a property that is newly declared in an open object",
    )
    add_schema_reading(parser)
    add_timeout(parser, SECONDS, "processor time for one pair of schemas")
    add_format(parser, "markdown", "github", "sarif")
    add_spec(parser)


def run(arguments: argparse.Namespace) -> int:
    accept_file = arguments.accept
    if arguments.against and not arguments.schemas:
        report, accept_file = _compare_specification(arguments)
    else:
        report = _compare_schemas(arguments)
    entries = advice(report["changes"], accept_file)
    if arguments.format == "json":
        print_json(report)
    elif arguments.format == "sarif":
        print_sarif(annotations(report))
    elif arguments.format == "github":
        print_github(annotations(report))
        print(*closing(report, entries, lambda text, style: text), sep="\n")
    elif arguments.format == "markdown":
        print(*markdown(report, entries), sep="\n")
    else:
        print(*text(report, entries, painter(sys.stdout)), sep="\n")
    return 0 if report["passed"] else 1


def _compare_specification(arguments: argparse.Namespace) -> tuple[CompatReport, Path | None]:
    from computespec.kit.authoring.releases.revisions import compare_revision, own_review

    if arguments.dialect or arguments.resolve or arguments.formats:
        raise ToolError("--dialect, --resolve and --formats are for schema files; name some")
    if not (arguments.spec or nearest_root()):
        raise ToolError(
            f"name the schema files to compare; there is no {MANIFEST} here or above, "
            "and no --spec, to make this a specification"
        )
    specification = nearest(arguments)
    review = Review(arguments.accept) if arguments.accept else own_review(specification)
    review.allows_new_properties = arguments.allow_new_properties
    options = {"seconds": arguments.timeout, "direction": arguments.direction, "review": review}
    revisions = dict.fromkeys(arguments.against)
    comparisons = [compare_revision(specification, each, **options) for each in revisions]
    report = specification_report(comparisons, arguments.direction)
    # A specification's own file also serves its older releases, so there `check` does this.
    if arguments.accept:
        report["notes"] += review.unmatched()
    return report, review.path


def _compare_schemas(arguments: argparse.Namespace) -> CompatReport:
    if arguments.spec:
        raise ToolError("--spec compares a specification, so give --against and no schema files")
    names = "direction", "accept", "allow_new_properties", "dialect", "resolve", "formats"
    options = {name: getattr(arguments, name) for name in names} | {"seconds": arguments.timeout}
    if arguments.against:
        return compare_against(arguments.against, *arguments.schemas, **options)
    if len(arguments.schemas) != 2:
        raise ToolError("give either two schema files, OLD and NEW, or --against REV")
    return compare(*arguments.schemas, **options)
