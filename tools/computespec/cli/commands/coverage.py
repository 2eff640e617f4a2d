"""List the codes and requirements against their cases, and say why the rest have none."""

import argparse
import textwrap

from computespec.cli.console import add_format, print_json
from computespec.cli.subject import add_spec, nearest_or_installed
from computespec.kit.base.errors import ToolError
from computespec.kit.base.text import printable
from computespec.kit.conform.corpus.ledger import CoverageReport, coverage_report


def configure(parser: argparse.ArgumentParser) -> None:
    add_format(parser)
    add_spec(parser)


def run(arguments: argparse.Namespace) -> int:
    specification = nearest_or_installed(arguments)
    specification.load_code()
    report = coverage_report(specification)
    if not report["requirements"]:
        raise ToolError(f"{specification.root / 'spec'}: the prose declares no requirement")
    if arguments.format == "json":
        print_json(report)
    else:
        _print_text(report)
    return 1 if report["problems"] else 0


def _print_text(report: CoverageReport) -> None:
    codes, requirements = report["codes"], report["requirements"]
    width = max((len(each["code"]) for each in codes), default=0)
    print(f"{'Code':{width}}  {'Phase':10}  Cases")
    for code in codes:
        print(f"{code['code']:{width}}  {code['phase']:10}  {len(code['cases']) or 'UNCOVERED'}")
        _print_reason(code["reason"])
    if excused := [each for each in requirements if each["reason"]]:
        print("\nRequirements that no case can cover")
    for requirement in excused:
        print(f"{requirement['id']}  {requirement['kind']}  UNCOVERED")
        _print_reason(requirement["reason"])
    print()
    for noun, rows in (("codes", codes), ("requirements", requirements)):
        print(f"{sum(row['status'] == 'covered' for row in rows)} of {len(rows)} {noun} covered")
    for problem in report["problems"]:
        print(f"problem: {printable(problem)}")


def _print_reason(reason: str | None) -> None:
    for line in textwrap.wrap(reason or "", 92):
        print(f"    {printable(line)}")
