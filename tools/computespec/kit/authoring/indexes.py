"""The generated indexes: `index.json` beside each piece of prose, `cases.json` beside cases."""

from collections.abc import Iterator
from pathlib import Path

from computespec.base.files import json_bytes
from computespec.corpus.cases import Case, load_case
from computespec.engine.family import Family
from computespec.engine.results import PHASES
from computespec.engine.specification import Specification
from computespec.repository.prose import read_prose


def prose_indexes(specification: Specification) -> Iterator[tuple[str, bytes]]:
    for part, version in specification.parts:
        index = read_prose(specification, part, version).index
        yield f"spec/{part}/{version}/index.json", json_bytes(index)


def case_indexes(specification: Specification) -> Iterator[tuple[str, bytes]]:
    for family in specification.families:
        entries = []
        for case in cases_on_disk(family):
            path = f"{case.folder.parent.name}/{case.folder.name}"
            entries.append({"id": case.id, "phase": case.phase, "path": path})
        index = {"family": family.name, "specVersion": family.version, "cases": entries}
        yield f"conformance/{family.name}/{family.version}/cases.json", json_bytes(index)


def corpus_folder(family: Family) -> Path:
    return family.specification.root / "conformance" / family.name / family.version


def case_folders(family: Family) -> list[Path]:
    """The case folders on disk, indexed or not, by phase and number."""
    corpus = corpus_folder(family)
    return [path for phase in PHASES for path in sorted(corpus.glob(f"{phase}/*")) if path.is_dir()]


def cases_on_disk(family: Family) -> list[Case]:
    return [load_case(folder, family.name, family.version) for folder in case_folders(family)]
