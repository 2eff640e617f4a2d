import shutil

from support import REPOSITORY, git, write_files


def test_nothing_that_one_test_does_reaches_the_next(scratch_copy, tmp_path):
    licence = (REPOSITORY / "LICENSE").read_bytes()
    with scratch_copy.lent_to(tmp_path / "first") as folder:
        write_files(folder, {"LICENSE": licence.swapcase(), "new/a": "", "build/ignored": ""})
        (folder / "tools/run").chmod(0o644)
        shutil.rmtree(folder / "adr")
        git(folder, "init")
    with scratch_copy.lent_to(tmp_path / "second") as folder:
        assert (folder / "LICENSE").read_bytes() == licence
        assert (folder / "tools/run").stat().st_mode & 0o100
        assert len(list(folder.glob("adr/*"))) == len(list(REPOSITORY.glob("adr/*")))
        assert [name for name in ("new", "build", ".git") if (folder / name).exists()] == []


def test_the_committed_copy_is_clean_and_holds_no_bytecode(committed_repository):
    assert git(committed_repository, "status", "--porcelain") == ""
    names = git(committed_repository, "ls-tree", "-r", "--name-only", "HEAD").splitlines()
    assert "LICENSE" in names
    assert [name for name in names if name.endswith(".pyc")] == []
