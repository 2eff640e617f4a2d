"""Start a conformance case for one requirement, and refresh the generated files."""

import argparse
import os
from pathlib import Path

from computespec.cli.subject import add_spec, nearest
from computespec.kit.authoring.generated import refresh
from computespec.kit.authoring.new_case import document_in, draft_of, start_case, version_meant
from computespec.kit.base.text import listed, printable
from computespec.kit.conform.corpus.cases import load_case
from computespec.kit.conform.corpus.judging import show
from computespec.kit.engine.parts import unscoped


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "family",
        metavar="FAMILY",
        help="NAME/v2 for one major version. A bare NAME is the version that declares the id; of "
        "several, the one that the --from document names, or else the oldest",
    )
    add("requirement", metavar="REQUIREMENT-ID")
    add("name", metavar="short-name", help="what the case shows, in lowercase words and hyphens")
    add(
        "--from",
        dest="source",
        type=Path,
        metavar="PATH",
        help="a document, or a case's folder. A draft is finished: the case takes its place and "
        "its number (default: the minimal example)",
    )
    add("--summary", metavar="TEXT", help="one sentence on what it shows (default: from its name)")
    add("--passing", action="store_true", help="a case that keeps the rule, not one that breaks it")
    add("--tree", action="store_true", help="copy the root of the --from document too")
    add("--root", type=Path, metavar="DIR", help="as --tree, with this folder for the root")
    add_spec(parser)


def run(arguments: argparse.Namespace) -> int:
    # The requirement may have been written a moment ago.
    refresh(nearest(arguments))
    versions = nearest(arguments).versions_of(arguments.family)
    source = arguments.source and document_in(arguments.source)
    draft = draft_of(source)
    family = version_meant(versions, arguments.requirement, source)
    requirement = unscoped(arguments.requirement)
    folder = start_case(
        family,
        requirement,
        arguments.name,
        source=source,
        summary=arguments.summary,
        passing=arguments.passing,
        tree=arguments.tree,
        root_folder=arguments.root,
    )
    refresh(family.specification)
    case = load_case(folder, family.name, family.version)
    print(
        f"{'Finished' if draft else 'Started'} {case.name} in {printable(os.path.relpath(folder))}"
    )
    if others := [each.part.key for each in versions if each is not family]:
        print(f"  version: {family.version}; for another, name the family as {listed(others)}")
    print(f"  rule:    {printable(family.requirement(requirement)['sentence'])}")
    print(
        f"  expects: {printable(', '.join(map(show, sorted(case.diagnostics)))) or 'no diagnostic'}"
    )
    if arguments.source is None:
        aim = "breaks" if case.diagnostics else "shows"
        print(f"Edit {case.subject.name} so that it {aim} this rule and no other.")
    if any("{" in pair.path for pair in case.diagnostics):
        print("Fill in the braces of the pointer in diagnostics.json.")
    print("Read metadata.json against the prose, then run `computespec check`.")
    return 0
