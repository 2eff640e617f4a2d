"""Starts a conformance case: the next number, a document, and what the prose says of its rule."""

import os
import re
import shutil
import tempfile
from pathlib import Path
from typing import Any

from computespec.base import pointers
from computespec.base.errors import ToolError
from computespec.base.files import json_bytes, read_bytes, read_json
from computespec.base.text import quote, suggestion
from computespec.base.trees import DISK
from computespec.engine.family import Family
from computespec.engine.index import Report, Requirement
from computespec.engine.pipeline import Examination, examine
from computespec.engine.results import Result, severity_of
from computespec.engine.root import Root
from computespec.repository.examples import minimal_example
from computespec.repository.indexes import case_folders, corpus_folder
from computespec.repository.spelling import yaml_bytes

CASE_NAME = re.compile(r"[a-z0-9]+(?:-[a-z0-9]+)*")
DRAFT_NAME = "draft"
# Stands where the prose describes a place in words.
UNKNOWN_POINTER = "/{pointer}"


def start_case(
    family: Family,
    requirement_id: str,
    name: str,
    *,
    source: Path | None = None,
    passing: bool = False,
    tree: bool = False,
) -> Path:
    """Make the case's folder. With `tree`, the source's root is copied along with it."""
    if not CASE_NAME.fullmatch(name) or len(name) > 80 or name == DRAFT_NAME:
        raise ToolError(f"{quote(name)} is no case name: say what it shows, like size-in-capitals")
    requirement = _requirement(family, requirement_id)
    source = source or minimal_example(family)
    path = os.path.abspath(source)
    root = family.definition.find_root(path) if tree else None
    if tree and root is None:
        raise ToolError(
            f"{source}: has no root; --tree needs --from a document under its usual name"
        )
    files, layout = _tree(path, root) if root else ({_subject(source): read_bytes(source)}, {})
    examination = examine(family, DISK, path, root)
    report = None if passing or requirement["kind"] != "rule" else _report(requirement, examination)
    declared = [
        {"code": report["code"], "path": pointer}
        for pointer in (_pointers(report, examination) if report else ())
        if report
    ]
    metadata = {
        "expected": "fail" if report and severity_of(report["code"]) == "error" else "pass",
        "clause": requirement["clause"],
        "requirements": [requirement_id],
        "summary": f"{name.replace('-', ' ').capitalize()}.",
        **layout,
    }
    return _write(family, _phase(requirement), name, metadata, declared, files)


def write_draft(
    family: Family, document: Any, result: Result, effective: dict[str, Any], summary: str
) -> Path:
    """A case with no name and no clause, whose result an author has yet to confirm."""
    subject = _subject(minimal_example(family))
    metadata = {
        "draft": True,
        "expected": "pass" if result["valid"] else "fail",
        "requirements": sorted({each["requirement"] for each in result["diagnostics"]}),
        "summary": summary,
        **({"effective": effective} if effective else {}),
    }
    declared = [{"code": each["code"], "path": each["path"]} for each in result["diagnostics"]]
    data = json_bytes(document) if subject.endswith(".json") else yaml_bytes(document)
    phase = result["phase"] or "structural"
    return _write(family, phase, DRAFT_NAME, metadata, declared, {subject: data})


def _requirement(family: Family, name: str) -> Requirement:
    known = family.specification.requirements(family.name, family.version)
    if name not in known:
        raise ToolError(
            f"neither {family.name} nor the core declares {name}{suggestion(name, known)}"
        )
    if known[name]["kind"] == "duty":
        raise ToolError(
            f"{name} is a duty, which no document can show; give its reason in the ledger"
        )
    return known[name]


def _phase(requirement: Requirement) -> str:
    """A permission has none, and an offline validator meets a capability rule last of all."""
    return {None: "structural", "capability": "semantic"}.get(
        requirement["phase"], str(requirement["phase"])
    )


def _report(requirement: Requirement, examination: Examination) -> Report:
    """Of a rule's several diagnostics, the one that the document shows, or else the first."""
    reports = requirement["reports"]
    return next((each for each in reports if _seen(each, examination)), reports[0])


def _seen(report: Report, examination: Examination) -> list[str]:
    template = report["pointer"]
    return sorted(
        {
            each["path"]
            for each in examination.result["diagnostics"]
            if each["code"] == report["code"]
            and (template is None or pointers.matches(template, each["path"]))
        }
    )


def _pointers(report: Report, examination: Examination) -> list[str]:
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


def _subject(source: Path) -> str:
    return "case.json" if source.suffix == ".json" else "case.yaml"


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


def _write(
    family: Family,
    phase: str,
    name: str,
    metadata: dict[str, Any],
    declared: list[dict[str, str]],
    files: dict[str, bytes],
) -> Path:
    folder = corpus_folder(family) / phase / f"{_next_number(family, phase):03}-{name}"
    identity = {"id": f"{phase}-{folder.name}", "phase": phase}
    files = {**files, "metadata.json": json_bytes({**identity, **metadata})}
    if declared:
        files["diagnostics.json"] = json_bytes(declared)
    folder.parent.mkdir(parents=True, exist_ok=True)
    # Built aside and moved in whole, so that a half-written case never joins the corpus.
    with tempfile.TemporaryDirectory(dir=corpus_folder(family), prefix=".new-") as scratch:
        for relative, data in files.items():
            path = Path(scratch, "case", relative)
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(data)
        shutil.move(Path(scratch, "case"), folder)
    return folder


def _next_number(family: Family, phase: str) -> int:
    """The index counts too, so that the number of a case just deleted does not return."""
    index = corpus_folder(family) / "cases.json"
    paths = [entry["path"] for entry in read_json(index)["cases"]] if index.exists() else []
    paths += [f"{folder.parent.name}/{folder.name}" for folder in case_folders(family)]
    numbers = (re.match(rf"{phase}/([0-9]+)-", path) for path in paths)
    return max((int(number[1]) for number in numbers if number), default=0) + 1
