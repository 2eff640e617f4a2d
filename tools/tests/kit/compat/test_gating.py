"""`compat` as a gate: directions, several revisions, the accept file and the CI formats."""

import json
from pathlib import Path

import pytest

from computespec.kit.compat.accepting import Review, advice_for
from computespec.kit.compat.results import breaking
from integrations.runner_log import commands_in
from support import commit_all, computespec, write_files

TEXT = {"type": "string"}
SHORT = {"type": "string", "maxLength": 3}
PAIR = ("old.json", "new.json")
ACCEPT = ("--accept", "accepted.yaml")


def fields(**properties):
    return {"type": "object", "properties": properties}


def write(old, new, accepted=""):
    write_files(Path(), {"old.json": old, "new.json": new, "accepted.yaml": accepted})


@pytest.mark.parametrize(
    ("old", "new", "statuses"),
    [(TEXT, SHORT, [1, 0, 1]), (SHORT, TEXT, [0, 1, 1]), (SHORT, SHORT, [0, 0, 0])],
)
def test_directions(compat, old, new, statuses):
    write(old, new)
    ways = ("backward", "forward", "full")
    assert [compat(*PAIR, "--direction", way)[0] for way in ways] == statuses


def test_an_entry_for_one_direction_does_not_pass_the_other(compat):
    write(SHORT, TEXT, "'the document: maxLength 3': Reviewed.")
    assert compat(*PAIR, "--direction=forward", *ACCEPT)[0] == 1


def test_a_dropped_property_is_no_new_property(compat):
    write(fields(a=TEXT), fields())
    status, report = compat(*PAIR, "--direction=full", "--allow-new-properties")
    assert (status, report["changes"][0]["direction"]) == (1, "forward")


def test_new_properties_come_last_and_pass_alone(compat):
    write(fields(z=TEXT), fields(a=TEXT, z=SHORT))
    status, report = compat(*PAIR, "--allow-new-properties")
    assert (status, [change["accepted"] for change in report["changes"]]) == (1, [False, True])
    write(fields(z=TEXT), fields(a=TEXT, z=TEXT))
    assert (compat(*PAIR)[0], compat(*PAIR, "--allow-new-properties")[0]) == (1, 0)


@pytest.mark.parametrize("format", ["text", "markdown", "github"])
def test_the_printed_entry_passes_once_it_has_a_reason_and_survives_a_refactor(compat, format):
    write(fields(name=TEXT), fields(name=SHORT))
    lines = compat(*PAIR, format=format)[1].splitlines()
    (entry,) = (line for line in lines if line.endswith(': ""'))
    write(fields(name=TEXT), fields(name=SHORT), entry)
    assert "accepted.yaml:1: " in compat(*PAIR, *ACCEPT)[1]["error"]
    moved = fields(name={"$ref": "#/$defs/short"}) | {"$defs": {"short": SHORT}}
    write(fields(name=TEXT), moved, entry.replace('""', "Nobody wrote more."))
    status, report = compat(*PAIR, *ACCEPT)
    assert (status, report["passed"], report["verdict"], report["notes"]) == (
        0,
        True,
        "breaking",
        [],
    )
    assert report["changes"][0]["reason"] == "Nobody wrote more."
    assert "Nobody wrote more." in compat(*PAIR, *ACCEPT, format=format)[1]


def test_an_entry_hides_no_other_field_and_no_further_narrowing(compat):
    entry, shared = "'/a: maxLength 3': Reviewed.", {"$ref": "#/$defs/s"}
    write(fields(a=TEXT, b=TEXT), fields(a=shared, b=shared) | {"$defs": {"s": SHORT}}, entry)
    status, output = compat(*PAIR, *ACCEPT, format="text")
    assert (status, "'/a and 1 more: maxLength 3 (" in output) == (1, True)
    write(fields(a=TEXT), fields(a=SHORT | {"maxLength": 2}), entry)
    status, report = compat(*PAIR, *ACCEPT)
    assert status == 1
    assert report["notes"] == ["accepted.yaml:1: the entry '/a: maxLength 3' matches no change"]


