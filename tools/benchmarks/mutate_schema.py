"""`mutate --schema --write` on published schemas, beside one `compat` call for each survivor.

Give it a folder of folders, each with NAME.json, valid/ and invalid/.
"""

import json
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from harness import COMPUTESPEC, Command, Figure, Timing, publish, run_once

from computespec.kit.base.files import json_bytes
from computespec.kit.mutate.edits.keywords import keyword_edits
from computespec.kit.schemas.loading import load_file


def measure(folder: Path, scratch: Path) -> tuple[Timing, float]:
    """The run, and how many times as long the `compat` calls would take."""
    schema = folder / f"{folder.name}.json"
    tests = ["--valid", str(folder / "valid"), "--invalid", str(folder / "invalid")]
    options = ["--schema", str(schema), *tests, "--format", "json"]
    # A test that is wrong before any edit, as by `format` alone, makes both commands exit 1.
    status = _quietly([COMPUTESPEC, "conform", *options])
    report = scratch / "report.json"
    writing = ["--write", "--out", str(scratch / "out"), "--min-score", "0"]
    timing = run_once([COMPUTESPEC, "mutate", *options, *writing], status=status, output=report)
    survivors = len(json.loads(report.read_bytes())["survivors"])
    return timing, survivors * one_compat_call(schema, scratch) / timing.seconds


def one_compat_call(schema: Path, scratch: Path) -> float:
    root = load_file(str(schema)).root
    assert isinstance(root, dict)
    edits = [edit for edit in keyword_edits(root) if edit.loosens]
    old, new = scratch / "old.json", scratch / "new.json"
    old.write_bytes(json_bytes(edits[len(edits) // 2].apply(root)))
    new.write_bytes(json_bytes(root))
    started = time.perf_counter()
    _quietly([COMPUTESPEC, "compat", old, new])
    return time.perf_counter() - started


def _quietly(command: Command) -> int:
    """The exit status, which may be that of a finding."""
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    if done.returncode > 1:
        sys.exit(done.stderr)
    return done.returncode


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    results = []
    for each in sorted(Path(sys.argv[1]).iterdir()):
        with tempfile.TemporaryDirectory() as temporary:
            results.append(measure(each, Path(temporary)))
    seconds = [timing.seconds for timing, _ in results]
    median, memory = statistics.median(seconds), max(timing.megabytes for timing, _ in results)
    ratios = [ratio for _, ratio in results]
    figures = [
        Figure(f"Median of {len(results)} schemas", f"{median:.2f} s", "under 3 s", median < 3),
        Figure("The slowest", f"{max(seconds):.1f} s"),
        Figure("Most memory", f"{memory:.0f} MB", "under 500 MB", memory < 500),
        Figure(
            "Speed against one `compat` call a survivor",
            f"{statistics.median(ratios):.0f} times at the median, {min(ratios):.1f} at least",
            "at least 5",
            min(ratios) >= 5,
        ),
    ]
    sys.exit(publish(figures))
