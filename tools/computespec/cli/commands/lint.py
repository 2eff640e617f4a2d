"""Prove what is wrong with a schema itself, and point out likely slips.

The exit status is 1 for an error that is not accepted. With no SCHEMA, the schemas are those of
the nearest computespec.toml.
"""

import argparse
import os
import sys
from collections.abc import Iterator
from pathlib import Path

from computespec.cli.console import (
    add_format,
    add_timeout,
    complain,
    positive_integer,
    print_github,
    print_json,
    print_sarif,
)
from computespec.cli.schema_options import add_schema_reading, named_sources
from computespec.cli.subject import add_families, add_spec, chosen
from computespec.kit.base.errors import ToolError
from computespec.kit.base.terminal import painter
from computespec.kit.base.text import counted
from computespec.kit.base.workers import usable_cores
from computespec.kit.engine.locating import nearest_root, unasked
from computespec.kit.engine.manifest import ACCEPT_FILE, MANIFEST
from computespec.kit.lint import rendering
from computespec.kit.lint.findings import LintReport, failing
from computespec.kit.lint.run import SECONDS, Subject, accept_file_in, lint
from computespec.kit.schemas.sources import split_location


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("schemas", nargs="*", metavar="SCHEMA", help="a file, FILE#/pointer, a folder or -")
    add(
        "--accept",
        type=Path,
        metavar="FILE",
        help=f"reviewed findings, which pass (default: {ACCEPT_FILE} beside {MANIFEST})",
    )
    add("--fail-on-warning", action="store_true", help="exit 1 on a warning too")
    add(
        "--changed",
        action="store_true",
        help=f"for a hook: the files are those that changed, if any. Under a {MANIFEST} that has "
        "only [schemas] tables, its schemas are examined in their place",
    )
    add("--jobs", type=positive_integer, metavar="N", help="most processes (default: the cores)")
    add_timeout(parser, SECONDS, "the solver's time for each schema")
    add_format(parser, "markdown", "github", "sarif", "junit")
    add_schema_reading(parser)
    add_families(parser)
    add_spec(parser)


def run(arguments: argparse.Namespace) -> int:
    notes: list[str] = []
    root: Path | None
    if arguments.changed and unasked():
        subjects, root = _listed(arguments)
    elif arguments.schemas or arguments.changed:
        subjects, root = list(_named(arguments, notes)), nearest_root()
    else:
        subjects, root = _listed(arguments)
    accept = arguments.accept or (accept_file_in(root) if root else None)
    jobs = arguments.jobs or usable_cores()
    report = lint(subjects, accept=accept, seconds=arguments.timeout, jobs=jobs)
    report["notes"] += notes
    for error in report["errors"]:
        complain(error["message"])
    _print(report, arguments, accept)
    if not report["complete"]:
        return 2
    return 1 if failing(report, warnings=arguments.fail_on_warning) else 0


def _named(arguments: argparse.Namespace, notes: list[str]) -> Iterator[Subject]:
    if arguments.family or arguments.spec:
        raise ToolError("--family and --spec pick from a manifest, so they go with no SCHEMA")
    sources = named_sources(arguments)
    for location in dict.fromkeys(arguments.schemas):
        if location.startswith(("http://", "https://")):
            raise ToolError(f"{location}: nothing is fetched; save the schema, and name the file")
        if not os.path.isdir(location):
            yield Subject(*split_location(location), sources, arguments.formats)
            continue
        from computespec.kit.lint.folders import schemas_in

        paths, others = schemas_in(location)
        yield from (Subject(path, "", sources, arguments.formats) for path in paths)
        if others:
            notes.append(
                f"{location}: passed over {counted(others, 'file')} with no sign of a schema"
            )


def _listed(arguments: argparse.Namespace) -> tuple[list[Subject], Path]:
    from computespec.kit.authoring.gates.lint import subjects_in

    if not (arguments.spec or nearest_root()):
        raise ToolError(f"name a schema, or run this in a repository that has a {MANIFEST}")
    if arguments.dialect or arguments.resolve or arguments.formats:
        raise ToolError(
            "--dialect, --resolve and --formats go with a SCHEMA; a manifest has its own"
        )
    choice = chosen(arguments)
    if not (subjects := subjects_in(choice)):
        raise ToolError(f"{choice.specification.root}: has no schema to examine")
    return subjects, choice.specification.root


def _print(report: LintReport, arguments: argparse.Namespace, accept: Path | None) -> None:
    match arguments.format:
        case "json":
            print_json(report)
        case "sarif":
            print_sarif(rendering.annotations(report), complete=report["complete"])
        case "github":
            print_github(rendering.annotations(report))
            print(rendering.summary(report))
        case "markdown":
            print(rendering.markdown(report))
        case "junit":
            print(rendering.junit(report, fail_on_warning=arguments.fail_on_warning), end="")
        case _ if not (report["schemas"] or report["errors"]):
            print("no schema changed")
        case _ if report["schemas"]:
            print(*rendering.text_lines(report, painter(sys.stdout)), sep="\n")
            if failing(report):
                file = accept or "a file for --accept"
                print(f"To pass a finding that you have reviewed, add `'ID': reason` to {file}.")
