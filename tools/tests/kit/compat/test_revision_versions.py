"""`compat --against`, the release gate and the archive, with two major versions."""

import tarfile

import pytest

from computespec.compat import compare_revision, release_problems
from computespec.kit.authoring.generated import refresh
from computespec.kit.authoring.releases.archive import write_release
from computespec.kit.engine.specification import Specification
from support import assert_fits, commit_all, computespec, edit_json, git, replace_in
from tiny import add_second_version, write_tiny


@pytest.fixture
def root(tmp_path):
    root = write_tiny(tmp_path / "almanac", versions=2)
    commit_all(root)
    return root


def require_title(root, version):
    source = root / "schemas/src/event" / version / "event.schema.json"
    edit_json(source, lambda schema: schema["required"].append("title"))
    refresh(Specification(root))


def against(root):
    report = compare_revision(Specification(root), "HEAD")
    assert_fits(report, "compat")
    releases = {p["version"]: p["release"] for p in report["parts"] if p["name"] == "event"}
    return releases, {(change["family"], change["kind"]) for change in report["changes"]}


@pytest.mark.parametrize(("version", "label"), [("v1", "event"), ("v2", "event/v2")])
def test_a_break_is_held_against_its_own_version(root, version, label):
    require_title(root, version)
    releases = {"v1": "none", "v2": "none", version: "major"}
    assert against(root) == (releases, {(label, "schema"), (label, "replay")})
    assert f"breaking: {label}: " in computespec("compat", "--against", "HEAD", cwd=root).stdout


def test_old_cases_are_replayed_under_the_rules_of_their_own_version(root):
    replace_in(root / "rules/event_v1.py", " < ", " <= ")
    assert against(root) == ({"v1": "major", "v2": "none"}, {("event", "replay")})


def test_a_second_version_breaks_nothing(tmp_path):
    commit_all(write_tiny(tmp_path))
    assert against(add_second_version(tmp_path)) == ({"v1": "none", "v2": "minor"}, set())


def test_a_revision_without_a_manifest_is_read_with_todays(root):
    git(root, "rm", "--quiet", "--cached", "computespec.toml")
    git(root, "commit", "--quiet", "--message", "before the manifest")
    assert against(root) == ({"v1": "none", "v2": "none"}, set())
    require_title(root, "v2")
    assert against(root)[0] == {"v1": "none", "v2": "major"}


def test_a_tag_binds_only_its_own_version(root):
    git(root, "tag", "event/v1.0.0")
    require_title(root, "v2")
    problems, notes = release_problems(Specification(root))
    assert (problems, notes[-1]) == ([], "no release to compare with: event/v2")
    git(root, "tag", "event/v2.0.0")
    problem, _advice = release_problems(Specification(root))[0]
    assert problem.startswith("since event/v2.0.0: breaking")


def test_an_archive_holds_one_version_and_its_core(root, tmp_path):
    path, *_ = write_release(Specification(root).family("event/v2"), tmp_path)
    with tarfile.open(path) as archive:
        names = archive.getnames()
    assert "event-2.0.0/spec/basics/v1/spec.md" in names
    assert "event-2.0.0/spec/event/v2/spec.md" in names
    assert not any("/event/v1/" in name for name in names)
