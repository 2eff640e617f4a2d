"""`--against`: a path means what it meant at the revision, or the run is refused."""

import json
import shutil
from pathlib import Path

import pytest

from support import commit_all, git, write_files

WORDS = {"title": "An order of one customer", "type": "object"}
OLD = WORDS | {"properties": {"note": {"type": "string"}}}
NEW = WORDS | {"properties": {"note": {"type": "string", "maxLength": 3}}}
REWRITTEN = {"required": ["entirely", "other", "words"]}
HEAD = "--against=HEAD"


@pytest.fixture
def root(tmp_path):
    commit_all(write_files(tmp_path, {"v1/a.json": OLD}))
    return tmp_path


def outcome(result):
    status, report = result
    return status, report.get("verdict"), [each["kind"] for each in report.get("changes", ())]


BROKEN = 1, "breaking", ["schema"]


@pytest.mark.parametrize("step", [None, ("add", "--all"), "commit"])
@pytest.mark.parametrize("name", ["v1/b.json", "v2/a.json", "v2/b.yaml"])
def test_a_renamed_file_is_compared_with_what_it_was(compat, root, name, step):
    git(root, "tag", "before")
    Path("v1/a.json").unlink()
    write_files(root, {name: NEW})
    if step:
        commit_all(root) if step == "commit" else git(root, *step)
    for files in ([name], ["v1/a.json", name]):
        assert outcome(compat("--against=before", *files)) == BROKEN


@pytest.mark.parametrize("is_committed", [False, True])
def test_a_rename_that_git_recorded_is_followed_through_a_rewrite(compat, root, is_committed):
    git(root, "tag", "before")
    git(root, "mv", "v1/a.json", "b.json")
    if is_committed:
        commit_all(root)
    write_files(root, {"b.json": REWRITTEN | {"required": ["id"]}})
    assert outcome(compat("--against=before", "b.json")) == BROKEN


def test_a_file_that_kept_its_id_is_followed_through_a_rewrite(compat, root):
    address = {"$id": "https://example.org/order"}
    commit_all(write_files(root, {"v1/a.json": address | OLD | {"description": "Long. " * 50}}))
    Path("v1/a.json").unlink()
    write_files(root, {"b.json": address | {"required": ["id"]}})
    assert outcome(compat(HEAD, "b.json")) == BROKEN


@pytest.mark.parametrize("name", ["v1/b.json", "v2/a.yaml"])
def test_a_new_file_does_not_pass_while_a_schema_is_gone(compat, root, name):
    Path("v1/a.json").unlink()
    write_files(root, {name: REWRITTEN})
    assert outcome(compat(HEAD, name))[:2] == (1, "breaking")


def test_a_new_file_is_counted_and_never_compatible(compat, root):
    commit_all(write_files(root, {"v1/settings.json": {"colour": "red"}}))
    Path("v1/settings.json").unlink()
    write_files(root, {"v1/b.json": NEW})
    status, report = compat(HEAD, "v1/b.json")
    assert (status, report["verdict"], report["notCompared"]) == (0, "unknown", ["v1/b.json"])
    assert "not compared: 1 schema is new" in compat(HEAD, "v1/b.json", format="text")[1]
    both = compat(HEAD, "v1/a.json", "v1/b.json", format="text")[1]
    assert both.endswith("1 schema compared, and 1 new and not compared\n")


@pytest.mark.parametrize("rules", [".gitignore", "build/.gitignore", ".git/info/exclude"])
def test_an_ignored_file_is_refused(compat, diff, root, rules):
    write_files(root, {rules: "b.json", "build/b.json": NEW})
    for command in (compat, diff):
        status, report = command(HEAD, "build/b.json")
        assert (status, "git ignores it" in report["error"]) == (2, True)


def test_a_reference_to_an_ignored_file_is_not_taken_to_be_unchanged(compat, root):
    commit_all(write_files(root, {".gitignore": "b.json", "c.json": {"$ref": "b.json"}}))
    write_files(root, {"b.json": NEW})
    assert outcome(compat(HEAD, "c.json"))[:2] == (1, "unknown")


