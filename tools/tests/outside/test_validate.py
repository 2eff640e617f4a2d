import csv
from pathlib import Path

import pytest

from support import OUTSIDE_DATA, computespec_json

DATA = Path(OUTSIDE_DATA)
with (DATA / "inputs" / "expected.tsv").open(encoding="utf-8") as table:
    EXPECTED = list(csv.DictReader(table, delimiter="\t"))


def test_the_published_catalog_is_valid():
    status, report = computespec_json("validate", DATA / "outside" / "musher-catalog")
    assert (status, len(report["results"])) == (0, 36)


@pytest.mark.parametrize(("folder", "count"), [("musher-catalog-v2", 2), ("musher-v2/catalog", 21)])
def test_the_catalog_of_version_2_is_valid_with_no_rule_left_for_a_root(folder, count):
    status, report = computespec_json("validate", DATA / "outside" / folder)
    results = report["results"]
    assert (status, [each["specVersion"] for each in results]) == (0, ["v2"] * count)
    assert "root" not in {each["needs"] for result in results for each in result["deferred"]}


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
