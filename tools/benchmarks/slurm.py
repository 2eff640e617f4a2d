"""The Slurm server beside a plain `squeue`, on a test cluster with 100,000 pending tasks."""

import json
import os
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from functools import partial

from harness import COMPUTESPEC, REPOSITORY, Figure, publish, run_once

TASKS = 100_000
ROUNDS = 21
INSIDE = "--inside"


def send(server: subprocess.Popen[bytes], method: str, **params: object) -> bytes:
    assert server.stdin and server.stdout
    meta = {
        "io.modelcontextprotocol/protocolVersion": "2026-07-28",
        "io.modelcontextprotocol/clientCapabilities": {},
    }
    request = {"jsonrpc": "2.0", "id": 1, "method": method, "params": {**params, "_meta": meta}}
    server.stdin.write(json.dumps(request).encode() + b"\n")
    server.stdin.flush()
    return server.stdout.readline()


def read(server: subprocess.Popen[bytes], **arguments: str) -> None:
    reply = send(
        server, "tools/call", name="slurm_read", arguments={"cluster": "testbed", **arguments}
    )
    if json.loads(reply)["result"].get("isError"):
        raise SystemExit(reply.decode())


def seconds(step: Callable[[], object]) -> float:
    started = time.perf_counter()
    step()
    return time.perf_counter() - started


def measure() -> int:
    submit = ["sbatch", "--parsable", f"--array=1-{TASKS}", "--begin=now+1day", "--wrap=true"]
    array = subprocess.check_output(submit, text=True).strip()
    # Nothing is answered from a snapshot, and no call waits for its turn.
    serve = [COMPUTESPEC, "slurm", "serve", "--reuse=0", "--rate=1000"]
    with subprocess.Popen(serve, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as server:
        steps: dict[str, Callable[[], object]] = {
            "`squeue`": partial(run_once, ["squeue"]),
            "`status`": partial(read, server, action="status"),
            "`job`, the last task": partial(read, server, action="job", jobid=f"{array}_{TASKS}"),
            "`job`, the whole array": partial(read, server, action="job", jobid=array),
        }
        laps = [[seconds(each) for each in steps.values()] for _ in range(ROUNDS + 1)][1:]
    peer, *ours = map(statistics.median, zip(*laps, strict=True))
    figures = [Figure(f"`squeue`, {TASKS:,} pending tasks", f"{peer * 1000:.0f} ms")]
    for name, taken in zip(list(steps)[1:], ours, strict=True):
        measured = f"{taken * 1000:.0f} ms, {taken / peer:.1f} times `squeue`"
        figures.append(Figure(name, measured, "at most 3", taken <= 3 * peer))
    return publish(figures)


if __name__ == "__main__":
    if INSIDE in sys.argv:
        sys.exit(measure())
    cluster = str(REPOSITORY / "tools" / "slurm" / "cluster.py")
    os.execv(sys.executable, [sys.executable, cluster, sys.executable, __file__, INSIDE])
