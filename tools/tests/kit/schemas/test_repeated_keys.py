"""A schema that gives a key twice is read as most tools read it, with a note."""

import pytest

from computespec.kit.authoring.bundler import bundle_bytes
from computespec.kit.base.errors import ToolError
from computespec.kit.schemas.loading import Sources, load_file
from support import computespec, computespec_json, write_files

TWICE = {
    "twice.json": '{"type": "string",\n"type": "number"}',
    "twice.yaml": "type: string\ntype: number\n",
}
NOTE = 'the key "type" is on line 1 and again on line 2; keep one (the last was used)'


@pytest.mark.parametrize("name", TWICE)
def test_the_last_value_counts_and_is_the_one_placed(tmp_path, name):
    write_files(tmp_path, TWICE)
    schema = load_file(str(tmp_path / name))
    assert schema.root == {"type": "number"}
    assert schema.origin("/type").span.line == 2
    assert schema.notes == [f"{tmp_path / name}:2:1: {NOTE}"]


def test_commands_give_their_verdict_with_the_note(tmp_path):
    write_files(tmp_path, TWICE | {"one.json": "1", "old.json": '{"type": "integer"}'})
    done = computespec("validate", "--schema", "twice.json", "one.json", cwd=tmp_path)
    assert done.returncode == 0 and NOTE in done.stderr
    status, report = computespec_json("compat", "old.json", "twice.json", cwd=tmp_path)
    assert (status, report["notes"]) == (0, [f"twice.json:2:1: {NOTE}"])


def test_a_specification_may_not_publish_one(tmp_path):
    write_files(tmp_path, TWICE)
    with pytest.raises(ToolError, match=r"again on line 2; keep one$"):
        bundle_bytes(tmp_path / "twice.json", Sources())


def test_a_file_that_was_not_read_to_its_end_is_refused(tmp_path):
    write_files(tmp_path, {"flood.yaml": "title: a\n" * 20_000 + "type: string\n"})
    with pytest.raises(ToolError, match="again on line 2"):
        load_file(str(tmp_path / "flood.yaml"))
