"""`--schema` and the options that go with it, the same on every command."""

from __future__ import annotations

import argparse
from pathlib import Path
from typing import TYPE_CHECKING

from computespec.kit.base.errors import ToolError
from computespec.kit.base.text import listed

if TYPE_CHECKING:
    from computespec.kit.conform.corpus.verdicts import SchemaTests
    from computespec.kit.engine.bare import BareFamily
    from computespec.kit.schemas.loading import Sources

_NEED_A_SCHEMA = ("dialect", "resolve", "formats", "valid", "invalid", "tests")


def add_schema(parser: argparse.ArgumentParser) -> argparse._ArgumentGroup:
    group = parser.add_argument_group("any schema, in place of a specification")
    group.add_argument(
        "--schema", metavar="FILE", help="a JSON Schema in JSON or YAML; FILE#/pointer is a part"
    )
    add_schema_reading(group)
    return group


def add_schema_reading(options: argparse._ActionsContainer) -> None:
    add = options.add_argument
    add(
        "--dialect",
        metavar="DRAFT",
        help="the draft of a schema that names none: 4, 6, 7, 2019-09 or 2020-12 (the default)",
    )
    add(
        "--resolve",
        action="append",
        default=[],
        metavar="PATH",
        help="a schema, or a folder of them, that a $ref may name by its $id; repeatable",
    )
    add("--formats", action="store_true", help="let `format` assert")


def add_tests(options: argparse._ActionsContainer, *, corpus: bool = True) -> None:
    """The command has a repeatable `--family` of its own, and without `corpus` a `--corpus`."""
    for flag, described in (
        ("--valid", "files, or folders of them, that the schema has to accept"),
        ("--invalid", "those that it has to reject"),
        ("--tests", "Sourcemeta's test files, or folders of them"),
    ):
        options.add_argument(
            flag, action="extend", nargs="+", default=[], metavar="PATH", help=described
        )
    if corpus:
        options.add_argument(
            "--corpus", type=Path, metavar="DIR", help="case folders, of which --family picks"
        )


def named_sources(arguments: argparse.Namespace) -> Sources:
    from computespec.kit.schemas.loading import Sources

    return Sources(dialect=arguments.dialect, resolve=arguments.resolve)


def named_schema(arguments: argparse.Namespace, *excluded: str) -> BareFamily | None:
    """The family of `--schema`, if that is given. It cannot go with the `excluded` options."""
    if arguments.schema is None:
        if flags := _given(arguments, _NEED_A_SCHEMA):
            raise ToolError(f"give --schema with {listed(flags, 'and')}")
        return None
    if flags := _given(arguments, ("spec", *excluded)):
        raise ToolError(f"--schema cannot go with {listed(flags)}")
    if not arguments.schema:
        raise ToolError("--schema is empty; name a file")
    from computespec.kit.engine.bare import bare_family

    location, name = arguments.schema, None
    if getattr(arguments, "tests", None) and "#" not in location:
        from computespec.kit.conform.corpus.verdicts import target_fragment

        location = f"{location}#{target_fragment(arguments.tests)}".removesuffix("#")
    if getattr(arguments, "corpus", None) and arguments.family:
        # So that the cases keep their names, and with them their known failures.
        name = arguments.family[0].partition("/")[0]
    return bare_family(location, named_sources(arguments), formats=arguments.formats, name=name)


def named_tests(arguments: argparse.Namespace) -> SchemaTests:
    from computespec.kit.conform.corpus.verdicts import SchemaTests

    return SchemaTests(
        arguments.valid,
        arguments.invalid,
        arguments.tests,
        arguments.corpus,
        arguments.family or (),
    )


def _given(arguments: argparse.Namespace, names: tuple[str, ...]) -> list[str]:
    return [f"--{name.replace('_', '-')}" for name in names if getattr(arguments, name, None)]
