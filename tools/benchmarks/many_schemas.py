"""One `validate` over a manifest's schemas, and over JSON Lines, against Sourcemeta's validator."""

import json
import shlex
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from random import Random
from typing import Any

from harness import COMPUTESPEC, Figure, publish, race
from peers import SOURCEMETA, _command, install_peers

SCHEMAS, FILES, RECORDS = 32, 1_000, 500_000
# A field's schema, and a value that it accepts.
SCALARS: list[tuple[dict[str, Any], Any]] = [
    ({"type": "string", "maxLength": 80}, "A line of ordinary text"),
    ({"type": "string", "pattern": "^[a-z][a-z0-9-]*$"}, "web-2"),
    ({"type": "integer", "minimum": 1, "maximum": 65535}, 8080),
    ({"type": "number", "minimum": 0}, 0.75),
    ({"type": "boolean"}, True),
    ({"enum": ["low", "medium", "high"]}, "medium"),
    ({"type": "array", "items": {"type": "string"}, "uniqueItems": True}, ["a", "b", "c"]),
    ({"anyOf": [{"type": "integer"}, {"type": "string", "pattern": "^[0-9]+s$"}]}, "30s"),
]


def made_up(random: Random, depth: int = 2) -> tuple[dict[str, Any], dict[str, Any]]:
    """A schema like that of a tool's settings, and a document with every field."""
    fields = {
        f"setting{number}": made_up(random, depth - 1)
        if depth and random.random() < 0.25
        else random.choice(SCALARS)
        for number in range(random.randint(4, 10))
    }
    properties = {name: {"description": name, **schema} for name, (schema, _) in fields.items()}
    schema = {"properties": properties, "required": ["setting0"], "additionalProperties": False}
    return {"type": "object", **schema}, {name: value for name, (_, value) in fields.items()}


def some_of(random: Random, whole: dict[str, Any]) -> dict[str, Any]:
    return {
        name: some_of(random, value) if isinstance(value, dict) else value
        for name, value in whole.items()
        if name == "setting0" or random.random() < 0.7
    }


def write_schema(path: Path, random: Random, depth: int) -> dict[str, Any]:
    schema, whole = made_up(random, depth)
    path.write_text(json.dumps({"$schema": "http://json-schema.org/draft-07/schema#", **schema}))
    return whole


def many_files(folder: Path, random: Random) -> Iterator[Figure]:
    tables, runs = [], []
    for name in (f"tool{number}" for number in range(SCHEMAS)):
        whole = write_schema(folder / f"{name}.json", random, 2)
        (folder / name).mkdir()
        for number in range(FILES):
            text = json.dumps(some_of(random, whole), indent=2)
            (folder / name / f"{number}.json").write_text(text)
        tables.append(f'[schemas.{name}]\nschema = "{name}.json"\nglobs = ["{name}/*.json"]\n')
        runs.append(shlex.join(map(str, _command(SOURCEMETA, Path(f"{name}.json"), [name]))))
    (folder / "computespec.toml").write_text("\n".join(tables))
    ours, theirs = race([[COMPUTESPEC, "validate"], ["sh", "-ec", "\n".join(runs)]], cwd=folder)
    yield _against(f"{SCHEMAS} schemas with {FILES:,} files each", ours.seconds, theirs.seconds, 2)


def many_records(folder: Path, random: Random) -> Iterator[Figure]:
    schema = folder / "record.json"
    whole = write_schema(schema, random, 1)
    with (folder / "records.jsonl").open("w") as stream:
        stream.writelines(f"{json.dumps(some_of(random, whole))}\n" for _ in range(RECORDS))
    command = [COMPUTESPEC, "validate", "--schema", str(schema), "records.jsonl"]
    ours, theirs = race([command, _command(SOURCEMETA, schema, ["records.jsonl"])], 3, folder)
    what = f"{RECORDS:,} JSON Lines"
    yield _against(what, ours.seconds, theirs.seconds, 1)
    yield Figure(f"{what}: memory", f"{ours.megabytes:.0f} MB", "under 150", ours.megabytes < 150)


def _against(what: str, ours: float, theirs: float, target: float) -> Figure:
    measured = f"{ours * 1000:,.0f} ms; {SOURCEMETA} takes {theirs / ours:.2f} times as long"
    return Figure(what, measured, f"{target:g} or more", theirs / ours >= target)


def figures(scratch: Path) -> Iterator[Figure]:
    for measure in (many_files, many_records):
        (scratch / measure.__name__).mkdir()
        yield from measure(scratch / measure.__name__, Random(1))


if __name__ == "__main__":
    install_peers()
    with tempfile.TemporaryDirectory() as scratch:
        sys.exit(publish(figures(Path(scratch))))
