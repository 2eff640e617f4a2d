"""The validators that `validate` is timed against, each on one of our bundles."""

import os
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

from harness import COMPUTESPEC, REPOSITORY, Command, Figure, race, run_once

PEERS = REPOSITORY / "build" / "peers"
BATCH = 2_000
CHECK_JSONSCHEMA, AJV, SOURCEMETA = "check-jsonschema", "ajv-cli", "Sourcemeta jsonschema"


def install_peers() -> None:
    """Peers are only timed, so they stay out of the project's environment."""
    pip = [sys.executable, "-m", "pip", "install", "-qq", "--target", str(PEERS / "python")]
    npm = ["npm", "install", "--silent", "--prefix", str(PEERS)]
    for folder, command in (
        ("python", [*pip, "sourcemeta-jsonschema==17.3.0"]),
        ("node_modules", [*npm, "ajv-cli@5"]),
    ):
        if not (PEERS / folder).exists():
            try:
                subprocess.run(command, check=True)
            except (OSError, subprocess.CalledProcessError):
                print(f"{command[-1]} did not install", file=sys.stderr)


def bundle(family: str, version: str = "v1") -> Path:
    return REPOSITORY / "schemas" / "dist" / family / version / f"{family}.schema.json"


def against_peers(
    what: str,
    folder: Path,
    files: list[str],
    schema: Path,
    targets: dict[str, float],
    *,
    options: Command = (),
    status: int = 0,
) -> Iterator[Figure]:
    """`targets` names each peer, with how many times our time it should take, or 0."""
    commands = {name: _command(name, schema, files) for name in targets}
    raced = {name: each for name, each in commands.items() if os.path.exists(each[0])}
    timings = {}
    if len(files) > 1 and CHECK_JSONSCHEMA in raced:
        # It takes too long on a batch to take turns.
        timings[CHECK_JSONSCHEMA] = run_once(raced.pop(CHECK_JSONSCHEMA), folder, status)
    rounds = 21 if len(files) == 1 else 11
    command = [COMPUTESPEC, "validate", *options, *files]
    ours, *theirs = race([command, *raced.values()], rounds, folder, status)
    timings |= zip(raced, theirs, strict=True)
    yield Figure(f"{what}: computespec", f"{ours.seconds * 1000:,.0f} ms")
    for name, target in targets.items():
        measured, ratio = "not installed", 0.0
        if name in timings:
            ratio = timings[name].seconds / ours.seconds
            measured = f"{timings[name].seconds * 1000:,.0f} ms, {ratio:.2f} times ours"
        wanted = f"{target:g} or more" if target else ""
        yield Figure(f"{what}: {name}", measured, wanted, ratio >= target)


def _command(peer: str, schema: Path, files: list[str]) -> Command:
    if peer == CHECK_JSONSCHEMA:
        return [Path(COMPUTESPEC).with_name(peer), "--schemafile", schema, *files]
    if peer == AJV:
        glob = files[0] if len(files) == 1 else f"*{Path(files[0]).suffix}"
        options = ["--spec=draft2020", "--strict=false", "-s", str(schema), "-d", glob]
        return [PEERS / "node_modules" / ".bin" / "ajv", "validate", *options]
    return [sourcemeta(), "validate", schema, *files]


def sourcemeta() -> Path:
    """The binary itself: its Python launcher would be unfair to it."""
    system = os.uname()
    platform = f"{system.sysname.lower()}-{system.machine.replace('aarch64', 'arm64')}"
    native = PEERS / "python" / "sourcemeta_jsonschema" / f"jsonschema-{platform}"
    if native.exists():
        native.chmod(0o755)
    return native
