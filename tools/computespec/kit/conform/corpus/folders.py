"""A family's case folders as they are on disk, whatever its index says."""

import os
from pathlib import Path
from typing import Any

from computespec.kit.base.files import read_json
from computespec.kit.conform.corpus.cases import Case, load_case, load_corpus, part_meant
from computespec.kit.engine.results import PHASES
from computespec.kit.engine.specification import Family


def corpus_folder(family: Family) -> Path:
    return family.specification.root / "conformance" / family.part.key


def core_folder(family: Family) -> Path:
    """The folder whose `parser/` holds the cases that the families of one core share."""
    return family.specification.root / "conformance" / family.core.key


def name_in_core(family: Family) -> str:
    """What a core's case that is written as this family gives as its `family`."""
    return family.name if family.version == family.core.version else family.part.key


def case_folders(family: Family, *, borrowed: bool = False) -> list[Path]:
    """The family's case folders, indexed or not, by phase and number.

    They start with its core's cases that are written as this family. With `borrowed`, those are
    joined by the others that hold for its YAML profile.
    """
    shared = _folders_in(core_folder(family) / "parser")
    own = [path for phase in PHASES for path in _folders_in(corpus_folder(family) / phase)]
    return [path for path in shared if _is_put_to(family, path, borrowed)] + own


def cases_on_disk(*families: Family, borrowed: bool = False) -> list[Case]:
    return [
        load_case(folder, *family.part)
        for family in families
        for folder in case_folders(family, borrowed=borrowed)
    ]


def indexed_cases(family: Family) -> list[Case]:
    """The cases that the family's index lists, borrowed ones included. It may have no index."""
    is_indexed = (corpus_folder(family) / "cases.json").exists()
    return load_corpus(corpus_folder(family), borrowed=True) if is_indexed else []


def case_index(family: Family) -> dict[str, Any]:
    """What the family's `cases.json` has to hold."""
    corpus = corpus_folder(family)
    entries = [
        {"id": case.id, "phase": case.phase, "path": os.path.relpath(case.folder, corpus)}
        for case in cases_on_disk(family, borrowed=True)
    ]
    return {"family": family.name, "specVersion": family.version, "cases": entries}


def _folders_in(folder: Path) -> list[Path]:
    return [path for path in sorted(folder.glob("*")) if path.is_dir()]


def _is_put_to(family: Family, folder: Path, borrowed: bool) -> bool:
    match read_json(folder / "metadata.json"):
        case {"family": str(name)} if part_meant(name, folder) == family.part:
            return True
        case {"profiles": list(profiles)}:
            return borrowed and family.profile.name in profiles
    return False