@pytest.mark.parametrize("name", ["it's: #1", 'a\\"b\n\x1b\x85\u2028😀', "##[error]", "x" * 2000])
def test_any_id_can_be_pasted(tmp_path, name):
    change = breaking("schema", "") | {"ids": [name]}
    Review().mark([change])
    _, *entry = advice_for([change])
    assert all(line.isprintable() and "##[" not in line for line in entry)
    write_files(tmp_path, {"a.yaml": "\n".join(entry).removesuffix('""') + "Why."})
    Review(tmp_path / "a.yaml").mark([change])
    assert change["reason"] == "Why."


@pytest.mark.parametrize("text", ["- a", "a: b\na: c", "a: [", "a: 1", "a: b\n---\nc: d"])
def test_a_faulty_accept_file_is_named(compat, text):
    write(TEXT, TEXT, text)
    status, report = compat(*PAIR, *ACCEPT)
    assert (status, report["error"].startswith("accepted.yaml:")) == (2, True)


def test_several_revisions_catch_what_the_last_alone_misses(compat):
    for schema in (fields(a=TEXT), fields(a=TEXT | {"title": "A"}), fields(a=SHORT)):
        commit_all(write_files(Path.cwd(), {"s.json": schema}))
    assert compat("--against=HEAD", "s.json")[0] == 0
    status, report = compat("--against=HEAD", "--against=HEAD~1", "--against=HEAD~2", "s.json")
    assert (status, [change["against"] for change in report["changes"]]) == (
        1,
        [["HEAD~1", "HEAD~2"]],
    )


def test_a_removed_file_is_accepted_whatever_the_revision_is_called(compat):
    commit_all(
        write_files(Path.cwd(), {"s.json": TEXT, "accepted.yaml": "'s.json: removed': Old."})
    )
    Path("s.json").unlink()
    assert (compat("--against=HEAD", "s.json")[0], compat("--against=@", "s.json", *ACCEPT)[0]) == (
        1,
        0,
    )


def test_an_edit_that_two_schemas_share_counts_once(compat):
    roots = {"a.json": fields(a={"$ref": "c.json"}), "b.json": fields(b={"$ref": "c.json"})}
    commit_all(write_files(Path.cwd(), {**roots, "c.json": TEXT}))
    write_files(Path(), {"c.json": SHORT})
    output = compat("--against=HEAD", *roots, format="markdown")[1]
    assert output.startswith("## Compatibility: breaking\n\n1 breaking change since HEAD.")


def test_annotations_and_sarif_point_at_the_keyword(compat):
    new = json.dumps(fields(**{"a": SHORT, "##[error]\n::b": SHORT}), indent=1)
    write(fields(**{"a": TEXT, "##[error]\n::b": TEXT}), new, "'/a: maxLength 3': Fine.")
    status, output = compat(*PAIR, *ACCEPT, format="github")
    places = [(each.properties["file"], each.properties["line"]) for each in commands_in(output)]
    assert (status, places) == (1, [("new.json", "10"), ("new.json", "6")])
    assert [line.split()[0] for line in output.splitlines()[:2]] == ["::error", "::notice"]
    for format in ("text", "markdown"):
        assert commands_in(computespec("compat", *PAIR, "--format", format).stdout) == []
    status, log = compat(*PAIR, *ACCEPT, format="sarif")
    failing, accepted = log["runs"][0]["results"]
    assert (status, failing["level"]) == (1, "error")
    assert failing["locations"][0]["physicalLocation"]["region"]["startLine"] == 10
    assert accepted["suppressions"] == [{"kind": "external", "justification": "Fine."}]


def test_outside_a_specification_a_revision_needs_files(tmp_path):
    done = computespec("compat", "--against", "main", cwd=tmp_path)
    assert (done.returncode, "name the schema files" in done.stderr) == (2, True)
