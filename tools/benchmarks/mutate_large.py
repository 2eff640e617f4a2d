"""`mutate --schema --write` on large schemas, beside release 0.1.0, and on ten times a schema.

Give it the folder of outside data, which holds `specs`, and a checkout of de3fb23a. After those,
name any measures that are to be taken alone, such as `OSV` or `fields`.
"""

import json
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from harness import COMPUTESPEC, Command, Figure, compile_package, publish, run_once
from peers import install_peers, sourcemeta

_MOST_GROWTH = 15
# Sourcemeta's runner refuses a reference of ODCS, and needs --resolve for CycloneDX.
_PORTABLE = ("Compose", "OSV")


def published(specs: Path) -> dict[str, tuple[Command, int]]:
    """By name: the schema and its tests as options, and how many times as fast it should be."""
    bom = specs / "cyclonedx/1.7.1"
    boms = [
        word
        for path in sorted(bom.glob("tests-1.6/*.json"))
        for word in (f"--{path.name.partition('-')[0]}", path)
    ]
    contract = specs / "odcs/schema/odcs-json-schema-v3.1.0.json"
    return {
        "CycloneDX": ([bom / "schema/bom-1.6.schema.json", "--formats", *map(str, boms)], 5),
        "Compose": ([specs / "compose/schema/compose-spec.json"], 3),
        "ODCS": ([contract, "--valid", specs / "odcs/docs/examples"], 3),
        "OSV": ([specs / "osv/validation/schema.json"], 3),
    }


def measure(program: Command, options: Command) -> tuple[float, dict[str, Any]]:
    """The seconds that it takes, and the report."""
    with tempfile.TemporaryDirectory() as scratch:
        report = Path(scratch, "report.json")
        writing = ["--write", "--out", f"{scratch}/out", "--min-score", "0", "--format", "json"]
        timing = run_once([*program, "mutate", "--schema", *options, *writing], output=report)
        return timing.seconds, json.loads(report.read_bytes())


def beside_release(name: str, options: Command, target: int, release: Path) -> Iterator[Figure]:
    ours, now = measure([COMPUTESPEC], options)
    theirs, then = measure([release / "tools/run", "computespec"], options)
    speed = f"{ours:.1f} s against {theirs:.1f} s, {theirs / ours:.1f} times as fast"
    yield Figure(name, speed, f"at least {target}", theirs / ours >= target)
    after, before = (each["scoreAfterWriting"] for each in (now, then))
    is_kept = after >= before and now["score"] >= then["score"]
    scores = f"{after:g}% of {now['total']:,} edits against {before:g}% of {then['total']:,}"
    yield Figure(f"{name}: score after writing", scores, "no lower", is_kept)


def under_sourcemeta(name: str, options: Command) -> Figure:
    install_peers()
    with tempfile.NamedTemporaryFile(suffix=".json") as file:
        run_once([COMPUTESPEC, "mutate", "--schema", *options, "--write", "--out", file.name])
        done = subprocess.run([sourcemeta(), "test", file.name], capture_output=True, check=False)
    passes = done.returncode == 0
    return Figure(f"{name}: Sourcemeta's runner", "passes" if passes else "fails", "passes", passes)


def _record(number: int) -> dict[str, Any]:
    fields = {f"size{number}": {"type": "integer", "maximum": number}, "on": {"type": "boolean"}}
    return {"type": "object", "properties": fields, "required": ["on"]}


def _fields(size: int) -> dict[str, Any]:
    return {
        "type": "object",
        "properties": {f"field{n}": {"$ref": f"#/$defs/record{n}"} for n in range(size)},
        "$defs": {f"record{n}": _record(n) for n in range(size)},
    }


def _members(size: int) -> dict[str, Any]:
    return {"type": "array", "items": {"enum": [f"licence-{n}" for n in range(size)]}}


def _forms(size: int) -> dict[str, Any]:
    def form(number: int) -> dict[str, Any]:
        fields = _record(number)["properties"] | {"kind": {"const": f"kind{number}"}}
        return {"type": "object", "properties": fields, "required": ["kind"]}

    return {"oneOf": list(map(form, range(size)))}


# Each with the smaller of its two sizes.
_SHAPES: dict[str, tuple[Callable[[int], dict[str, Any]], int]] = {
    "fields": (_fields, 100),
    "members": (_members, 1_000),
    "forms": (_forms, 15),
}


def growth(shape: str) -> Figure:
    seconds, (build, least) = [], _SHAPES[shape]
    for size in (least, 10 * least):
        with tempfile.NamedTemporaryFile("w", suffix=".json") as file:
            json.dump(build(size), file)
            file.flush()
            seconds.append(measure([COMPUTESPEC], [file.name])[0])
    small, large = seconds
    measured = f"{large:.1f} s against {small:.1f} s, {large / small:.1f} times"
    is_met = large / small <= _MOST_GROWTH
    return Figure(
        f"{10 * least:,} {shape} against {least:,}", measured, f"at most {_MOST_GROWTH}", is_met
    )


def figures(data: Path, release: Path, only: list[str]) -> Iterator[Figure]:
    compile_package(release)
    # Its first run makes its environment.
    run_once([release / "tools/run", "computespec", "--version"])
    for name, (options, target) in published(data / "specs").items():
        if name in only or not only:
            yield from beside_release(name, options, target, release)
            yield from [under_sourcemeta(name, options)] if name in _PORTABLE else []
    yield from (growth(shape) for shape in _SHAPES if shape in only or not only)


if __name__ == "__main__":
    if len(sys.argv) < 3:
        sys.exit(__doc__)
    sys.exit(publish(figures(Path(sys.argv[1]), Path(sys.argv[2]).resolve(), sys.argv[3:])))
