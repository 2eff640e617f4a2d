"""Write the corpus, the bundles and the prose as plain files, which `conform --corpus` takes."""

import argparse
from pathlib import Path

from computespec.base.text import counted, printable
from computespec.conformance.exporting import export
from computespec.engine.specification import repository_or_installed


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", type=Path, metavar="DIR", help="made if it is not there")
    parser.add_argument("--force", action="store_true", help="replace files that differ")


def run(arguments: argparse.Namespace) -> int:
    written, unchanged = export(repository_or_installed(), arguments.folder, force=arguments.force)
    kept = f"; {unchanged:,} already up to date" * bool(unchanged)
    print(f"Wrote {counted(written, 'file')} to {printable(str(arguments.folder))}{kept}.")
    return 0
