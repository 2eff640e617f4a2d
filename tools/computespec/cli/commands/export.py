"""Write the corpus, the bundles and the prose as plain files, which `conform --corpus` takes.

A second export into DIR replaces the first, and removes what is stale.

With --editor, set up the project in DIR instead: its editor then checks documents as they are
typed. Settings that are already there are kept.
"""

import argparse
from pathlib import Path

from computespec.cli.subject import add_families, add_spec, nearest_or_installed
from computespec.kit.authoring.editors.project import BUNDLES, SETTINGS, set_up
from computespec.kit.base.errors import ToolError
from computespec.kit.base.text import counted, printable
from computespec.kit.conform.exporting import export
from computespec.kit.engine.specification import Specification


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", type=Path, metavar="DIR", help="made if it is not there")
    add_families(parser)
    parser.add_argument(
        "--editor",
        action="store_true",
        help=f"write only the bundles, to {BUNDLES}/, and their file associations, to {SETTINGS}",
    )
    parser.add_argument(
        "--force", action="store_true", help="replace or remove files that are yours, or edited"
    )
    add_spec(parser)


def run(arguments: argparse.Namespace) -> int:
    specification = nearest_or_installed(arguments)
    if arguments.editor:
        if arguments.family:
            raise ToolError("--editor sets up every family, so it cannot go with --family")
        _set_up_editor(specification, arguments.folder)
        return 0
    done = export(specification, arguments.folder, arguments.family, force=arguments.force)
    kept = f"; {done.unchanged:,} already up to date" if done.unchanged else ""
    removed = f"; removed {counted(done.removed, 'stale file')}" if done.removed else ""
    folder = printable(str(arguments.folder))
    print(f"Wrote {counted(done.written, 'file')} to {folder}{kept}{removed}.")
    print(f"Digest: {done.digest}")
    return 0


def _set_up_editor(specification: Specification, project: Path) -> None:
    written = set_up(specification, project)
    if bundles := sum(name != SETTINGS for name in written):
        print(f"Wrote {counted(bundles, 'bundle')} to {printable(str(project / BUNDLES))}.")
    if SETTINGS in written:
        print(f"Added the file associations to {printable(str(project / SETTINGS))}.")
        print("For YAML files, VS Code needs the extension redhat.vscode-yaml.")
    if not written:
        print("The bundles and the file associations are already up to date.")
