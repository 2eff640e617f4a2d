import json
from pathlib import Path

import pytest

from node_adapter import disagreements
from support import OUTSIDE_DATA


@pytest.mark.parametrize("family", ["listing", "coverage"], ids=["strict", "open"])
def test_node_and_the_reference_agree_on_the_yaml_test_suite(family, tmp_path):
    lines = (Path(OUTSIDE_DATA) / "outside" / "yaml-test-suite.jsonl").read_bytes().splitlines()
    assert lines
    assert disagreements(family, [json.loads(line)["yaml"] for line in lines], tmp_path) == []
