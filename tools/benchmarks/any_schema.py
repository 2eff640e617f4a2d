"""`validate --schema` against other validators, on the same schema and files. Whole processes."""

import json
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from documents import write_components
from harness import Figure, publish
from peers import BATCH, CHECK_JSONSCHEMA, SOURCEMETA, against_peers, bundle, install_peers

from computespec.kit.reading import OPEN, read

SCHEMA = bundle("component")


def figures(scratch: Path) -> Iterator[Figure]:
    def timed(
        what: str, files: list[str], targets: dict[str, float], status: int = 0
    ) -> Iterator[Figure]:
        options: list[str | Path] = ["--schema", SCHEMA]
        return against_peers(what, scratch, files, SCHEMA, targets, options=options, status=status)

    in_yaml = write_components(scratch, BATCH)
    in_json = [f"{name}.json" for name in in_yaml]
    for name, copy in zip(in_yaml, in_json, strict=True):
        value = read((scratch / name).read_bytes(), OPEN).value
        (scratch / copy).write_text(json.dumps(value, indent=2))
    (scratch / "invalid.json").write_text(json.dumps({"specVersion": "v1", "kynd": "COMPONENT"}))

    for syntax, files in (("YAML", in_yaml), ("JSON", in_json)):
        yield from timed(f"One {syntax} file", files[:1], {CHECK_JSONSCHEMA: 3.5, SOURCEMETA: 0})
        yield from timed(f"{BATCH:,} {syntax} files", files, {CHECK_JSONSCHEMA: 20, SOURCEMETA: 0})
    # Sourcemeta has another exit status for this.
    yield from timed("One invalid file", ["invalid.json"], {CHECK_JSONSCHEMA: 2.5}, status=1)


if __name__ == "__main__":
    install_peers()
    with tempfile.TemporaryDirectory() as folder:
        sys.exit(publish(figures(Path(folder) / "files")))
