"""Run the gates of the manifest that is in or above the working folder."""

import argparse
import os
import re
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path

from computespec.cli.console import add_format, print_github, print_json
from computespec.cli.subject import add_families, add_spec, chosen
from computespec.kit.authoring.gates.context import Context
from computespec.kit.authoring.gates.run import GATES, GateResult, run_gates
from computespec.kit.base.output.annotations import Annotation, Location
from computespec.kit.base.terminal import painter
from computespec.kit.base.text import counted, listed, printable

# Of one gate among all, so that a new specification's list of what is left fits a screen or two.
_MOST_PROBLEMS = 15
_PLACED = re.compile(r"(?P<file>[^:]+):(?P<line>\d+)(?::(?P<column>\d+))?: (?P<message>.*)")


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("gates", nargs="*", metavar="GATE", help=f"{listed(GATES)}; default: all")
    add_families(parser)
    add_format(parser, "github")
    add_spec(parser)


def run(arguments: argparse.Namespace) -> int:
    context = Context(*chosen(arguments))
    gates = run_gates(context, arguments.gates)
    if arguments.format == "json":
        results = list(gates)
        passed = all(result["passed"] for result in results)
        print_json({"passed": passed, "gates": results})
    else:
        root = context.specification.root if arguments.format == "github" else None
        passed = print_gates(gates, in_full=bool(arguments.gates), annotate_in=root)
    return 0 if passed else 1


def print_gates(
    gates: Iterable[GateResult], *, in_full: bool = False, annotate_in: Path | None = None
) -> bool:
    """Print each gate as it ends, and then a summary. Gives whether all passed."""
    results = []
    for result in gates:
        results.append(result)
        _print_gate(result, in_full=in_full)
        if annotate_in is not None:
            print_github(_annotations(result, annotate_in))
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
        verdict = paint("skip", "yellow")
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


def _annotations(result: GateResult, root: Path) -> Iterator[Annotation]:
    """One for each problem that starts with a place, and else one for the gate."""
    title = f"computespec check {result['name']}"
    placed = list(filter(None, map(_PLACED.fullmatch, result["problems"])))
    for match in placed:
        file = match["file"] if os.path.lexists(match["file"]) else str(root / match["file"])
        location = Location(file, int(match["line"]), int(match["column"] or 0) or None)
        yield Annotation("error", title, match["message"], location)
    if result["problems"] and not placed:
        yield Annotation("error", title, result["problems"][0])
