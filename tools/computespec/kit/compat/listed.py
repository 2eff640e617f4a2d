"""Compares the schemas of a manifest's tables with their `previous` files, or with revisions."""

import os
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import cast

from computespec.kit.base.errors import ToolError
from computespec.kit.base.history import Checkout
from computespec.kit.base.trees import LARGEST_FILE
from computespec.kit.base.values import mapping_at
from computespec.kit.compat.accepting import Review
from computespec.kit.compat.libraries import Library
from computespec.kit.compat.results import CompatReport, DiffReport, Direction
from computespec.kit.compat.runs import Job, run_compat, run_diff
from computespec.kit.compat.sides import Pairing, Side, Sides, read_file
from computespec.kit.engine.manifest import NAME, Manifest
from computespec.kit.engine.tables import SchemaTable, by_name, paths_like
from computespec.kit.reading.toml import read_toml
from computespec.kit.schemas.sources import split_location


def compare_tables(
    tables: Sequence[SchemaTable],
    revisions: Sequence[str] = (),
    *,
    review: Review | None = None,
    direction: Direction | None = None,
    allow_new_properties: bool = False,
    removed_fields_break: bool = False,
    removed_tables_break: bool = False,
    seconds: float | None = None,
) -> CompatReport:
    """Hold each table's schemas to its `previous`, and to themselves in each revision.

    A `direction` overrides the tables' own. The review is by default the manifest's accept file.
    """
    with Sides() as sides:
        jobs = [job for table in tables for job in _with_previous(sides, table)]
        for revision in dict.fromkeys(revisions):
            jobs += _since(sides, tables, revision, removed_tables_break)
        jobs = [
            job._replace(
                direction=direction or job.direction,
                allows_new_properties=job.allows_new_properties or allow_new_properties,
            )
            for job in _require_any(jobs)
        ]
        review = review or Review(tables[0].accept_file)
        return run_compat(jobs, review, seconds, removed_fields_break=removed_fields_break)


def diff_tables(
    tables: Sequence[SchemaTable],
    revision: str | None = None,
    bundles: Sequence[str] = (),
    *,
    with_removed_tables: bool = False,
    seconds: float | None = None,
) -> DiffReport:
    """List what has changed since a revision or, in a schema that it lacks, since `previous`."""
    with Sides() as sides:
        jobs = []
        if revision is not None:
            jobs += [Job(each, revision) for each in sides.against(revision, list(bundles))]
            jobs += _since(sides, tables, revision, with_removed_tables)
        covered = {job.pairing.new.name for job in jobs if job.pairing.old and job.pairing.new}
        for table in tables:
            earlier = _with_previous(sides, table)
            if not any(job.pairing.new and job.pairing.new.name in covered for job in earlier):
                names = {job.pairing.new.name for job in earlier if job.pairing.new}
                jobs = [j for j in jobs if not (j.pairing.new and j.pairing.new.name in names)]
                jobs += earlier
        return run_diff(_require_any(jobs), seconds)


def _require_any(jobs: list[Job]) -> list[Job]:
    if not jobs:
        raise ToolError("give OLD and NEW, or --against REV; no schema here has a `previous`")
    return jobs


def _with_previous(sides: Sides, table: SchemaTable) -> list[Job]:
    if table.previous is None:
        return []
    template, fragment = table.previous
    files = by_name(template, paths_like(template) if NAME in template else [template])
    if not files:
        raise table.error("previous", "matches no file")

    def open_old(path: str, fragment: str) -> Side:
        return Side(read_file(path, table.sources), fragment, table.sources)

    return [_job(table, each) for each in _paired(table, files, fragment, open_old)]


def _since(
    sides: Sides, tables: Sequence[SchemaTable], revision: str, with_removed: bool
) -> list[Job]:
    jobs = []
    for table in tables:
        sides.sources = table.sources
        jobs += [_job(table, each, revision) for each in _then_and_now(sides, table, revision)]
    if with_removed and tables:
        jobs += [Job(each, revision) for each in _unlisted(sides, tables[0].manifest, revision)]
    return jobs


