"""`release`: the record, which needs no tags or history, and the archive."""

import json
import shutil
import subprocess
import tarfile

import pytest

from computespec.compat import compare_revision, release_problems
from computespec.kit.authoring.generated import refresh
from computespec.kit.authoring.prose import links_in
from computespec.kit.authoring.releases.archive import write_release
from computespec.kit.authoring.releases.contents import Contents
from computespec.kit.authoring.releases.records import Released, releases_in
from computespec.kit.authoring.releases.revisions import compare_release, own_review
from computespec.kit.base.errors import ToolError
from computespec.kit.engine.specification import Specification
from support import (
    REPOSITORY,
    commit_all,
    computespec,
    edit_json,
    git,
    program,
    replace_in,
    write_files,
)
from tiny import write_tiny

PROSE, SOURCE = "spec/event/v1/spec.md", "schemas/src/event/v1/event.schema.json"


@pytest.fixture
def root(tmp_path):
    root = write_tiny(tmp_path / "almanac")
    commit_all(root)
    return root


def release(root):
    return write_release(Specification(root).family("event"), root.parent / "dist")[0]


def edit(root, file, old, new):
    replace_in(root / file, old, new)
    refresh(Specification(root))


def edit_start(root, **keywords):
    edit_json(root / SOURCE, lambda schema: schema["properties"]["start"].update(keywords))
    refresh(Specification(root))


def problems(root):
    return "\n".join(release_problems(root)[0])


def clone_of(root, kind):
    commit_all(root)
    depth = [] if kind == "whole" else ["--depth=1"]
    git(root.parent, "clone", "--quiet", "--no-tags", *depth, root.as_uri(), kind)
    if kind == "no-git":
        shutil.rmtree(root.parent / kind / ".git")
    return root.parent / kind


def unpacked(archive):
    subprocess.run([program("tar"), "-xzf", archive.name], cwd=archive.parent, check=True)
    return archive.with_name(archive.name.removesuffix(".tar.gz"))


def test_with_no_release_the_gate_is_skipped(root):
    done = computespec("check", "compat", cwd=root)
    assert done.returncode == 0
    assert done.stdout.startswith("skip compat       skipped: no release to compare with: event")


@pytest.mark.parametrize("kind", ["whole", "shallow", "no-git"])
def test_a_clone_with_no_tags_is_held_to_the_record(root, kind):
    release(root)
    clone = clone_of(root, kind)
    found, [note] = release_problems(clone)
    assert (found, "from the record" in note) == ([], kind != "whole")
    edit_start(clone, maximum=99)
    assert problems(clone).startswith("since event/v1.0.0: breaking: /start")
    assert compare_revision(clone, "event/v1.0.0")["verdict"] == "breaking"


@pytest.mark.parametrize(
    ("old", "new", "problem"),
    [
        ("MUST be at least", "MUST be above", "EVENT-TIME-001 has changed"),
        ("Release 1.0.0", "Release 0.9.0", "event/v1.0.0 is already out"),
    ],
)
def test_the_record_alone_holds_the_prose(root, old, new, problem):
    release(root)
    clone = clone_of(root, "shallow")
    edit(clone, PROSE, old, new)
    assert problem in problems(clone)


def test_the_record_alone_holds_each_case_and_its_verdict(root):
    release(root)
    clone = clone_of(root, "shallow")
    cases = clone / "conformance/event/v1/semantic"
    shutil.rmtree(cases / "003-forwards")
    replace_in(clone / "rules/event_v1.py", " < ", " <= ")
    shutil.copy(cases / "001-backwards/diagnostics.json", cases / "002-no-length")
    edit(clone, cases / "002-no-length/metadata.json", '"pass"', '"fail"')
    assert "semantic-003-forwards was removed" in problems(clone)
    assert "semantic-002-no-length was valid and now fails" in problems(clone)


def test_a_release_of_uncommitted_work_is_found_in_the_commit_that_records_it(root):
    edit(root, PROSE, "Release 1.0.0", "Release 1.0.1")
    release(root)
    assert releases_in(root)[0].record()["commit"] is None
    clone = clone_of(root, "whole")
    replace_in(clone / "rules/event_v1.py", " < ", " <= ")
    assert "semantic-002-no-length was valid and now fails" in problems(clone)


def test_a_tag_on_another_commit_than_its_record_fails(root):
    edit_start(root, description="When it starts.")
    release(root)
    git(root, "tag", "event/v1.0.0")
    assert "the tag is on another schema or prose" in problems(root)


@pytest.mark.parametrize("file", ["1.0.0.schema.json", "1.0.0.json"])
def test_an_edited_record_fails_the_gate(root, file):
    release(root)
    (root / "releases/event" / file).write_text("{}")
    assert "restore it from git" in problems(root)


def test_a_recorded_release_is_packed_again_only_from_the_same_bytes(root):
    first = release(root).read_bytes()
    clone = clone_of(root, "shallow")
    assert release(clone).read_bytes() == first
    for each, cause in ((root, f"in {PROSE};"), (clone, "in some file;")):
        edit(each, PROSE, "## 1. Fields\n", "## 1. Fields\n\nA word more.\n")
        with pytest.raises(ToolError, match=f"already released, with other bytes {cause}"):
            release(each)


