"""Edit a schema one keyword at a time, switch off each rule, and list what no test notices."""

import argparse
import math
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from computespec.cli.console import (
    add_format,
    add_timeout,
    print_github,
    print_json,
    print_sarif,
    treat_termination_as_interrupt,
)
from computespec.cli.schema_options import add_schema, add_tests, named_schema, named_tests
from computespec.cli.subject import add_families, add_spec, chosen
from computespec.kit.base.errors import ToolError
from computespec.kit.base.text import printable
from computespec.kit.engine.locating import nearest_root
from computespec.kit.engine.tables import Choice
from computespec.kit.lint.run import accept_file_in
from computespec.kit.mutate import rendering
from computespec.kit.mutate.family_run import mutate
from computespec.kit.mutate.report import MutationReport, merged, shortfall
from computespec.kit.mutate.schema_run import SECONDS, Options, mutate_schema, mutate_table


class _Run(NamedTuple):
    heading: str
    report: MutationReport
    lines: Iterable[str]
    # What its table asks for.
    min_score: float | None = None


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add_families(parser)
    add(
        "--write",
        action="store_true",
        help="write what is missing: a schema's tests, or a family's draft cases. They pin what "
        "the schema says today, so read them against what it should say",
    )
    add(
        "--out",
        type=Path,
        metavar="PATH",
        help="where --write puts a schema's tests: one test file if it ends in .json or .yaml, "
        "or else PATH/valid and PATH/invalid; {name} stands for each definition of a library",
    )
    add("--against", metavar="REV", help="edit only the keywords that changed since a git revision")
    add(
        "--exclude",
        action="append",
        default=[],
        metavar="GLOB",
        help="do not edit these files of a schema, such as a vendored neighbour; repeatable",
    )
    add(
        "--min-score",
        type=_percentage,
        metavar="PERCENT",
        help="exit 1 if the tests, with any just written, catch a smaller share of the edits "
        "(default: the manifest's min-score, or 100)",
    )
    add("--all", action="store_true", help="list every survivor, not just a screenful")
    add_timeout(parser, SECONDS, "for each schema; then report the part that was done")
    add_format(parser, "github", "sarif")
    add_spec(parser)
    add_tests(add_schema(parser))


def run(arguments: argparse.Namespace) -> int:
    treat_termination_as_interrupt()
    runs = list(_runs(arguments))
    whole = merged([each.report for each in runs])
    if arguments.format == "json":
        print_json(whole)
    elif arguments.format == "sarif":
        print_sarif(rendering.annotations(whole), complete=whole["complete"])
    elif arguments.format == "github":
        print_github(rendering.annotations(whole))
    is_below, lines = False, list[str]()
    for each in runs:
        least = _least_score(arguments, each)
        complaint = shortfall(each.report, least)
        is_below |= complaint is not None
        lines += ["", f"{each.heading}:"] if len(runs) > 1 else [""]
        lines += each.lines if arguments.format == "text" else rendering.summary_lines(each.report)
        lines += [complaint] if complaint and least < 100 else []
    if arguments.format in ("text", "github"):
        print(*map(printable, lines[1:]), sep="\n")
    return 1 if is_below or whole["problems"] else 0


def _least_score(arguments: argparse.Namespace, run: _Run) -> float:
    """A table's `min-score` is about its whole schema, so it does not excuse an untested change."""
    if arguments.min_score is not None:
        return float(arguments.min_score)
    return 100 if run.min_score is None or arguments.against else run.min_score


def _runs(arguments: argparse.Namespace) -> Iterator[_Run]:
    options = Options(
        arguments.out, arguments.against, arguments.exclude, arguments.timeout, lints=True
    )

    def of_schema(report: MutationReport, min_score: float | None = None) -> _Run:
        lines = rendering.schema_lines(report, in_full=arguments.all, could_write=not options.out)
        return _Run(next(iter(report["families"])).removesuffix("/v1"), report, lines, min_score)

    if arguments.against == "":
        raise ToolError("--against is empty; name a git revision")
    if family := named_schema(arguments):
        _require_both_or_neither(arguments)
        if root := nearest_root():
            options = options._replace(accept=accept_file_in(root))
        yield of_schema(mutate_schema(family, named_tests(arguments), options))
        return
    if arguments.corpus:
        raise ToolError("give --schema with --corpus")
    choice = chosen(arguments)
    if arguments.out or not choice.families:
        _require_both_or_neither(arguments)
    if arguments.out and not _is_one_schema_file(choice):
        raise ToolError("--out takes the tests of one schema; name it with --schema or --family")
    if arguments.exclude and not choice.tables:
        raise ToolError("--exclude takes the files of a --schema, or of a [schemas] table")
    options = options._replace(accept=accept_file_in(choice.specification.root))
    if choice.families:
        yield _of_families(choice, arguments)
    for table in choice.tables:
        yield from (of_schema(report, table.min_score) for report in mutate_table(table, options))


def _require_both_or_neither(arguments: argparse.Namespace) -> None:
    if arguments.write != (arguments.out is not None):
        raise ToolError("for a schema's tests, give --write with --out FILE.json or --out DIR")


def _is_one_schema_file(choice: Choice) -> bool:
    if choice.families or len(choice.tables) > 1:
        return False
    return choice.tables[0].is_by_definition or len(choice.schemas) == 1


def _of_families(choice: Choice, arguments: argparse.Namespace) -> _Run:
    report = mutate(
        choice.families, write=arguments.write, against=arguments.against, seconds=arguments.timeout
    )
    if report["written"]:
        from computespec.kit.authoring.generated import refresh

        refresh(choice.specification)
    return _Run(choice.specification.name, report, rendering.family_lines(report))


def _percentage(text: str) -> float:
    try:
        number = float(text.removesuffix("%"))
    except ValueError:
        number = math.nan
    if not 0 <= number <= 100:
        raise argparse.ArgumentTypeError(f"must be a percentage from 0 to 100, not {text!r}")
    return number
