"""`--spec`, and which specification a command works on without it."""

import argparse
import os
from pathlib import Path
from typing import TYPE_CHECKING

from computespec.cli.console import complain
from computespec.kit.base.errors import ToolError
from computespec.kit.engine.locating import installed, nearest_root, repository, specification_in
from computespec.kit.engine.manifest import MANIFEST
from computespec.kit.engine.specification import Specification

if TYPE_CHECKING:
    from computespec.kit.engine.tables import Choice


def add_spec(parser: argparse.ArgumentParser, default: str = f"the nearest {MANIFEST}") -> None:
    parser.add_argument(
        "--spec", type=Path, metavar="DIR", help=f"the specification to use (default: {default})"
    )


def add_families(options: argparse._ActionsContainer, default: str = "all") -> None:
    options.add_argument(
        "--family",
        action="append",
        default=[],
        help=f"only NAME, or one version of it as NAME/v2; repeatable (default: {default})",
    )


def chosen(arguments: argparse.Namespace) -> "Choice":
    """For a command that works on `[schemas]` tables too: what `--spec` and `--family` pick."""
    from computespec.kit.engine.tables import choose

    return choose(_named_or_nearest(arguments), arguments.family)


def nearest(arguments: argparse.Namespace) -> Specification:
    """For a command that needs a repository with families."""
    specification = _named_or_nearest(arguments)
    if not specification.manifest.families:
        raise ToolError(
            f"{specification.manifest.path}: has only [schemas] tables, and "
            f"`{arguments.subcommand}` works on families, which have prose"
        )
    return specification


def nearest_or_installed(arguments: argparse.Namespace) -> Specification:
    if arguments.spec or nearest_root():
        return nearest(arguments)
    complain(f"no {MANIFEST} here or above, so this is the installed {installed().name}")
    return installed()


def installed_unless_named(arguments: argparse.Namespace) -> Specification:
    """For checking files, which may be a stranger's: their rules never run unasked."""
    if arguments.spec:
        return specification_in(arguments.spec)
    root = nearest_root()
    if root and root != installed().root:
        import shlex

        complain(
            f"using the installed {installed().name}, not {root / MANIFEST}; "
            f"to use that one and run its code, give --spec {shlex.quote(os.path.relpath(root))}"
        )
    return installed()


def _named_or_nearest(arguments: argparse.Namespace) -> Specification:
    return specification_in(arguments.spec) if arguments.spec else repository()
