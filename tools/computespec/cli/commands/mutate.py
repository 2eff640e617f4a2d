"""Edit each bundle one keyword at a time, switch off each rule, and list what no case notices."""

import argparse

from computespec.cli.console import add_format, print_json
from computespec.cli.subject import add_spec, nearest
from computespec.kit.authoring.generated import refresh
from computespec.kit.base.text import counted, printable, shortened
from computespec.kit.mutate.run import MOST_WITNESSES, MutationReport, Survivor, mutate
from computespec.kit.reading.spelling import yaml_bytes

_LONGEST_LINE = 120


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--family",
        action="append",
        help="only this family, or one version of it as NAME/v2; may be repeated",
    )
    parser.add_argument("--write", action="store_true", help="save each survivor as a draft case")
    add_format(parser)
    add_spec(parser)


def run(arguments: argparse.Namespace) -> int:
    specification = nearest(arguments)
    report = mutate(specification.select(arguments.family), write=arguments.write)
    if any("draft" in survivor for survivor in report["survivors"]):
        refresh(specification)
    if arguments.format == "json":
        print_json(report)
    else:
        _print_text(report)
    return 1 if report["survivors"] or report["problems"] else 0


def _print_text(report: MutationReport) -> None:
    for position, survivor in enumerate(report["survivors"]):
        _print_survivor(survivor, searched=position < MOST_WITNESSES)
    for problem in report["problems"]:
        print(f"problem: {printable(problem)}")
    print(f"{'Family':18}{'Mutants':>8}{'Caught':>8}{'Excused':>9}{'Survived':>10}")
    for name, tally in (*report["families"].items(), ("all", report)):
        total, caught, excused = tally["total"], tally["caught"], tally["excused"]
        print(f"{name:18}{total:8}{caught:8}{excused:9}{total - caught - excused:10}")
    if survivors := len(report["survivors"]):
        print(
            f"\n{counted(survivors, 'survivor')}. Add a case (--write drafts them), or remove a "
            "keyword that changes nothing,\nor excuse it in the family's excused-mutants.yaml."
        )


def _print_survivor(survivor: Survivor, *, searched: bool) -> None:
    print(printable(f"{survivor['family']} {survivor['at']}: {survivor['edit']}"))
    if "witness" in survivor:
        print("  this document tells it apart:")
        for line in yaml_bytes(survivor["witness"]).decode().splitlines():
            print(f"    {printable(shortened(line, _LONGEST_LINE))}")
    elif searched and survivor["at"].startswith("#"):
        print("  no document was found that tells it apart; the keyword may be redundant")
    if "draft" in survivor:
        print(f"  drafted as {survivor['draft']}")
    if searched or "witness" in survivor:
        print()