def _then_and_now(sides: Sides, table: SchemaTable, revision: str) -> Iterator[Pairing]:
    """A table means what the revision's manifest says, so it may have named another file then."""
    tree = sides.tree_for(revision, str(table.manifest.path))
    listed = _listed_in(tree, table.manifest).get(table.name)
    if not listed or (NAME in "".join(listed)) != (NAME in table.file + table.fragment):
        listed = tree.spelt(table.file), table.fragment
    template, fragment = listed
    files = _files_in(tree, template)
    pairings = list(_paired(table, files, fragment, partial(sides.side_in, tree)))
    renamed = set()
    for old, new, label, _ in pairings:
        if new and not old:
            # It may have been renamed, which the file's own history tells.
            earlier = sides.earlier(revision, str(new.document.path))
            if earlier.path:
                old = sides.side_in(earlier.tree, earlier.path, new.fragment)
                renamed.add(earlier.path)
        if new:
            yield Pairing(old if old and _had_it(old, new) else None, new, label)
    yield from (p for p in pairings if not p.new and p.old and p.old.document.path not in renamed)


def _unlisted(sides: Sides, manifest: Manifest, revision: str) -> Iterator[Pairing]:
    """The schemas of the tables that are gone, but for those that another table has taken over."""
    tree = sides.tree_for(revision, str(manifest.path))
    listed = _listed_in(tree, manifest)
    gone = {name: listed[name] for name in listed if name not in manifest.schemas}
    kept = set()
    for table in (SchemaTable(manifest, name) for name in manifest.schemas if gone):
        places = filter(None, ((table.file, table.fragment), table.previous))
        kept |= {(tree.spelt(file), fragment) for file, fragment in places}
        if NAME not in table.file:
            kept.add((sides.earlier(revision, table.file).path or "", table.fragment))
    for name, (template, fragment) in gone.items():
        for path in () if (template, fragment) in kept else _files_in(tree, template).values():
            label = os.path.relpath(path, tree.spelt(str(manifest.path.parent)))
            note = f"the manifest no longer has [schemas.{name}], so that counts as removed"
            yield Pairing(sides.side_in(tree, path, fragment), None, label, (note,))


def _listed_in(tree: Checkout, manifest: Manifest) -> dict[str, tuple[str, str]]:
    """By name, the file and the fragment that each table had in a revision."""
    path, found = tree.spelt(str(manifest.path)), {}
    written = read_toml(tree.read(path, LARGEST_FILE)).value if tree.holds(path) else {}
    for name, table in mapping_at(written, "schemas").items():
        if isinstance(location := mapping_at(table).get("schema"), str):
            file, fragment = split_location(
                os.path.join(os.path.dirname(path), location), tree.holds
            )
            # The manifest is a stranger's to edit, and it may not lead out of the repository.
            if tree.commit_at(file := os.path.normpath(file)):
                found[name] = file, fragment
    return found


def _files_in(tree: Checkout, template: str) -> dict[str, str]:
    candidates = tree.files_near(template.partition(NAME)[0]) if NAME in template else [template]
    return {name: path for name, path in by_name(template, candidates).items() if tree.holds(path)}


def _had_it(old: Side, new: Side) -> bool:
    """Whether the old file holds the schema, or one of the definitions, that is to be compared."""
    library = Library.selected(old)
    return bool(library.limited_to(new.only).members) if library else old.has_its_fragment


def _paired(
    table: SchemaTable,
    old_files: dict[str, str],
    fragment: str,
    open_old: Callable[[str, str], Side],
) -> Iterator[Pairing]:
    """Pair files by what `{name}` stands for. A file of definitions is compared as one library."""
    names = table.names if NAME in table.file else [""]
    wanted = table.only if NAME in table.file and table.only else {*names, *old_files}
    for name in sorted(wanted):
        path = table.file.replace(NAME, name)
        old = new = None
        if name in old_files:
            old = open_old(old_files[name], fragment.replace(NAME, name or NAME))
        if name in names:
            own = table.fragment.replace(NAME, name or NAME)
            new = Side(read_file(path, table.sources), own, table.sources, only=table.only)
        label = Path(os.path.relpath(path, table.root)).as_posix()
        if table.fragment and not table.is_by_definition:
            label += f"#{table.fragment.replace(NAME, name)}"
        yield Pairing(old, new, label)


def _job(table: SchemaTable, pairing: Pairing, revision: str | None = None) -> Job:
    direction = cast(Direction, table.direction)
    return Job(pairing, revision, table.formats, direction, table.allow_new_properties)
