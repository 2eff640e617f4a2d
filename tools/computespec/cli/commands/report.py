"""Make a comparison page or a badge from what `conform --format json` printed."""

import argparse
import sys
from pathlib import Path

from computespec.kit.base.errors import ToolError
from computespec.kit.base.files import write_atomically
from computespec.kit.conform.rendering.badge import badge
from computespec.kit.conform.rendering.comparison import comparison_page
from computespec.kit.conform.rendering.formats import FORMATS, render
from computespec.kit.conform.report import load_report


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("results", nargs="+", type=Path, metavar="RESULT.json", help="one for each column")
    add(
        "--format",
        choices=("html", "badge", "text", *FORMATS),
        default="html",
        help="html compares any number of results, the others show one (default: html)",
    )
    add("--family", help="for a badge: the claims of NAME alone, or of NAME/v2")
    add("-o", "--output", type=Path, metavar="FILE", help="default: standard output")


def run(arguments: argparse.Namespace) -> int:
    form, paths, output = arguments.format, arguments.results, arguments.output
    if form != "html" and len(paths) > 1:
        raise ToolError(f"--format {form} shows one result; only html compares several")
    if form != "badge" and arguments.family:
        raise ToolError("--family goes with --format badge")
    reports = [load_report(path) for path in paths]
    if output and output.exists() and any(p.exists() and output.samefile(p) for p in paths):
        raise ToolError(f"{output}: is one of the results; choose another --output")
    if form == "html":
        text = comparison_page(
            [(path.stem, each) for path, each in zip(paths, reports, strict=True)]
        )
    elif form == "badge":
        text = badge(reports[0], arguments.family)
    else:
        text = render(reports[0], form)
    if output:
        write_atomically(output, text.encode())
    else:
        # The page and the badge say that they are UTF-8, whatever the locale is.
        sys.stdout.reconfigure(encoding="utf-8")  # type: ignore[union-attr]
        sys.stdout.write(text)
    return 0
