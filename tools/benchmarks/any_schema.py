"""`validate --schema` against other validators, on the same schema and files. Whole processes."""

import json
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from documents import write_components
from harness import COMPUTESPEC, REPOSITORY, Command, Figure, publish, race
from validate import BATCH, install_peers, peers

from computespec.kit.reading import OPEN, read

SCHEMA = REPOSITORY / "schemas" / "dist" / "component" / "v1" / "component.schema.json"
OURS = [COMPUTESPEC, "validate", "--schema", str(SCHEMA)]


def against_peers(
    what: str, folder: Path, files: list[str], rounds: int, target: float, *, valid: bool = True
) -> Iterator[Figure]:
    others: dict[str, Command] = peers("component", files, "")
    others.pop("ajv-cli", None)
    if not valid:
        # It has another exit status for that.
        others.pop("Sourcemeta jsonschema", None)
    ours, *theirs = race([[*OURS, *files], *others.values()], rounds, folder, int(not valid))
    yield Figure(f"{what}: computespec", f"{ours.seconds * 1000:,.0f} ms")
    for name, timing in zip(others, theirs, strict=True):
        ratio = timing.seconds / ours.seconds
        wanted = target if name == "check-jsonschema" else 0
        measured = f"{timing.seconds * 1000:,.0f} ms, {ratio:.2f} times ours"
        yield Figure(
            f"{what}: {name}", measured, f"{wanted:g} or more" if wanted else "", ratio >= wanted
        )


def figures(scratch: Path) -> Iterator[Figure]:
    files = write_components(scratch, BATCH)
    yield from against_peers("One YAML file", scratch, files[:1], 11, 2.5)
    (scratch / "invalid.json").write_text(json.dumps({"specVersion": "v1", "kynd": "COMPONENT"}))
    yield from against_peers("One invalid file", scratch, ["invalid.json"], 11, 0, valid=False)
    yield from against_peers(f"{BATCH:,} YAML files", scratch, files, 1, 20)
    for name in files:
        value = read((scratch / name).read_bytes(), OPEN).value
        (scratch / f"{name}.json").write_text(json.dumps(value, indent=2))
    files = [f"{name}.json" for name in files]
    yield from against_peers(f"{BATCH:,} JSON files", scratch, files, 1, 0)


if __name__ == "__main__":
    install_peers()
    with tempfile.TemporaryDirectory() as folder:
        sys.exit(publish(figures(Path(folder) / "files")))
