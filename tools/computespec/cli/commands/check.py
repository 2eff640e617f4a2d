"""Run the gates of the specification repository that holds the working folder."""

import argparse
import sys
from collections.abc import Iterable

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
    gates = run_gates(context, arguments.gates)
    if arguments.format == "text":
        return 0 if print_gates(gates, in_full=bool(arguments.gates)) else 1
    results = list(gates)
    passed = all(result["passed"] for result in results)
    print_json({"passed": passed, "gates": results})
    return 0 if passed else 1


def print_gates(gates: Iterable[GateResult], *, in_full: bool = False) -> bool:
    """Print each gate as it ends, and then a summary. Gives whether all passed."""
    results = []
    for result in gates:
        results.append(result)
        _print_gate(result, in_full=in_full)
    failed = [result["name"] for result in results if not result["passed"]]
    print(f"\n{_summary(results, failed)}")
    return not failed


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
