"""A build loses none of the user's files, and publishes none of their private ones."""

import os
import signal

import pytest

from computespec.cli.main import main
from computespec.kit.authoring.site.contents import gather
from computespec.kit.authoring.site.output import replacing_site, require_usable
from computespec.kit.base.errors import ToolError
from computespec.kit.engine.specification import Specification
from support import edit_json, git, write_files
from tiny import event, write_tiny


def build(output, files):
    require_usable(output)
    with replacing_site(output) as folder:
        write_files(folder, files)


def files_in(folder):
    paths = (p for p in folder.rglob("*") if p.is_file() and p.name != ".computespec-site")
    return {path.relative_to(folder).as_posix(): path.read_text() for path in paths}


def test_a_second_build_drops_old_pages_and_keeps_the_users_files(tmp_path):
    root, site = write_tiny(tmp_path / "almanac"), tmp_path / "site"
    mine = {"CNAME": "example.org", ".git/HEAD": "ref"}
    write_files(site, mine)
    write_files(root, {"docs/old.md": "# Old"})
    assert main(["site", "--spec", str(root), "--output", str(site)]) == 0
    assert (site / "docs/old.html").exists()
    (root / "docs/old.md").unlink()
    write_files(site, {"docs/mine.html": "mine"})
    assert main(["site", "--spec", str(root), "--output", str(site)]) == 0
    assert not (site / "docs/old.html").exists()
    assert [(site / name).read_text() for name in (*mine, "docs/mine.html")] == [
        *mine.values(),
        "mine",
    ]


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_an_interrupted_build_leaves_the_old_site(tmp_path, number):
    build(tmp_path, {"index.html": "old"})
    with pytest.raises(KeyboardInterrupt), replacing_site(tmp_path) as folder:
        write_files(folder, {"index.html": "new"})
        os.kill(os.getpid(), number)
    assert files_in(tmp_path) == {"index.html": "old"}


def test_a_new_page_does_not_replace_a_file_of_the_users(tmp_path):
    build(tmp_path, {"index.html": "old"})
    write_files(tmp_path, {"news.html": "mine"})
    with pytest.raises(ToolError, match=r"news\.html: is yours"):
        build(tmp_path, {"index.html": "new", "news.html": "new"})
    assert files_in(tmp_path) == {"index.html": "old", "news.html": "mine"}


def test_a_site_with_no_list_of_its_files_loses_only_its_pages(tmp_path):
    page = '<script src="../assets/search-box.js"></script>'
    old = {".computespec-site": "", "index.html": page, "gone.html": page, "mine.html": "mine"}
    write_files(tmp_path, old)
    build(tmp_path, {"index.html": "new"})
    assert files_in(tmp_path) == {"index.html": "new", "mine.html": "mine"}


def test_nothing_that_git_ignores_is_published(tmp_path):
    root = write_tiny(tmp_path / "almanac")
    git(root, "init", "--quiet")
    private = [".env", "keys/a.png", "docs/NOTES.md", "examples/event/DUMMY.local", ".git/note"]
    write_files(root, dict.fromkeys(private, "DUMMY"))
    write_files(root, {".gitignore": ".env\nkeys/\nNOTES.md\n*.local\n", "docs/DUMMY.local": ""})
    case = root / "conformance/event/v1/semantic/003-forwards"
    write_files(case, {"tree/a.event.yaml": event(end=3), "tree/.env": "DUMMY"})
    edit_json(case / "metadata.json", lambda metadata: metadata.update(document="a.event.yaml"))
    (case / "case.yaml").unlink()
    (root / "public.txt").symlink_to(".env")
    (root / "docs/linked.md").symlink_to("../.env")
    targets = [*private, "public.txt", "keys"]
    links = " ".join(f"[a]({each})" for each in targets if "DUMMY" not in each)
    write_files(root, {"README.md": f'{links} [a](docs) <img src="./keys/a.png">'})
    contents = gather(Specification(root))
    assert [page.path for page in contents.pages if "DUMMY" in page.html] == []
    assert "keys/a.png" not in contents.files
    assert len(contents.problems) == len(targets)
    assert not any("DUMMY" in str(entry) for entry in contents.search_entries)


def test_without_git_nothing_is_published_that_it_might_ignore(tmp_path, monkeypatch):
    root = write_tiny(tmp_path / "almanac")
    monkeypatch.setenv("PATH", str(tmp_path))
    assert gather(Specification(root)).problems == []
    write_files(root, {"docs/.gitignore": "NOTES.md"})
    with pytest.raises(ToolError, match=r"docs/\.gitignore: git is needed"):
        gather(Specification(root))
