"""Runs the coverage family's rules on a package in git, and says what each site has earned."""

import os
from collections.abc import Iterator
from contextlib import ExitStack
from typing import TypedDict

from computespec.compute.families.coverage.audit import Audit, audit_of, declared_jobs
from computespec.compute.families.coverage.readme import README
from computespec.compute.families.layout import COVERAGE_FILE, RECEIPTS_FOLDER, SITES_FOLDER
from computespec.compute.lean.checkout import Checkout
from computespec.compute.lean.placing import Placed, place_diagnostics, with_uncommitted
from computespec.kit.base.commits import Commit
from computespec.kit.base.errors import ToolError
from computespec.kit.base.git import NoSuchRevision
from computespec.kit.base.text import listed
from computespec.kit.base.trees import DISK, Memory, Tree, Unreadable
from computespec.kit.engine.locating import installed
from computespec.kit.engine.pipeline import document_of, examine
from computespec.kit.engine.results import Diagnostic
from computespec.kit.engine.root import Root
from computespec.kit.engine.specification import Specification
from computespec.kit.reading import OPEN, Reading, read

_PARTS = (COVERAGE_FILE, README, RECEIPTS_FOLDER, SITES_FOLDER)


class SiteCredit(TypedDict):
    backed: bool
    jobs: list[str]


class Credit(TypedDict):
    valid: bool
    # None before the first commit.
    commit: str | None
    sites: dict[str, SiteCredit]
    easley: SiteCredit
    acknowledgments: list[str]
    diagnostics: list[Placed]


def credit(
    folder: str | os.PathLike[str] = ".",
    revision: str | None = None,
    specification: Specification | None = None,
) -> Credit:
    """What `computespec sites --format json` prints. Raises `ToolError` if it cannot tell.

    Profiles and receipts come from HEAD, and `coverage.yaml` and the README from the disk. With a
    `revision`, all four come from that commit.
    """
    shown, package = os.fspath(folder), os.path.realpath(folder)
    if not os.path.isdir(package):
        raise ToolError(f"{shown}: not a folder; name the folder of a Lean package")
    with ExitStack() as stack:
        try:
            commit = stack.enter_context(Commit(package, "HEAD" if revision is None else revision))
        except NoSuchRevision:
            if revision is not None:
                raise
            commit = None
        tree: Tree = commit or Memory({})
        trees = [tree]
        if revision is None:
            live = frozenset(os.path.join(package, name) for name in (COVERAGE_FILE, README))
            tree, trees = Checkout(tree, live), [tree, DISK]
        if all(t.kind(os.path.join(package, part)) == "missing" for t in trees for part in _PARTS):
            where = "" if revision is None else f" at {revision}"
            raise ToolError(f"{shown}: nothing to check{where}: it has no {listed(_PARTS)}")
        root = Root(tree, package)
        source = root if revision is not None else Root(DISK, package)
        audit, found = _judge(root, _read_coverage(source), specification or installed())
        if revision is None:
            found = with_uncommitted(found, audit)
        diagnostics = list(place_diagnostics(found, audit, shown))
        sites = dict(_sites(audit))
    return Credit(
        valid=all(each["severity"] != "error" for each in diagnostics),
        commit=commit.id if commit else None,
        sites=sites,
        easley=sites["easley"],
        acknowledgments=[
            site.sentence
            for name, site in audit.profiles.sites.items()
            if site.sentence and name in audit.backed
        ],
        diagnostics=diagnostics,
    )


def _read_coverage(root: Root) -> Reading:
    """A package without the file declares nothing, and its README is still held to that."""
    path = os.path.join(root.path, COVERAGE_FILE)
    if root.tree.kind(path) == "missing":
        return read(b"{}", OPEN)
    if root.locate(path).status == "outside":
        raise Unreadable(path, "links outside the package, so it was not read")
    return read(root.tree.read(path, OPEN.largest + 1), OPEN)


def _judge(
    root: Root, reading: Reading, specification: Specification
) -> tuple[Audit, list[Diagnostic]]:
    family, path = specification.family("coverage", "v1"), os.path.join(root.path, COVERAGE_FILE)
    result = examine(family, root.tree, path, root, reading=reading).result
    # No rule ran on a malformed file, but the package's profiles can still be listed.
    value = reading.value if result["phase"] in (None, "semantic") else {}
    audit = audit_of(document_of(family, value, path, root))
    assert audit
    return audit, result["diagnostics"]


def _sites(audit: Audit) -> Iterator[tuple[str, SiteCredit]]:
    jobs: dict[str, list[str]] = {name: [] for name in audit.profiles.sites}
    for _, name, job in declared_jobs(audit.coverage):
        jobs.get(name, []).append(job)
    for name, declared in jobs.items():
        yield name, SiteCredit(backed=name in audit.backed, jobs=declared)
