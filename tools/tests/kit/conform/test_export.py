import resource
import shutil

import pytest

from computespec.kit.base.errors import ToolError
from computespec.kit.conform.exporting import export
from computespec.kit.conform.selection import Corpus
from computespec.kit.engine.locating import installed
from computespec.kit.engine.specification import Specification
from support import computespec, computespec_json, write_files
from tiny import write_tiny

PROSE = "spec/basics/v1/spec.md"


@pytest.fixture
def small(tmp_path):
    return Specification(write_tiny(tmp_path / "source", versions=2))


def test_an_export_is_our_corpus_until_it_is_changed(tmp_path):
    assert computespec("export", tmp_path).returncode == 0
    assert (tmp_path / "schemas/dist/listing/v1/listing.schema.json").is_file()
    assert (tmp_path / "spec/conformance/v1/spec.md").is_file()
    assert "Apache License" in (tmp_path / "spec/LICENSE").read_text()
    status, report = computespec_json("conform", "--corpus", tmp_path, "--run", "*-001-*")
    assert (status, report["judging"]) == (0, "exact")
    assert report["corpus"] == Corpus(installed()).facts
    with next(tmp_path.rglob("case.yaml")).open("ab") as subject:
        subject.write(b"\n")
    assert not Corpus(installed(), tmp_path).is_own


def test_another_specification_is_exported_under_its_own_name_and_terms(small, tmp_path):
    out = tmp_path / "out"
    written, _ = export(small, out)
    assert export(small, out) == (0, written)
    assert sorted(path.name for path in (out / "spec").iterdir()) == ["basics", "event"]
    assert (out / "schemas/dist/event/v2/event.schema.json").is_file()
    facts = Corpus(small, out).facts
    assert (facts["name"], facts["version"], facts["cases"]) == ("almanac", "v1, v2", 30)
    write_files(small.root, {"LICENSE.md": "Their terms."})
    assert export(small, out) == (1, written)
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
    assert not list(out.rglob(".*"))
    assert export(small, out).written
    assert Corpus(small, out).is_own
