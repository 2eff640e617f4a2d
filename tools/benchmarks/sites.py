"""`sites` on a hostile pattern, on many receipts and on a log of real size."""

import gzip
import hashlib
import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from harness import COMPUTESPEC, REPOSITORY, Figure, publish, race

RECEIPT = json.loads((REPOSITORY / "examples/receipt/minimal.json").read_text())
PROFILE = (REPOSITORY / "examples/site-profile/minimal.yaml").read_text()
README_BYTES = 10_000_000
LOG_BYTES = 115_000_000


def commit(folder: Path, files: dict[str, bytes]) -> list[str | Path]:
    """Make a repository, and give the command that checks it."""
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)
    git = ["git", "-C", str(folder), "-c", "user.name=Bench", "-c", "user.email=bench@example.org"]
    environment = {**os.environ, "GIT_CONFIG_GLOBAL": os.devnull}
    for step in (["init", "-q"], ["add", "--all"], ["commit", "-qm", "bench"]):
        subprocess.run([*git, *step], env=environment, check=True)
    return [COMPUTESPEC, "sites", folder, "--json"]


def declared(count: int, **changes: str) -> dict[str, bytes]:
    """Every receipt is declared, so that every one has to be judged."""
    jobs = [f"slurm-{number}" for number in range(count)]
    values = {f".lean-receipts/{job}.json": RECEIPT | changes | {"job_id": job} for job in jobs}
    values["coverage.yaml"] = {"compute": [{"cluster": "easley", "jobs": jobs}]}
    return {name: json.dumps(value, indent=2).encode() for name, value in values.items()}


def git_starts(command: list[str | Path], trace: Path) -> int:
    environment = {**os.environ, "GIT_TRACE": str(trace)}
    subprocess.run(command, env=environment, stdout=subprocess.DEVNULL, check=True)
    return trace.read_text().count("built-in: git")


def hostile_pattern(scratch: Path) -> Iterator[Figure]:
    profile = PROFILE.replace("pattern: Kestrel", "pattern: (a+)+$").replace(").\n", "). a\n")
    for ending, status, what in ((b"!", 0, "does not match"), (b"a", 1, "matches")):
        files = {
            "lean-pkg-sites/kestrel.yaml": profile.encode(),
            "README.md": b"a" * README_BYTES + ending,
        }
        [timing] = race([commit(scratch / f"pattern-{status}", files)], status=status)
        yield Figure(
            f"`sites`, `(a+)+$` on a 10 MB README that it {what}",
            f"{timing.seconds:.2f} s",
            "under 1 s",
            timing.seconds < 1,
        )


def many_receipts(scratch: Path) -> Iterator[Figure]:
    commands = [commit(scratch / str(count), declared(count)) for count in (500, 5000)]
    few, many = race(commands, rounds=3)
    ratio = many.seconds / few.seconds
    yield Figure(
        "`sites`, 5,000 declared receipts against 500",
        f"{many.seconds:.2f} s / {few.seconds:.2f} s = {ratio:.1f}",
        "under 10",
        ratio < 10,
    )
    starts = [git_starts(each, scratch / f"trace-{n}") for n, each in enumerate(commands)]
    yield Figure(
        "git processes for 500 and for 5,000 receipts",
        f"{starts[0]} and {starts[1]}",
        "the same",
        starts[0] == starts[1],
    )


def large_log(scratch: Path) -> Iterator[Figure]:
    # Written in pieces: a child's peak memory counts what its parent held when it started.
    piece, digest = b"Built Mathlib.Algebra.Group.Defs (1.2s)\n" * 25_000, hashlib.sha256()
    log = scratch / "log" / ".lean-receipts" / "slurm-0-verify.redacted.log.gz"
    log.parent.mkdir(parents=True)
    with gzip.open(log, "wb") as stream:
        for _ in range(LOG_BYTES // len(piece)):
            stream.write(piece)
            digest.update(piece)
    command = commit(scratch / "log", declared(1, report_sha256=digest.hexdigest()))
    ours, peer = race([command, ["sh", "-c", 'gzip -dc "$0" | sha256sum', log]], rounds=3)
    yield Figure(
        "`sites`, a gzip log of 115 MB, against `gzip -dc` into `sha256sum`",
        f"{ours.seconds:.2f} s / {peer.seconds:.2f} s, in {ours.megabytes:.0f} MB of memory",
    )


def figures() -> Iterator[Figure]:
    with tempfile.TemporaryDirectory() as scratch:
        for measure in (large_log, hostile_pattern, many_receipts):
            yield from measure(Path(scratch))


if __name__ == "__main__":
    sys.exit(publish(figures()))
