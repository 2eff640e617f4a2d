import pytest

from computespec.kit.base.errors import ToolError
from computespec.kit.conform.exporting import export
from computespec.kit.conform.selection import Corpus
from computespec.kit.engine.locating import installed
from computespec.kit.engine.specification import Specification
from support import computespec, computespec_json, write_files

FILES = {"spec/core/v1/spec.md": "prose", "conformance/a.json": "1", "schemas/dist/b.json": "2"}


@pytest.fixture
def small(tmp_path):
    return Specification(write_files(tmp_path / "source", FILES))


def test_an_export_is_our_corpus_until_it_is_changed(tmp_path):
    assert computespec("export", tmp_path).returncode == 0
    assert (tmp_path / "schemas/dist/listing/v1/listing.schema.json").is_file()
    assert (tmp_path / "spec/conformance/v1/spec.md").is_file()
    status, report = computespec_json("conform", "--corpus", tmp_path, "--run", "*-001-*")
    assert (status, report["judging"]) == (0, "exact")
    assert report["corpus"] == Corpus(installed()).facts
    with next(tmp_path.rglob("case.yaml")).open("ab") as subject:
        subject.write(b"\n")
    assert not Corpus(installed(), tmp_path).is_own


def test_the_licence_goes_along_and_a_second_export_writes_nothing(small, tmp_path):
    assert export(small, tmp_path / "out") == (5, 0)
    assert "Apache License" in (tmp_path / "out/spec/LICENSE").read_text()
    assert export(small, tmp_path / "out") == (0, 5)


def test_a_users_file_is_replaced_only_by_force(small, tmp_path):
    out = write_files(tmp_path / "out", {"spec/core/v1/spec.md": "mine", "spec/notes": "mine"})
    with pytest.raises(ToolError, match=r"spec\.md would be replaced.*--force"):
        export(small, out)
    assert not (out / "conformance").exists()
    export(small, out, force=True)
    assert [(out / name).read_text() for name in ("spec/core/v1/spec.md", "spec/notes")] == [
        "prose",
        "mine",
    ]


def test_force_does_not_write_through_a_link(small, tmp_path):
    write_files(tmp_path, {"elsewhere": "mine", "out/conformance/other": ""})
    (tmp_path / "out/conformance/a.json").symlink_to(tmp_path / "elsewhere")
    export(small, tmp_path / "out", force=True)
    assert (tmp_path / "elsewhere").read_text() == "mine"


def test_a_file_is_no_folder(small, tmp_path):
    with pytest.raises(ToolError, match="is not a folder"):
        export(small, write_files(tmp_path, {"file": ""}) / "file")
