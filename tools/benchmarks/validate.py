"""`validate`, all three phases, against tools that check structure alone. Whole processes."""

import io
import os
import subprocess
import sys
import tarfile
import tempfile
from collections.abc import Iterator
from pathlib import Path

from documents import write_components
from harness import COMPUTESPEC, REPOSITORY, Command, Figure, publish, race, run_once

PEERS = REPOSITORY / "build" / "peers"
BATCH = 2_000
RELEASE = "5088ea8"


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
                print(f"{command[-1]} did not install, and is left out", file=sys.stderr)


def peers(family: str, files: list[str], glob: str, version: str = "v1") -> dict[str, Command]:
    schema = REPOSITORY / "schemas" / "dist" / family / version / f"{family}.schema.json"
    found: dict[str, Command] = {
        "check-jsonschema": [
            Path(COMPUTESPEC).with_name("check-jsonschema"),
            "--schemafile",
            schema,
            *files,
        ]
    }
    if (ajv := PEERS / "node_modules" / ".bin" / "ajv").exists():
        options = ["--spec=draft2020", "--strict=false", "-s", str(schema), "-d", glob]
        found["ajv-cli"] = [ajv, "validate", *options]
    # The binary itself: its Python launcher would be unfair to it.
    system = os.uname()
    machine = system.machine.replace("aarch64", "arm64")
    native = (
        PEERS / "python/sourcemeta_jsonschema" / f"jsonschema-{system.sysname.lower()}-{machine}"
    )
    if native.exists():
        native.chmod(0o755)
        found["Sourcemeta jsonschema"] = [native, "validate", schema, *files]
    return found


def against_peers(
    what: str,
    folder: Path,
    files: list[str],
    others: dict[str, Command],
    targets: dict[str, float],
    run_only_once: dict[str, Command] | None = None,
) -> Iterator[Figure]:
    rounds = 15 if len(files) == 1 else 7
    ours, *theirs = race([[COMPUTESPEC, "validate", *files], *others.values()], rounds, folder)
    yield Figure(f"{what}: computespec", f"{ours.seconds * 1000:,.0f} ms")
    timings = {name: run_once(command, folder) for name, command in (run_only_once or {}).items()}
    for name, timing in (timings | dict(zip(others, theirs, strict=True))).items():
        ratio, target = timing.seconds / ours.seconds, targets.get(name, 0)
        measured = f"{timing.seconds * 1000:,.0f} ms, {ratio:.2f} times ours"
        yield Figure(
            f"{what}: {name}", measured, f"{target} or more" if target else "", ratio >= target
        )


def on_one_core(folder: Path, files: list[str], others: dict[str, Command]) -> Iterator[Figure]:
    """Each process inherits the one core that this is held to."""
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {min(cores)})
    try:
        yield from against_peers(f"{BATCH:,} components, one core", folder, files, others, {})
    finally:
        os.sched_setaffinity(0, cores)


def unpack(revision: str, folder: Path) -> Path:
    """A revision's package, compiled as an installed one would be."""
    archive = subprocess.check_output(["git", "-C", REPOSITORY, "archive", revision])
    with tarfile.open(fileobj=io.BytesIO(archive)) as files:
        files.extractall(folder)
    subprocess.run([sys.executable, "-m", "compileall", "-q", folder / "tools"], check=True)
    return folder / "tools"


def against_the_release(blueprint: Path, scratch: Path) -> Iterator[Figure]:
    """Both sides start the same way, from compiled files and on the same libraries."""
    current = REPOSITORY / "tools"
    subprocess.run([sys.executable, "-m", "compileall", "-q", current / "computespec"], check=True)
    commands = [
        [
            "env",
            f"PYTHONPATH={tools}",
            sys.executable,
            "-m",
            "computespec",
            "validate",
            blueprint.name,
        ]
        for tools in (current, unpack(RELEASE, scratch / "release"))
    ]
    ours, released = race(commands, 41, blueprint.parent)
    ratio = ours.seconds / released.seconds
    measured = (
        f"{ours.seconds * 1000:,.0f} ms, {ratio:.2f} times its {released.seconds * 1000:,.0f} ms"
    )
    yield Figure(f"One blueprint, against release {RELEASE}", measured, "1 or less", ratio <= 1)


def figures(scratch: Path) -> Iterator[Figure]:
    # The largest example of version 1, inside its item, so that the cross-file rules run too.
    blueprint = REPOSITORY / "examples" / "blueprint" / "transcriber" / "blueprint.yaml"
    one = [blueprint.name]
    others = peers("blueprint", one, blueprint.name)
    yield from against_peers(
        "One blueprint", blueprint.parent, one, others, {"check-jsonschema": 4.5}
    )
    yield from against_the_release(blueprint, scratch)
    item = REPOSITORY / "examples" / "blueprint" / "team-wiki"
    others = peers("blueprint", one, blueprint.name, "v2")
    others.pop("ajv-cli", None)
    yield from against_peers("One v2 blueprint", item, one, others, {"check-jsonschema": 4.5})

    small, large = scratch / "small", scratch / "large"
    files = write_components(small, BATCH)
    others = peers("component", files, "*.yaml")
    # It takes too long to run eight times.
    slowest = {"check-jsonschema": others.pop("check-jsonschema")}
    targets = {"check-jsonschema": 10, "ajv-cli": 1, "Sourcemeta jsonschema": 1.5}
    yield from against_peers(f"{BATCH:,} components", small, files, others, targets, slowest)
    yield from on_one_core(small, files, others)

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
