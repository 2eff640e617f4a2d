"""Parses the command line, runs one command, and turns failure into a message and a status."""

import argparse
import importlib
import io
import os
import sys
from collections.abc import Container, Sequence
from functools import partial
from types import ModuleType
from typing import Any

from computespec.cli.commands import COMMANDS
from computespec.cli.console import complain, print_json
from computespec.cli.standard_streams import guard_standard_streams
from computespec.cli.startup import run_and_exit_quickly
from computespec.kit.base.errors import ToolError
from computespec.kit.base.pipes import STANDARD_INPUT
from computespec.kit.base.trees import DISK

COULD_NOT = 2
INTERRUPTED = 130


class _Parser(argparse.ArgumentParser):
    def parse_known_args(self, args: Any = None, namespace: Any = None) -> Any:
        # A command refuses a stray word itself, so that the usage shown is its own.
        arguments, strays = super().parse_known_args(args, namespace)
        if strays:
            self.error(f"unrecognized arguments: {' '.join(strays)}")
        return arguments, strays


def build_parser(configured: Container[str] = COMMANDS) -> argparse.ArgumentParser:
    """The parser of the `configured` commands alone, or else of bare names: each costs start-up."""
    # Adding an argument makes a formatter, and one with no width imports `shutil` to find one.
    while_building = partial(argparse.HelpFormatter, width=80)
    parser = _Parser(
        formatter_class=while_building,
        prog="computespec",
        description="Check documents that say where compute runs, and validators that read them; "
        "or keep the prose, schemas and cases of your own specification in agreement.",
        epilog="Exit status: 0 all is well, 1 a finding, 2 the job could not be done.",
    )
    parser.add_argument("--version", action="store_true", help="show the tool's and each family's")
    commands = parser.add_subparsers(dest="subcommand", metavar="COMMAND")
    chosen = [name for name in COMMANDS if name in configured]
    for name in chosen or COMMANDS:
        command = commands.add_parser(name, help=COMMANDS[name], formatter_class=while_building)
        if chosen:
            command.description = _module(name).__doc__
            _module(name).configure(command)
    for each in (parser, *commands.choices.values()):
        if each.formatter_class is while_building:
            each.formatter_class = argparse.HelpFormatter
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if argv is None else argv)
    if sys.platform == "win32":
        complain("needs a POSIX system, such as Linux or macOS; on Windows, run it in WSL")
        return COULD_NOT
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    try:
        try:
            return _dispatch(words)
        finally:
            sys.stdout.flush()
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:
        # The reader has gone, as with `| head`, and wants to hear no more.
        return COULD_NOT
    except (ToolError, OSError) as error:
        complain(_message(error))
        return COULD_NOT


def program() -> int:
    """The installed command."""
    try:
        guard_standard_streams()
    except ToolError as error:
        complain(str(error))
        return COULD_NOT
    # So that JSON output can hold the longest integer that a document may: 65,536 hexadecimal
    # digits. The limit is the process's, so `main` leaves it to whoever calls that.
    sys.set_int_max_str_digits(80_000)
    return run_and_exit_quickly(main)


def _dispatch(words: list[str]) -> int:
    parser = build_parser(words[:1])
    arguments = _parse(parser, words)
    try:
        if arguments.version:
            _print_versions()
            return 0
        if arguments.subcommand is None:
            parser.print_help(sys.stderr)
            return COULD_NOT
        with DISK.taking_pipes(_possible_files(arguments)):
            return int(_module(arguments.subcommand).run(arguments))
    except BrokenPipeError:
        raise
    except (ToolError, OSError) as error:
        complain(_message(error))
        if getattr(arguments, "format", None) == "json":
            print_json({"error": _message(error)})
        return COULD_NOT


def _parse(parser: argparse.ArgumentParser, words: list[str]) -> argparse.Namespace:
    """`-#/pointer` is a part of standard input. A NUL, which no word has, keeps it from a flag."""

    def restored(value: Any) -> Any:
        if isinstance(value, list):
            return [restored(each) for each in value]
        return value.removeprefix("\0") if isinstance(value, str) else value

    arguments = parser.parse_args([f"\0{word}" if word[:2] == "-#" else word for word in words])
    return argparse.Namespace(**{key: restored(value) for key, value in vars(arguments).items()})


def _possible_files(arguments: argparse.Namespace) -> set[str]:
    """Every argument, also without its `#fragment`, so that any that is read may be a pipe."""
    names: set[str] = set()
    for given in vars(arguments).values():
        values = given if isinstance(given, list) else [given]
        words = {os.fspath(each) for each in values if isinstance(each, str | os.PathLike)}
        words |= {word.partition("#")[0] for word in words}
        if STANDARD_INPUT in names & words:
            raise ToolError("standard input can be only one of the files; give <(…) for another")
        names |= words
    return names


def _message(error: Exception) -> str:
    if isinstance(error, OSError) and error.filename:
        return f"{error.filename}: {error.strerror}"
    return str(error)


def _module(command: str) -> ModuleType:
    return importlib.import_module(f"computespec.cli.commands.{command.replace('-', '_')}")


def _print_versions() -> None:
    from computespec.kit.base.version import VERSION
    from computespec.kit.engine.locating import installed

    print(f"computespec {VERSION}")
    for family in installed().families:
        print(f"{family.part.label} {family.release}")
