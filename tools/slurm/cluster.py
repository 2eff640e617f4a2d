#!/usr/bin/env python3
"""Runs a command beside a small Slurm that nothing else on the machine can reach.

usage: tools/slurm/cluster.py [--two-nodes] COMMAND [ARGUMENT...]

It has one node. A heterogeneous job needs two, and finds the second in the partition `other`.

The daemons, their jobs and the command share new network, host-name and process namespaces, and
a scratch folder. All of it is gone when the command ends. Needs root; see tools/slurm/install.
"""

import ctypes
import os
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from string import Template

NODE, SECOND_NODE = "node1", "node2"
GPUS = 4
PATIENCE = 180
PATH = os.pathsep.join([os.environ.get("PATH", os.defpath), "/usr/sbin", "/sbin"])
PROGRAMS = ("ip", "munged", "mariadbd", "slurmdbd", "slurmctld", "slurmd", "sbatch")
STOP_SIGNALS = (signal.SIGHUP, signal.SIGINT, signal.SIGTERM)
CLONE_NEWNS, CLONE_NEWUTS, CLONE_NEWPID, CLONE_NEWNET = 1 << 17, 1 << 26, 1 << 29, 1 << 30
PR_SET_PDEATHSIG = 1


class Failure(Exception):
    pass


def obstacle() -> str | None:
    """Why no cluster can start on this machine, or None."""
    if missing := [name for name in PROGRAMS if not shutil.which(name, path=PATH)]:
        return f"Slurm is not installed (no {missing[0]}); on Debian, run tools/slurm/install"
    if os.geteuid() != 0:
        return "the Slurm test cluster needs root"
    if subprocess.run(["unshare", "--net", "--pid", "true"], capture_output=True).returncode:
        return "the Slurm test cluster needs namespaces, which this machine does not allow"
    return None


def run(*command: str | Path) -> None:
    done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, text=True)
    if done.returncode:
        raise Failure(f"{command[0]} failed:\n{done.stdout}{done.stderr}")


def prints(word: str, *command: str) -> bool:
    done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, text=True)
    return word in done.stdout.split()


