"""How soon `validate` refuses bad input, beside a valid file in the same run."""

import os
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from harness import COMPUTESPEC, REPOSITORY, Figure, publish, race, run_once

LEVELS = 100_000
BOMB = "a0: &a0 [x]\n" + "".join(f"a{n + 1}: &a{n + 1} [{f'*a{n}, ' * 9}]\n" for n in range(40))


def inputs(folder: Path) -> Iterator[tuple[str, Path, int]]:
    contents = {
        "Binary data": bytes(range(256)) * 4000,
        f"{LEVELS:,} levels of flow nesting": b"[" * LEVELS + b"]" * LEVELS,
        f"{LEVELS:,} levels of block nesting": b"- " * LEVELS + b"x",
        "An alias bomb": BOMB.encode(),
    }
    for number, (what, data) in enumerate(contents.items()):
        path = folder / f"{number}.listing.yaml"
        path.write_bytes(data)
        yield what, path, 1
    with (huge := folder / "huge.listing.yaml").open("wb") as stream:
        stream.truncate(2**30)
    yield "A 1 GB file", huge, 1
    os.mkfifo(fifo := folder / "fifo.listing.yaml")
    yield "A FIFO", fifo, 2
    (loop := folder / "loop.listing.yaml").symlink_to(loop)
    yield "A symlink loop", loop, 2


def figures(folder: Path) -> Iterator[Figure]:
    [valid] = race([[COMPUTESPEC, "validate", REPOSITORY / "examples/listing/minimal.yaml"]])
    for what, path, status in inputs(folder):
        seconds = max(
            run_once([COMPUTESPEC, "validate", path], None, status).seconds for _ in range(3)
        )
        measured = f"{seconds * 1000:.0f} ms, {seconds / valid.seconds:.1f} times a valid file"
        yield Figure(what, measured, "under 1 s", seconds < 1)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        sys.exit(publish(figures(Path(scratch))))
