"""The library's calls, which the `compat` and `diff` commands make too."""

import os
from collections.abc import Sequence
from pathlib import Path

from computespec.kit.base.errors import ToolError
from computespec.kit.base.text import counted
from computespec.kit.compat.accepting import Review
from computespec.kit.compat.neighbours import unnamed_to_a_hook
from computespec.kit.compat.results import CompatReport, DiffReport, Direction
from computespec.kit.compat.runs import Job, run_compat, run_diff
from computespec.kit.compat.sides import Pairing, Sides, SideSource
from computespec.kit.engine.bare import BareSchema
from computespec.kit.schemas.sources import Resolve, sources_from

Accept = str | os.PathLike[str] | None


def compare(
    old: SideSource,
    new: SideSource,
    *,
    direction: Direction = "backward",
    accept: Accept = None,
    allow_new_properties: bool = False,
    dialect: str | None = None,
    resolve: Resolve = (),
    formats: bool = False,
    seconds: float | None = None,
) -> CompatReport:
    """Prove that `new` accepts every document that `old` does, or show the ones that it breaks.

    A side is a `Schema`, a value, or a path as the command takes it. The options are the command's
    too, and the result is what it prints as JSON. Raises `ToolError` for a bad schema.
    """
    with Sides(sources_from(dialect, resolve)) as sides:
        job = _job(sides, old, new, formats)
        return _reviewed([job], direction, accept, allow_new_properties, seconds)


def compare_against(
    revisions: str | Sequence[str],
    *paths: str | os.PathLike[str],
    changed: bool = False,
    direction: Direction = "backward",
    accept: Accept = None,
    allow_new_properties: bool = False,
    dialect: str | None = None,
    resolve: Resolve = (),
    formats: bool = False,
    seconds: float | None = None,
) -> CompatReport:
    """Compare each schema file with itself as it was in one git revision, or in each of several.

    With `changed`, the paths are any files, and those that are no schemas are only counted. The
    schemas that a hook is not told of are added: deleted ones, and users of a changed file.
    """
    revisions = [revisions] if isinstance(revisions, str) else list(revisions)
    with Sides(sources_from(dialect, resolve)) as sides:
        names = [os.fspath(each) for each in paths]
        for revision in revisions if changed else ():
            named = {os.path.relpath(each) for each in names}
            names += [
                each for each in unnamed_to_a_hook(sides.checkout(revision)) if each not in named
            ]
        schemas = [each for each in names if not changed or sides.is_schema(each, revisions)]
        jobs = _jobs(sides, revisions, schemas, formats) if schemas or not changed else []
        report = _reviewed(jobs, direction, accept, allow_new_properties, seconds)
    if others := len(names) - len(schemas):
        report["notes"].append(f"passed over {counted(others, 'file')} with no sign of a schema")
    return report


def diff(
    old: SideSource,
    new: SideSource,
    *,
    dialect: str | None = None,
    resolve: Resolve = (),
    formats: bool = False,
    seconds: float | None = None,
) -> DiffReport:
    """Say what has changed between two schemas, field by field. The sides are as for `compare`."""
    with Sides(sources_from(dialect, resolve)) as sides:
        return run_diff([_job(sides, old, new, formats)], seconds)


def diff_against(
    revision: str,
    *paths: str | os.PathLike[str],
    dialect: str | None = None,
    resolve: Resolve = (),
    formats: bool = False,
    seconds: float | None = None,
) -> DiffReport:
    """Say what has changed in each schema file since a git revision."""
    with Sides(sources_from(dialect, resolve)) as sides:
        return run_diff(_jobs(sides, [revision], paths, formats), seconds)


def _job(sides: Sides, old: SideSource, new: SideSource, formats: bool) -> Job:
    formats |= any(isinstance(s, BareSchema) and s.family.asserts_formats for s in (old, new))
    pairing = Pairing(sides.given(old, "the old schema"), sides.given(new, "the new schema"))
    return Job(pairing, formats=formats)


def _jobs(
    sides: Sides, revisions: Sequence[str], paths: Sequence[str | os.PathLike[str]], formats: bool
) -> list[Job]:
    if not (revisions and paths):
        raise ToolError("name at least one revision and one schema file")
    names = [os.fspath(each) for each in paths]
    return [
        Job(pairing, revision, formats)
        for revision in dict.fromkeys(revisions)
        for pairing in sides.against(revision, names)
    ]


def _reviewed(
    jobs: list[Job], direction: Direction, accept: Accept, allows_new: bool, seconds: float | None
) -> CompatReport:
    review = Review(Path(accept) if accept else None)
    jobs = [job._replace(direction=direction, allows_new_properties=allows_new) for job in jobs]
    report = run_compat(jobs, review, seconds)
    report["notes"] += review.unmatched() if jobs else []
    return report
