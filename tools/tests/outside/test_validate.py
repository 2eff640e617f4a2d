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


def test_a_later_major_version_gets_one_diagnostic_a_file():
    status, report = computespec_json("validate", DATA / "outside" / "musher-catalog-v2")
    codes = [[each["code"] for each in result["diagnostics"]] for result in report["results"]]
    assert (status, codes) == (1, [["ERR_UNSUPPORTED_SPEC_VERSION"]] * 2)


@pytest.mark.parametrize("row", EXPECTED, ids=lambda row: row["file"])
def test_an_input_that_trips_other_validators(row):
    status, report = computespec_json("validate", DATA / "inputs" / row["file"])
    wanted = [(code, row["pointer"]) for code in row["result"].split() if code != "valid"]
    found = [(each["code"], each["path"]) for each in report["results"][0]["diagnostics"]]
    assert (status, sorted(found)) == (int(bool(wanted)), sorted(wanted))
