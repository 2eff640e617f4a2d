"""Build a family's release archive: prose, bundle, corpus, examples, checksums and notes."""

import argparse
import sys
from pathlib import Path

from computespec.cli.console import complain
from computespec.kit.authoring.releases.archive import write_release
from computespec.kit.base.errors import ToolError
from computespec.kit.engine.locating import repository


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("family", help="such as blueprint, or blueprint/v1 for one major version")
    parser.add_argument("--output", metavar="DIR", type=Path, default="dist", help="default: dist")
    arguments = parser.parse_args()
    name, _, version = arguments.family.partition("/")
    try:
        print(write_release(repository().family(name, version or None), arguments.output))
    except ToolError as error:
        complain(str(error))
        return 2
    return 0


if __name__ == "__main__":
    sys.exit(main())
