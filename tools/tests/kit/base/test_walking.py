"""The one folder walker, and the copy that is made with it."""

import os

import pytest

from computespec.kit.base.errors import ToolError
from computespec.kit.base.files import copy_folder
from computespec.kit.base.trees import DISK, Memory, Unreadable
from support import write_files

FILES = {"b/x": b"1", "a/deep/y": b"2", "z": b"3"}
TREE = Memory({f"/top/{name}": data for name, data in FILES.items()})


def names(entries):
    return [entry.name for entry in entries]


def test_every_tree_gives_a_folders_entries_before_its_subfolders(tmp_path):
    expected = ["a", "b", "z", "a/deep", "a/deep/y", "b/x"]
    assert names(TREE.walk("/top")) == expected
    assert names(DISK.walk(str(write_files(tmp_path, FILES)))) == expected


def test_an_unwanted_folder_is_not_entered():
    assert names(TREE.walk("/top", lambda entry: entry.name != "a")) == ["b", "z", "b/x"]


def test_a_link_is_met_and_never_followed(tmp_path):
    (tmp_path / "loop").symlink_to(".")
    assert list(DISK.walk(str(tmp_path))) == [("loop", f"{tmp_path}/loop", "link")]


def test_an_unreadable_folder_is_raised_or_handed_over(tmp_path):
    gone, handed = str(tmp_path / "gone"), []
    with pytest.raises(Unreadable, match="gone: no such file"):
        list(DISK.walk(gone))
    assert list(DISK.walk(gone, on_unreadable=handed.append)) == []
    assert [entry.path for entry in handed] == [gone]


def test_a_copy_keeps_content_and_links_and_is_writable(tmp_path):
    source = write_files(tmp_path / "source", FILES)
    (source / "link").symlink_to("z")
    (source / "z").chmod(0o400)
    copy_folder(DISK, str(source), copy := tmp_path / "copy")
    assert {name: (copy / name).read_bytes() for name in FILES} == FILES
    assert os.readlink(copy / "link") == "z"
    assert (copy / "z").stat().st_mode & 0o200


def test_a_copy_stays_inside_its_target(tmp_path):
    with pytest.raises(ToolError, match="already taken"):
        copy_folder(Memory({"/top/../out": b""}), "/top", tmp_path / "copy")
    assert os.listdir(tmp_path) == ["copy"]
