"""`computespec.validate`, as a program calls it."""

import subprocess
import sys

import pytest

from computespec import ToolError, validate
from computespec.kit.library import load_schema
from support import write_files
from tiny import write_tiny

SCHEMA = {"properties": {"port": {"type": "integer"}}}


def verdicts(report):
    return [each["valid"] for each in report["results"]]


def test_a_schema_may_be_a_path_a_value_or_loaded(tmp_path):
    write_files(tmp_path, {"s.json": SCHEMA, "a.yaml": "port: 1", "b.yaml": "port: x"})
    files = [tmp_path / "a.yaml", tmp_path / "b.yaml"]
    for schema in (tmp_path / "s.json", SCHEMA, load_schema(SCHEMA)):
        assert verdicts(validate(files, schema=schema)) == [True, False]
    assert verdicts(validate(*files, schema=False)) == [False, False]


def test_a_specification_is_named_by_its_folder(tmp_path):
    write_tiny(tmp_path)
    write_files(tmp_path, {"a.event.yaml": "{}"})
    [result] = validate(tmp_path / "a.event.yaml", spec=tmp_path)["results"]
    assert (result["family"], result["valid"]) == ("event", False)
    with pytest.raises(ToolError, match="only one of"):
        validate(tmp_path, spec=tmp_path, schema=SCHEMA)


def test_threads_that_come_and_go_may_be_the_first_to_read_yaml(tmp_path):
    write_files(tmp_path, {"a.yaml": "port: 1"})
    program = """
from concurrent.futures import ThreadPoolExecutor
from computespec import validate
for _ in range(4):
    with ThreadPoolExecutor(2) as pool:
        for report in pool.map(lambda _: validate("a.yaml", schema=True), range(2)):
            print(report["results"][0]["valid"])
"""
    done = subprocess.run([sys.executable, "-c", program], cwd=tmp_path, capture_output=True)
    assert (done.returncode, done.stdout.split()) == (0, [b"True"] * 8)


def test_a_batch_reads_each_file_whole_and_afresh(tmp_path):
    sizes = [0, 1, *range(16_380, 16_386), 40_000]
    for value, is_valid in (("1", True), ("{}", False)):
        for size in sizes:
            (tmp_path / f"{size}.json").write_text(" " * size + value)
        results = validate(tmp_path, schema={"type": "integer"})["results"]
        assert [each["valid"] for each in results] == [is_valid] * len(sizes)
