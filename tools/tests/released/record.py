"""Adds the surface of this checkout to `pins/`. Run it on the commit of a release."""

import tempfile
from pathlib import Path

from released import runs
from released.surface import PINS, READERS, pinned


def output_keys():
    with tempfile.TemporaryDirectory() as folder:
        copy = runs.working_copy(Path(folder))
        for name in runs.RUNS:
            yield from runs.run(name, copy)[1]


if __name__ == "__main__":
    for name, read in (READERS | {"output-keys": output_keys}).items():
        path = PINS / f"{name}.txt"
        path.touch()
        facts = sorted(pinned(name) | set(read()))
        path.write_text("".join(f"{fact}\n" for fact in facts), encoding="utf-8")
