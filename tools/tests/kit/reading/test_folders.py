import computespec
from computespec.kit.reading.folders import documents_in
from samples import COMPONENT
from support import write_files


def test_a_walk_leaves_out_what_is_nobodys_document(tmp_path):
    files = {"a.json": "1", "b/._own.json": "1", "._a.json": b"\0\5\x16\7\0\2", "c.txt": ""}
    write_files(tmp_path, files | {"node_modules/d.json": "1", ".git/e.json": "1"})
    (tmp_path / ".#a.json").symlink_to("editor@host.123")
    assert [name for name, _ in documents_in(str(tmp_path))] == ["a.json", "b/._own.json"]


def test_a_star_in_exclude_stays_within_its_folder(tmp_path):
    write_files(tmp_path, {"a/k.yaml": COMPONENT, "a/b/k.yaml": COMPONENT})
    results = computespec.validate(tmp_path, exclude="a/*.yaml")["results"]
    assert [each["file"] for each in results] == [f"{tmp_path}/a/b/k.yaml"]
