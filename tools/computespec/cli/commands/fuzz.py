"""Find documents on which a validator and the reference disagree.

It edits the specification's cases and examples at random, puts each result to both, and shows the
smallest document that it can find for each kind of disagreement.
"""

import argparse
import random
import sys
from pathlib import Path

from computespec.cli.console import (
    add_format,
    add_timeout,
    complain,
    positive_integer,
    print_json,
    treat_termination_as_interrupt,
)
from computespec.cli.subject import add_families, add_spec, nearest_or_installed
from computespec.kit.base.terminal import painter
from computespec.kit.base.workers import usable_cores
from computespec.kit.conform.runner import DEFAULT_TIMEOUT
from computespec.kit.fuzz.run import DEFAULT_COUNT, FuzzOptions, fuzz
from computespec.kit.fuzz.text import text_lines


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "--adapter", metavar="CMD", required=True, help="a program that speaks the adapter protocol"
    )
    add_families(parser, "all that the adapter takes")
    add(
        "--count",
        type=positive_integer,
        default=DEFAULT_COUNT,
        metavar="N",
        help=f"how many documents to try in all (default: {DEFAULT_COUNT})",
    )
    add("--corpus", type=Path, metavar="DIR", help="start from these cases, such as an export's")
    add(
        "--known-failures",
        type=Path,
        metavar="FILE",
        help="as for conform; a disagreement on the rule of a listed case is counted, and passes",
    )
    add("--seed", type=int, metavar="N", help="repeats a run (default: a new one, which is shown)")
    add("--out", type=Path, metavar="DIR", help="save each disagreement there, for new-case")
    add(
        "--jobs",
        type=positive_integer,
        default=usable_cores(),
        metavar="N",
        help="run up to N adapters at once (default: one for each core)",
    )
    add_timeout(parser, DEFAULT_TIMEOUT, "for each document")
    add_format(parser)
    add_spec(parser)


def run(arguments: argparse.Namespace) -> int:
    options = FuzzOptions(
        adapter=arguments.adapter,
        seed=random.randrange(10**9) if arguments.seed is None else arguments.seed,
        families=arguments.family,
        count=arguments.count,
        out=arguments.out,
        jobs=arguments.jobs,
        timeout=arguments.timeout,
        corpus=arguments.corpus,
        known_failures=arguments.known_failures,
    )
    specification = nearest_or_installed(arguments)
    treat_termination_as_interrupt()
    try:
        report = fuzz(specification, options, show_progress=True)
    except KeyboardInterrupt:
        complain(f"--seed {options.seed} repeats this run")
        raise
    if arguments.format == "json":
        print_json(report)
    else:
        print("\n".join(text_lines(report, painter(sys.stdout))))
    return 1 if report["disagreements"] or report["problems"] else 0
