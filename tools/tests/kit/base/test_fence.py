import pytest

from computespec.kit.base.fence import require_inside
from computespec.kit.base.trees import Unreadable
from support import write_files

LINKS = {
    "repo/out": "../home/key",
    "repo/folder": "../home",
    "repo/other": "../other",
    "repo/config": ".git/config",
    "repo/twice": "out",
    "repo/near": "a.json",
    "repo/module/up": "../a.json",
    "home/free": "../repo/a.json",
    "shortcut": "repo",
}


@pytest.fixture(autouse=True)
def layout(tmp_path, monkeypatch):
    files = ["home/key", "other/.git/config", "other/key", "repo/module/.git", "repo/.gitmodules"]
    write_files(tmp_path, dict.fromkeys([*files, "repo/.git/config", "repo/a.json"], ""))
    for name, target in LINKS.items():
        (tmp_path / name).symlink_to(target)
    monkeypatch.chdir(tmp_path / "repo")


@pytest.mark.parametrize(
    "path", ["out", "twice", "folder/key", "folder/", "other/key", "config", "../shortcut/out"]
)
def test_a_link_may_not_leave_its_work_tree_or_enter_git(path):
    with pytest.raises(Unreadable, match="so it was not read"):
        require_inside(path)


@pytest.mark.parametrize(
    "path", ["near", "module/up", "../home/key", "../home/free", "../shortcut/near", "absent"]
)
def test_any_other_path_may_be_named(path):
    require_inside(path)


@pytest.mark.parametrize("path", ["../home/key", ".git/config", "out"])
def test_a_file_may_refer_outside_only_to_what_is_allowed(path):
    with pytest.raises(Unreadable):
        require_inside(path, named_by="a.json")
    require_inside(path, named_by="a.json", allowed=["../home", ".git/config"])
