"""Adds a case folder to a family's corpus, under the next number."""

import re
import shutil
import tempfile
from pathlib import Path
from typing import Any

from computespec.kit.base.files import json_bytes, read_bytes, read_json, write_files
from computespec.kit.base.trees import DISK
from computespec.kit.conform.corpus.folders import core_folder, corpus_folder, name_in_core
from computespec.kit.engine.examples import find_minimal_example
from computespec.kit.engine.results import Result
from computespec.kit.engine.specification import Family
from computespec.kit.reading import JSON
from computespec.kit.reading.by_suffix import suffix_of
from computespec.kit.reading.spelling import yaml_bytes

DRAFT_NAME = "draft"


def write_draft(
    family: Family, document: Any, result: Result, effective: dict[str, Any], summary: str
) -> Path:
    """Write a case with no name and no clause, whose result an author has yet to confirm."""
    if example := find_minimal_example(family):
        subject = subject_name(example)
    else:
        subject = "case.json" if family.profile == JSON else "case.yaml"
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
    return write_case(family, phase, DRAFT_NAME, metadata, declared, {subject: data})


def subject_name(source: Path) -> str:
    if DISK.is_piped(source):
        return f"case{suffix_of(read_bytes(source))}"
    return "case.json" if source.suffix == ".json" else "case.yaml"


def write_case(
    family: Family,
    phase: str,
    name: str,
    metadata: dict[str, Any],
    declared: list[dict[str, str]],
    files: dict[str, bytes],
) -> Path:
    """Write a case. A parser case goes to the core, for each family with the same profile."""
    corpus = core_folder(family) if phase == "parser" else corpus_folder(family)
    folder = corpus / phase / f"{next_number(family, phase):03}-{name}"
    identity: dict[str, Any] = {"id": f"{phase}-{folder.name}", "phase": phase}
    if phase == "parser":
        identity |= {"family": name_in_core(family), "profiles": [family.profile.name]}
    files = {**files, "metadata.json": json_bytes({**identity, **metadata})}
    if declared:
        files["diagnostics.json"] = json_bytes(declared)
    folder.parent.mkdir(parents=True, exist_ok=True)
    # Built aside and moved in whole, so that a half-written case never joins the corpus.
    with tempfile.TemporaryDirectory(dir=corpus, prefix=".new-") as scratch:
        write_files(Path(scratch, "case"), files.items())
        shutil.move(Path(scratch, "case"), folder)
    return folder


def next_number(family: Family, phase: str) -> int:
    """One past the highest on disk or in an index, so a deleted number is not reused.

    A parser case is numbered among those of every family of its core.
    """
    corpora = [corpus_folder(family)]
    if phase == "parser":
        sharing = (each for each in family.specification.families if each.core == family.core)
        corpora = [core_folder(family), *map(corpus_folder, sharing)]
    paths = [f"{phase}/{path.name}" for corpus in corpora for path in corpus.glob(f"{phase}/*")]
    for index in (corpus / "cases.json" for corpus in corpora):
        paths += [entry["path"] for entry in read_json(index)["cases"]] if index.exists() else []
    numbers = (re.search(rf"\b{phase}/([0-9]+)-", path) for path in paths)
    return max((int(number[1]) for number in numbers if number), default=0) + 1
