"""Starts a conformance case: the next number, a document, and what the prose says of its rule."""

import os
import re
import shutil
from pathlib import Path
from typing import Any

from computespec.kit.authoring.numbering import number_of, renumber
from computespec.kit.base import pointers
from computespec.kit.base.errors import ToolError
from computespec.kit.base.files import read_bytes, read_json
from computespec.kit.base.text import listed, quote, suggestion
from computespec.kit.base.trees import DISK
from computespec.kit.base.values import mapping_at
from computespec.kit.conform.corpus.cases import SUBJECTS
from computespec.kit.conform.corpus.folders import case_folders
from computespec.kit.conform.corpus.writing import DRAFT_NAME, subject_name, write_case
from computespec.kit.engine.examples import minimal_example
from computespec.kit.engine.index import DiagnosticTemplate, Requirement
from computespec.kit.engine.pipeline import examine
from computespec.kit.engine.results import Examination, severity_of
from computespec.kit.engine.root import Root
from computespec.kit.engine.specification import Family
from computespec.kit.reading import OPEN, read
from computespec.kit.validate.recognition import of_stated_version

CASE_NAME = re.compile(r"[a-z0-9]+(?:-[a-z0-9]+)*")
# Stands where the prose describes a place in words.
UNKNOWN_POINTER = "/{pointer}"


def version_meant(versions: list[Family], requirement_id: str, source: Path | None) -> Family:
    """Pick the version that declares the id; of several, the document's own, or else the oldest."""
    version, _, name = requirement_id.rpartition("/")
    declaring = [
        family
        for family in versions
        if name in family.requirements and version in ("", family.version, family.core.version)
    ]
    if not declaring:
        known = [family.scoped(each) for family in versions for each in family.requirements]
        names = listed((family.part.key for family in versions), "nor")
        hint = suggestion(requirement_id, known)
        raise ToolError(f"neither {names} nor the core declares {requirement_id}{hint}")
    declaring = [family for family in declaring if family.version == version] or declaring
    if draft := draft_of(source):
        declaring = [each for each in declaring if _holds(each, draft)] or declaring
    elif source:
        declaring = of_stated_version(declaring, read(read_bytes(source), OPEN))
    return declaring[0]


def document_in(path: Path) -> Path:
    """Give the document of a case's folder, or any other path as it is."""
    if not path.is_dir():
        return path
    if documents := [path / name for name in SUBJECTS if (path / name).is_file()]:
        return documents[0]
    raise ToolError(f"{path}: is a folder, and holds no {listed(SUBJECTS)}; name a document")


def draft_of(document: Path | None) -> Path | None:
    """Give the folder of the draft whose document this is, if it is one's."""
    is_draft = document and _metadata_beside(document).get("draft")
    return document.parent.resolve() if document and is_draft else None


def start_case(
    family: Family,
    requirement_id: str,
    name: str,
    *,
    source: Path | None = None,
    summary: str | None = None,
    passing: bool = False,
    tree: bool = False,
    root_folder: Path | None = None,
) -> Path:
    """Make the case's folder, in place of the draft that `source` belongs to, if any.

    With `tree` or `root_folder`, the source's root is copied too.
    """
    if not CASE_NAME.fullmatch(name) or len(name) > 80 or name == DRAFT_NAME:
        raise ToolError(f"{quote(name)} is no case name: say what it shows, like size-in-capitals")
    if summary is not None and not summary.strip():
        raise ToolError("--summary is empty: say in one sentence what the case shows")
    requirement = _requirement(family, requirement_id)
    source = source or minimal_example(family)
    draft = draft_of(source)
    if draft and not _holds(family, draft):
        raise ToolError(f"{source.parent}: is no draft of {family.part.key}")
    path = os.path.abspath(source)
    root = None
    if root_folder:
        root = os.path.abspath(root_folder)
        if Path(root) not in Path(path).parents:
            raise ToolError(f"{source}: is not inside --root {root_folder}")
    elif tree and (root := family.definition.find_root(path)) is None:
        raise ToolError(
            f"{source}: has no root; --tree needs --from a document under its usual name"
        )
    files, layout = _tree(path, root) if root else ({subject_name(source): read_bytes(source)}, {})
    examination = examine(family, DISK, path, root)
    if passing:
        _require_passing(source, examination)
    elif draft:
        passing = examination.result["valid"]
        _require_breach(source, requirement, examination)
    report = None if passing or requirement["kind"] != "rule" else _report(requirement, examination)
    declared = [
        {"code": report["code"], "path": pointer}
        for pointer in (_pointers(report, examination) if report else ())
        if report
    ]
    cited = [requirement_id]
    # A draft may break more than one rule, and a case declares all that its document gives.
    for each in examination.result["diagnostics"] if draft else ():
        if (pair := {"code": each["code"], "path": each["path"]}) not in declared:
            declared.append(pair)
            cited.append(each["requirement"])
    metadata = {
        "expected": "fail" if report and severity_of(report["code"]) == "error" else "pass",
        "clause": requirement["clause"],
        "requirements": list(dict.fromkeys(cited)),
        "summary": " ".join((summary or f"{name.replace('-', ' ').capitalize()}.").split()),
        **layout,
    }
    if metadata["expected"] == "pass" and (effective := _metadata_beside(source).get("effective")):
        metadata["effective"] = effective
    if not draft:
        return write_case(family, _phase(requirement), name, metadata, declared, files)
    folder = write_case(family, draft.parent.name, name, metadata, declared, files)
    shutil.rmtree(draft)
    return renumber(folder, number) if (number := number_of(draft)) else folder


