"""Each case is well formed, cites the prose, and is unlike every other."""

import hashlib
import re
import shutil
from collections.abc import Iterator
from pathlib import Path

from computespec.kit.authoring.gates.context import Context, Note
from computespec.kit.authoring.gates.git_bytes import changed_by_git
from computespec.kit.authoring.new_case import CASE_NAME
from computespec.kit.base import pointers
from computespec.kit.base.files import read_json
from computespec.kit.base.text import counted, listed, spell_json, suggestion
from computespec.kit.conform.corpus.cases import SUBJECTS, Case
from computespec.kit.conform.corpus.folders import core_folder, corpus_folder, name_in_core
from computespec.kit.conform.corpus.writing import DRAFT_NAME
from computespec.kit.engine.results import PHASES, severity_of
from computespec.kit.engine.specification import Family
from computespec.kit.mutate.excuses import excuses_path
from computespec.kit.reading import read
from computespec.kit.schemas.loading import published_schema

_FOLDER = re.compile(rf"([0-9]{{3,}})-({CASE_NAME.pattern})")
_DESCRIBED = ("metadata", "diagnostics")
_FILES = {*SUBJECTS, "tree", *(f"{name}.json" for name in _DESCRIBED)}


def cases(context: Context) -> Iterator[str | Note]:
    formats = {name: published_schema("conformance", name) for name in _DESCRIBED}
    yield from context.without_cases()
    holders: dict[tuple[str, ...], Case] = {}
    for family, case in context.cases:
        problems = list(_layout_problems(case))
        if read_json(case.folder / "metadata.json").get("draft") or case.id.endswith(
            f"-{DRAFT_NAME}"
        ):
            problems.append(
                "is a draft: confirm its result against the prose, then finish it with "
                f"`computespec new-case {family.part.key} ID short-name "
                f"--from {context.shown(case.folder)}`"
            )
        else:
            for name, validator in formats.items():
                if (path := case.folder / f"{name}.json").exists():
                    problems += [
                        f"{path.name}: {e.message}" for e in validator.iter_errors(read_json(path))
                    ]
            problems += _citation_problems(family, case)
        number = str(case.folder.parent), case.folder.name.partition("-")[0]
        if (first := holders.setdefault(number, case)) is not case:
            advice = "`computespec bundle` renumbers the unreleased one"
            problems.append(f"has the number of {_id_of_folder(first)}; {advice}")
        for each in _fingerprints(family, case):
            if (first := holders.setdefault((family.part.key, each), case)) is not case:
                problems.append(f"holds the same document as {_id_of_folder(first)}")
        yield from (f"{context.shown(case.folder)}: {each}" for each in dict.fromkeys(problems))
    for family in context.families:
        expected = {*PHASES, "cases.json", excuses_path(family).name}
        yield from _strays(context, corpus_folder(family), expected)
    for family in {each.core: each for each in context.families}.values():
        yield from _strays(context, core_folder(family), {"parser"})
        yield from _core_problems(context, family)
    yield Note(f"{counted(len(context.cases), 'case')}: format, clauses, duplicates, bytes")
    if shutil.which("git"):
        folders = [case.folder for _, case in context.cases]
        yield from changed_by_git(context.specification.root, folders)
    else:
        yield Note("git is not installed, so what it would do to their bytes was not checked")


def _strays(context: Context, corpus: Path, expected: set[str]) -> Iterator[str]:
    strays = [path for path in corpus.glob("*") if path.name not in expected]
    strays += [path for phase in PHASES for path in corpus.glob(f"{phase}/*") if path.is_file()]
    return (f"{context.shown(path)}: is no part of any case" for path in sorted(strays))


def _core_problems(context: Context, family: Family) -> Iterator[str]:
    """Each case of the family's core has to be written as a family of it, and for its profile."""
    sharing = (each for each in context.specification.families if each.core == family.core)
    profiles = {name_in_core(each): each.profile.name for each in sharing}
    for path in sorted(core_folder(family).glob("parser/*/metadata.json")):
        match read_json(path):
            case {"family": str(name), "profiles": list(named)} if name in profiles:
                if profiles[name] not in named:
                    problem = f'its "profiles" lack {profiles[name]}, which {name} is read under'
                    yield f"{context.shown(path.parent)}: {problem}"
            case _:
                problem = f'needs "profiles", and a "family" that is {listed(profiles)}'
                yield f"{context.shown(path.parent)}: {problem}"


def _id_of_folder(case: Case) -> str:
    return f"{case.phase}-{case.folder.name}"


def _layout_problems(case: Case) -> Iterator[str]:
    if not _FOLDER.fullmatch(case.folder.name):
        yield "its folder must be named like 007-what-it-shows"
    if case.phase != case.folder.parent.name:
        yield f"says {case.phase} but lies in {case.folder.parent.name}/"
    if read_json(case.folder / "metadata.json")["id"] != _id_of_folder(case):
        yield f'its "id" must be {_id_of_folder(case)}'
    for name in sorted({path.name for path in case.folder.iterdir()} - _FILES):
        yield f"{name} is no part of a case"
    errors = [pair for pair in case.diagnostics if severity_of(pair.code) == "error"]
    if case.passes == bool(errors):
        yield "passes, yet declares an error" if errors else "fails, yet declares no error"
    if case.deferred is not None and (not case.passes or case.incomplete != bool(case.deferred)):
        yield 'must be "incomplete" if "deferred" lists a rule, and "pass" if it lists none'


def _citation_problems(family: Family, case: Case) -> Iterator[str]:
    known = family.requirements
    if not case.requirements or not case.clause:
        yield 'needs a "clause" and its "requirements"'
        return
    for name in case.requirements:
        if name not in known:
            yield f"cites {name}, which its family does not declare{suggestion(name, known)}"
    cited = [known[name] for name in case.requirements if name in known]
    if cited and case.clause not in (each["clause"] for each in cited):
        yield f"its clause {case.clause} holds none of its requirements; try {cited[0]['clause']}"
    reports = [report for each in cited for report in each["reports"]]
    for code, path in sorted(case.diagnostics):
        row = family.specification.all_codes.get(family.scoped(code))
        if row is None:
            yield f"declares {code}, which the prose does not list"
        elif severity_of(code) == "error" and case.phase not in family.phases_of(code):
            yield f"is a {case.phase} case but declares {code}, a {row['phase']} code"
        elif not any(
            each["code"] == code
            and (each["pointer"] is None or pointers.matches(each["pointer"], path))
            for each in reports
        ):
            yield f"declares {code} at {path!r}, which none of its requirements gives"


def _fingerprints(family: Family, case: Case) -> Iterator[str]:
    """Digests of a case's bytes, and past the parser phase of its value too."""
    if case.document is None:
        data = case.read()
        yield _digest(data)
        if case.phase != "parser":
            value = read(data, family.profile).value
            yield _digest(spell_json(["value", value], ascii_only=True, sort_keys=True).encode())
        return
    files = {name: _digest(data) for name, data in case.files().items()}
    layout = [case.document, case.root, case.symlinks, files]
    yield _digest(spell_json(layout, ascii_only=True, sort_keys=True).encode())


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()
