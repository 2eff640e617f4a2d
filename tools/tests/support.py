"""Helpers that tests of every part share."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import jsonschema_rs
import pytest

from forking import forked

REPOSITORY = Path(__file__).resolve().parents[2]
COMPUTESPEC = [sys.executable, "-m", "computespec"]
# Data that is not ours and is not in the repository; see docs/development.md.
OUTSIDE_DATA = os.environ.get("COMPUTESPEC_OUTSIDE_DATA")
GIT_ENVIRONMENT = {
    "GIT_AUTHOR_NAME": "Test",
    "GIT_AUTHOR_EMAIL": "test@example.org",
    "GIT_COMMITTER_NAME": "Test",
    "GIT_COMMITTER_EMAIL": "test@example.org",
    "GIT_CONFIG_GLOBAL": os.devnull,
}

# For a fresh copy of the package, which every command would otherwise compile again.
KEEP_BYTECODE = {"PYTHONDONTWRITEBYTECODE": ""}
_SECONDS = 600


def computespec(*arguments, cwd=None, input="", env=None):
    """Run the real command. A traceback fails the test, whatever else it expects.

    With `input`, or a variable that Python reads as it starts, it gets an interpreter of its own.
    """
    words = list(map(str, arguments))
    environment = {**os.environ, **(env or {})}
    if input or any(name.startswith(("PYTHON", "LANG", "LC_", "TZ")) for name in env or ()):
        done = subprocess.run(
            [*COMPUTESPEC, *words],
            cwd=cwd,
            input=input,
            env=environment,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            timeout=_SECONDS,
        )
    else:
        done = forked(words, cwd, environment, _SECONDS)
    assert "Traceback (most recent call last)" not in done.stderr, done.stderr
    return done


def computespec_json(*arguments, **options):
    """The exit status and the JSON value of a command."""
    done = computespec(*arguments, "--format", "json", **options)
    return done.returncode, json.loads(done.stdout)


def git(folder, *arguments):
    environment = {**os.environ, **GIT_ENVIRONMENT}
    command = ["git", "-C", str(folder), *map(str, arguments)]
    return subprocess.run(
        command, env=environment, check=True, capture_output=True, text=True
    ).stdout


def commit_all(folder):
    """Commit everything in a folder, making it a repository first if need be."""
    if not (Path(folder) / ".git").exists():
        git(folder, "init", "--quiet", "--initial-branch=main")
    # One pack is quicker to write than thousands of loose objects.
    git(folder, "-c", "core.bigFileThreshold=1", "add", "--all")
    git(folder, "commit", "--quiet", "--allow-empty", "--message", "test")


def write_files(folder, files):
    """Write text, bytes, or anything else as JSON, by relative path."""
    for name, content in files.items():
        path = Path(folder) / name
        path.parent.mkdir(parents=True, exist_ok=True)
        if not isinstance(content, str | bytes):
            content = json.dumps(content, indent=2)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return Path(folder)


def copy_repository(target, *paths):
    """The working tree's files that git's pathspecs pick, without anything that is ignored."""
    listing = git(REPOSITORY, "ls-files", "-zco", "--exclude-standard", *paths)
    for name in filter(None, listing.split("\0")):
        if (REPOSITORY / name).exists():
            (target / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy2(REPOSITORY / name, target / name)
    return target


def program(name):
    """The path of a program that the test cannot do without."""
    return shutil.which(name) or pytest.skip(f"{name} is not installed; .ci/run installs it")


def assert_fits(value, schema):
    """A command's JSON output fits its published schema."""
    bundle = REPOSITORY / "schemas" / "dist" / "tool" / "v1" / f"{schema}.schema.json"
    jsonschema_rs.validate(json.loads(bundle.read_text()), value)


def replace_in(path, old, new):
    text = Path(path).read_text(encoding="utf-8")
    assert old in text, f"{old!r} is not in {path}"
    Path(path).write_text(text.replace(old, new, 1), encoding="utf-8")


def edit_json(path, change):
    """Call `change` on a JSON file's value, and write it back."""
    value = json.loads(Path(path).read_text(encoding="utf-8"))
    change(value)
    Path(path).write_text(json.dumps(value, indent=2) + "\n")
