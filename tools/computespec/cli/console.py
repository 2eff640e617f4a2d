"""What every command shares: `--format`, `--timeout`, JSON output and complaints."""

import argparse
import math
import sys
from collections.abc import Iterable
from typing import Any

from computespec.kit.base.output.annotations import Annotation
from computespec.kit.base.output.workflow import WorkflowCommand, inert_json, workflow_command
from computespec.kit.base.text import printable, spell_json

# A longer time-out is as good as none, and would overflow the system's timers.
_YEAR = 365 * 24 * 3600


def add_format(parser: argparse.ArgumentParser, *others: str) -> None:
    choices = ("text", "json", *others)
    parser.add_argument("--format", choices=choices, default="text", help="default: text")


def add_timeout(options: argparse._ActionsContainer, default: float, covers: str) -> None:
    described = f"{covers} (default: {default:g})"
    options.add_argument(
        "--timeout", type=_seconds, default=default, metavar="SECONDS", help=described
    )


def treat_termination_as_interrupt() -> None:
    """Make SIGTERM and SIGHUP act as Ctrl-C, so that a child in its own group is stopped too."""
    import signal

    for number in (signal.SIGTERM, signal.SIGHUP):
        if signal.getsignal(number) == signal.SIG_DFL:
            signal.signal(number, signal.default_int_handler)


def print_json(value: Any) -> None:
    # ASCII, so that the output is the same JSON in any locale. Indenting is slow, and for people.
    text = spell_json(value, indent=2 if sys.stdout.isatty() else None, ascii_only=True)
    print(inert_json(text))


def print_github(annotations: Iterable[Annotation]) -> None:
    """The only way for a command to print lines that GitHub's runner is meant to obey."""
    for annotation in annotations:
        sys.stdout.write(WorkflowCommand(f"{workflow_command(annotation)}\n"))


def print_sarif(annotations: Iterable[Annotation], *, complete: bool = True, url: str = "") -> None:
    from computespec.kit.base.output.sarif import sarif_log

    print_json(sarif_log(annotations, complete=complete, url=url))


def complain(message: str) -> None:
    """Say on standard error why something could not be done."""
    print(f"computespec: {printable(message)}", file=sys.stderr)


def positive_integer(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"must be a whole number from 1 up, not {text!r}")
    return int(text)


def _seconds(text: str) -> float:
    try:
        seconds = float(text)
    except ValueError:
        seconds = math.nan
    if not 0 < seconds < math.inf:
        raise argparse.ArgumentTypeError(f"must be a number of seconds above 0, not {text!r}")
    return min(seconds, _YEAR)
