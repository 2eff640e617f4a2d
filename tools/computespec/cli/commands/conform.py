"""Run a conformance corpus on a validator: the reference one, unless another is named.

The corpus is a specification's, the tests of --schema, or those of a manifest's [schemas] tables.
"""

import argparse
import sys
from dataclasses import replace
from pathlib import Path

from computespec.cli.console import (
    add_format,
    add_timeout,
    complain,
    positive_integer,
    print_json,
    treat_termination_as_interrupt,
)
from computespec.cli.schema_options import (
    add_schema,
    add_tests,
    named_schema,
    named_tests,
    schema_flags,
)
from computespec.cli.subject import add_families, add_spec, chosen, nearest_or_installed
from computespec.kit.base.errors import ToolError
from computespec.kit.base.terminal import painter
from computespec.kit.base.text import listed
from computespec.kit.conform.corpus.judging import PROFILES
from computespec.kit.conform.rendering.formats import FORMATS, render
from computespec.kit.conform.report import ConformReport, exit_status
from computespec.kit.conform.runner import DEFAULT_TIMEOUT, Options, conform
from computespec.kit.conform.schema_runs import conform_schemas, tests_of_schema, tests_of_tables
from computespec.kit.engine.locating import nearest_root, specification_in
from computespec.kit.engine.tables import Choice


def configure(parser: argparse.ArgumentParser) -> None:
    validator = parser.add_argument_group("the validator")
    add = validator.add_argument
    add("--adapter", metavar="CMD", help="a program that speaks the adapter protocol")
    add(
        "--command",
        metavar="CMD",
        help="any tool, run once a case, where exit 0 accepts and 1 rejects; {document}, {schema}, "
        "{family}, {specVersion} and {root} are filled in",
    )
    add_timeout(validator, DEFAULT_TIMEOUT, "for each case")
    add("--jobs", type=positive_integer, default=1, metavar="N", help="run N of it at once")

    cases = parser.add_argument_group("the cases")
    add = cases.add_argument
    add("--corpus", type=Path, metavar="DIR", help="another corpus than the specification's own")
    add("--digest", help="fail unless the corpus, or its cases of --family, has this digest")
    add_families(cases)
    add("--profile", choices=PROFILES, help="only those of this profile's phases")
    add(
        "--run",
        action="append",
        default=[],
        metavar="GLOB",
        help="only those whose id or name matches, or that cite this requirement id; repeatable",
    )

    add_tests(add_schema(parser), corpus=False)

    add = parser.add_argument_group("the judging").add_argument
    add("--strict", action="store_true", help="want exactly the declared diagnostics")
    add("--known-failures", type=Path, metavar="FILE", help="cases that may fail, with reasons")
    add("--update-known-failures", action="store_true", help="rewrite that file from this run")

    add = parser.add_argument_group("debugging").add_argument
    add("--keep", type=Path, metavar="DIR", help="lay each failing case out there, links and all")
    add("--quiet", action="store_true", help="leave out the UNCOVERED codes, except from JSON")
    add_format(parser, *FORMATS)
    add_spec(parser)


def run(arguments: argparse.Namespace) -> int:
    options = Options(
        adapter=arguments.adapter,
        command=arguments.command,
        spec=arguments.spec,
        corpus=arguments.corpus,
        families=arguments.family,
        profile=arguments.profile,
        globs=arguments.run,
        strict=arguments.strict,
        timeout=arguments.timeout,
        jobs=arguments.jobs,
        known_failures=arguments.known_failures,
        update_known_failures=arguments.update_known_failures,
        keep=arguments.keep,
        digest=arguments.digest,
    )
    treat_termination_as_interrupt()
    report = _report(arguments, options)
    if arguments.format == "json":
        print_json(report)
    else:
        if arguments.quiet:
            report["uncovered"] = []
        sys.stdout.write(render(report, arguments.format, painter(sys.stdout)))
    status = exit_status(report)
    if status == 2:
        complain("every case was skipped, so nothing was judged")
    return status


def _report(arguments: argparse.Namespace, options: Options) -> ConformReport:
    if bare := named_schema(arguments, "strict", "profile"):
        how = "name some with --valid, --invalid, --tests or --corpus"
        tested, flags = tests_of_schema(bare, named_tests(arguments), how), schema_flags(arguments)
    elif choice := _chosen_tables(arguments):
        tested = tests_of_tables(choice)
        flags = [word for name in arguments.family for word in ("--family", name)]
        options = replace(options, is_partial=bool(arguments.family))
    else:
        specification = nearest_or_installed(arguments)
        return conform(specification, options, show_progress=True, notify=complain)
    return conform_schemas(tested, options, flags, show_progress=True, notify=complain)


def _chosen_tables(arguments: argparse.Namespace) -> Choice | None:
    """The manifest's `[schemas]` tables, if the run is of those and not of a corpus."""
    root = arguments.spec or nearest_root()
    manifest = specification_in(root).manifest if root else None
    if not (manifest and manifest.schemas) or (arguments.corpus and manifest.families):
        return None
    choice = chosen(arguments)
    names = listed((table.name for table in choice.tables), "and")
    if choice.families and choice.tables:
        if arguments.family:
            raise ToolError(f"a run is of families or of [schemas] tables, so run {names} apart")
        complain(f"left out the tests of {names}; --family runs them")
    if choice.families:
        return None
    for flag in ("corpus", "strict", "profile"):
        if getattr(arguments, flag):
            raise ToolError(f"the tests of {names} are verdicts, which cannot go with --{flag}")
    return choice
