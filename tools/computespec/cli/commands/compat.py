"""Prove that NEW accepts every document that OLD does, or show one that it breaks.

Give two JSON Schemas, OLD and NEW. Or give --against, to compare the files that you name, or else
the manifest's schemas, with a revision. With neither, each is compared with its `previous`.
The exit status is 1 for a change that is "breaking" or "unknown", unless it is accepted.
"""

import argparse
import os
import sys
from functools import reduce
from pathlib import Path
from typing import TYPE_CHECKING, get_args

from computespec.cli.console import add_format, print_github, print_json, print_sarif
from computespec.cli.sides import add_sides, file_options, manifest_choice
from computespec.kit.base.errors import ToolError
from computespec.kit.base.git import NoCommitYet, hook_range
from computespec.kit.base.terminal import painter, plain
from computespec.kit.compat.accepting import Review, advice_for
from computespec.kit.compat.comparing import compare, compare_against
from computespec.kit.compat.report import joined, specification_report
from computespec.kit.compat.results import CompatReport, Direction
from computespec.kit.compat.views.annotations import annotations
from computespec.kit.compat.views.markdown import markdown
from computespec.kit.compat.views.text import closing, text
from computespec.kit.engine.locating import unasked
from computespec.kit.engine.manifest import ACCEPT_FILE

if TYPE_CHECKING:
    from computespec.kit.engine.tables import Choice


def configure(parser: argparse.ArgumentParser) -> None:
    add_sides(parser, "a git branch, tag or commit, or main... for the merge base; repeatable")
    add = parser.add_argument
    add(
        "--direction",
        choices=get_args(Direction),
        help="backward (the default): NEW accepts the documents of OLD; forward: OLD accepts those "
        "of NEW; full: both",
    )
    add(
        "--changed",
        action="store_true",
        help="for a hook: the files are those that changed, so pass over any that is no schema; "
        "a manifest of [schemas] tables is compared in their place",
    )
    add("--accept", type=Path, metavar="FILE", help="reviewed changes, which are shown but pass")
    add(
        "--allow-new-properties",
        action="store_true",
        help="pass a property that is newly declared in an open object",
    )
    add_format(parser, "markdown", "github", "sarif")


def run(arguments: argparse.Namespace) -> int:
    arguments.against = list(dict.fromkeys(map(_as_meant, arguments.against)))
    if arguments.changed and not arguments.against:
        raise ToolError("--changed needs --against REV, to say since when")
    has_files = arguments.schemas
    if arguments.changed:
        has_files = not (arguments.spec or arguments.family or unasked())
    try:
        compared = _compare_files(arguments) if has_files else _compare_manifest(arguments)
    except NoCommitYet:
        if not arguments.changed:
            raise
        # A hook has to let a repository's first commit through.
        compared = compare_against([], changed=True), None
        compared[0]["notCompared"] = arguments.schemas
        compared[0]["notes"].append("the repository has no commit yet")
    report, accept_file = compared
    entries = advice_for(report["changes"], accept_file)
    if arguments.format == "json":
        print_json(report)
    elif arguments.format == "sarif":
        print_sarif(annotations(report))
    elif arguments.format == "github":
        print_github(annotations(report))
        print(*closing(report, entries, plain), sep="\n")
    elif arguments.format == "markdown":
        print(*markdown(report, entries), sep="\n")
    else:
        print(*text(report, entries, painter(sys.stdout)), sep="\n")
    return 0 if report["passed"] else 1


def _as_meant(revision: str) -> str:
    """Under `pre-commit run --from-ref`, or before a push, the change is in `HEAD` already."""
    commits = hook_range()
    return "...".join(commits) if commits and revision == "HEAD" else revision


def _compare_files(arguments: argparse.Namespace) -> tuple[CompatReport, Path | None]:
    options = file_options(arguments)
    options |= {
        "direction": arguments.direction or "backward",
        "accept": arguments.accept,
        "allow_new_properties": arguments.allow_new_properties,
    }
    if arguments.against:
        options["changed"] = arguments.changed
        return compare_against(arguments.against, *arguments.schemas, **options), arguments.accept
    return compare(*arguments.schemas, **options), arguments.accept


def _compare_manifest(arguments: argparse.Namespace) -> tuple[CompatReport, Path | None]:
    from computespec.kit.compat.listed import compare_tables

    choice = manifest_choice(arguments)
    own = Path(os.path.relpath(choice.specification.root / ACCEPT_FILE))
    review = Review(arguments.accept or own, may_be_absent=not arguments.accept)
    reports = []
    if choice.families and arguments.against:
        reports.append(_compare_families(arguments, choice, review))
    if choice.tables:
        report = compare_tables(
            choice.tables,
            arguments.against,
            review=review,
            direction=arguments.direction,
            allow_new_properties=arguments.allow_new_properties,
            removed_tables_break=not arguments.family,
            seconds=arguments.timeout,
        )
        reports.append(report)
    report = reduce(joined, reports)
    # The manifest's own file also serves its older releases, so there `check` does this.
    if arguments.accept:
        report["notes"] += review.unmatched()
    return report, review.path


def _compare_families(
    arguments: argparse.Namespace, choice: "Choice", review: Review
) -> CompatReport:
    from computespec.kit.authoring.releases.revisions import compare_revision

    review.allows_new_properties = arguments.allow_new_properties
    direction: Direction = arguments.direction or "backward"
    options = {"seconds": arguments.timeout, "direction": direction, "review": review}
    comparisons = [
        compare_revision(choice.specification, revision, only=part, **options)
        for revision in arguments.against
        for part in ([family.part for family in choice.families] if arguments.family else [None])
    ]
    return specification_report(comparisons, direction)
