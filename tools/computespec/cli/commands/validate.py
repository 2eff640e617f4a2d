"""Check documents. A folder is searched for them, and `-` is standard input."""

import argparse
import os
import sys
from collections.abc import Iterable
from typing import Any

from computespec.cli.console import (
    add_format,
    complain,
    positive_integer,
    print_github,
    print_json,
    print_sarif,
)
from computespec.cli.schema_options import add_schema, named_schema
from computespec.cli.subject import add_spec, installed_unless_named
from computespec.kit.base.errors import ToolError
from computespec.kit.base.terminal import painter
from computespec.kit.base.text import listed
from computespec.kit.base.workers import usable_cores
from computespec.kit.engine.locating import unasked
from computespec.kit.engine.specification import Specification
from computespec.kit.reading.by_suffix import SYNTAXES
from computespec.kit.validate.batch import validate
from computespec.kit.validate.report import Validation
from computespec.kit.validate.text import closing_lines, passed_over, text_lines


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("paths", nargs="*", metavar="PATH", help="a file, a folder, a pipe or -")
    add(
        "--family",
        action="append",
        help="judge named files as this family, or by this schema of the manifest; "
        "in a folder, check only its documents; repeatable",
    )
    add("--standalone", action="store_true", help="give no document a root: read no other file")
    add("--catalog", metavar="FILE|URL", help="also check that each size is on offer there")
    add("--exclude", action="append", default=[], metavar="GLOB", help="leave out what matches")
    add("--no-ignore", action="store_true", help="in a folder, also check what git ignores")
    add("--fail-on-warning", action="store_true", help="exit 1 on a warning too")
    add(
        "--changed",
        action="store_true",
        help="the paths are changed files of any kind: check the documents that they, and the "
        "deletions that are staged or being pushed, can affect, if any",
    )
    add("--jobs", type=positive_integer, metavar="N", help="most processes (default: the cores)")
    add_spec(parser, "the nearest manifest if it only lists schemas, or else the installed one")
    any_schema = add_schema(parser)
    any_schema.add_argument(
        "--declared-schema",
        action="store_true",
        help="judge each file by the schema that its $schema or editor comment names",
    )
    any_schema.add_argument(
        "--syntax", choices=SYNTAXES, help="how to read files whose name does not say"
    )
    add_format(parser, "sarif", "github", "junit")
    add(
        "--spec-url",
        type=_web_address,
        metavar="URL",
        help="for SARIF's links: where this repository's files are published "
        "(default: the installed copy)",
    )


def run(arguments: argparse.Namespace) -> int:
    subject = _subject(arguments)
    specification = subject.get("spec")
    if not arguments.paths and not arguments.changed:
        if not (specification and specification.manifest.schemas):
            raise ToolError("name a file, a folder or - to check, as in `computespec validate .`")
        arguments.paths = [os.path.relpath(specification.root)]
    report = validate(
        *arguments.paths,
        family=arguments.family,
        standalone=arguments.standalone,
        catalog=arguments.catalog,
        exclude=arguments.exclude,
        no_ignore=arguments.no_ignore,
        changed=arguments.changed,
        jobs=arguments.jobs or usable_cores(),
        show_progress=True,
        syntax=arguments.syntax,
        **subject,
    )
    found_nothing = not (report["results"] or report["errors"] or arguments.changed)
    complete = not (found_nothing or report["errors"])
    _print(report, specification, complete, arguments)
    sys.stdout.flush()
    for notice in report["skipped"] + report["errors"]:
        complain(f"{notice['file']}: {notice['message']}")
    if found_nothing:
        where = listed(arguments.paths, "and")
        complain(f"found no document to check in {where}{passed_over(report)}")
    elif not (report["results"] or report["errors"]) and arguments.format in ("text", "github"):
        print(f"0 documents checked, since the changed files affect none{passed_over(report)}")
    if not complete:
        return 2
    strict = arguments.fail_on_warning
    return int(any(not r["valid"] or (strict and r["diagnostics"]) for r in report["results"]))


def _subject(arguments: argparse.Namespace) -> dict[str, Any]:
    """The keywords that tell the library what to judge by."""
    if arguments.declared_schema:
        if arguments.schema is not None or arguments.spec:
            raise ToolError("--declared-schema cannot go with --schema or --spec")
        options = ("declared_schema", "dialect", "resolve", "formats")
        return {name: getattr(arguments, name) for name in options}
    if family := named_schema(arguments, "family", "catalog", "spec_url"):
        from computespec.kit.engine.bare import BareSchema

        return {"schema": BareSchema(family)}
    return {"spec": (not arguments.spec and unasked()) or installed_unless_named(arguments)}


def _print(
    report: Validation,
    specification: Specification | None,
    complete: bool,
    arguments: argparse.Namespace,
) -> None:
    lines: Iterable[str] = ()
    # A format's module is imported only when it is wanted, which keeps start-up short.
    match arguments.format:
        case "text":
            lines = text_lines(report, specification, painter(sys.stdout))
        case "json":
            print_json(report)
        case "sarif":
            from computespec.kit.validate.annotations import annotations, core_page, unchecked_notes

            url = arguments.spec_url
            found = [*annotations(report, specification, url), *unchecked_notes(report)]
            print_sarif(found, complete=complete, url=core_page(specification, url))
        case "github":
            from computespec.kit.validate.annotations import annotations

            print_github(annotations(report, specification))
            lines = closing_lines(report)
        case "junit":
            from computespec.kit.validate.junit import junit_report

            lines = junit_report(report, fail_on_warning=arguments.fail_on_warning).splitlines()
    sys.stdout.writelines(f"{line}\n" for line in lines)


def _web_address(text: str) -> str:
    scheme, _, rest = text.partition("://")
    if scheme not in ("http", "https") or not rest.strip("/") or "?" in rest or "#" in rest:
        raise argparse.ArgumentTypeError(
            f"must be an http or https URL of a folder, with no ? or #, not {text!r}"
        )
    return text
