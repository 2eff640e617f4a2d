"""What each side of the adapter protocol sends."""

import json
import os
import re
import shlex
from pathlib import Path

import pytest

from computespec.kit.conform.validators import messages
from kit.conform.rig import both_verdicts, case, logged, outcomes, run
from support import COMPUTESPEC, REPOSITORY, assert_fits, computespec, computespec_json

HELLO = {"op": "hello", "protocol": 1}


def validations(tmp_path):
    return logged(tmp_path, "beside")


def test_requests_fit_their_schemas_and_reveal_nothing(tmp_path):
    cases = [case(f"structural-bad-{n}", reply={"n": n}) for n in range(8)] + both_verdicts()
    run(tmp_path, [*cases, case("parser-litter", fault="litter")])
    hello, *requests = (each["request"] for each in logged(tmp_path, "request"))
    assert hello == HELLO
    messages.check(hello, "hello-request")
    for request in requests:
        messages.check(request, "validate-request")
        assert list(request) == ["op", "id", "family", "document", "root"]
        assert request["id"].isdigit() and request["root"] is None
        assert re.fullmatch(r"/.*/computespec-\w+/[0-9a-f]+/document\.yaml", request["document"])
        assert not os.path.exists(request["document"])
    for key in ("id", "document"):
        assert len({request[key] for request in requests}) == len(cases) + 1
    for entry in validations(tmp_path):
        assert (entry["beside"], len(entry["above"])) == (["document.yaml"], 1)


def test_cases_are_asked_in_a_scrambled_but_repeatable_order(tmp_path):
    cases = [case(f"parser-{number}", document=f"{number}/a.yaml") for number in range(12)]
    report = run(tmp_path, cases)
    run(tmp_path, cases)
    asked = [int(Path(each["request"]["root"]).name) for each in validations(tmp_path)]
    assert asked[:12] == asked[12:] != sorted(asked[:12]) == list(range(12))
    assert list(outcomes(report)) == [f"parser-{number}" for number in range(12)]


def test_a_tree_keeps_its_names_and_gets_its_links(tmp_path):
    run(
        tmp_path,
        [case("semantic-x", document="app/in/a.yaml", root="app", symlinks={"app/in/l": "x"})],
    )
    (entry,) = validations(tmp_path)
    assert entry["request"]["document"] == entry["request"]["root"] + "/in/a.yaml"
    assert entry["request"]["root"].endswith("/app")
    assert sorted(entry["beside"]) == ["a.yaml", "l"]


def test_unknown_keys_in_replies_are_ignored(tmp_path):
    report = run(tmp_path, [case("parser-good", reply={"took": 3})], {"hello": {"homepage": "x"}})
    assert outcomes(report) == {"parser-good": "passed"}


def test_jobs_share_the_cases_among_adapters(tmp_path):
    cases = [case(f"parser-bad-{number}", [] if number % 2 else None) for number in range(12)]
    together = run(tmp_path, cases, {"fault": "in-pieces"}, jobs=3)
    assert len({each["pid"] for each in validations(tmp_path)}) == 3
    assert len(validations(tmp_path)) == 12
    assert outcomes(together) == outcomes(run(tmp_path, cases))


def test_the_reference_earns_offline_through_the_protocol_in_each_way_of_reading():
    families = ["listing/v2", "receipt", "site-profile"]
    flags = ["--adapter", shlex.join([*COMPUTESPEC, "adapter"]), "--strict", "--jobs", "2"]
    status, report = computespec_json("conform", *flags, *(f"--family={f}" for f in families))
    assert (status, report["summary"]["passed"]) == (0, report["summary"]["total"])
    assert report["validator"]["effective"]
    assert sorted(report["validator"]["families"]) == sorted(report["corpus"]["families"])
    earned = {claim["family"]: claim["profile"] for claim in report["claims"]}
    assert earned == dict.fromkeys(families, "offline")
    assert_fits(report, "conform")


def converse(*requests):
    done = computespec("adapter", input="".join(json.dumps(each) + "\n" for each in requests))
    return done, [json.loads(line) for line in done.stdout.splitlines()]


def validation(document, family="component", **more):
    request = {"op": "validate", "id": "7", "family": family, "document": str(document)}
    return {**request, "root": None, **more}


def test_the_reference_replies_fit_their_schemas(tmp_path):
    (tmp_path / "twice.yaml").write_text("a: 1\na: 2\n")
    (tmp_path / "numbers.yaml").write_text(f"a: [.nan, -.inf, 1{'0' * 400}, 2.5]\n")
    done, (hello, *replies) = converse(
        HELLO,
        validation(REPOSITORY / "examples/component/minimal.yaml", unheard_of=1),
        validation(tmp_path / "twice.yaml"),
        validation(tmp_path / "twice.yaml", "nothing"),
        validation(tmp_path / "twice.yaml", specVersion="v99"),
        validation(tmp_path / "numbers.yaml", "coverage"),
    )
    assert done.returncode == 0
    messages.check(hello, "hello-reply")
    for reply in replies:
        messages.check(reply, "validate-reply")
    valid, invalid, no_family, no_version, numbers = replies
    assert (valid["diagnostics"], valid["effective"]["kind"]) == ([], "COMPONENT")
    assert [each["code"] for each in invalid["diagnostics"]] == ["ERR_DUPLICATE_KEY"]
    assert "unsupported" in no_family and "unsupported" in no_version
    assert numbers["effective"]["a"] == [None, None, None, 2.5]


@pytest.mark.parametrize(
    ("request_", "complaint"),
    [
        ("text", "standard input:2: the request is"),
        ({"op": "hello", "protocol": 2}, "at /protocol"),
        ({"op": "validate", "id": "1"}, "required property"),
        (validation("/absent.yaml"), "/absent.yaml: no such file"),
    ],
)
def test_the_reference_stops_at_a_request_that_it_cannot_answer(request_, complaint):
    done, replies = converse(HELLO, request_)
    assert (done.returncode, len(replies)) == (2, 1)
    assert complaint in done.stderr


def test_the_conversation_in_the_prose_fits_the_schemas():
    prose = (REPOSITORY / "spec/conformance/v1/spec.md").read_text()
    exchanges = re.findall(r"^> (\{.*)\n< (\{.*)$", prose, re.M)
    assert len(exchanges) == 3
    for request, reply in (map(json.loads, pair) for pair in exchanges):
        messages.check(request, f"{request['op']}-request")
        messages.check(reply, f"{request['op']}-reply")
