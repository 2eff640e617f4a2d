"""Git is asked about the folder that it is given, whatever a hook left in the environment."""

import shutil

import pytest

from computespec.kit.base.git import staged_deletions
from support import commit_all, git, write_files


@pytest.fixture
def ours(tmp_path):
    commit_all(write_files(tmp_path / "ours", {"kept": "", "gone": ""}))
    return tmp_path / "ours"


def test_another_repositorys_variables_are_ignored(ours, tmp_path, monkeypatch):
    commit_all(other := write_files(tmp_path / "other", {"theirs": ""}))
    git(other, "rm", "theirs")
    git(ours, "rm", "gone")
    monkeypatch.setenv("GIT_DIR", str(other / ".git"))
    monkeypatch.setenv("GIT_WORK_TREE", str(other))
    monkeypatch.setenv("GIT_INDEX_FILE", str(other / ".git/index"))
    assert staged_deletions(ours) == ["gone"]


def test_the_index_of_a_commit_under_way_counts(ours, monkeypatch):
    monkeypatch.setenv("GIT_INDEX_FILE", str(shutil.copy(ours / ".git/index", ours / ".git/next")))
    git(ours, "rm", "gone")
    assert staged_deletions(ours) == ["gone"]
    monkeypatch.delenv("GIT_INDEX_FILE")
    assert staged_deletions(ours) == []
