"""Runs the command in a fork of a process that has imported it, since starting is most of a run."""

import multiprocessing
import os
import subprocess
import sys
import tempfile
from functools import cache
from pathlib import Path

_PACKAGE = Path(__file__).resolve().parents[1] / "computespec"
# These load large libraries that few commands need.
_LOADED_LATE = {"__main__", "data", "site", "slurm"}
_LIBRARIES = ["markdown_it", "pytest", "wcmatch.glob"]


@cache
def _modules():
    names = (path.relative_to(_PACKAGE.parent).with_suffix("") for path in _PACKAGE.rglob("*.py"))
    wanted = (name for name in names if _LOADED_LATE.isdisjoint(name.parts))
    return sorted(".".join(name.parts).removesuffix(".__init__") for name in wanted)


def forked(words, cwd, environment, seconds):
    """What `subprocess.run` would give, with no input and with both outputs as text."""
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload([*_modules(), *_LIBRARIES])
    with tempfile.NamedTemporaryFile() as out, tempfile.NamedTemporaryFile() as err:
        place = (os.path.abspath(cwd or os.curdir), environment, out.name, err.name)
        process = context.Process(target=_run, args=(words, *place))
        process.start()
        process.join(seconds)
        if process.is_alive():
            process.kill()
            raise subprocess.TimeoutExpired(words, seconds)
        texts = [Path(each.name).read_text("utf-8", "replace") for each in (out, err)]
    return subprocess.CompletedProcess(words, process.exitcode, *texts)


def _run(words, cwd, environment, out, err):
    from computespec.cli.main import program

    os.chdir(cwd)
    os.environ.clear()
    os.environ.update(environment)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(os.open(out, os.O_WRONLY | os.O_APPEND), 1)
    os.dup2(os.open(err, os.O_WRONLY | os.O_APPEND), 2)
    sys.argv = ["computespec", *words]
    sys.exit(program())