@pytest.mark.parametrize(
    ("link", "before", "after", "named"),
    [
        ("now.json", "v1/a.json", "v2/a.json", "now.json"),
        ("now", "v1", "v2", "now/a.json"),
        ("now", "v1", "v2", "user.json"),
    ],
)
def test_a_link_leads_where_it_led_then(compat, root, link, before, after, named):
    Path(link).symlink_to(before)
    commit_all(write_files(root, {"v2/a.json": NEW, "user.json": {"$ref": "now/a.json"}}))
    Path(link).unlink()
    Path(link).symlink_to(after)
    assert outcome(compat(HEAD, named)) == BROKEN


def test_a_file_that_became_a_link_is_compared(compat, root):
    write_files(root, {"b.json": NEW})
    Path("v1/a.json").unlink()
    Path("v1/a.json").symlink_to("../b.json")
    assert outcome(compat(HEAD, "v1/a.json")) == BROKEN


@pytest.fixture
def bumped(root, tmp_path_factory):
    """The submodule `lib` is at a commit that narrows its schema."""
    source, address = tmp_path_factory.mktemp("lib"), {"$id": "https://example.org/shared/order"}
    commit_all(write_files(source, {"s.json": address | OLD}))
    git(root, "-c", "protocol.file.allow=always", "submodule", "add", source, "lib")
    users = {"by-path.json": {"$ref": "lib/s.json"}, "by-id.json": {"$ref": address["$id"]}}
    commit_all(write_files(root, users))
    commit_all(write_files(root / "lib", {"s.json": address | NEW}))
    return root


@pytest.mark.parametrize("named", ["lib/s.json", "by-path.json", "by-id.json"])
def test_a_submodule_is_read_at_the_commit_that_it_was_at(compat, bumped, named):
    assert outcome(compat(HEAD, named)) == BROKEN


@pytest.mark.parametrize("named", ["lib/s.json", "by-path.json", "by-id.json"])
def test_a_submodule_without_that_commit_is_refused(compat, bumped, named):
    Path("lib/.git").unlink()
    commit_all(bumped / "lib")
    assert compat(HEAD, named)[0] == 2


def test_a_submodule_that_is_not_checked_out_is_refused(compat, bumped):
    shutil.rmtree("lib")
    Path("lib").mkdir()
    assert [compat(HEAD, each)[0] for each in ("lib/s.json", "by-path.json")] == [2, 2]


@pytest.mark.parametrize("place", ["v1/name.json", "elsewhere/deep/any.yaml"])
def test_a_neighbour_that_is_known_only_by_its_id_is_compared(compat, root, place):
    address = {"$id": "https://example.org/types/order"}
    commit_all(write_files(root, {"v1/a.json": {"$ref": address["$id"]}, place: address | OLD}))
    write_files(root, {place: address | NEW})
    assert outcome(compat(HEAD, "v1/a.json")) == BROKEN
    Path(place).unlink()
    assert compat(HEAD, "v1/a.json")[0] == 1


@pytest.mark.parametrize("revision", ["main...", "main...HEAD"])
def test_a_branch_that_is_behind_breaks_nothing_since_the_merge_base(compat, diff, root, revision):
    git(root, "branch", "topic")
    commit_all(write_files(root, {"v1/a.json": WORDS}))
    git(root, "switch", "topic")
    assert compat("--against=main", "v1/a.json")[0] == 1
    assert outcome(compat("--against", revision, "v1/a.json")) == (0, "compatible", [])
    assert diff("--against", revision, "v1/a.json")[1]["changes"] == []
    commit_all(write_files(root, {"v1/a.json": NEW}))
    assert outcome(compat("--against", revision, "v1/a.json")) == BROKEN


def test_a_hook_lets_the_first_commit_through_as_not_compared(compat, tmp_path):
    git(write_files(tmp_path, {"a.json": OLD}), "init")
    status, report = compat(HEAD, "--changed", "a.json")
    assert (status, report["notCompared"]) == (0, ["a.json"])
    assert compat(HEAD, "a.json")[0] == 2


def test_a_pointer_that_the_revision_lacks_is_not_compatible(compat, root):
    write_files(root, {"v1/a.json": json.dumps(OLD | {"$defs": {"b": NEW}})})
    assert compat(HEAD, "v1/a.json#/$defs/b")[1].get("verdict") != "compatible"


def test_a_folder_is_refused(compat, root):
    write_files(root, {"v1/a.json": NEW})
    assert compat(HEAD, "v1")[0] == 2
