"""Say what changed between two schemas, field by field.

Give two JSON Schemas, OLD and NEW. Or give --against, to compare the files that you name, or else
the manifest's schemas, with a revision. With neither, each is compared with its `previous`.
The exit status is 0 whatever has changed; `compat` is the gate.
"""

import argparse
import os
import sys
from pathlib import Path

from computespec.cli.console import add_format, print_github, print_json, print_sarif
from computespec.cli.sides import add_sides, file_options, manifest_choice
from computespec.kit.base.errors import ToolError
from computespec.kit.base.files import read_bytes
from computespec.kit.base.output.markdown import inert
from computespec.kit.base.terminal import painter
from computespec.kit.base.text import printable
from computespec.kit.compat.comparing import diff, diff_against
from computespec.kit.compat.results import DiffReport
from computespec.kit.compat.views.diff import diff_annotations, diff_markdown, diff_text, summary
from computespec.kit.compat.views.markdown import section


def configure(parser: argparse.ArgumentParser) -> None:
    add_sides(parser, "a git branch, tag or commit, or main... for the merge base")
    add_format(parser, "markdown", "github", "sarif")


def run(arguments: argparse.Namespace) -> int:
    report = _diff(arguments)
    if arguments.format == "json":
        print_json(report)
    elif arguments.format == "sarif":
        print_sarif(diff_annotations(report), complete=report["complete"])
    elif arguments.format == "github":
        print_github(diff_annotations(report))
        print(printable(summary(report)))
    elif arguments.format == "markdown":
        page = diff_markdown(report, 3) or f"There is {inert(summary(report))}."
        print(page, *section("### Notes", report["notes"]), sep="\n")
    else:
        print(*diff_text(report, painter(sys.stdout)), sep="\n")
    return 0


def _diff(arguments: argparse.Namespace) -> DiffReport:
    revision, *others = arguments.against or [None]
    if others:
        raise ToolError("give --against once; a diff has one old side")
    if not arguments.schemas:
        return _diff_manifest(arguments, revision)
    if revision is None:
        return diff(*arguments.schemas, **file_options(arguments))
    return diff_against(revision, *arguments.schemas, **file_options(arguments))


def _diff_manifest(arguments: argparse.Namespace, revision: str | None) -> DiffReport:
    from computespec.kit.authoring.bundler import bundles
    from computespec.kit.compat.listed import diff_tables

    specification, families, tables = manifest_choice(arguments)
    files = [os.path.relpath(each.bundle_path) for each in families if revision]
    for name, content in bundles(specification) if files else ():
        path = os.path.relpath(specification.root / name)
        if path in files and content != read_bytes(Path(path)):
            raise ToolError(f"{path} is not what its sources give; run `computespec bundle`")
    return diff_tables(
        tables, revision, files, with_removed_tables=not arguments.family, seconds=arguments.timeout
    )
