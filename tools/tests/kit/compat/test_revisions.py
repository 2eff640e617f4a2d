"""`compat --against` on a whole specification, and what it asks of a release."""

import json
import os
import shutil
import subprocess

import pytest

from computespec.compat import compare_revision, release_problems
from computespec.kit.authoring.generated import refresh
from computespec.kit.authoring.releases.archive import write_release
from computespec.kit.base.errors import ToolError
from computespec.kit.engine.specification import Specification
from support import assert_fits, commit_all, computespec, computespec_json, edit_json, git, program
from tiny import add_second_version, write_tiny

FAMILY = "event"
SOURCE = f"schemas/src/{FAMILY}/v1/{FAMILY}.schema.json"
CASES = f"conformance/{FAMILY}/v1"
TAG = f"{FAMILY}/v1.0.0"


@pytest.fixture
def root(tmp_path):
    root = write_tiny(tmp_path / "almanac")
    edit_json(root / SOURCE, lambda schema: schema.update(additionalProperties=False))
    bundle(root)
    commit_all(root)
    git(root, "tag", "--annotate", "--message", "release", TAG)
    return root


def cases(root, phase, outcome):
    found = sorted((root / CASES / phase).glob("*/metadata.json"))
    return [each.parent for each in found if json.loads(each.read_text())["expected"] == outcome]


def bundle(root):
    refresh(Specification(root))


def constrain(root, schema):
    source = json.loads((root / SOURCE).read_text())
    source["allOf"] = [*source.get("allOf", ()), schema]
    (root / SOURCE).write_text(json.dumps(source))
    bundle(root)


def add_field(root, field):
    source = json.loads((root / SOURCE).read_text())
    source["properties"]["extra"] = field
    (root / SOURCE).write_text(json.dumps(source))
    bundle(root)


def against(root, revision=TAG):
    report = compare_revision(Specification(root), revision)
    assert_fits(report, "compat")
    return report


def summary(report):
    return report["verdict"], report["release"], {change["kind"] for change in report["changes"]}


def family_part(report):
    return next(part for part in report["parts"] if part["name"] == FAMILY)


def test_an_annotated_tag_with_no_change_needs_no_release(root):
    status, report = computespec_json("compat", "--against", TAG, cwd=root / "spec")
    assert (status, *summary(report)) == (0, "compatible", "none", set())
    passing = sum(len(cases(root, phase, "pass")) for phase in ("parser", "structural", "semantic"))
    assert family_part(report)["replayed"] == passing + len(os.listdir(root / "examples" / FAMILY))


def test_rewording_needs_a_patch(root):
    constrain(root, {"description": "Reworded."})
    assert summary(against(root)) == ("compatible", "patch", set())


def test_a_new_optional_field_needs_a_minor_release(root):
    add_field(root, {"type": "integer", "default": 3})
    assert summary(against(root)) == ("compatible", "minor", set())


def test_a_narrowing_that_no_case_covers_needs_a_major_release(root):
    constrain(root, {"properties": {"start": {"not": {"const": 77}}}})
    report = against(root)
    assert summary(report) == ("breaking", "major", {"schema"})
    assert report["changes"][0]["witness"]["start"] == 77
    done = computespec("compat", "--against", TAG, "--format", "markdown", cwd=root)
    assert done.returncode == 1
    assert f"| {FAMILY} v1 | breaking | major |" in done.stdout and '"start": 77' in done.stdout


@pytest.mark.parametrize(
    ("before", "after", "kinds"),
    [
        ({"default": 1}, {"default": 2}, {"default", "replay"}),
        ({"default": 1}, {"default": True}, {"default", "replay"}),
        ({"default": 1}, {}, {"default", "replay"}),
        ({}, {"default": 1}, {"default"}),
        ({"default": 1}, {"default": 1.0}, set()),
        ({"type": "string"}, {"type": ["string", "null"], "default": None}, set()),
    ],
)
def test_defaults(root, before, after, kinds):
    add_field(root, before)
    commit_all(root)
    add_field(root, after)
    assert summary(against(root, "HEAD"))[2] == kinds


def test_an_old_example_that_a_semantic_rule_now_refuses_is_breaking(root):
    example = root / "examples" / FAMILY / "once-valid.event.yaml"
    shutil.copy(cases(root, "semantic", "fail")[0] / "case.yaml", example)
    commit_all(root)
    example.unlink()
    report = against(root, "HEAD")
    assert summary(report) == ("breaking", "major", {"replay"})
    assert "once-valid.event.yaml was valid and now fails" in report["changes"][0]["message"]