def listens(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def isolate() -> None:
    run("mount", "--make-rprivate", "/")
    run("mount", "-t", "proc", "proc", "/proc")
    socket.sethostname(NODE)
    run("ip", "link", "set", "lo", "up")
    # Slurm resolves no address, not even 127.0.0.1, on a host that has no other.
    run("ip", "address", "add", "127.0.0.2/8", "dev", "lo")


def configure(folder: Path, two_nodes: bool) -> None:
    folder.chmod(0o755)
    for template in (Path(__file__).parent / "etc").iterdir():
        text = Template(template.read_text()).substitute(
            folder=folder, node=NODE, second=SECOND_NODE
        )
        (folder / template.name).write_text(text)
    if two_nodes:
        with (folder / "slurm.conf").open("a") as configuration:
            configuration.write(f"Include {folder}/second-node.conf\n")
    (folder / "slurmdbd.conf").chmod(0o600)
    # Slurm takes any character device for a GPU. These lead to /dev/null.
    for index in range(GPUS):
        (folder / f"gpu{index}").symlink_to(os.devnull)
    # The node's name must resolve without a name server.
    run("mount", "--bind", folder / "hosts", "/etc/hosts")
    os.environ["SLURM_CONF"] = str(folder / "slurm.conf")


def start_daemons(folder: Path, two_nodes: bool, running: ExitStack) -> None:
    def start(name: str, *options: str, ready: Callable[[], bool]) -> None:
        log = folder / f"{name}.log"
        with log.open("ab") as stream:
            daemon = subprocess.Popen(
                [name, *options],
                stdin=subprocess.DEVNULL,
                stdout=stream,
                stderr=stream,
                cwd=folder,
                start_new_session=True,
            )
        running.callback(stop, daemon)
        deadline = time.monotonic() + PATIENCE
        while not ready():
            if daemon.poll() is not None or time.monotonic() > deadline:
                raise Failure(f"{name} did not start:\n{log.read_text(errors='replace')}")
            time.sleep(0.1)

    run("mungekey", "--create", f"--keyfile={folder}/munge.key")
    munge = [f"--{each}-file={folder}/munge.{each}" for each in ("key", "pid", "seed")]
    munge_socket = folder / "munge.socket"
    start("munged", "-F", "--force", f"--socket={munge_socket}", *munge, ready=munge_socket.exists)
    database = [f"--defaults-file={folder}/mariadb.cnf", "--user=root"]
    run("mariadb-install-db", *database, "--skip-test-db")
    start("mariadbd", *database, f"--init-file={folder}/mariadb.sql", ready=lambda: listens(3306))
    start("slurmdbd", "-D", ready=lambda: listens(6819))
    start("slurmctld", "-D", "-i", ready=lambda: listens(6817))
    for node in (NODE, SECOND_NODE) if two_nodes else (NODE,):
        is_idle = partial(prints, "idle", "sinfo", "--noheader", "--format=%T", f"--nodes={node}")
        start("slurmd", "-D", "-N", node, ready=is_idle)


def stop(daemon: subprocess.Popen[bytes]) -> None:
    daemon.terminate()
    try:
        daemon.wait(10)
    except subprocess.TimeoutExpired:
        daemon.kill()
        daemon.wait()


def leave(number: int, _frame: object) -> None:
    for each in STOP_SIGNALS:
        signal.signal(each, signal.SIG_IGN)
    sys.exit(128 + number)


def exit_status(wait_status: int) -> int:
    code = os.waitstatus_to_exitcode(wait_status)
    return code if code >= 0 else 128 - code


def supervise(folder: Path, command: list[str], two_nodes: bool) -> int:
    """The namespace's first process. When it ends, the kernel ends every job that is left."""
    for each in STOP_SIGNALS:
        signal.signal(each, leave)
    isolate()
    configure(folder, two_nodes)
    with ExitStack() as running:
        start_daemons(folder, two_nodes, running)
        child = subprocess.Popen(command)
        # Orphans come to this process, and Slurm waits for a job until they are reaped.
        while (ended := os.wait())[0] != child.pid:
            pass
        return exit_status(ended[1])


def main(command: list[str]) -> int:
    if two_nodes := command[:1] == ["--two-nodes"]:
        command = command[1:]
    if not command or command[0] in ("-h", "--help"):
        print(__doc__, file=sys.stderr)
        return 0 if command else 2
    if reason := obstacle():
        raise Failure(reason)
    os.environ["PATH"] = PATH
    # Settings meant for a real cluster must not reach this one's commands.
    for name in list(os.environ):
        if name.startswith(("SLURM", "SBATCH_", "SRUN_", "SQUEUE_", "SINFO_", "SACCT_")):
            del os.environ[name]
    libc = ctypes.CDLL(None, use_errno=True)

    def unshare(flags: int) -> None:
        if libc.unshare(flags):
            raise Failure(f"cannot make namespaces: {os.strerror(ctypes.get_errno())}")

    unshare(CLONE_NEWNET | CLONE_NEWUTS | CLONE_NEWPID)
    # Not under TMPDIR: a socket's path is limited to about a hundred bytes.
    folder = Path(tempfile.mkdtemp(prefix="slurm-", dir="/tmp"))
    if (first := os.fork()) == 0:
        libc.prctl(PR_SET_PDEATHSIG, signal.SIGTERM)
        unshare(CLONE_NEWNS)
        return supervise(folder, command, two_nodes)
    for each in STOP_SIGNALS:
        signal.signal(each, lambda number, _frame: os.kill(first, number))
    status = exit_status(os.waitpid(first, 0)[1])
    shutil.rmtree(folder)
    return status


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except (Failure, OSError) as error:
        print(f"tools/slurm/cluster.py: {error}", file=sys.stderr)
        sys.exit(2)
