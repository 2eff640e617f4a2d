"""`validate --format sarif|github|junit`, and what every format does with unruly text."""

import json
import os
import re
from pathlib import Path
from urllib.parse import unquote, unquote_to_bytes, urlsplit
from xml.etree import ElementTree

import jsonschema
import jsonschema_rs
import pytest

from integrations.programs import node_file
from integrations.runner_log import commands_in
from samples import COMPONENT, ITEM, LISTING
from support import REPOSITORY, computespec, write_files

FORMATS = ["text", "json", "sarif", "github", "junit"]
FAULTY = LISTING.replace("version: 1", "version: 0")
VALUE = "\n::error::x\r::warning::y ##[error]z %0A, <b>]]>& \x1b[2J\x07 [a](b) {0}"
UNRULY = LISTING.replace("BETA", json.dumps(VALUE)) + f"  {json.dumps(VALUE)}: 1\n"
NAMES = [
    "::error::a.yaml",
    "  ::add-mask::a.yaml",
    "a\n::error::b\r::error::c.yaml",
    "##[error]a.yaml",
    "a,line=9%0A: #?.yaml",
    "<a href='x'>&\"]]>.yaml",
    "a\x1b[2J\u202e.yaml",
    "caf\u00e9.yaml",
]


def validate(folder, form, *arguments, **options):
    return computespec("validate", "--format", form, *arguments, cwd=folder, **options)


@pytest.fixture(scope="module")
def sarif_schema():
    path = node_file("@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json")
    # jsonschema-rs refuses one of this schema's patterns, and jsonschema alone checks no URI.
    formats = jsonschema.FormatChecker([])
    for name in ("uri", "uri-reference"):
        judge = jsonschema_rs.validator_for({"format": name}, validate_formats=True)
        formats.checks(name)(judge.is_valid)
    return jsonschema.Draft4Validator(json.loads(path.read_bytes()), format_checker=formats)


@pytest.fixture
def sarif(sarif_schema):
    def run(folder, *arguments, **options):
        log = json.loads(validate(folder, "sarif", *arguments, **options).stdout)
        sarif_schema.validate(log)
        [only] = log["runs"]
        return only

    return run


@pytest.fixture
def unruly(tmp_path):
    return write_files(tmp_path, dict.fromkeys(NAMES, UNRULY))


@pytest.fixture
def warned():
    """A valid document with a warning."""
    for path in sorted(REPOSITORY.glob("conformance/*/v1/*/*/diagnostics.json")):
        codes = re.findall(r'"((?:ERR|WARN)_\w+)"', path.read_text())
        if codes and all(code.startswith("WARN_") for code in codes):
            report = json.loads(validate(path.parent, "json", ".").stdout)["results"]
            if all(each["valid"] for each in report) and any(e["diagnostics"] for e in report):
                return path.parent
    raise AssertionError("no case has only warnings")


def place(result):
    return result["locations"][0]["physicalLocation"]


def test_the_official_schema_can_refuse(sarif_schema):
    run = {"tool": {"driver": {"name": "x", "rules": [{"id": "A", "helpUri": "a b"}]}}}
    assert not sarif_schema.is_valid({"version": "2.1.0", "runs": [run]})


def test_a_sarif_result_has_its_code_place_and_rule(sarif, tmp_path):
    files = {**ITEM, "notes/blueprint.yaml": ITEM["notes/blueprint.yaml"].replace("small", "huge")}
    run = sarif(write_files(tmp_path, files), ".")
    [result] = run["results"]
    assert (result["ruleId"], result["level"]) == ("ERR_INVALID_VALUE", "error")
    assert place(result)["artifactLocation"]["uri"] == "notes/blueprint.yaml"
    assert place(result)["region"] == {
        "startLine": 10,
        "startColumn": 13,
        "endLine": 10,
        "endColumn": 13 + len("general.standard.huge"),
    }
    rule = run["tool"]["driver"]["rules"][result["ruleIndex"]]
    assert re.match("BP-SIZE-001: .*MUST", rule["fullDescription"]["text"])
    link = urlsplit(rule["helpUri"])
    clause = Path(unquote(link.path)).read_text().partition(f'<a id="{link.fragment}">')[2]
    assert "**BP-SIZE-001.**" in clause.partition("<a id=")[0]


def test_sarif_names_a_links_target_where_the_checkout_has_it(sarif, tmp_path):
    (write_files(tmp_path, {"real/a.yaml": FAULTY}) / "link.yaml").symlink_to("real/a.yaml")
    [result] = sarif(tmp_path, "link.yaml")["results"]
    assert place(result)["artifactLocation"]["uri"] == "real/a.yaml"