def test_the_notes_say_what_changed_in_each_field(root):
    release(root)
    edit_start(root, type="number")
    edit(root, PROSE, "Release 1.0.0", "Release 1.1.0")
    notes = release(root).with_name("event-1.1.0.notes.md").read_text()
    assert "## Fields\n\n### Widened\n\n- `/start`" in notes
    first, second = releases_in(root)
    assert [json.loads(r.schema())["properties"]["start"]["type"] for r in (first, second)] == [
        "integer",
        "number",
    ]


def test_the_command_writes_nothing_unless_the_gates_pass(root):
    edit(root, PROSE, "at most 10", "at most 11")
    done = computespec("release", "event", cwd=root)
    assert (done.returncode, "FAIL agreement" in done.stdout) == (1, True)
    done = computespec("release", "event/v1.2.0", cwd=root)
    assert (done.returncode, "says Release 1.0.0" in done.stderr) == (2, True)
    assert not (root / "dist").exists() and not (root / "releases").exists()


def test_nothing_is_recorded_if_the_archive_cannot_be_written(root):
    (root.parent / "dist").touch()
    with pytest.raises(ToolError, match="dist"):
        release(root)
    assert not (root / "releases").exists()


def test_the_archive_holds_what_the_prose_links_to_and_nothing_that_git_ignores(root):
    guide = "[Prose](../spec/event/v1/spec.md), [the *rules*](../rules/event_v1.py 'Python')\n"
    files = {"docs/a guide.md": guide, "docs/map.svg": "<svg/>", ".gitignore": "*.env\n"}
    write_files(root, files | {"examples/event/my.env": "KEY=1", "spec/event/v1/my.env": "KEY=1"})
    links = '[Guide](../../../docs/a%20guide.md#top) <img src="../../../docs/map.svg">'
    edit(root, PROSE, "## 1. Fields\n", f"## 1. Fields\n\n{links}\n")
    folder = unpacked(release(root))
    assert (folder / "docs/map.svg").exists() and not list(folder.rglob("*.env"))
    assert (folder / "docs/a guide.md").read_text() == guide.partition(" ")[0] + " the *rules*\n"


@pytest.mark.parametrize("target", ["gone.md", "../../../../outside.md", "../../../my.env"])
def test_no_archive_is_made_with_a_dead_link(root, target):
    write_files(root, {"../outside.md": "", "my.env": "", ".gitignore": "*.env\n"})
    edit(root, PROSE, "## 1. Fields\n", f"## 1. Fields\n\n[It]({target})\n")
    with pytest.raises(ToolError, match=f"{PROSE}: the link .* would be dead"):
        release(root)


def test_a_claim_against_an_archive_keeps_its_release_number(root):
    archive = release(root)
    with tarfile.open(archive) as packed:
        assert {each.mtime for each in packed} == {0}
    folder = unpacked(archive)
    edit(root, PROSE, "Release 1.0.0", "Release 1.0.1")
    shutil.rmtree(root / "conformance/event/v1/semantic/003-forwards")
    refresh(Specification(root))
    done = computespec("conform", "--corpus", folder, "--format", "json", cwd=root)
    [claim] = json.loads(done.stdout)["claims"]
    assert (claim["release"], claim["profile"]) == ("1.0.0", "offline")


def test_away_from_its_repository_an_archive_gives_a_command_its_schema(root):
    folder = unpacked(release(root))
    command = "grep -q EVENT-TITLE-001 {schema}"
    arguments = "--corpus", ".", "--command", command, "--run", "structural-001-*"
    done = computespec("conform", *arguments, cwd=folder)
    assert (done.returncode, "1 passed" in done.stdout) == (0, True)


@pytest.mark.parametrize("name", ["blueprint/v2", "receipt"])
def test_no_link_is_dead_in_our_own_archives(name):
    files = Contents(Specification(REPOSITORY).family(name)).as_packed()
    paths = {REPOSITORY / each for each in files}
    pages = [each for each in files if each.endswith(".md") and not each.startswith("conformance")]
    targets = {
        ((REPOSITORY / page).parent / link.partition("#")[0]).resolve()
        for page in pages
        for link in links_in(files[page].decode())
        if ":" not in link and link[0] != "#"
    }
    assert targets and targets <= paths | {folder for path in paths for folder in path.parents}


def test_each_of_our_families_keeps_to_its_records_without_the_history(monkeypatch):
    ours = Specification(REPOSITORY)
    recorded = [each for each in releases_in(REPOSITORY) if each.is_recorded]
    assert {each.part for each in recorded} == {family.part for family in ours.families}
    # As in a shallow clone, which the gate's own run in CI does not show.
    monkeypatch.setattr(Released, "revision", lambda self: None)
    for each in recorded:
        assert compare_release(ours, each, review=own_review(ours))["release"] != "major"
