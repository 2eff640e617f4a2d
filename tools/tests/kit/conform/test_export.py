import re
import resource
import shutil
from hashlib import sha256

import pytest

from computespec.kit.authoring.generated import refresh
from computespec.kit.base.errors import ToolError
from computespec.kit.conform.exporting import RECORD, export
from computespec.kit.conform.rendering.badge import badge
from computespec.kit.conform.runner import Options, conform
from computespec.kit.conform.selection import Corpus
from computespec.kit.engine.locating import installed
from computespec.kit.engine.specification import Specification
from support import computespec, computespec_json, edit_json, replace_in, write_files
from tiny import write_tiny

PROSE = "spec/basics/v1/spec.md"


@pytest.fixture
def small(tmp_path):
    return Specification(write_tiny(tmp_path / "source", versions=2))


def test_one_family_is_exported_with_all_that_it_needs_and_is_ours_until_changed(tmp_path):
    done = computespec("export", tmp_path, "--family", "listing/v2")
    digest = done.stdout.split()[-1]
    corpora = {path.relative_to(tmp_path).as_posix() for path in tmp_path.glob("conformance/*/*")}
    assert corpora == {"conformance/core/v2", "conformance/listing/v2"}
    assert (tmp_path / "schemas/dist/listing/v2/listing.schema.json").is_file()
    assert (tmp_path / "schemas/dist/conformance/v1/hello-reply.schema.json").is_file()
    assert not (tmp_path / "spec/slurm-read").exists()
    assert "Apache License" in (tmp_path / "spec/LICENSE").read_text()
    for prose in tmp_path.glob("spec/*/*/spec.md"):
        for link in re.findall(r"\]\((\.\./\.\./\w[^#)]+)", prose.read_text()):
            assert (prose.parent / link).is_file()
    status, report = computespec_json("conform", "--corpus", tmp_path, "--digest", digest)
    assert (status, report["corpus"]["digest"]) == (0, digest)
    assert 'aria-label="computespec listing/v2: offline, strict"' in badge(report)
    with next(tmp_path.rglob("case.yaml")).open("ab") as subject:
        subject.write(b"\n")
    assert not Corpus(installed(), tmp_path).is_own


def test_a_second_export_removes_what_is_stale_and_nothing_of_the_users(small, tmp_path):
    out = tmp_path / "out"
    export(small, out)
    write_files(out, {"conformance/event/v1/notes.txt": "mine"})
    replace_in(small.root / PROSE, "# Basics", "# The basics")
    done = export(Specification(small.root), out, ["event/v2"])
    assert (done.written, Corpus(small, out).digest) == (1, done.digest)
    assert done.removed > 30
    assert [path.name for path in (out / "conformance/event/v1").iterdir()] == ["notes.txt"]
    assert not (out / "spec/event/v1").exists()


def test_a_stale_file_that_was_edited_goes_only_by_force(small, tmp_path):
    out = tmp_path / "out"
    export(small, out)
    write_files(out, {"spec/event/v1/spec.md": "my notes"})
    with pytest.raises(ToolError, match=r"v1/spec\.md would be removed.*--force"):
        export(small, out, ["event/v2"])
    assert (out / "conformance/event/v1/cases.json").exists()
    export(small, out, ["event/v2"], force=True)
    assert not (out / "spec/event/v1").exists()


@pytest.mark.parametrize("name", ["main.py", "spec/../main.py"])
def test_a_record_cannot_name_a_file_that_no_export_writes(small, tmp_path, name):
    out = write_files(tmp_path / "out", {"main.py": ""})
    export(small, out)
    edit_json(out / RECORD, lambda record: record["files"].update({name: sha256().hexdigest()}))
    with pytest.raises(ToolError, match="is not as `export` wrote it"):
        export(small, out, force=True)
    assert (out / "main.py").exists()


