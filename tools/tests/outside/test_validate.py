import csv
from pathlib import Path

import pytest

from support import OUTSIDE_DATA, computespec_json, write_files

DATA = Path(OUTSIDE_DATA)
with (DATA / "inputs" / "expected.tsv").open(encoding="utf-8") as table:
    EXPECTED = list(csv.DictReader(table, delimiter="\t"))


def test_the_published_catalog_is_valid():
    status, report = computespec_json("validate", DATA / "outside" / "musher-catalog")
    assert (status, len(report["results"])) == (0, 36)


def test_the_catalog_of_version_2_is_valid_with_no_rule_left_for_a_root():
    status, report = computespec_json("validate", DATA / "outside" / "musher-v2" / "catalog")
    results = report["results"]
    assert (status, [each["specVersion"] for each in results]) == (0, ["v2"] * 21)
    assert "root" not in {each["needs"] for result in results for each in result["deferred"]}


def test_an_item_of_version_2_is_valid_once_it_has_its_icon(tmp_path):
    """This copy of it came without its media folder."""
    source = DATA / "outside" / "musher-catalog-v2"
    files = {path.relative_to(source): path.read_bytes() for path in source.rglob("*.yaml")}
    _, report = computespec_json("validate", write_files(tmp_path, files))
    found = [(d["code"], d["path"]) for each in report["results"] for d in each["diagnostics"]]
    assert found == [("ERR_MEDIA_NOT_FOUND", "/spec/icon")]
    status, report = computespec_json(
        "validate", write_files(tmp_path, {"valkey/media/icon.png": b""})
    )
    assert (status, [each["specVersion"] for each in report["results"]]) == (0, ["v2"] * 2)


def test_the_owners_retired_version_gets_one_message_a_file():
    status, report = computespec_json("validate", DATA / "outside" / "musher-v2" / "retired-v1")
    messages = [[each["message"] for each in result["diagnostics"]] for result in report["results"]]
    assert (status, list(map(len, messages))) == (1, [1, 1, 1])
    assert all("has retired" in only and "v2" in only for [only] in messages)


@pytest.mark.parametrize("row", EXPECTED, ids=lambda row: row["file"])
def test_an_input_that_trips_other_validators(row):
    status, report = computespec_json("validate", DATA / "inputs" / row["file"])
    wanted = [(code, row["pointer"]) for code in row["result"].split() if code != "valid"]
    found = [(each["code"], each["path"]) for each in report["results"][0]["diagnostics"]]
    assert (status, sorted(found)) == (int(bool(wanted)), sorted(wanted))
