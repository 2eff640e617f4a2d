"""Print a script that completes commands, flags, paths and family names.

For this shell only: eval "$(computespec completion bash)"
"""

import argparse
from collections.abc import Iterator

from computespec.cli.main import build_parser
from computespec.cli.subject import add_spec
from computespec.kit.engine.locating import installed, specification_in
from computespec.kit.engine.specification import Specification


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("shell", choices=("bash", "zsh"), help="the shell to write it for")
    add_spec(parser, "the installed one")


def run(arguments: argparse.Namespace) -> int:
    import shtab

    specification = specification_in(arguments.spec) if arguments.spec else installed()
    parser = build_parser()
    # A placeholder in the help already says what an argument takes, so no command lists it twice.
    for action in _actions(parser):
        takes = set(str(action.metavar or action.dest).upper().split("|"))
        if "FAMILY" in takes:
            action.choices = _family_names(specification)
        elif "CODE" in takes:
            action.choices = [*specification.all_codes, *specification.all_requirements]
        elif "REQUIREMENT-ID" in takes:
            action.choices = list(specification.all_requirements)
        elif "DIR" in takes:
            vars(action)["complete"] = shtab.DIRECTORY
        elif takes & {"PATH", "FILE", "RECEIPT", "RESULT.JSON", "OLD", "NEW", "CMD"}:
            vars(action)["complete"] = shtab.FILE
    print(shtab.complete(parser, arguments.shell))
    return 0


def _family_names(specification: Specification) -> list[str]:
    """A version is offered only where there is a choice."""
    families = specification.families
    versioned = [
        each.part.key for each in families if len(specification.versions_of(each.name)) > 1
    ]
    return sorted({*(each.name for each in families), *versioned})


def _actions(parser: argparse.ArgumentParser) -> Iterator[argparse.Action]:
    for action in parser._actions:
        if isinstance(action, argparse._SubParsersAction):
            for command in action.choices.values():
                yield from _actions(command)
        else:
            yield action
