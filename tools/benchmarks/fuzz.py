"""`fuzz` against the Node adapter: its rate beside the runner's, and its memory over a long run."""

import json
import shlex
import subprocess
import sys

from harness import COMPUTESPEC, REPOSITORY, Figure, publish, run_once

ADAPTER = [
    "--adapter",
    shlex.join(["node", str(REPOSITORY / "examples/adapters/node-ajv/adapter.js")]),
    "--known-failures",
    str(REPOSITORY / "examples/adapters/node-ajv/known-failures.yaml"),
]
SHORT, LONG = 2_000, 20_000

if __name__ == "__main__":
    conform = [COMPUTESPEC, "conform", *ADAPTER, "--jobs", "2", "--format", "json"]
    summary = json.loads(subprocess.check_output(conform, cwd=REPOSITORY))["summary"]
    runner_rate = summary["passed"] / run_once(conform, REPOSITORY).seconds
    fuzz = [COMPUTESPEC, "fuzz", *ADAPTER, "--seed", "1", "--count"]
    short, long = (run_once([*fuzz, str(count)], REPOSITORY) for count in (SHORT, LONG))
    rate, growth = LONG / long.seconds, long.megabytes / short.megabytes
    figures = [
        Figure(f"Documents a second, over {LONG:,}", f"{rate:,.0f}", "500 or more", rate >= 500),
        Figure("Against the cases a second of `conform`", f"{rate / runner_rate:.2f} times"),
        Figure(
            f"Largest process, {LONG:,} documents against {SHORT:,}",
            f"{long.megabytes:.0f} MB, {growth:.2f} times as large",
            "1.5 or less",
            growth <= 1.5,
        ),
    ]
    sys.exit(publish(figures))
