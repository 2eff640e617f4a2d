"""Build the specification as a static site."""

import argparse
from pathlib import Path

from computespec.cli.console import complain
from computespec.cli.extras import needing_extra
from computespec.cli.subject import add_spec, chosen
from computespec.kit.authoring.site.output import replacing_site, require_usable
from computespec.kit.base.errors import ToolError
from computespec.kit.base.text import counted, quote
from computespec.kit.engine.manifest import SITE_ADDRESS
from computespec.kit.mutate.family_run import mutate


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--output", type=Path, metavar="DIR", help="default: build/site")
    parser.add_argument("--url", help="where the site is published (default: the manifest's)")
    parser.add_argument(
        "--family",
        action="append",
        default=[],
        help="of the [schemas] tables, only NAME or NAME/SCHEMA; repeatable (default: all)",
    )
    parser.add_argument(
        "--mutation", action="store_true", help="also run `mutate`, and publish its figures"
    )
    add_spec(parser)


def run(arguments: argparse.Namespace) -> int:
    with needing_extra("site", "site"):
        from computespec.kit.authoring.site.contents import gather
        from computespec.kit.authoring.site.layout import write_site

    specification, families, tables = chosen(arguments)
    if arguments.family and families:
        raise ToolError("--family picks among [schemas] tables; prose is published whole")
    if arguments.mutation and not specification.families:
        raise ToolError("--mutation is for families, and the manifest has only [schemas] tables")
    if arguments.url is not None and not SITE_ADDRESS.fullmatch(arguments.url):
        given = quote(arguments.url)
        raise ToolError(f"--url must be an address such as https://example.org/spec, not {given}")
    output = (arguments.output or specification.root / "build" / "site").resolve()
    require_usable(output)
    mutation = mutate(specification.families) if arguments.mutation else None
    contents = gather(specification, tables, mutation, arguments.url)
    with replacing_site(output) as folder:
        write_site(contents, folder)
    for problem in contents.problems:
        complain(problem)
    print(f"{counted(len(contents.pages), 'page')}: {(output / 'index.html').as_uri()}")
    return 1 if contents.problems else 0
