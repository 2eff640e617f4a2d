"""The outside programs that these tests drive."""

import json
import os
import pty
import select
import subprocess
import termios
from contextlib import contextmanager
from pathlib import Path

import pytest

from support import program

HERE = Path(__file__).parent


def node_file(name):
    path = HERE / "node_modules" / name
    if not path.exists():
        pytest.skip(f"{name} is not installed; run `npm ci --prefix tools/tests/integrations`")
    return path


def run_node(package, script, value):
    """Run the body of an async function of `library` and `input`, and give what it returns."""
    wrapped = (
        f"(async (library, input) => {{{script}}})"
        "(require(process.argv[1]), JSON.parse(require('fs').readFileSync(0, 'utf8')))"
        ".then(value => console.log(JSON.stringify(value)))"
    )
    command = [program("node"), "-e", wrapped, node_file(package)]
    return json.loads(subprocess.check_output(command, input=json.dumps(value).encode()))


@contextmanager
def terminal():
    """Both ends of a pseudo-terminal."""
    ours, theirs = pty.openpty()
    termios.tcsetwinsize(theirs, (50, 200))
    try:
        yield ours, theirs
    finally:
        os.close(ours)
        os.close(theirs)


def read_until(descriptor, finished):
    """What a terminal shows until `finished` holds for it and nothing more is waiting."""
    shown = b""
    for _ in range(2400):
        over = finished(shown)
        while select.select([descriptor], [], [], 0.05)[0]:
            shown += os.read(descriptor, 65536)
        if over:
            return shown.decode()
    raise AssertionError(f"still waiting after {shown!r}")
