import os
import signal

import pytest

from computespec import ToolError
from computespec.kit.base.staging import staged_folder
from support import write_files

OLD = {"CNAME": "mine", "a.html": "old", "gone/b.html": "old", "z/own.txt": "mine"}


def contents(folder):
    found = {path.relative_to(folder).as_posix(): path for path in folder.rglob("*")}
    return {name: path.read_text() for name, path in found.items() if path.is_file()}


def test_new_files_replace_old_ones_and_the_users_stay(tmp_path):
    write_files(tmp_path, {"outside": "mine"})
    site = write_files(tmp_path / "site", OLD)
    with staged_folder(site, ["a.html", "gone/b.html", "../outside"]) as folder:
        write_files(folder, {"a.html": "new", "z/c.html": "new"})
    assert contents(site) == {
        "CNAME": "mine",
        "z/own.txt": "mine",
        "a.html": "new",
        "z/c.html": "new",
    }
    assert sorted(os.listdir(site)) == ["CNAME", "a.html", "z"]
    assert (tmp_path / "outside").exists()


@pytest.mark.parametrize("name", [".", "new/deeper"])
def test_a_signal_leaves_the_folder_as_it_was(tmp_path, name):
    write_files(tmp_path, OLD)
    with pytest.raises(KeyboardInterrupt), staged_folder(tmp_path / name, OLD) as folder:
        write_files(folder, {"a.html": "new"})
        signal.raise_signal(signal.SIGTERM)
    assert (contents(tmp_path), len(os.listdir(tmp_path))) == (OLD, 4)


def test_a_move_that_fails_is_undone(tmp_path):
    write_files(tmp_path, OLD)
    with pytest.raises(ToolError, match="in the way"), staged_folder(tmp_path, OLD) as folder:
        write_files(folder, {"a.html": "new", "z": "a file where a folder is"})
    assert contents(tmp_path) == OLD
