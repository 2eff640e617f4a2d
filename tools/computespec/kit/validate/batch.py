"""Checks many paths and gathers one report."""

import os
from collections.abc import Iterable
from functools import partial
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Any

from computespec.kit.base.errors import ToolError
from computespec.kit.base.terminal import progress
from computespec.kit.base.trees import DISK
from computespec.kit.base.workers import in_workers
from computespec.kit.engine.locating import installed, specification_in
from computespec.kit.engine.specification import Specification
from computespec.kit.validate.checker import Checker
from computespec.kit.validate.discovery import SUFFIXES, Discovery, discover
from computespec.kit.validate.report import Capability, PassedOver, Unchecked, Validation

if TYPE_CHECKING:
    from computespec.kit.engine.bare import BareSchema, SchemaSource

StrPath = str | os.PathLike[str]
# Fewer files are done before a bar could be read.
_WORTH_A_BAR = 1000
# A process costs about as much to start as this many files do to check.
_FILES_PER_WORKER = 150
_CHUNK = 50


def validate(
    *paths: StrPath | Iterable[StrPath],
    schema: "BareSchema | SchemaSource | None" = None,
    spec: StrPath | Specification | None = None,
    family: str | None = None,
    standalone: bool = False,
    catalog: StrPath | None = None,
    exclude: str | Iterable[str] = (),
    no_ignore: bool = False,
    changed: bool = False,
    jobs: int = 1,
    show_progress: bool = False,
) -> Validation:
    """Check files, folders, pipes or `-`, and return what `validate --format json` prints.

    They are judged by `schema`, by the specification in the folder `spec`, or else by the installed
    one. A file that cannot be checked is listed under `errors`; any other problem raises
    `ToolError`. With `jobs` over 1, a large batch is shared among forks.
    """
    specification = _judge(schema, spec)
    exclude = [exclude] if isinstance(exclude, str) else list(exclude)
    names = [
        os.fspath(path)
        for given in paths
        for path in ([given] if isinstance(given, str | os.PathLike) else given)
    ]
    catalogs = [] if catalog is None else [os.fspath(catalog)]
    with DISK.taking_pipes(names + catalogs):
        offered = None
        if catalogs:
            from computespec.kit.validate.catalog import load_offering

            offered = load_offering(catalogs[0], specification)
        checker = Checker(specification, family, standalone, offered)
        found = _find(names, specification, checker, exclude, changed, not no_ignore)
        # Only this process can read a pipe.
        jobs = 1 if any(map(DISK.is_piped, names)) else jobs
        report = _check(found, checker, jobs, show_progress)
    if offered is not None:
        report["capability"] = _capability(specification, report)
    return report


def _judge(
    schema: "BareSchema | SchemaSource | None", spec: StrPath | Specification | None
) -> Specification:
    if schema is not None and spec is not None:
        raise ToolError("give a schema or a spec, not both")
    if schema is not None:
        from computespec.kit.engine.bare import family_of

        return family_of(schema).specification
    if spec is None:
        return installed()
    return spec if isinstance(spec, Specification) else specification_in(Path(spec))


def _find(
    names: list[str],
    specification: Specification,
    checker: Checker,
    exclude: list[str],
    changed: bool,
    obey_git: bool,
) -> Discovery:
    # A file with a usual suffix is looked at anyway.
    globs = [
        glob
        for each in specification.families
        for glob in each.settings.globs
        if not glob.endswith(SUFFIXES)
    ]
    if not changed:
        return discover(names, exclude, checker.has_root, globs, obey_git)
    from computespec.kit.validate.changes import affected_by

    affected = affected_by(names, checker.has_root, globs)
    found = discover(affected, exclude, checker.has_root, globs, obey_git)
    return found._replace(
        candidates=[
            each._replace(origin="found") if each.origin == "named" else each
            for each in found.candidates
        ]
    )


def _check(found: Discovery, checker: Checker, jobs: int, show_progress: bool) -> Validation:
    candidates = found.candidates
    workers = min(jobs, len(candidates) // _FILES_PER_WORKER)
    lists: dict[str, list[Any]] = {"results": [], "errors": [], "skipped": []}
    with progress(
        len(candidates), "files", show_progress and len(candidates) >= _WORTH_A_BAR
    ) as advance:
        chunks = [candidates[start : start + _CHUNK] for start in range(1, len(candidates), _CHUNK)]
        # Checking one file before the fork loads what every worker would otherwise load itself.
        first = checker.check(candidates[:1])
        for outcomes in chain([first], in_workers(partial(map, checker.check), chunks, workers)):
            for key, entry in filter(None, outcomes):
                lists[key].append(entry)
            advance(len(outcomes))
    others = found.others + len(candidates) - sum(map(len, lists.values()))
    return Validation(
        results=lists["results"],
        errors=lists["errors"],
        skipped=lists["skipped"],
        passedOver=PassedOver(others=others, ignored=found.ignored),
    )


def _capability(specification: Specification, report: Validation) -> Capability:
    seen = {(result["family"], result["specVersion"]) for result in report["results"]}
    capability = Capability(checked=[], unchecked=[])
    for family in (each for each in specification.families if each.part in seen):
        for name, requirement in family.requirements.items():
            if name in family.definition.capability_rules:
                capability["checked"].append(name)
            elif requirement["kind"] == "capability":
                codes = [each["code"] for each in requirement["reports"]]
                capability["unchecked"].append(Unchecked(requirement=name, codes=codes))
    return capability
