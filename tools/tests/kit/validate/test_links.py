"""No link shows a file that the repository does not hold."""

import json

import pytest

from computespec import validate
from computespec.cli.main import main
from samples import LISTING
from support import git, write_files

SECRET = "TOKEN=hunter2"


@pytest.fixture
def repository(tmp_path, monkeypatch):
    files = {"home/listing.yaml": SECRET, "repo/.env": SECRET, "repo/.gitignore": ".env"}
    top = write_files(tmp_path, files) / "repo"
    git(top, "init")
    write_files(top, {".git/token": SECRET, "shared/notes.txt": LISTING})
    monkeypatch.chdir(top)
    return top


@pytest.mark.parametrize("target", ["../home/listing.yaml", ".git/token"])
@pytest.mark.parametrize("options", [{}, {"changed": True}, {"schema": {"type": "object"}}])
@pytest.mark.parametrize("path", [".", "listing.yaml"])
def test_a_link_out_of_the_work_tree_is_an_error(repository, target, options, path):
    (repository / "listing.yaml").symlink_to(target)
    report = validate(path, **options)
    assert [each["file"] for each in report["errors"]] == ["listing.yaml"]
    assert "hunter2" not in json.dumps(report)


@pytest.mark.parametrize("path", ["linked", "linked/listing.yaml"])
def test_so_is_a_linked_folder(repository, path):
    (repository / "linked").symlink_to("../home")
    report = validate(path)
    assert (report["results"], len(report["errors"])) == ([], 1)


@pytest.mark.parametrize(("path", "changed"), [(".", False), ("listing.yaml", True)])
def test_a_link_to_an_ignored_file_is_read_only_if_named(repository, path, changed):
    (repository / "listing.yaml").symlink_to(".env")
    report = validate(path, changed=changed)
    assert (report["results"], len(report["skipped"])) == ([], 1)
    assert len(validate("listing.yaml")["results"]) == 1


def test_a_link_within_the_work_tree_is_followed(repository):
    (repository / "docs").mkdir()
    (repository / "docs/a.yaml").symlink_to("../shared/notes.txt")
    [result] = validate("docs", schema=False)["results"]
    assert (result["file"], result["valid"]) == ("docs/a.yaml", False)


@pytest.mark.parametrize("target", ["home/listing.yaml", "repo/.git/token", "repo/.env"])
@pytest.mark.parametrize(
    "command",
    [
        "conform --schema s.json --valid linked",
        "mutate --schema s.json --valid linked/a.yaml",
        "conform --schema s.json --valid a.json --known-failures linked/a.yaml",
        "compat s.json s.json --accept linked/a.yaml",
        "lint s.json --accept linked/a.yaml",
    ],
)
def test_no_other_command_shows_such_a_file(repository, capsys, target, command):
    write_files(repository, {"s.json": {"type": "object"}, "a.json": {}, "linked/b.json": {}})
    (repository / "linked/a.yaml").symlink_to(f"../../{target}")
    assert main(command.split()) == 2
    printed = "".join(capsys.readouterr())
    assert ("linked/a.yaml: links" in printed, "hunter2" in printed) == (True, False)
