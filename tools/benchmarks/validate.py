"""`validate`, all three phases, against tools that check structure alone. Whole processes."""

import os
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from documents import write_components
from harness import COMPUTESPEC, REPOSITORY, Figure, publish, race
from peers import AJV, BATCH, CHECK_JSONSCHEMA, SOURCEMETA, against_peers, bundle, install_peers


def on_one_core(folder: Path, files: list[str]) -> Iterator[Figure]:
    """Each process inherits the one core that this is held to."""
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {min(cores)})
    try:
        what, targets = f"{BATCH:,} components, one core", {AJV: 0.0, SOURCEMETA: 0.0}
        yield from against_peers(what, folder, files, bundle("component"), targets)
    finally:
        os.sched_setaffinity(0, cores)


def figures(scratch: Path) -> Iterator[Figure]:
    # The largest example of version 1, inside its item, so that the cross-file rules run too.
    blueprint = REPOSITORY / "examples" / "blueprint" / "transcriber" / "blueprint.yaml"
    one = [blueprint.name]
    targets = {CHECK_JSONSCHEMA: 3.5, AJV: 0, SOURCEMETA: 0}
    yield from against_peers("One blueprint", blueprint.parent, one, bundle("blueprint"), targets)
    item = REPOSITORY / "examples" / "blueprint" / "team-wiki"
    targets = {CHECK_JSONSCHEMA: 3.5, SOURCEMETA: 0}
    yield from against_peers("One v2 blueprint", item, one, bundle("blueprint", "v2"), targets)

    small, large = scratch / "small", scratch / "large"
    files = write_components(small, BATCH)
    targets = {CHECK_JSONSCHEMA: 10, AJV: 1, SOURCEMETA: 1.5}
    yield from against_peers(f"{BATCH:,} components", small, files, bundle("component"), targets)
    yield from on_one_core(small, files)

    write_components(large, 10 * BATCH)
    few, many = race([[COMPUTESPEC, "validate", small], [COMPUTESPEC, "validate", large]])
    growth = many.seconds / few.seconds
    measured = f"{many.seconds * 1000:,.0f} ms, {growth:.1f} times as long"
    yield Figure(
        f"{10 * BATCH:,} components against {BATCH:,}", measured, "10 or less", growth <= 10
    )
    for count, timing in ((BATCH, few), (10 * BATCH, many)):
        size = timing.megabytes
        yield Figure(
            f"Largest process, {count:,} components", f"{size:.0f} MB", "under 150", size < 150
        )


if __name__ == "__main__":
    install_peers()
    with tempfile.TemporaryDirectory() as folder:
        sys.exit(publish(figures(Path(folder))))
