"""Build the specification as a static site."""

import argparse
import sys
from pathlib import Path

from computespec.base.errors import ToolError
from computespec.base.text import counted
from computespec.cli.console import complain
from computespec.engine.specification import Specification
from computespec.mutation.run import mutate
from website.contents import gather
from website.generator import check_output, generate

REPOSITORY = Path(__file__).resolve().parents[2]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--output",
        type=Path,
        default=REPOSITORY / "build" / "site",
        metavar="DIR",
        help="default: build/site",
    )
    output = parser.parse_args().output.resolve()
    specification = Specification(REPOSITORY)
    try:
        check_output(output)
        contents = gather(specification, mutate(specification.families, witnesses=False))
        generate(contents, output)
    except (ToolError, OSError) as error:
        complain(str(error))
        return 2
    for problem in contents.problems:
        complain(problem)
    print(f"{counted(len(contents.pages), 'page')}: {(output / 'index.html').as_uri()}")
    return 1 if contents.problems else 0


if __name__ == "__main__":
    sys.exit(main())
