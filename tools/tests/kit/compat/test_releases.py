"""Changed requirements, release numbers, tags and notes, on the tiny specification."""

import re
import shutil

import pytest

from computespec.compat import compare_revision, release_problems
from computespec.kit.authoring.generated import refresh
from computespec.kit.authoring.releases.archive import write_release
from computespec.kit.base.errors import ToolError
from computespec.kit.engine.specification import Specification
from support import assert_fits, commit_all, computespec, edit_json, git, replace_in
from tiny import event, write_tiny

PROSE = "spec/event/v1/spec.md"
FIRST = "event/v1.0.0"


@pytest.fixture
def root(tmp_path):
    root = write_tiny(tmp_path / "almanac")
    commit_all(root)
    git(root, "tag", FIRST)
    return root


def reword(root, old="MUST be at least", new="MUST NOT be at least", path=PROSE):
    replace_in(root / path, old, new)
    refresh(Specification(root))


def limit_title(root, longest):
    source = root / "schemas/src/event/v1/event.schema.json"
    edit_json(source, lambda schema: schema["properties"]["title"].update(maxLength=longest))
    case = root / "conformance/event/v1/structural/003-title-too-long/case.yaml"
    case.write_text(event(title="x" * (longest + 1)))
    refresh(Specification(root))


def number(root, release):
    reword(root, re.search("Release .*", (root / PROSE).read_text())[0], f"Release {release}")


def publish(root, release, tag=None):
    number(root, release)
    commit_all(root)
    git(root, "tag", f"event/v{tag or release}")


def against(root, **options):
    report = compare_revision(Specification(root), FIRST, **options)
    assert_fits(report, "compat")
    return report


def accept_all(root, reason):
    ids = {name for change in against(root)["changes"] for name in change["ids"]}
    (root / "accepted-changes.yaml").write_text("".join(f"{name!r}: {reason}\n" for name in ids))


def problems(root):
    return "\n".join(release_problems(root)[0])


def build(root):
    return write_release(Specification(root).family("event"), root.parent / "dist")[0]


def test_a_changed_sentence_is_shown_old_beside_new_and_is_no_patch(root):
    reword(root)
    done = computespec("compat", "--against", FIRST, cwd=root)
    assert done.returncode == 1
    assert "old:     `end` MUST be at least `start`.\n  new:     `end` MUST NOT be" in done.stdout
    report = against(root)
    (change,) = report["changes"]
    assert (report["verdict"], report["release"], change["line"]) == ("unknown", "major", 11)
    assert "EVENT-TIME-001" in problems(root)


@pytest.mark.parametrize(
    ("reason", "release"),
    [("Editorial, a typo.", "patch"), ("Not editorial.", "minor"), ("It accepts more.", "minor")],
)
def test_only_an_editorial_entry_makes_it_a_patch(root, reason, release):
    reword(root, new="MUST be no less than")
    accept_all(root, reason)
    report = against(root)
    assert (report["verdict"], report["release"], problems(root)) == ("compatible", release, "")


def test_an_entry_covers_no_later_wording_and_is_then_reported(root):
    reword(root, new="MUST be no less than")
    accept_all(root, "editorial")
    reword(root, "no less", "less")
    found, notes = release_problems(str(root), ["event"])
    assert "EVENT-TIME-001" in found[0] and notes[-1].endswith("matches no change")


@pytest.mark.parametrize(
    ("path", "old", "new", "release"),
    [
        (PROSE, "MUST be at least", "MUST  be\nat least", "patch"),
        (PROSE, "at `/end`", "at `/start`", "major"),
        (PROSE, "`ERR_BACKWARDS` at", "`ERR_MISSHAPEN` at", "major"),
        (PROSE, "Fields\n", "Fields\n\n**EVENT-NEW-001.** One MUST wave.\n*Duty.*\n", "minor"),
        ("spec/basics/v1/spec.md", "MUST fit", "MAY fit", "major"),
    ],
)
def test_what_counts_as_a_changed_requirement(root, path, old, new, release):
    reword(root, old, new, path)
    assert against(root, only=("event", "v1"))["release"] == release


