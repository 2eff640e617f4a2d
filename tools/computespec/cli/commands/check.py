"""Run the gates of the specification repository that holds the working folder."""

import argparse
import sys

from computespec.cli.console import add_format, print_json
from computespec.cli.subject import add_families, add_spec, nearest
from computespec.kit.authoring.gates.context import Context
from computespec.kit.authoring.gates.run import GATES, GateResult, run_gates
from computespec.kit.base.terminal import painter
from computespec.kit.base.text import counted, listed, printable

# Of one gate among all, so that a new specification's list of what is left fits a screen or two.
_MOST_PROBLEMS = 15


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("gates", nargs="*", metavar="GATE", help=f"{listed(GATES)}; default: all")
    add_families(parser)
    add_format(parser)
    add_spec(parser)


def run(arguments: argparse.Namespace) -> int:
    specification = nearest(arguments)
    context = Context(specification, specification.select(arguments.family))
    results = []
    for result in run_gates(context, arguments.gates):
        results.append(result)
        if arguments.format == "text":
            _print_gate(result, in_full=bool(arguments.gates))
    failed = [result["name"] for result in results if not result["passed"]]
    if arguments.format == "json":
        print_json({"passed": not failed, "gates": results})
    else:
        print(f"\n{_summary(results, failed)}")
    return 1 if failed else 0


def _summary(results: list[GateResult], failed: list[str]) -> str:
    skipped = [result["name"] for result in results if result["skipped"]]
    ran = counted(len(results) - len(skipped), "gate")
    ending = f"; {len(skipped)} skipped: {listed(skipped, 'and')}" if skipped else ""
    if failed:
        return f"{len(failed)} of {ran} failed: {listed(failed, 'and')}{ending}"
    return f"{ran} passed{ending}"


def _print_gate(result: GateResult, *, in_full: bool) -> None:
    paint = painter(sys.stdout)
    verdict = paint("ok  ", "green") if result["passed"] else paint("FAIL", "red")
    first, *others = result["notes"] or [""]
    if result["skipped"]:
        verdict, first = paint("skip", "yellow"), f"skipped: {first}"
    print(f"{verdict} {result['name']:12} {printable(first)}".rstrip())
    for note in others:
        print(f"{'':18}{printable(note)}")
    problems = result["problems"]
    shown = problems if in_full else problems[:_MOST_PROBLEMS]
    for problem in shown:
        print(f"     {printable(problem)}")
    if more := len(problems) - len(shown):
        print(f"     and {more:,} more, which `computespec check {result['name']}` lists")
    sys.stdout.flush()
