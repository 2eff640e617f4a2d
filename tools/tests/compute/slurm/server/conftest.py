import json
import shlex
import sys
from pathlib import Path

import anyio
import pytest

from compute.slurm.server.client import assert_valid
from computespec.compute.slurm.server.handlers import Handlers
from computespec.compute.slurm.server.options import Options
from computespec.kit.base.files import write_atomically


class World:
    """A folder of stand-in commands, and what they print."""

    def __init__(self, folder):
        self.folder = folder
        standin = Path(__file__).with_name("standin.py")
        for name in ("sinfo", "squeue", "scontrol", "sacct"):
            command = shlex.join([sys.executable, "-IS", str(standin), str(folder), name])
            (folder / name).write_text(f'#!/bin/sh\nexec {command} "$@"\n')
            (folder / name).chmod(0o755)
        self.set()

    def set(self, **world):
        write_atomically(self.folder / "world.json", json.dumps(world).encode())
        (self.folder / "calls").write_text("")

    def calls(self):
        """The process id, program and arguments of each command run since `set`."""
        return [json.loads(line) for line in (self.folder / "calls").read_text().splitlines()]


@pytest.fixture(scope="module")
def world(tmp_path_factory):
    return World(tmp_path_factory.mktemp("slurm"))


@pytest.fixture
def read(world, monkeypatch):
    """A call in this process, whose record has to be valid."""
    monkeypatch.setenv("PATH", str(world.folder))
    handlers = Handlers(Options(reuse=0))

    def read(action, jobid=None, **others):
        named = {"jobid": jobid} if jobid else {}
        arguments = {"cluster": "testbed", "action": action, **named, **others}
        answer = anyio.run(handlers.slurm_read, arguments)
        assert_valid({"arguments": arguments, "answer": answer})
        return answer

    return read
