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
from computespec.kit.engine.locating import installed, specification_in, unasked
from computespec.kit.engine.specification import Specification
from computespec.kit.reading.by_suffix import Syntax, syntax_named
from computespec.kit.reading.folders import Walker
from computespec.kit.validate.checker import Checker, FamilyChecker, Outcome
from computespec.kit.validate.discovery import Candidate, Discovery
from computespec.kit.validate.report import Capability, PassedOver, UndecidedRule, Validation

if TYPE_CHECKING:
    from computespec.kit.engine.bare import BareSchema, SchemaSource
    from computespec.kit.schemas.sources import Resolve

StrPath = str | os.PathLike[str]
# Fewer files are done before a bar could be read.
_WORTH_A_BAR = 1000
# A process costs about as much to start as this many files do to check.
_FILES_PER_WORKER = 150
_CHUNK = 100


def validate(
    *paths: StrPath | Iterable[StrPath],
    schema: "BareSchema | SchemaSource | None" = None,
    spec: StrPath | Specification | None = None,
    declared_schema: bool = False,
    dialect: str | None = None,
    resolve: "Resolve" = (),
    formats: bool = False,
    syntax: str | None = None,
    family: str | Iterable[str] | None = None,
    standalone: bool = False,
    catalog: StrPath | None = None,
    exclude: str | Iterable[str] = (),
    no_ignore: bool = False,
    changed: bool = False,
    jobs: int = 1,
    show_progress: bool = False,
) -> Validation:
    """Check files, folders, pipes or `-`, and return what `validate --format json` prints.

    They are judged by `schema`, by the specification in the folder `spec`, or by the schemas
    that they declare. By default it is the nearest manifest, if that only lists schemas, or else
    the installed specification. The other keywords mean what the flags do.

    A file that cannot be checked is listed under `errors`; any other problem raises
    `ToolError`. With `jobs` over 1, a large batch is shared among forks.
    """
    if sum((schema is not None, spec is not None, declared_schema)) > 1:
        raise ToolError("give only one of a schema, a spec and the declared schemas")
    names = [
        os.fspath(path)
        for given in paths
        for path in ([given] if isinstance(given, str | os.PathLike) else given)
    ]
    catalogs = [] if catalog is None else [os.fspath(catalog)]
    picked = [family] if isinstance(family, str) else list(family or ())
    chosen_syntax = syntax_named(syntax) if syntax else None
    specification = offered = None
    with DISK.taking_pipes(names + catalogs):
        if schema is not None or declared_schema:
            if picked or catalogs:
                raise ToolError("a family or a catalog goes only with a specification")
            checker = _schema_checker(schema, chosen_syntax, dialect, resolve, formats)
        else:
            if dialect or resolve or formats:
                raise ToolError("dialect, resolve and formats go with a schema, not a manifest")
            specification = _specification(spec)
            if catalogs:
                from computespec.kit.validate.catalog import load_offering

                offered = load_offering(catalogs[0], specification)
            checker = _manifest_checker(specification, picked, chosen_syntax, standalone, offered)
        exclude = [exclude] if isinstance(exclude, str) else exclude
        walker = Walker(checker.wants, exclude, obey_git=not no_ignore)
        if changed:
            from computespec.kit.validate.changes import affected_by

            names = affected_by(names, checker)
        candidates = Discovery(walker, checker.name_matters).candidates(
            names, are_named=not changed
        )
        # Only this process can read a pipe.
        jobs = 1 if any(map(DISK.is_piped, names)) else jobs
        report = _check(candidates, checker, jobs, show_progress)
    _count_left_out(report["passedOver"], walker, checker, candidates)
    if specification and offered is not None:
        report["capability"] = _capability(specification, report)
    return report


def _specification(spec: StrPath | Specification | None) -> Specification:
    if spec is None:
        return unasked() or installed()
    return spec if isinstance(spec, Specification) else specification_in(Path(spec))


