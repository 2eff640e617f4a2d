"""Every answer that the owner's documentation of `slurm_read` shows is valid."""

import json
import re
from pathlib import Path

import pytest

from support import OUTSIDE_DATA, computespec_json

JOB = {"jobid": "4242"}


@pytest.mark.parametrize(
    ("action", "arguments", "codes"),
    [
        ("status", {}, []),
        ("job", JOB, []),
        ("queue", JOB, []),
        ("log", {**JOB, "tail_lines": 2}, []),
        ("log", JOB, ["ERR_CLIPPED_MISMATCH"]),
    ],
)
def test_the_owners_example_is_valid_given_fitting_arguments(action, arguments, codes):
    manual = (Path(OUTSIDE_DATA) / "briefs/slurm-reads.md").read_text(encoding="utf-8")
    answer = json.loads(re.search(rf"## action={action}\s+```json(.*?)```", manual, re.S)[1])
    arguments = {"cluster": "a", "action": action, **arguments}
    record = json.dumps({"schema": "slurm-read/1", "arguments": arguments, "answer": answer})
    (result,) = computespec_json("validate", "-", input=record)[1]["results"]
    assert [each["code"] for each in result["diagnostics"]] == codes
