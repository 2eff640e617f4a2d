"""`--schema` and the options that go with it, the same on every command."""

from __future__ import annotations

import argparse
from pathlib import Path
from typing import TYPE_CHECKING

from computespec.cli.console import complain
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
        help="the draft of a schema that names none: 4, 6, 7, 2019-09, 2020-12 (the default), "
        "openapi-3.0 or kubernetes",
    )
    add(
        "--resolve",
        action="append",
        default=[],
        metavar="PATH",
        help="a schema, or a folder of them, that a $ref may name by its $id; URL=FOLDER lets a "
        "folder stand for the addresses beneath URL; repeatable",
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
    from computespec.kit.schemas.sources import sources_from

    return sources_from(arguments.dialect, arguments.resolve)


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
    from computespec.kit.engine.bare import family_of
    from computespec.kit.library import load_schema

    location = arguments.schema
    schema = load_schema(
        location, dialect=arguments.dialect, resolve=arguments.resolve, formats=arguments.formats
    )
    # Tests can say which definition each is for.
    family = family_of(schema, library=hasattr(arguments, "tests"))
    if getattr(arguments, "corpus", None) and arguments.family:
        # So that the cases keep their names, and with them their known failures.
        family = family.named(arguments.family[0].partition("/")[0])
    for note in family.notes:
        complain(note)
    return family


def named_tests(arguments: argparse.Namespace) -> SchemaTests:
    from computespec.kit.conform.corpus.verdicts import SchemaTests

    return SchemaTests(
        arguments.valid,
        arguments.invalid,
        arguments.tests,
        arguments.corpus,
        arguments.family,
    )


def schema_flags(arguments: argparse.Namespace) -> list[str]:
    """The words that name the same schema and tests again."""
    words = []
    for name in ("schema", *_NEED_A_SCHEMA, "corpus", "family"):
        given = getattr(arguments, name)
        if given is True:
            words.append(f"--{name}")
        elif given:
            for value in given if isinstance(given, list) else [given]:
                words += [f"--{name}", str(value)]
    return words


def _given(arguments: argparse.Namespace, names: tuple[str, ...]) -> list[str]:
    return [f"--{name.replace('_', '-')}" for name in names if getattr(arguments, name, None)]