def test_removed_codes_requirements_and_cases_are_named(root):
    index = root / "spec" / FAMILY / "v1/index.json"
    longer = json.loads(index.read_text())
    longer["codes"].append({"code": "ERR_GONE", "phase": "semantic", "meaning": "Gone."})
    longer["requirements"].append(longer["requirements"][0] | {"id": "EVENT-GONE-001"})
    index.write_text(json.dumps(longer))
    commit_all(root)
    case = cases(root, "structural", "fail")[0]
    shutil.rmtree(case)
    bundle(root)
    assert {change["message"] for change in against(root, "HEAD")["changes"]} == {
        "the code ERR_GONE was removed",
        "the requirement EVENT-GONE-001 was removed",
        f"the case structural-{case.name} was removed",
    }


@pytest.mark.parametrize("rule_is_new", [False, True])
def test_new_failing_cases_are_put_to_the_old_bundle(root, rule_is_new):
    structural, semantic = (cases(root, phase, "fail")[0] for phase in ("structural", "semantic"))
    if rule_is_new:
        cited = json.loads((semantic / "metadata.json").read_text())["requirements"]
        path = root / "spec" / FAMILY / "v1/index.json"
        index = json.loads(path.read_text())
        index["requirements"] = [each for each in index["requirements"] if each["id"] not in cited]
        path.write_text(json.dumps(index))
    for case in (structural, semantic):
        shutil.rmtree(case)
    commit_all(root)
    git(root, "checkout", TAG, "--", ".")
    report = against(root, "HEAD")
    assert family_part(report)["newFailingCases"] == [
        {"id": f"structural-{structural.name}", "oldBundleAccepted": False},
        {"id": f"semantic-{semantic.name}", "oldBundleAccepted": True},
    ]
    expected = ("breaking", "major", {"rule"}) if rule_is_new else ("compatible", "patch", set())
    assert summary(report) == expected


def test_an_added_version_is_minor_and_a_removed_one_major(root):
    add_second_version(root)
    assert summary(against(root)) == ("compatible", "minor", set())
    commit_all(root)
    git(root, "tag", "event/v2.0.0")
    git(root, "restore", "--source", TAG, "--staged", "--worktree", ".")
    report = against(root, "HEAD")
    assert summary(report) == ("breaking", "major", {"removal"})
    assert report["changes"][0]["witness"]["version"] == "v2"
    problems, _ = release_problems(Specification(root))
    assert any("event v2 was removed" in problem for problem in problems)


def test_an_edit_that_has_not_reached_the_bundle_is_not_called_compatible(root):
    constrain(root, False)
    git(root, "checkout", "--", "schemas/dist")
    with pytest.raises(ToolError, match="computespec bundle"):
        against(root)


def test_a_revision_from_before_any_family_is_nothing_to_compare(root):
    empty = git(
        root,
        "commit-tree",
        "-m",
        "empty",
        git(root, "hash-object", "-t", "tree", os.devnull).strip(),
    )
    with pytest.raises(ToolError, match="holds no family"):
        against(root, empty.strip())


@pytest.mark.parametrize("revision", [TAG, "origin/stable"])
def test_the_advice_for_a_shallow_clone_fetches_what_is_missing(root, tmp_path, revision):
    git(root, "branch", "stable")
    commit_all(root)
    git(tmp_path, "clone", "--quiet", "--depth=1", root.as_uri(), "shallow")
    clone = tmp_path / "shallow"
    assert "--unshallow" in release_problems(clone)[1][0]
    done = computespec("compat", "--against", revision, cwd=clone)
    assert (done.returncode, done.stdout) == (2, "")
    subprocess.run(["sh", "-c", done.stderr.split("`")[1]], cwd=clone, check=True)
    assert against(clone, revision)["verdict"] == "compatible"


def test_the_archive_is_repeatable_and_needs_only_tar_and_sha256sum(root, tmp_path):
    (root / "LICENSE").write_text("Free.")
    copy = shutil.copytree(root, tmp_path / "copy")
    for path in (copy / "spec").rglob("*.md"):
        os.utime(path, (1, 1))
        path.chmod(0o600)
    for each in (root, copy):
        git(each, "tag", "--delete", TAG)
        write_release(Specification(each).family(FAMILY), each / "out")
    name = "out/event-1.0.0.tar.gz"
    assert (root / name).read_bytes() == (copy / name).read_bytes()
    check = f"{program('sha256sum')} --quiet --check"
    script = f"{check} *.sha256 && tar -xzf *.tar.gz && cd */ && {check} SHA256SUMS"
    subprocess.run(["sh", "-c", script], cwd=root / "out", check=True)
    for name in ("LICENSE", "spec/basics/v1/spec.md", SOURCE.replace("src", "dist")):
        assert (root / "out/event-1.0.0" / name).read_bytes() == (root / name).read_bytes()
