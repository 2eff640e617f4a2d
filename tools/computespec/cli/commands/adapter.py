"""Speak the adapter protocol on standard input and output, as the reference validator."""

import argparse
import sys

from computespec.cli.subject import add_spec, nearest_or_installed
from computespec.kit.conform.validators.serving import serve


def configure(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "Try it: computespec conform --adapter 'computespec adapter' --strict"
    add_spec(parser)


def run(arguments: argparse.Namespace) -> int:
    serve(nearest_or_installed(arguments), sys.stdin.buffer, sys.stdout.buffer)
    return 0
