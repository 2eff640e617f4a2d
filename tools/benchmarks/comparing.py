"""`compat` and `diff`, whole process, on the largest published schemas and on ten times those.

Give it the folder of outside data, which holds `specs/cyclonedx` and `specs/mcp`.
"""

import json
import shutil
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from harness import COMPUTESPEC, Figure, publish, race, run_once

COPIES = 10
MOST_TIMES_AS_LONG = 12
BOM = [f"cyclonedx/1.7.1/schema/bom-{each}.schema.json" for each in ("1.6", "1.7")]
MCP = [f"mcp/schema/{each}/schema.json" for each in ("2025-11-25", "2026-07-28")]
# The two files, and the exit status of `compat`.
PAIRS = {
    "CycloneDX 1.6 to 1.7": (BOM, 0),
    "CycloneDX 1.7 to 1.6": (BOM[::-1], 1),
    "MCP 2025-11-25 to 2026-07-28": (MCP, 1),
}


def multiplied(path: Path, folder: Path) -> Path:
    """Copies of every field and definition. A field of its own keeps each object distinct."""
    shutil.copytree(path.parent, folder, ignore=shutil.ignore_patterns("examples"))
    schema = json.loads(text := path.read_text())
    holder = "$defs" if "$defs" in schema else "definitions"
    for number in range(1, COPIES):
        renamed = text.replace(f'"#/{holder}/', f'"#/{holder}/{number}-')
        copy = json.loads(json.dumps(json.loads(renamed)).replace(*_own_field(number)))
        for key in schema.keys() & {holder, "properties"}:
            schema[key] |= {f"{number}-{name}": each for name, each in copy[key].items()}
    (folder / path.name).unlink()
    (folder / path.name).write_text(json.dumps(schema, indent=2))
    return folder / path.name


def _own_field(number: int) -> tuple[str, str]:
    return '"properties": {"', f'"properties": {{"copy{number}": {{"type": "null"}}, "'


def figures(specs: Path, scratch: Path) -> Iterator[Figure]:
    for title, (names, status) in PAIRS.items():
        paths = [specs / each for each in names]
        large = [multiplied(path, scratch / f"{title} {n}") for n, path in enumerate(paths)]
        for command, expected in (("compat", status), ("diff", 0)):
            call = [COMPUTESPEC, command, "--format", "json"]
            [small] = race([[*call, *paths]], 3, status=expected)
            yield Figure(f"{title}: {command}", f"{small.seconds:.2f} s")
            output = scratch / "report.json"
            seconds, megabytes = run_once([*call, *large], status=expected, output=output)
            is_whole = "the time ran out" not in (report := output.read_text())
            is_whole &= json.loads(report).get("complete", True)
            growth = seconds / small.seconds
            yield Figure(
                f"{COPIES} times that: {command}",
                f"{growth:.1f} times as long, {megabytes:.0f} MB" + ", cut short" * (not is_whole),
                f"whole, in at most {MOST_TIMES_AS_LONG} times",
                is_whole and growth <= MOST_TIMES_AS_LONG,
            )


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as temporary:
        sys.exit(publish(figures(Path(sys.argv[1], "specs"), Path(temporary))))
