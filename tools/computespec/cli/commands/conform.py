"""Run a conformance corpus on a validator: the reference one, unless another is named."""

import argparse
import dataclasses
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
from computespec.cli.schema_options import (
    add_schema,
    add_tests,
    named_schema,
    named_tests,
    schema_flags,
)
from computespec.cli.subject import add_families, add_spec, nearest_or_installed
from computespec.kit.base.errors import ToolError
from computespec.kit.base.terminal import painter
from computespec.kit.conform.corpus.judging import PROFILES
from computespec.kit.conform.corpus.verdicts import load_tests
from computespec.kit.conform.rendering.formats import FORMATS, render
from computespec.kit.conform.report import exit_status
from computespec.kit.conform.runner import DEFAULT_TIMEOUT, Options, conform
from computespec.kit.engine.bare import BareFamily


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
    if bare := named_schema(arguments, "strict", "profile"):
        specification, options = bare.specification, _for_schema(options, bare, arguments)
    else:
        specification = nearest_or_installed(arguments)
    treat_termination_as_interrupt()
    report = conform(specification, options, show_progress=True, notify=complain)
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


def _for_schema(options: Options, family: BareFamily, arguments: argparse.Namespace) -> Options:
    tests = load_tests(family, named_tests(arguments))
    if not tests:
        raise ToolError(
            f"found no test of {arguments.schema}; "
            "name some with --valid, --invalid, --tests or --corpus"
        )
    flags = schema_flags(arguments)
    return dataclasses.replace(options, corpus=None, families=(), tests=tests, schema_flags=flags)
