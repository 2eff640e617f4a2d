"""Compares two schema files, written in JSON or YAML."""

from pathlib import Path

from computespec.kit.compat.results import Comparison
from computespec.kit.compat.schemas import SECONDS, compare_loaded
from computespec.kit.reading import JSON
from computespec.kit.schemas.documents import SchemaDocument
from computespec.kit.schemas.loading import LoadedSchema, load_document, load_schema


def compare_files(old: Path, new: Path, *, seconds: float = SECONDS) -> Comparison:
    return compare_loaded(read_schema(old), read_schema(new), seconds=seconds)


def read_schema(path: Path) -> LoadedSchema:
    if not path.is_fifo():
        return load_schema(str(path))
    # As with `<(git show main:schema.json)`.
    with path.open("rb") as stream:
        data = stream.read(JSON.largest + 1)
    return load_document(SchemaDocument.parse(str(path), str(path), data))