def _holds(family: Family, case: Path) -> bool:
    return case in (each.resolve() for each in case_folders(family))


def _require_breach(source: Path, requirement: Requirement, examination: Examination) -> None:
    """Refuse to name a failing draft after a requirement that it does not break."""
    errors = [each for each in examination.result["diagnostics"] if each["severity"] == "error"]
    if errors and not any(_seen(report, examination) for report in requirement["reports"]):
        first = errors[0]
        raise ToolError(
            f"{source}: this draft breaks {first['requirement']} and not {requirement['id']}: it "
            f"gives {first['code']} at {first['path'] or 'the root'}"
        )


def _require_passing(source: Path, examination: Examination) -> None:
    errors = [each for each in examination.result["diagnostics"] if each["severity"] == "error"]
    if errors:
        first = errors[0]
        raise ToolError(
            f"{source}:{first['line']}:{first['column']}: --passing needs a valid document, but "
            f"this one fails with {first['code']}: {first['message']}"
        )


def _metadata_beside(source: Path) -> dict[str, Any]:
    """The metadata of the case or the draft whose document this is, or else nothing."""
    metadata = source.with_name("metadata.json")
    if source.name not in SUBJECTS or not metadata.is_file():
        return {}
    return mapping_at(read_json(metadata))


def _requirement(family: Family, name: str) -> Requirement:
    requirement = family.requirement(name)
    if requirement["kind"] == "duty":
        raise ToolError(
            f"{name} is a duty, which no document can show; give its reason in the ledger"
        )
    return requirement


def _phase(requirement: Requirement) -> str:
    """The phase of its cases: structural for a permission, and semantic for a capability."""
    return {None: "structural", "capability": "semantic"}.get(
        requirement["phase"], str(requirement["phase"])
    )


def _report(requirement: Requirement, examination: Examination) -> DiagnosticTemplate:
    """Pick the diagnostic of a rule that the document shows, or else the rule's first."""
    reports = requirement["reports"]
    return next((each for each in reports if _seen(each, examination)), reports[0])


def _seen(report: DiagnosticTemplate, examination: Examination) -> list[str]:
    template = report["pointer"]
    return sorted(
        {
            each["path"]
            for each in examination.result["diagnostics"]
            if each["code"] == report["code"]
            and (template is None or pointers.matches(template, each["path"]))
        }
    )


def _pointers(report: DiagnosticTemplate, examination: Examination) -> list[str]:
    """The prose's pointer, with each `{name}` filled in where the document leaves no doubt."""
    if seen := _seen(report, examination):
        return seen
    if report["pointer"] is None:
        return [UNKNOWN_POINTER]
    pointer = ""
    for segment in pointers.split(report["pointer"]):
        try:
            holder = pointers.resolve(examination.value, pointer)
        except LookupError:
            holder = None
        if segment.startswith("{") and isinstance(holder, dict | list) and len(holder) == 1:
            segment = next(iter(holder)) if isinstance(holder, dict) else "0"
        pointer = pointers.join(pointer, segment)
    return [pointer]


def _tree(document: str, folder: str) -> tuple[dict[str, bytes], dict[str, Any]]:
    root = Root(DISK, folder)
    files, symlinks = {}, {}
    for relative in root.files():
        path, name = Path(root.path, relative), f"{root.name}/{relative}"
        if ".git" in relative.split("/"):
            continue
        if path.is_symlink():
            symlinks[name] = str(path.readlink())
        else:
            files[f"tree/{name}"] = read_bytes(path)
    layout: dict[str, Any] = {"document": f"{root.name}/{os.path.relpath(document, folder)}"}
    if os.path.dirname(document) != folder:
        layout["root"] = root.name
    return files, {**layout, "symlinks": symlinks} if symlinks else layout