def test_a_digest_pins_a_family_whatever_happens_to_the_others(small, tmp_path):
    pinned = Options(
        families=["event/v2"], digest=export(small, tmp_path / "out", ["event/v2"]).digest
    )
    write_files(small.root, {"conformance/event/v1/parser/001-comment/case.yaml": "a: 1"})
    assert conform(small, pinned)["summary"]["passed"] == 15
    write_files(small.root, {"conformance/event/v2/parser/001-comment/case.yaml": "a: 1"})
    with pytest.raises(
        ToolError, match="not the corpus that --digest pins; its digest for event/v2"
    ):
        conform(small, pinned)
    with pytest.raises(ToolError, match="is not sha256:"):
        conform(small, Options(digest=""))


def test_a_claim_against_an_earlier_export_keeps_its_release_and_sentences(small, tmp_path):
    export(small, tmp_path / "out", ["event/v1"])
    replace_in(small.root / "spec/event/v1/spec.md", "Release 1.0.0", "Release 1.1.0")
    replace_in(small.root / "spec/event/v1/spec.md", "at least", "no less than")
    shutil.rmtree(small.root / "conformance/event/v1/semantic/003-forwards")
    refresh(small)
    report = conform(Specification(small.root), Options(corpus=tmp_path / "out"))
    assert [each["release"] for each in report["claims"]] == ["1.0.0"]
    assert "`end` MUST be at least `start`." in [
        each["sentence"] for each in report["requirements"]
    ]


def test_another_specification_is_exported_under_its_own_name_and_terms(small, tmp_path):
    out = tmp_path / "out"
    written = export(small, out).written
    assert export(small, out)[:3] == (0, written, 0)
    assert sorted(path.name for path in (out / "spec").iterdir()) == ["basics", "event"]
    assert (out / "schemas/dist/event/v2/event.schema.json").is_file()
    facts = Corpus(small, out).facts
    assert (facts["name"], facts["version"], facts["cases"]) == ("almanac", "v1, v2", 30)
    write_files(small.root, {"LICENSE.md": "Their terms."})
    assert export(small, out)[:3] == (1, written, 0)
    assert (out / "spec/LICENSE.md").read_text() == "Their terms."


@pytest.mark.parametrize(
    ("removed", "message"),
    [
        ("conformance", "almanac has no case to export"),
        ("schemas/dist", "run `computespec bundle`"),
    ],
)
def test_nothing_is_written_without_cases_or_bundles(small, tmp_path, removed, message):
    shutil.rmtree(small.root / removed)
    with pytest.raises(ToolError, match=message):
        export(small, tmp_path / "out")
    assert not (tmp_path / "out").exists()


def test_a_users_file_is_replaced_only_by_force(small, tmp_path):
    out = write_files(tmp_path / "out", {PROSE: "mine", "spec/notes": "mine"})
    with pytest.raises(ToolError, match=r"spec\.md would be replaced.*--force"):
        export(small, out)
    assert not (out / "conformance").exists()
    export(small, out, force=True)
    assert [(out / name).read_text() for name in (PROSE, "spec/notes")] == [
        (small.root / PROSE).read_text(),
        "mine",
    ]


def test_force_does_not_write_through_a_link(small, tmp_path):
    write_files(tmp_path, {"elsewhere": "mine", "out/conformance/other": ""})
    (tmp_path / "out/conformance/uncovered.yaml").symlink_to(tmp_path / "elsewhere")
    export(small, tmp_path / "out", force=True)
    assert (tmp_path / "elsewhere").read_text() == "mine"


def test_a_file_is_no_folder(small, tmp_path):
    with pytest.raises(ToolError, match="is not a folder"):
        export(small, write_files(tmp_path, {"file": ""}) / "file")


def test_a_failed_export_names_the_file_and_can_be_tried_again(small, tmp_path):
    out = tmp_path / "out"
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    # As on a full disk, a write stops part of the way through a file.
    resource.setrlimit(resource.RLIMIT_FSIZE, (500, before[1]))
    try:
        with pytest.raises(ToolError, match=r"out/conformance/.*\.json: cannot write: File too"):
            export(small, out)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)
    assert not out.exists()
    assert export(small, out).written
    assert Corpus(small, out).is_own