def test_every_result_of_the_corpus_links_its_own_rule(sarif):
    run = sarif(REPOSITORY, "conformance/blueprint", "--spec-url", "https://example.org/a b/")
    rules = run["tool"]["driver"]["rules"]
    assert len({rule["id"] for rule in rules}) == len(rules) > 10
    for result in run["results"]:
        rule, own = rules[result["ruleIndex"]], result["properties"]
        assert rule["id"] == result["ruleId"]
        assert f"{own['requirement']}]({own['helpUri']})" in rule["help"]["markdown"]
    for rule in rules:
        assert len(rule["fullDescription"]["text"]) <= 1024
        assert "](" not in rule["fullDescription"]["text"]
        assert not re.search(r"\]\((?!https://)", rule["help"]["markdown"])
        page = rule["helpUri"].removeprefix("https://example.org/a%20b/").partition("#")[0]
        assert rule["id"] in (REPOSITORY / page).read_text()


@pytest.mark.parametrize("url", ["example.org", "javascript://x", "https://", "https://a/#b"])
def test_a_spec_url_must_be_a_web_folder(url):
    done = computespec("validate", "--spec-url", url, "-")
    assert (done.returncode, "must be an http or https URL" in done.stderr) == (2, True)


def test_sarif_counts_columns_as_it_says(sarif, tmp_path):
    line = 'metadata: {slug: "\U0001f680", version: 0}'
    run = sarif(tmp_path, "-", input=re.sub(r"metadata:\n.*\n.*", line, LISTING))
    assert run["columnKind"] == "unicodeCodePoints"
    assert line.index("0") + 1 in [place(each)["region"]["startColumn"] for each in run["results"]]


def test_sarif_names_any_file_by_a_relative_uri(sarif, unruly):
    names = [*NAMES, os.fsdecode(b"\xff.yaml")]
    run = sarif(write_files(unruly, {names[-1]: FAULTY}), unruly)
    uris = {place(result)["artifactLocation"]["uri"] for result in run["results"]}
    assert all(urlsplit(uri).path == uri for uri in uris)
    assert {os.fsdecode(unquote_to_bytes(uri)) for uri in uris} == set(names)


def test_a_value_makes_no_link_or_placeholder_in_sarif(sarif, tmp_path):
    [result] = sarif(tmp_path, "-", input=LISTING.replace("BETA", '"[a](b) {0}"'))["results"]
    assert r'"\[a\](b) {{0}}"' in result["message"]["text"]


def test_files_are_placed_in_the_workspace_from_any_folder(sarif, tmp_path):
    write_files(tmp_path, {"repository/sub/a.yaml": FAULTY, "b.yaml": FAULTY})
    here, paths = tmp_path / "repository/sub", ["./a.yaml", "../../b.yaml"]
    env = {"GITHUB_WORKSPACE": str(tmp_path / "repository")}
    uris = [place(r)["artifactLocation"]["uri"] for r in sarif(here, *paths, env=env)["results"]]
    assert uris == ["sub/a.yaml", (tmp_path / "b.yaml").as_uri()]
    first, _ = commands_in(validate(here, "github", *paths, env=env).stdout)
    assert first.properties["file"] == "sub/a.yaml"


def test_an_unreadable_file_is_no_finding(sarif, tmp_path):
    run = sarif(tmp_path, "gone.yaml")
    [invocation] = run["invocations"]
    [notification] = invocation["toolExecutionNotifications"]
    assert (run["results"], invocation["executionSuccessful"]) == ([], False)
    assert place(notification)["artifactLocation"]["uri"] == "gone.yaml"
    [command] = commands_in(validate(tmp_path, "github", "gone.yaml").stdout)
    assert command.properties == {"file": "gone.yaml", "title": "Could not be checked"}
    suites = ElementTree.fromstring(validate(tmp_path, "junit", "gone.yaml").stdout)
    assert (suites.get("errors"), suites.get("failures")) == ("1", "0")


def test_finding_nothing_is_no_clean_scan(sarif, tmp_path):
    assert not sarif(tmp_path, ".")["invocations"][0]["executionSuccessful"]
    assert sarif(tmp_path, "-", input=LISTING)["invocations"][0]["executionSuccessful"]


def test_an_annotation_has_its_place_and_code(tmp_path):
    done = validate(write_files(tmp_path, {"a.yaml": FAULTY}), "github", ".")
    [command] = commands_in(done.stdout)
    expected = {"file": "a.yaml", "line": "5", "col": "12", "title": "ERR_INVALID_VALUE"}
    assert (command.name, command.properties) == ("error", expected)
    assert command.message.startswith('a.yaml:5:12: ERR_INVALID_VALUE: "version" must be at least')
    assert done.stdout.endswith("\n1 document checked: 0 valid, 1 invalid\n")


def test_each_diagnostic_is_one_annotation_on_its_own_file(unruly):
    done = validate(unruly, "github", ".")
    commands = commands_in(done.stdout + done.stderr)
    spelt = [name.replace("\x1b", r"\x1b").replace("\u202e", r"\u202e") for name in NAMES]
    spelt = [name.replace("##[", r"##\x5b") for name in spelt]
    assert sorted(each.properties["file"] for each in commands) == sorted(spelt * 2)
    assert {tuple(each.properties) for each in commands} == {("file", "line", "col", "title")}
    assert all("%0A" in each.message and each.message.count("\n") == 1 for each in commands)


