"""What the benchmarks share: timing whole processes, and printing figures against targets."""

import compileall
import os
import statistics
import subprocess
import sys
import time
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

REPOSITORY = Path(__file__).resolve().parents[2]
COMPUTESPEC = str(Path(sys.executable).with_name("computespec"))

Command = Sequence[str | Path]


class Timing(NamedTuple):
    seconds: float
    # The peak resident size of the largest process.
    megabytes: float


class Figure(NamedTuple):
    what: str
    measured: str
    target: str = ""
    met: bool = True


def run_once(
    command: Command, cwd: Path | None = None, status: int = 0, output: Path | None = None
) -> Timing:
    started = time.perf_counter()
    with open(output or os.devnull, "wb") as stream:
        process = subprocess.Popen(command, cwd=cwd, stdout=stream, stderr=subprocess.DEVNULL)
    _, wait_status, usage = os.wait4(process.pid, 0)
    seconds = time.perf_counter() - started
    process.returncode = os.waitstatus_to_exitcode(wait_status)
    if process.returncode != status:
        raise SystemExit(f"{command[0]} exited with {process.returncode}, not {status}")
    return Timing(seconds, usage.ru_maxrss / 1024)


def race(
    commands: Sequence[Command],
    rounds: int = 5,
    cwd: Path | None = None,
    status: int | Sequence[int] = 0,
) -> list[Timing]:
    """Each command's median. They take turns after a warm-up, so that load falls on all alike."""
    statuses = [status] * len(commands) if isinstance(status, int) else status
    runners = list(zip(commands, statuses, strict=True))
    laps = [[run_once(each, cwd, own) for each, own in runners] for _ in range(rounds + 1)][1:]
    return [
        Timing(statistics.median(t.seconds for t in runs), max(t.megabytes for t in runs))
        for runs in zip(*laps, strict=True)
    ]


def compile_package(repository: Path) -> None:
    """As pip does on installing. Under PYTHONDONTWRITEBYTECODE no run would."""
    compileall.compile_dir(repository / "tools" / "computespec", quiet=1)


def publish(figures: Iterable[Figure]) -> int:
    """Print a Markdown table. The result is an exit status: 1 if a target was missed."""
    compile_package(REPOSITORY)
    print("| Measure | Result | Target |\n|---|---|---|")
    missed = False
    for what, measured, target, met in figures:
        print(f"| {what} | {measured} | {target}{'' if met else ' (missed)'} |", flush=True)
        missed |= not met
    return int(missed)
