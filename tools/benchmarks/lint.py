"""`lint`, whole process, beside Sourcemeta's `lint` and our own `compat`.

Give it the folder of outside data, which holds `schemastore/tested` and `specs/cyclonedx`.
"""

import json
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from harness import COMPUTESPEC, Command, Figure, publish, race
from peers import SOURCEMETA, install_peers, sourcemeta

COPIES = 10


def _time(seconds: float) -> str:
    return f"{seconds * 1000:,.0f} ms"


def against_sourcemeta(outside: Path) -> Iterator[Figure]:
    folders = sorted(outside.glob("schemastore/tested/*"))
    schemas = [folder / f"{folder.name}.json" for folder in folders]
    commands: list[Command] = [[each, "lint", *schemas] for each in (COMPUTESPEC, sourcemeta())]
    ours, theirs = race(commands, 11, status=(1, 2))
    ratio = ours.seconds / theirs.seconds
    yield Figure(f"{len(schemas)} SchemaStore schemas: {SOURCEMETA} lint", _time(theirs.seconds))
    measured = f"{_time(ours.seconds)}, {ratio:.2f} times that"
    yield Figure(f"{len(schemas)} SchemaStore schemas: lint", measured, "2 or less", ratio <= 2)


def against_compat(outside: Path) -> Iterator[Figure]:
    folder = outside / "specs/cyclonedx/1.7.1/schema"
    old, new = (folder / f"bom-{version}.schema.json" for version in ("1.6", "1.7"))
    commands: list[Command] = [[COMPUTESPEC, "lint", new], [COMPUTESPEC, "compat", old, new]]
    ours, compat = race(commands, 11, status=(1, 0))
    ratio = ours.seconds / compat.seconds
    yield Figure("CycloneDX 1.6 to 1.7: compat", _time(compat.seconds))
    measured = f"{_time(ours.seconds)}, {ratio:.2f} times that"
    yield Figure("CycloneDX 1.7: lint", measured, "3 or less", ratio <= 3)
    memory = f"{ours.megabytes:.0f} MB"
    yield Figure("CycloneDX 1.7: lint's memory", memory, "under 300 MB", ours.megabytes < 300)
    with tempfile.TemporaryDirectory() as scratch:
        [large] = race([[COMPUTESPEC, "lint", multiplied(new, Path(scratch))]], 3, status=1)
    growth = large.seconds / ours.seconds
    measured = f"{_time(large.seconds)}, {growth:.1f} times as long, {large.megabytes:.0f} MB"
    wanted = f"{COPIES} times or less"
    yield Figure(f"{COPIES} times its definitions: lint", measured, wanted, growth <= COPIES)


def multiplied(path: Path, scratch: Path) -> Path:
    """A schema with copies of each definition. A field of its own keeps each copy distinct."""
    for neighbour in path.parent.glob("*.json"):
        (scratch / neighbour.name).write_bytes(neighbour.read_bytes())
    schema = json.loads(path.read_bytes())
    text = json.dumps(schema["definitions"])
    for number in range(1, COPIES):
        renamed = text.replace('"#/definitions/', f'"#/definitions/{number}-')
        own = renamed.replace('"properties": {"', f'"properties": {{"copy{number}": {{}}, "')
        schema["definitions"] |= {f"{number}-{k}": each for k, each in json.loads(own).items()}
    (scratch / path.name).write_text(json.dumps(schema, indent=2))
    return scratch / path.name


if __name__ == "__main__":
    install_peers()
    data = Path(sys.argv[1])
    sys.exit(publish([*against_sourcemeta(data), *against_compat(data)]))