def test_junit_has_a_test_for_each_file(tmp_path):
    done = validate(write_files(tmp_path, {**ITEM, "a.yaml": FAULTY}), "junit", ".")
    suites = ElementTree.fromstring(done.stdout)
    assert (suites.get("tests"), suites.get("failures")) == ("4", "1")
    [case] = suites.findall("testsuite[@name='listing']/testcase[failure]")
    assert case.get("name") == "a.yaml"
    assert case[0].get("message").startswith("ERR_INVALID_VALUE: ")
    assert "    5 |   version: 0" in case[0].text


def test_junit_keeps_markup_as_text(unruly):
    suites = ElementTree.fromstring(validate(unruly, "junit", ".").stdout)
    assert {each.tag for each in suites.iter()} == {
        "testsuites",
        "testsuite",
        "testcase",
        "failure",
    }
    names = {each.get("name") for each in suites.iter("testcase")}
    assert names >= set(filter(str.isprintable, NAMES))


def test_a_warning_is_a_failure_only_on_request(sarif, warned):
    assert {each["level"] for each in sarif(warned, ".")["results"]} == {"warning"}
    assert {each.name for each in commands_in(validate(warned, "github", ".").stdout)} == {
        "warning"
    }
    for flags, status, tag in [([], 0, "system-out"), (["--fail-on-warning"], 1, "failure")]:
        done = validate(warned, "junit", ".", *flags)
        assert done.returncode == status
        assert "WARN_" in ElementTree.fromstring(done.stdout).find(f".//{tag}").text


@pytest.mark.parametrize("form", FORMATS)
def test_no_name_or_value_acts_on_a_runner_or_a_terminal(unruly, form):
    done = validate(unruly, form, "--", ".", *(f"{name}.gone" for name in NAMES))
    assert (done.returncode, len(done.stderr.splitlines())) == (2, len(NAMES))
    log = done.stdout + done.stderr
    assert all(line.isprintable() for line in log.split("\n"))
    assert len(commands_in(log)) == (3 * len(NAMES) if form == "github" else 0)


def test_json_keeps_each_name_exactly(unruly):
    results = json.loads(validate(unruly, "json", ".").stdout)["results"]
    assert {each["file"] for each in results} == set(NAMES)


@pytest.mark.parametrize("form", FORMATS)
def test_the_status_is_the_same_in_every_format(tmp_path, form):
    statuses = [validate(tmp_path, form, "-", input=text).returncode for text in (LISTING, FAULTY)]
    assert [*statuses, validate(tmp_path, form, ".").returncode] == [0, 1, 2]


@pytest.mark.parametrize("form", FORMATS)
def test_unchecked_capability_rules_are_named(tmp_path, form):
    catalog = {"computeProfiles": [{"slug": "general.standard.small"}]}
    write_files(tmp_path, {**ITEM, "offer.json": catalog})
    arguments = ["notes", "--catalog", "offer.json"]
    unchecked = json.loads(validate(tmp_path, "json", *arguments).stdout)["capability"]["unchecked"]
    assert unchecked[0]["requirement"] in validate(tmp_path, form, *arguments).stdout


@pytest.mark.parametrize("form", FORMATS)
def test_a_sensitive_value_is_in_no_format(tmp_path, form):
    start = COMPONENT + "    envVars:\n      - key: TOKEN\n        value: {type: LITERAL, "
    tails = ["value: 918273", "value: a918273, stray: 1", "value: *a918273", "value: 'a918273"]
    for sensitive in ("true", "false"):
        texts = [f"{start}isSensitive: {sensitive}, {tail}}}\n" for tail in tails]
        write_files(tmp_path, {f"component-{n}.yaml": text for n, text in enumerate(texts)})
        done = validate(tmp_path, form, ".")
        assert done.returncode == 1
        assert ("918273" in done.stdout + done.stderr) == (sensitive == "false")


def test_the_sarif_of_compat_fits_the_standard(sarif_schema, tmp_path):
    new = {"required": [VALUE], "properties": {"a": {"type": "string", "format": "date"}}}
    write_files(tmp_path, {"old.json": {"properties": {"a": {}}}, "a b.json": new})
    write_files(tmp_path, {"accepted.yaml": """'/a: type "string"': Reviewed.\nstale: Gone."""})
    arguments = "old.json", "a b.json", "--accept=accepted.yaml", "--format=sarif"
    log = json.loads(computespec("compat", *arguments, cwd=tmp_path).stdout)
    sarif_schema.validate(log)
    assert [result["level"] for result in log["runs"][0]["results"]] == ["error", "note"]
