"""Starts tools/slurm/cluster.py, and runs commands inside it from outside."""

import json
import os
import runpy
import subprocess
import sys
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path

import pytest

from compute.slurm.server.client import PATIENCE, eventually
from support import COMPUTESPEC, REPOSITORY, write_files

SCRIPT = REPOSITORY / "tools" / "slurm" / "cluster.py"


class Testbed:
    __test__ = False

    def __init__(self, process, configuration, work):
        self.process, self.configuration, self.work = process, configuration, work
        namespaces = f"/proc/{process.pid}/ns"
        self.enter = ["nsenter", f"--net={namespaces}/net", f"--uts={namespaces}/uts"]
        self.enter += ["env", f"SLURM_CONF={configuration}"]
        self._enter_processes = ["nsenter", f"--pid={namespaces}/pid_for_children"]

    def attempt(self, *command, cwd=None):
        return subprocess.run(
            [*self.enter, *map(str, command)],
            cwd=cwd or self.work,
            env={name: os.environ[name] for name in ("PATH", "TZ") if name in os.environ},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            errors="replace",
            timeout=PATIENCE,
        )

    def run(self, *command, cwd=None):
        done = self.attempt(*command, cwd=cwd)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout.strip()

    def submit(self, script, *options, cwd=None):
        return self.run("sbatch", "--parsable", *options, "--wrap", script, cwd=cwd)

    def wait_for(self, jobid, state):
        """Until the controller says so, and for a finished job accounting too."""
        commands = [["squeue", "--states=all", "--format=%T"]]
        if state not in ("PENDING", "RUNNING"):
            commands = [["sacct", "--allocations", "--parsable2", "--format=State"], *commands]

        def reached():
            answers = (self.attempt(*each, "--noheader", f"--jobs={jobid}") for each in commands)
            return all(done.stdout.split()[:1] == [state] for done in answers)

        eventually(reached, f"job {jobid} to be {state}")

    def reconfigure(self, setting):
        with self.configuration.open("a") as configuration:
            configuration.write(f"{setting}\n")
        self.run("scontrol", "reconfigure")

    def seal(self, package, jobid, written=None):
        """Seal a receipt that was written then, or else as the job ended."""
        ends = ("sacct", "--allocations", "--noheader", "--format=End", f"--jobs={jobid}")
        end = written or self.run(*ends).partition("\n")[0].strip()
        moment = datetime.fromisoformat(end) if end[:1].isdigit() else datetime.now()
        receipt = json.loads((REPOSITORY / "examples" / "receipt" / "minimal.json").read_text())
        receipt.update(job_id=f"slurm-{jobid}", generated_at=f"{moment.astimezone(UTC):%FT%TZ}")
        name = ".lean-receipts/run.json"
        path = write_files(package, {name: receipt}) / name
        done = self.attempt(*COMPUTESPEC, "seal", path, "--format", "json")
        return done.returncode, json.loads(done.stdout), path

    def signal(self, daemon, name):
        pid = self.configuration.with_name(f"{daemon}.pid").read_text().strip()
        subprocess.run([*self._enter_processes, "sh", "-c", f"kill -{name} {pid}"], check=True)


@contextmanager
def started(work, *options):
    if reason := runpy.run_path(str(SCRIPT))["obstacle"]():
        pytest.skip(reason)
    # The cluster lasts until its input ends, so it also ends with a test run that is killed.
    command = [sys.executable, SCRIPT, *options, "sh", "-c", 'echo "$SLURM_CONF"; exec cat']
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        configuration = process.stdout.readline().decode().strip()
        assert configuration, "the test cluster did not start; see its standard error"
        yield Testbed(process, Path(configuration), work)
