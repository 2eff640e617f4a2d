"""What the runner adds to each case over the protocol, beside starting one Python a case."""

import json
import shlex
import sys
import tempfile
from pathlib import Path

from harness import COMPUTESPEC, Figure, publish, race

SIZES = (1, 1_000, 10_000)
STARTS = 100
# It does no work, so all that is measured is the runner and the protocol.
ADAPTER = """
import json, sys
for line in sys.stdin:
    request = json.loads(line)
    if request["op"] == "hello":
        reply = {"protocol": 1, "name": "idle", "version": "1", "families": ["listing"]}
        reply["profile"] = "offline"
    else:
        reply = {"id": request["id"], "diagnostics": []}
    print(json.dumps(reply), flush=True)
"""
# The peer is the cheapest that a process for each case can be: it imports and reads nothing.
ONE_PROCESS_A_CASE = f'for _ in $(seq {STARTS}); do "$0" -c pass; done'


def write_corpus(folder: Path, size: int) -> Path:
    family = folder / "listing" / "v1"
    entries = []
    for number in range(size):
        entry = {"id": f"parser-{number:05}", "phase": "parser", "path": f"parser/{number:05}"}
        case = family / entry["path"]
        case.mkdir(parents=True)
        (case / "metadata.json").write_text(json.dumps({**entry, "expected": "pass"}))
        (case / "case.yaml").write_text(f"number: {number}\n" + "# padding\n" * 40)
        entries.append(entry)
    index = {"family": "listing", "specVersion": "v1", "cases": entries}
    (family / "cases.json").write_text(json.dumps(index))
    return folder


def main() -> int:
    adapter = shlex.join([sys.executable, "-c", ADAPTER])
    conform = [COMPUTESPEC, "conform", "--adapter", adapter, "--format", "json", "--corpus"]
    with tempfile.TemporaryDirectory() as scratch:
        runs = [[*conform, str(write_corpus(Path(scratch, str(size)), size))] for size in SIZES]
        peer = ["sh", "-c", ONE_PROCESS_A_CASE, sys.executable]
        starting, fixed, small, large = race([peer, *runs], rounds=3)
    start = starting.seconds / STARTS
    each_small = (small.seconds - fixed.seconds) / (SIZES[1] - 1)
    each_large = (large.seconds - fixed.seconds) / (SIZES[2] - 1)
    share, growth = large.seconds / SIZES[2] / start, each_large / each_small
    return publish(
        [
            Figure("Starting one Python process", f"{start * 1000:.1f} ms"),
            Figure(
                "`conform --adapter` on 10,000 cases, whole process",
                f"{large.seconds:.2f} s, {large.megabytes:.0f} MB",
            ),
            Figure(
                "Runner overhead per case, as a share of that start",
                f"{large.seconds / SIZES[2] * 1000:.2f} ms, {share:.3f}",
                "at most 0.1",
                share <= 0.1,
            ),
            Figure(
                "Time per further case, 10,000 cases against 1,000",
                f"{growth:.2f} times",
                "at most 1.5",
                growth <= 1.5,
            ),
        ]
    )


if __name__ == "__main__":
    sys.exit(main())
