"""The generated indexes: `index.json` beside each piece of prose, `cases.json` beside cases."""

from collections.abc import Iterator

from computespec.kit.authoring.prose import read_prose
from computespec.kit.base.files import json_bytes
from computespec.kit.conform.corpus.folders import cases_on_disk
from computespec.kit.engine.specification import Specification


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
