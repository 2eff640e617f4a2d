"""Output is whole, or the run ends with 2 and one line."""

import json
import os
import resource
import subprocess
import sys

import pytest

from samples import LISTING
from support import COMPUTESPEC, write_files

VALIDATE = [*COMPUTESPEC, "validate", ".", "--format", "json"]
buffered_or_not = pytest.mark.parametrize("unbuffered", ["", "1"])


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """Its report is larger than a pipe holds."""
    names = (f"{number:0200}.yaml" for number in range(400))
    return write_files(tmp_path_factory.mktemp("many"), dict.fromkeys(names, LISTING))


def start(words, folder, unbuffered="", **options):
    environment = {**os.environ, "PYTHONUNBUFFERED": unbuffered}
    options.setdefault("stderr", subprocess.PIPE)
    return subprocess.Popen(words, cwd=folder, env=environment, text=True, **options)


def ending(process):
    said = process.communicate(timeout=60)[1]
    return process.returncode, said


@buffered_or_not
def test_a_short_write_is_no_success(folder, tmp_path, unbuffered):
    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000))

    with (tmp_path / "report").open("w") as file:
        words = [sys.executable, "-B", *VALIDATE[1:]]
        ended = ending(start(words, folder, unbuffered, stdout=file, preexec_fn=limit))
    assert ended == (2, "computespec: standard output: cannot write: File too large\n")


@buffered_or_not
def test_a_pipe_that_does_not_block_gets_it_all(folder, unbuffered):
    reader, writer = os.pipe()
    os.set_blocking(writer, False)
    process = start(VALIDATE, folder, unbuffered, stdout=writer)
    os.close(writer)
    with open(reader) as stream:
        assert len(json.load(stream)["results"]) == 400
    assert ending(process) == (0, "")


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs /dev/full")
@buffered_or_not
@pytest.mark.parametrize("flag", ["--help", "--version"])
def test_a_full_output_is_one_line(tmp_path, unbuffered, flag):
    with open("/dev/full", "w") as full:
        ended = ending(start([*COMPUTESPEC, flag], tmp_path, unbuffered, stdout=full))
    assert ended == (2, "computespec: standard output: cannot write: No space left on device\n")


def test_a_closed_output_is_one_line(folder):
    ended = ending(start(VALIDATE, folder, preexec_fn=lambda: os.close(1)))
    assert ended == (2, "computespec: standard output: cannot write: it is closed\n")


def test_a_reader_that_has_gone_is_told_nothing(folder):
    process = start(VALIDATE, folder, stdout=subprocess.PIPE)
    process.stdout.close()
    assert (process.stderr.read(), process.wait()) == ("", 2)


def test_with_no_standard_error_a_complaint_stays_out_of_the_json(tmp_path):
    process = start(VALIDATE, tmp_path, stdout=subprocess.PIPE, preexec_fn=lambda: os.close(2))
    assert json.loads(process.communicate()[0])["results"] == []
    assert process.returncode == 2


def test_windows_is_told_what_is_needed_before_anything_of_posix_is_imported(tmp_path):
    program = """if True:
        import os, sys
        sys.modules.update(dict.fromkeys(["fcntl", "grp", "pwd", "resource", "termios"]))
        del os.O_NONBLOCK, os.fork
        from computespec.cli.main import program
        sys.platform = "win32"
        sys.exit(program())
    """
    status, said = ending(start([sys.executable, "-c", program, "conform"], tmp_path))
    assert (status, said.count("\n"), "needs a POSIX system" in said) == (2, 1, True)
