import json
import shlex
import sys
from pathlib import Path

from released.runs import CASE, SAVED
from support import computespec, computespec_json

ADAPTER = shlex.join([sys.executable, str(Path(__file__).with_name("v1_adapter.py"))])


def test_a_released_adapter_is_asked_as_before_and_its_known_failures_stand(tmp_path):
    arguments = ["conform", "--adapter", ADAPTER, "--run", "listing/parser-001-*", "--run", CASE]
    assert computespec(*arguments, cwd=tmp_path).returncode == 1
    known = ["--known-failures", SAVED / "known-failures.yaml"]
    status, report = computespec_json(*arguments, *known, cwd=tmp_path)
    assert (status, report["problems"]) == (0, [])
    assert [(case["outcome"], case.get("known")) for case in report["cases"]] == [
        ("passed", None),
        ("failed", "accepted an invalid document"),
    ]

    hello, *requests = map(json.loads, (tmp_path / "requests.jsonl").read_text().splitlines())
    assert (hello["op"], hello["protocol"], len(requests)) == ("hello", 1, 2)
    for request in requests:
        assert (request["op"], request["family"], request["root"]) == ("validate", "listing", None)
        assert isinstance(request["id"], str)
        assert Path(request["document"]).is_absolute()
        assert "specVersion" not in request


def test_the_reference_adapter_answers_a_released_runner(tmp_path):
    document = str(SAVED / "repeated-key.yaml")
    requests = [
        {"op": "hello", "protocol": 1},
        {"op": "validate", "id": "41", "family": "listing", "document": document, "root": None},
    ]
    lines = "".join(f"{json.dumps(each)}\n" for each in requests)
    done = computespec("adapter", input=lines, cwd=tmp_path)
    hello, reply = map(json.loads, done.stdout.splitlines())
    assert done.returncode == 0
    assert (hello["protocol"], hello["profile"], hello["effective"]) == (1, "offline", True)
    assert {"name", "version"} <= set(hello)
    assert "listing" in hello["families"]
    assert reply["id"] == "41"
    assert [(each["code"], each["path"], each["phase"]) for each in reply["diagnostics"]] == [
        ("ERR_DUPLICATE_KEY", "", "parser")
    ]
