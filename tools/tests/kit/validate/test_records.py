"""JSON Lines, of any length."""

import io
import sys
import tracemalloc

import pytest

from computespec import validate
from computespec.kit.validate import bare

SCHEMA = {"properties": {"n": {"minimum": 0, "maximum": 10**23}}}
LINES = [
    '{"n": 1}',
    "",
    '{"n": -1}',
    '{"n": 1, "n": 2}',
    '{"n": 1.00000000000000000001e23}',
    '{"n": ',
    "7",
    '{"n": 1e23, "s": "\u2028"}',
]


def checked(tmp_path, data):
    (tmp_path / "a.jsonl").write_bytes(data)
    return validate(tmp_path / "a.jsonl", schema=SCHEMA)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_each_record_is_judged_at_its_line(tmp_path, encoding, line_end):
    [result] = checked(tmp_path, line_end.join(LINES).encode(encoding))["results"]
    assert (result["valid"], result["records"]) == (False, 7)
    assert [(each["line"], each["code"], each["source"]) for each in result["diagnostics"]] == [
        (3, "ERR_BAD_VALUE", LINES[2]),
        (4, "ERR_REPEATED_KEY", LINES[3]),
        (5, "ERR_BAD_VALUE", LINES[4]),
        (6, "ERR_UNREADABLE", LINES[5]),
    ]
    assert "on line 4 twice" in result["diagnostics"][1]["message"]


def test_bytes_that_are_not_text_spoil_only_their_record(tmp_path):
    [result] = checked(tmp_path, b'1\n"\xff"\n{"n": -1}\n')["results"]
    assert [each["line"] for each in result["diagnostics"]] == [2, 3]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"\n \n", "holds no record"),
        (b"[\n1\n]", "over lines"),
        (b"1\n" + b"[" * 70 + b"]" * 70, "line 2: values are nested"),
    ],
)
def test_what_cannot_be_judged_gets_no_verdict(tmp_path, data, cause):
    report = checked(tmp_path, data)
    assert (report["results"], cause in report["errors"][0]["message"]) == ([], True)


def test_a_flood_of_faults_ends_and_says_so(tmp_path, monkeypatch):
    monkeypatch.setattr(bare, "MOST_INVALID_RECORDS", 3)
    [result] = checked(tmp_path, b'{"n": -1}\n' * 9)["results"]
    assert (len(result["diagnostics"]), result["unchecked"][0]["line"]) == (3, 3)


def test_a_long_pipe_is_not_held_in_memory(monkeypatch):
    data = b'{"s": "%s"}\n' % (b"x" * 1000) * 12_000 + b'{"n": -1}'
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data)))
    validate([], schema=SCHEMA)
    tracemalloc.start()
    [result] = validate("-", schema=SCHEMA, syntax="jsonl")["results"]
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert (result["diagnostics"][0]["line"], peak < len(data) / 2) == (12_001, True)
