import pytest

from computespec.kit.base.commits import Commit
from computespec.kit.base.errors import ToolError
from computespec.kit.base.git import NoSuchRevision
from computespec.kit.base.trees import Unreadable
from support import commit_all, git, write_files

LARGE = bytes(range(256)) * 12_000


@pytest.fixture
def repository(tmp_path):
    folder = write_files(
        tmp_path / "repository",
        {"top": "first", "a/b/large": LARGE, "a/b/empty": "", "a/b/c/n é\n\t": "odd"},
    )
    (folder / "a/b/link").symlink_to("c")
    commit_all(folder)
    git(folder, "tag", "--annotate", "--message", "one", "v1")
    write_files(folder, {"top": "second"})
    commit_all(folder)
    write_files(folder, {"top": "not committed"})
    return folder


@pytest.mark.parametrize(("revision", "text"), [("HEAD", b"second"), ("v1", b"first")])
def test_a_revision_gives_its_own_content(repository, revision, text):
    with Commit(repository, revision) as tree:
        assert tree.read(f"{repository}/top", 100) == text
        assert tree.id == git(repository, "rev-list", "-1", revision).strip()


def test_a_subfolder_shows_only_what_is_beneath_it(repository):
    folder = repository / "a/b"
    with Commit(folder) as tree:
        assert tree.entries(str(folder)) == [
            ("c", "folder"),
            ("empty", "file"),
            ("large", "file"),
            ("link", "link"),
        ]
        assert tree.kind(f"{repository}/top") == "missing"
        assert tree.read(f"{folder}/link/n é\n\t", 100) == b"odd"
        with pytest.raises(Unreadable, match="no such file in commit"):
            tree.open(f"{folder}/c")


def test_a_file_read_in_part_does_not_disturb_the_next(repository):
    with Commit(repository) as tree:
        assert tree.read(f"{repository}/a/b/large", 5) == LARGE[:5]
        assert tree.read(f"{repository}/a/b/empty", 5) == b""
        assert tree.open(f"{repository}/a/b/large").read() == LARGE
        assert tree.read(f"{repository}/top", 100) == b"second"


@pytest.mark.parametrize("revision", ["v2", "--all", "", "HEAD:top", "^HEAD", "v1..HEAD"])
def test_what_is_no_commit_is_refused(repository, revision):
    with pytest.raises(NoSuchRevision, match="git knows no commit called"):
        Commit(repository, revision)


def test_a_revision_missing_from_a_shallow_clone_says_how_to_get_it(repository, tmp_path):
    git(tmp_path, "clone", "--quiet", "--depth=1", repository.as_uri(), "shallow")
    with pytest.raises(NoSuchRevision, match="--unshallow"):
        Commit(tmp_path / "shallow", "v1")


def test_a_partial_clone_fetches_nothing(repository, tmp_path):
    git(repository, "config", "uploadpack.allowFilter", "true")
    git(tmp_path, "clone", "--quiet", "--filter=blob:none", repository.as_uri(), "partial")
    with Commit(tmp_path / "partial", "v1") as tree:
        with pytest.raises(Unreadable, match="partial clone"):
            tree.read(f"{tree.folder}/top", 100)
        assert tree.read(f"{tree.folder}/a/b/large", 5) == LARGE[:5]


def test_the_variables_of_a_git_hook_do_not_move_the_folder(repository, monkeypatch):
    monkeypatch.setenv("GIT_DIR", str(repository / ".git"))
    with Commit(repository / "a") as tree:
        assert tree.entries(tree.folder) == [("b", "folder")]


def test_no_commit_no_repository_and_no_git_each_have_their_message(tmp_path, monkeypatch):
    with pytest.raises(ToolError, match="not inside a git repository"):
        Commit(tmp_path)
    git(tmp_path, "init", "--quiet")
    with pytest.raises(NoSuchRevision, match="no commit yet"):
        Commit(tmp_path)
    monkeypatch.setenv("PATH", "")
    with pytest.raises(ToolError, match="not on PATH"):
        Commit(tmp_path)
