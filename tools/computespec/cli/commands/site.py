"""Build the specification as a static site."""

import argparse
from pathlib import Path

from computespec.cli.console import complain
from computespec.cli.extras import needing_extra
from computespec.cli.subject import add_spec, nearest
from computespec.kit.authoring.site.output import replacing_site, require_usable
from computespec.kit.base.text import counted
from computespec.kit.mutate.family_run import mutate


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--output", type=Path, metavar="DIR", help="default: build/site")
    parser.add_argument(
        "--mutation", action="store_true", help="also run `mutate`, and publish its figures"
    )
    add_spec(parser)


def run(arguments: argparse.Namespace) -> int:
    with needing_extra("site", "site"):
        from computespec.kit.authoring.site.contents import gather
        from computespec.kit.authoring.site.generator import generate

    specification = nearest(arguments)
    output = (arguments.output or specification.root / "build" / "site").resolve()
    require_usable(output)
    mutation = mutate(specification.families) if arguments.mutation else None
    contents = gather(specification, mutation)
    with replacing_site(output) as folder:
        generate(contents, folder)
    for problem in contents.problems:
        complain(problem)
    print(f"{counted(len(contents.pages), 'page')}: {(output / 'index.html').as_uri()}")
    return 1 if contents.problems else 0
