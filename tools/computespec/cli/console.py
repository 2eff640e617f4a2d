"""What every command shares: `--format`, JSON output and complaints."""

import argparse
import json
import sys
from typing import Any

from computespec.kit.base.output.workflow import inert_json, inert_line
from computespec.kit.base.text import printable


def add_format(parser: argparse.ArgumentParser, *others: str) -> None:
    choices = ("text", "json", *others)
    parser.add_argument("--format", choices=choices, default="text", help="default: text")


def json_text(value: Any) -> str:
    # ASCII, so that the output is the same JSON in any locale. Indenting is slow, and for people.
    return inert_json(json.dumps(value, indent=2 if sys.stdout.isatty() else None))


def print_json(value: Any) -> None:
    print(json_text(value))


def complain(message: str) -> None:
    """Say on standard error why something could not be done."""
    print(inert_line(f"computespec: {printable(message)}"), file=sys.stderr)


def positive_integer(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"must be a whole number from 1 up, not {text!r}")
    return int(text)
