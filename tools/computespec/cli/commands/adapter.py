"""Speak the adapter protocol on standard input and output, as the reference validator."""

import argparse
import sys

from computespec.kit.conform.serving import serve
from computespec.kit.engine.specification import repository_or_installed


def configure(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "Try it: computespec conform --adapter 'computespec adapter' --strict"


def run(arguments: argparse.Namespace) -> int:
    serve(repository_or_installed(), sys.stdin.buffer, sys.stdout.buffer)
    return 0
