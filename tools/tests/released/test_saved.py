"""What release 0.1.0 wrote still opens. Its known failures are in `test_protocol.py`."""

import pytest

from computespec import validate
from computespec.sites import credit, seal
from released.runs import SAVED, working_copy
from support import commit_all, computespec, replace_in


@pytest.mark.parametrize(
    ("form", "shown"),
    [
        ("html", "parser-010-repeated-key"),
        ("text", "listing/parser-010-repeated-key"),
        ("markdown", "accepted an invalid document"),
        ("junit", "<failure"),
        ("badge", "<svg"),
    ],
)
def test_a_saved_report_opens_in_every_format(form, shown):
    done = computespec("report", SAVED / "report.json", "--format", form)
    assert done.returncode == 0, done.stderr
    assert shown in done.stdout


def test_a_sealed_receipt_is_valid_and_backs_its_job_until_its_record_is_edited(tmp_path):
    package = working_copy(tmp_path) / "package"
    receipt = package / ".lean-receipts/sealed.json"
    assert [result["valid"] for result in validate(receipt)["results"]] == [True]
    assert credit(package)["easley"]["backed"]
    sealing = seal(receipt, tmp_path / "completed.txt")
    assert (sealing["outcome"], sealing["job"]) == ("unchanged", "77")

    replace_in(sealing["record"], "01:00:00", "02:00:00")
    commit_all(package)
    assert not credit(package)["easley"]["backed"]
