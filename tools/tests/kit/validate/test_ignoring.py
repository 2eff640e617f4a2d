"""A walk leaves out what git ignores, and a hook learns from git what was deleted."""

import pytest

from computespec import ToolError, validate
from samples import ITEM, LISTING
from support import assert_fits, commit_all, computespec, git, write_files

RULES = {".gitignore": ".lake/\n*.old.yaml\n!kept.old.yaml\n", "sub/.gitignore": "/local.yaml\n"}
IGNORED = [".lake/a.yaml", ".lake/deep/b.yaml", "a.old.yaml", "new/b.old.yaml", "sub/local.yaml"]
KEPT = ["kept.old.yaml", "local.yaml", "new/c.yaml", "sub/deep/local.yaml"]


@pytest.fixture
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


def checked(*paths, **options):
    return sorted(each["file"] for each in validate(*paths, **options)["results"])


@pytest.mark.parametrize("is_repository", [True, False])
def test_the_rules_are_gits_with_or_without_a_repository(here, is_repository):
    write_files(here, RULES)
    if is_repository:
        commit_all(here)
    write_files(here, dict.fromkeys(IGNORED + KEPT, LISTING))
    assert checked(".") == KEPT
    assert checked(".", no_ignore=True) == sorted(IGNORED + KEPT)
    assert validate(".")["passedOver"] == {"others": 0, "ignored": 4}
    assert_fits(validate("."), "validate")


def test_rules_above_the_folder_hold_but_not_for_what_is_named_or_tracked(here):
    commit_all(write_files(here, {"sub/tracked.old.yaml": LISTING}))
    write_files(here, RULES | dict.fromkeys(IGNORED + KEPT, LISTING))
    assert checked("new") == ["new/c.yaml"]
    assert checked("sub") == ["sub/deep/local.yaml", "sub/tracked.old.yaml"]
    assert checked("a.old.yaml", ".lake") == [".lake/a.yaml", ".lake/deep/b.yaml", "a.old.yaml"]
    assert checked(".lake/deep") == [".lake/deep/b.yaml"]


def test_a_repository_within_has_its_own_rules(here):
    commit_all(write_files(here, RULES))
    commit_all(write_files(here / "inner", {".gitignore": "b.yaml"}))
    write_files(here, {"inner/a.old.yaml": LISTING, "inner/b.yaml": LISTING})
    assert checked(".") == ["inner/a.old.yaml"]


def test_an_inherited_repository_or_a_missing_git_hides_nothing(here, monkeypatch):
    commit_all(write_files(here / "other", {"README": ""}))
    write_files(here, {"other/.git/info/exclude": "*.yaml"})
    commit_all(write_files(here / "ours", {"README": ""}))
    write_files(here, {"ours/a.yaml": LISTING})
    for name, value in (("GIT_DIR", here / "other/.git"), ("PATH", here)):
        monkeypatch.setenv(name, str(value))
        assert checked("ours") == ["ours/a.yaml"]


def test_the_summary_counts_what_was_passed_over(here):
    write_files(here, RULES | {"a.old.yaml": LISTING, "ci.yml": "on: push", "b.json": {}})
    done = computespec("validate", ".", cwd=here)
    assert done.returncode == 2
    assert done.stderr.endswith("in .; passed over 2 other files and 1 path that git ignores\n")
    done = computespec("validate", "--no-ignore", ".", cwd=here)
    assert done.stdout.endswith("1 document checked: 1 valid; passed over 2 other files\n")


@pytest.mark.parametrize("is_related", [True, False])
def test_a_deletion_between_pre_commits_refs_rechecks_its_item(here, monkeypatch, is_related):
    commit_all(write_files(here, ITEM))
    git(here, "checkout", "-b" if is_related else "--orphan", "work")
    (here / "notes/components/app.yaml").unlink()
    commit_all(here)
    assert checked(changed=True) == []
    monkeypatch.setenv("PRE_COMMIT_FROM_REF", "main")
    monkeypatch.setenv("PRE_COMMIT_TO_REF", "work")
    monkeypatch.setenv("GIT_DIR", str(here / "elsewhere"))
    assert checked(changed=True) == ["notes/blueprint.yaml", "notes/listing.yaml"]
    monkeypatch.setenv("PRE_COMMIT_TO_REF", "gone")
    with pytest.raises(ToolError, match=r'PRE_COMMIT_TO_REF are set.*no commit called "gone"'):
        checked(changed=True)