def test_tagging_a_break_does_not_hide_it_however_often(root):
    limit_title(root, 9)
    for release in ("1.1.0", "1.1.1", "1.2.0"):
        publish(root, release)
        assert f"since {FIRST}: breaking: /title" in problems(root)


def test_a_family_is_held_to_what_a_later_release_added(root):
    limit_title(root, 12)
    publish(root, "1.9.0")
    limit_title(root, 14)
    publish(root, "1.10.0")
    git(root, "tag", "event/v1.11.0-rc1")
    assert problems(root) == ""
    limit_title(root, 13)
    assert problems(root).startswith("since event/v1.10.0: breaking: /title")


def test_one_entry_accepts_an_edit_with_the_old_documents_that_show_it(root):
    limit_title(root, 3)
    done = computespec("compat", "--against", FIRST, "--format", "markdown", cwd=root)
    assert done.stdout.startswith("## Compatibility: breaking\n\n1 breaking change since")
    assert "basics" not in done.stdout and done.stdout.count(': ""\n') == 1
    (root / "accepted-changes.yaml").write_text("'event: /title: maxLength 3': A mistake.")
    assert (against(root)["release"], problems(root)) == ("minor", "")


def test_an_accepted_edit_of_the_bundle_hides_no_stricter_rule(root):
    limit_title(root, 9)
    (root / "accepted-changes.yaml").write_text("'event: /title: maxLength 9': A mistake.")
    replace_in(root / "rules/event_v1.py", " < ", " <= ")
    assert "semantic-002-no-length was valid and now fails" in problems(root)


def test_forward_compares_the_bundles_the_other_way_and_names_no_release(root):
    limit_title(root, 12)
    report = against(root, direction="full")
    assert (report["verdict"], report["release"]) == ("breaking", "minor")
    limit_title(root, 8)
    assert against(root, direction="forward")["changes"] == []


def test_a_tag_must_match_the_release_line(root):
    publish(root, "1.0.1", tag="1.0.2")
    assert "says Release 1.0.1; the two must match" in problems(root)


def test_the_release_line_cannot_go_back(root):
    publish(root, "1.0.1")
    number(root, "1.0.0")
    assert "event/v1.0.1 is already out" in problems(root)


def test_a_major_tag_needs_its_own_folder(root):
    publish(root, "2.0.0")
    assert f"event/v2.0.0: its commit has no {PROSE.replace('v1', 'v2')}" in problems(root)


def test_the_number_must_rise_by_as_much_as_the_change_needs(root):
    limit_title(root, 12)
    assert problems(root) == "", "unreleased work needs no number yet"
    number(root, "1.0.1")
    assert "must say 1.1.0 or more, not 1.0.1" in problems(root)
    publish(root, "1.0.1")
    assert "must say 1.1.0 or more" in problems(root)
    publish(root, "1.1.0")
    assert problems(root) == ""


def test_work_after_a_patch_is_not_held_against_that_patch(root):
    publish(root, "1.0.1")
    limit_title(root, 12)
    assert problems(root) == ""


def test_a_tagged_version_is_built_only_from_its_own_bytes(root):
    first = build(root).read_bytes()
    shutil.rmtree(root / "releases")
    limit_title(root, 12)
    with pytest.raises(ToolError, match=f"{FIRST} is already released.*case.yaml and 1 other"):
        build(root)
    publish(root, "1.1.0")
    git(root, "checkout", "--quiet", FIRST)
    assert build(root).read_bytes() == first


def test_the_notes_come_from_the_comparison_with_the_release_before(root):
    limit_title(root, 12)
    reword(root, new="MUST be no less than")
    accept_all(root, "Editorial, plainer.")
    publish(root, "1.1.0")
    notes = build(root).with_name("event-1.1.0.notes.md").read_text()
    assert notes.startswith(
        f"# event 1.1.0\n\nEvery document that was valid under {FIRST} still is"
    )
    for said in ("## Editorial", "MUST be at least", "no less than", "plainer", "accepts more"):
        assert said in notes
