"""Every argument that is read as a file gives the same result from `-` and from `<(…)`."""

import io
import os
import shlex
import sys
import threading
from pathlib import Path

import pytest

from compute.lean.packages import RECEIPT, receipt
from computespec import validate
from computespec.cli.main import build_parser, main
from computespec.kit.base import pipes
from samples import BLUEPRINT, LISTING
from support import COMPUTESPEC, REPOSITORY, write_files
from tiny import event, write_tiny

SAVED = REPOSITORY / "tools/tests/released/saved"
ADAPTER = shlex.join([*COMPUTESPEC, "adapter", "--spec", "tiny"])
SCHEMA = {"required": ["port"], "$defs": {"part": {"required": ["host"]}}}
FILES = {
    "bad.yaml": LISTING.replace("BETA", "GAMMA"),
    "plan.yaml": BLUEPRINT,
    "offer.json": {"computeProfiles": [{"slug": "general.standard.large"}]},
    "schema.json": SCHEMA,
    "open.json": {"type": "object"},
    "outer.json": {"$ref": "https://example.org/inner"},
    "inner.json": {"$id": "https://example.org/inner", **SCHEMA},
    "nothing.json": {"type": "string", "minLength": 2, "maxLength": 1},
    "closed.json": {"$ref": "https://example.org/inner", "type": "object", "maxProperties": 0},
    "good.json": {"port": 1},
    "empty.json": {},
    "tests.json": {"tests": [{"valid": True, "data": {}}]},
    "known.yaml": "schema/valid/empty.json: It has no port.\n",
    "report.json": (SAVED / "report.json").read_bytes(),
    "sacct.txt": "JobID|State|ExitCode|Start|End|Elapsed\n"
    "77|COMPLETED|0:0|2031-04-09T07:00:00-0500|2031-04-09T08:00:00-0500|01:00:00\n",
    RECEIPT: receipt(),
    "event.json": event(start=2, end=1),
}
# The file after `@` is piped. Each line has its exit status, and words that show the file was read.
LINES = [
    ("validate @bad.yaml", 1, "GAMMA"),
    ("validate plan.yaml --catalog @offer.json", 1, "general.standard.large"),
    ("validate --schema schema.json @empty.json", 1, '"port"'),
    ("validate --schema @schema.json empty.json", 1, '"port"'),
    ("validate --schema @schema.json#/$defs/part empty.json", 1, '"host"'),
    ("validate --schema outer.json --resolve @inner.json empty.json", 1, '"port"'),
    ("conform --schema @schema.json --valid empty.json", 1, "1 failed"),
    ("conform --schema @schema.json --valid good.json --command 'grep port {schema}'", 0, "1 pass"),
    ("conform --schema outer.json --resolve @inner.json --valid empty.json", 1, "1 failed"),
    ("conform --schema schema.json --valid @good.json", 0, "1 passed"),
    ("conform --schema schema.json --invalid @good.json", 1, "1 failed"),
    ("conform --schema schema.json --tests @tests.json", 1, "1 failed"),
    ("conform --schema schema.json --valid empty.json --known-failures @known.yaml", 0, "known"),
    ("mutate --schema @schema.json --valid good.json", 1, "required"),
    ("mutate --schema outer.json --resolve @inner.json --valid good.json", 1, "required"),
    ("mutate --schema schema.json --valid @good.json", 1, "required"),
    ("mutate --schema open.json --valid good.json --invalid @good.json", 1, "wrong test"),
    ("mutate --schema schema.json --tests @tests.json", 1, "wrong test"),
    ("compat @open.json schema.json", 1, "port"),
    ("compat open.json @schema.json#/$defs/part", 1, "host"),
    ("compat open.json outer.json --resolve @inner.json", 1, "port"),
    ("compat open.json schema.json --accept @known.yaml", 1, "matches no change"),
    ("diff @open.json schema.json", 0, "port"),
    ("diff open.json outer.json --resolve @inner.json", 0, "port"),
    ("lint @nothing.json", 1, "unsatisfiable"),
    ("lint closed.json --resolve @inner.json", 1, "unsatisfiable"),
    ("lint open.json --accept @bad.yaml", 2, "needs a reason"),
    (f'fuzz --spec tiny --adapter "{ADAPTER}" --count 1 --known-failures @known.yaml', 1, "empty"),
    ("report @report.json --format text", 0, "accepts-all"),
    (f"seal @{RECEIPT} --sacct-file sacct.txt", 0, "77"),
    (f"seal {RECEIPT} --sacct-file @sacct.txt", 0, "77"),
    ("init new --family port --schema @schema.json", 0, "port"),
    ("init new --family port --schema outer.json --resolve @inner.json", 0, "port"),
    ("new-case event EVENT-TIME-001 late --spec tiny --from @event.json", 0, "ERR_BACKWARDS"),
]


@pytest.fixture
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(write_files(tmp_path, FILES))
    return tmp_path


@pytest.fixture
def through(monkeypatch):
    """Gives the name under which the bytes can be read."""
    readers = []

    def pipe(way, data):
        if way == "-":
            monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data)))
            return way
        reader, writer = os.pipe()
        readers.append(reader)
        os.write(writer, data)
        os.close(writer)
        return f"/dev/fd/{reader}"

    yield pipe
    for reader in readers:
        os.close(reader)


@pytest.mark.parametrize("way", ["-", "<()"])
@pytest.mark.parametrize(("line", "status", "shown"), LINES, ids=[each[0] for each in LINES])
def test_a_pipe_reads_as_the_file_does(here, through, capsys, way, line, status, shown):
    if "tiny" in line:
        write_tiny(here / "tiny")
    words = shlex.split(line)
    [at] = (index for index, word in enumerate(words) if word.startswith("@"))
    name, mark, fragment = words[at][1:].partition("#")
    words[at] = through(way, Path(name).read_bytes()) + mark + fragment
    ended, said = main(words), "".join(capsys.readouterr())
    assert (ended, shown in said) == (status, True), said


def test_every_flag_that_reads_a_file_is_tried():
    lines = [shlex.split(line) for line, _, _ in LINES]
    tried = {(w[0], w[at - 1]) for w in lines for at, word in enumerate(w) if word[0] == "@"}
    [commands] = (each.choices for each in build_parser()._actions if each.dest == "subcommand")
    flags = {
        (name, action.option_strings[-1])
        for name, command in commands.items()
        for action in command._actions
        if action.option_strings and str(action.metavar).startswith(("FILE", "PATH"))
    }
    assert flags - tried == {("mutate", "--out"), ("report", "--output")}


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("validate --schema - -", "standard input can be only one of"),
        ("validate --schema - good.json", "<stdin>: is empty"),
        ("compat --against HEAD -", "a pipe has no earlier self"),
        (
            "conform --schema open.json --valid good.json --update-known-failures "
            "--known-failures -",
            "a pipe cannot be updated",
        ),
    ],
)
def test_what_a_pipe_cannot_do_is_said(here, through, capsys, line, cause):
    through("-", b"")
    assert (main(line.split()), cause in capsys.readouterr().err) == (2, True)


def test_a_named_fifo_waits_for_its_writer_and_is_not_remembered(here, monkeypatch):
    os.mkfifo("listing.yaml")
    writer = threading.Timer(0.1, Path("listing.yaml").write_text, [LISTING])
    writer.start()
    assert [each["valid"] for each in validate("listing.yaml")["results"]] == [True]
    writer.join()
    monkeypatch.setattr(pipes, "_SECONDS_FOR_A_WRITER", 0)
    assert "nothing writes to" in validate("listing.yaml")["errors"][0]["message"]
