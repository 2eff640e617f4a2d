"""Bad input gets one clear message, and the other files are still checked."""

import os

import pytest

from computespec.kit.base import trees
from computespec.kit.validate.batch import validate
from samples import LISTING
from support import computespec, computespec_json, write_files

BOMB = "a0: &a0 [x]\n" + "".join(f"a{n + 1}: &a{n + 1} [{f'*a{n}, ' * 9}]\n" for n in range(40))


def sparse_gigabyte(path):
    with path.open("wb") as stream:
        stream.truncate(2**30)


def run_beside_a_good_file(folder, name, make, *paths):
    write_files(folder, {"good.yaml": LISTING})
    make(folder / name)
    status, report = computespec_json("validate", *(paths or (name, "good.yaml")), cwd=folder)
    assert [each["valid"] for each in report["results"] if each["file"] == "good.yaml"] == [True]
    return status, report


@pytest.mark.parametrize("name", ["listing.yaml", "anything.bin"])
@pytest.mark.parametrize(
    ("make", "code"),
    [
        (lambda path: path.write_bytes(bytes(range(256)) * 9), "ERR_INVALID_YAML"),
        (lambda path: path.write_text("[" * 100_000), "ERR_DEPTH_EXCEEDED"),
        (lambda path: path.write_text("- " * 100_000), "ERR_DEPTH_EXCEEDED"),
        (lambda path: path.write_text("specVersion: v1\n" + BOMB), "ERR_ANCHOR_OR_ALIAS"),
        (sparse_gigabyte, "ERR_DOCUMENT_TOO_LARGE"),
    ],
    ids=["binary", "flow", "block", "bomb", "huge"],
)
def test_bad_content_is_one_finding(tmp_path, name, make, code):
    status, report = run_beside_a_good_file(tmp_path, name, make)
    assert (status, [each["code"] for each in report["results"][0]["diagnostics"]]) == (1, [code])


@pytest.mark.parametrize("paths", [(), (".",)], ids=["named", "found"])
@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (os.mkfifo, "not a regular file"),
        (lambda path: path.symlink_to(path.name), "loop"),
        (lambda path: path.symlink_to("gone"), "no such file"),
    ],
)
def test_what_cannot_be_read_is_exit_2(tmp_path, paths, make, cause):
    status, report = run_beside_a_good_file(tmp_path, "listing.yaml", make, *paths)
    [error] = report["errors"]
    assert (status, error["file"], cause in error["message"]) == (2, "listing.yaml", True)


def test_a_missing_path_is_named_on_standard_error(tmp_path):
    done = computespec("validate", "nowhere.yaml", cwd=tmp_path)
    assert (done.returncode, done.stderr) == (
        2,
        "computespec: nowhere.yaml: no such file or folder\n",
    )


def test_a_locked_file_is_reported(tmp_path, monkeypatch):
    # Root opens any file, so the refusal has to be staged.
    def refuse(*arguments):
        raise PermissionError(13, "Permission denied")

    write_files(tmp_path, {"x.yaml": LISTING})
    monkeypatch.chdir(tmp_path)
    assert validate(tmp_path)["errors"] == []
    monkeypatch.setattr(trees.os, "open", refuse)
    report = validate(tmp_path)
    monkeypatch.undo()
    assert [each["message"] for each in report["errors"]] == ["cannot be read: permission denied"]


def test_an_undecodable_file_name_stays_text(tmp_path):
    write_files(tmp_path, {os.fsdecode(b"caf\xe9.listing.yaml"): ""})
    assert "caf\\udce9.listing.yaml:1:1" in computespec("validate", ".", cwd=tmp_path).stdout
    assert computespec_json("validate", ".", cwd=tmp_path)[0] == 1