def _manifest_checker(
    specification: Specification,
    names: list[str],
    syntax: Syntax | None,
    standalone: bool,
    offered: frozenset[str] | None,
) -> Checker:
    if not specification.manifest.schemas:
        if syntax:
            raise ToolError(f"{specification.name} states its files' syntax; give --schema too")
        chosen = specification.select(names) if names else []
        return FamilyChecker(specification, chosen, standalone, offered)
    from computespec.kit.engine.tables import choose
    from computespec.kit.validate.listed import TableChecker

    choice, others = choose(specification, names), None
    if choice.families:
        others = FamilyChecker(specification, choice.families if names else [], standalone, offered)
    return TableChecker(choice, bool(names), syntax, others)


def _schema_checker(
    schema: "BareSchema | SchemaSource | None",
    syntax: Syntax | None,
    dialect: str | None,
    resolve: "Resolve",
    formats: bool,
) -> Checker:
    # A run over a specification's documents does not wait for these to load.
    from computespec.kit.engine.bare import BareSchema, bare_family
    from computespec.kit.schemas.sources import sources_from
    from computespec.kit.validate.bare import SchemaChecker

    if schema is None:
        from computespec.kit.validate.declared import DeclaredChecker

        return DeclaredChecker(sources_from(dialect, resolve), formats, syntax)
    if not isinstance(schema, BareSchema):
        family = bare_family(schema, sources_from(dialect, resolve), formats=formats)
        return SchemaChecker([family], syntax)
    if dialect or resolve or formats:
        raise ToolError("the schema is loaded already; give its options to load_schema")
    return SchemaChecker([schema.family], syntax)


def _check(
    candidates: list[Candidate], checker: Checker, jobs: int, show_progress: bool
) -> Validation:
    workers = min(jobs, len(candidates) // _FILES_PER_WORKER)
    chunks = [candidates[start : start + _CHUNK] for start in range(1, len(candidates), _CHUNK)]
    lists: dict[str, list[Any]] = {"results": [], "errors": [], "skipped": []}
    others = 0

    def check(chunk: list[Candidate]) -> list[list[Outcome]]:
        with DISK.reading_ahead([each.path for each in chunk if not each.refusal]):
            return checker.check(chunk)

    with progress(
        len(candidates), "files", show_progress and len(candidates) >= _WORTH_A_BAR
    ) as advance:
        # Checking one file before the fork loads what every worker would otherwise load itself.
        first = checker.check(candidates[:1])
        for files in chain([first], in_workers(partial(map, check), chunks, workers)):
            for key, entry in chain.from_iterable(files):
                lists[key].append(entry)
            others += files.count([])
            advance(len(files))
    return Validation(
        results=lists["results"],
        errors=lists["errors"],
        skipped=lists["skipped"],
        passedOver=PassedOver(others=others, ignored=0),
    )


def _count_left_out(
    counts: PassedOver, walker: Walker, checker: Checker, candidates: list[Candidate]
) -> None:
    """Add what the walks left out, unless it was named too."""
    checked = {each.path for each in candidates}
    counts["ignored"] += len(walker.ignored - checked)
    counts["others"] += len(walker.others - checked)
    # A specification says which suffixes its documents have. A bare schema's may have any.
    if not isinstance(checker, FamilyChecker):
        counts["others"] += len(walker.unwanted - checked)
    if walker.unentered:
        counts["folders"] = len(walker.unentered)
    if walker.excluded:
        counts["excluded"] = len(walker.excluded)


def _capability(specification: Specification, report: Validation) -> Capability:
    seen = {(result["family"], result["specVersion"]) for result in report["results"]}
    capability = Capability(checked=[], unchecked=[])
    for family in (each for each in specification.families if each.part in seen):
        for name, requirement in family.requirements.items():
            if name in family.definition.capability_rules:
                capability["checked"].append(name)
            elif requirement["kind"] == "capability":
                codes = [each["code"] for each in requirement["reports"]]
                capability["unchecked"].append(UndecidedRule(requirement=name, codes=codes))
    return capability
