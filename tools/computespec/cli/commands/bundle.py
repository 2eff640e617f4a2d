"""Write every generated file of the repository, and part any cases that share a number."""

import argparse

from computespec.cli.subject import add_spec, nearest
from computespec.kit.authoring.generated import regenerate
from computespec.kit.authoring.numbering import separate_numbers
from computespec.kit.base.text import counted, printable


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--check", action="store_true", help="write nothing; exit 1 on drift")
    add_spec(parser)


def run(arguments: argparse.Namespace) -> int:
    root = nearest(arguments).root
    for old, new in () if arguments.check else separate_numbers(root):
        print(f"renumbered: {printable(old.relative_to(root).as_posix())} as {printable(new.name)}")
    drifted = list(regenerate(nearest(arguments), write=not arguments.check))
    for path, state in drifted:
        done = "removed" if state == "left over" else "wrote"
        print(f"{state if arguments.check else done}: {printable(path)}")
    # Not before: a rules module may read a generated file.
    nearest(arguments).load_code()
    if not drifted:
        print("Every generated file is up to date.")
    elif arguments.check:
        print(f"{counted(len(drifted), 'file')} out of date; run `computespec bundle`.")
        return 1
    return 0
