"""Two major versions that share ids, codes and case ids stay apart in every author's command."""

import json
import shutil

import pytest

from computespec import validate
from computespec.cli.main import main
from computespec.kit.authoring.gates.context import Context
from computespec.kit.authoring.gates.run import run_gates
from computespec.kit.authoring.generated import refresh
from computespec.kit.base.output.sarif import sarif_log
from computespec.kit.engine.specification import Specification
from computespec.kit.validate.annotations import annotations
from support import assert_fits, edit_json, replace_in, write_files
from tiny import CORE, event, write_tiny

V1, V2 = "spec/event/v1/spec.md", "spec/event/v2/spec.md"
LEDGER = "conformance/uncovered.yaml"
ONLY_IN_V2 = "**EVENT-NEW-001.** An event MAY be long.\n*Permission.*"


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    return write_tiny(tmp_path_factory.mktemp("almanac"), versions=2)


@pytest.fixture
def root(original, tmp_path):
    return shutil.copytree(original, tmp_path / "almanac")


@pytest.fixture
def run(root, capsys):
    def command(*arguments):
        status = main([*map(str, arguments), "--spec", str(root)])
        captured = capsys.readouterr()
        return status, captured.out + captured.err

    return command


def problems(root, *gates, family=None):
    specification = Specification(root)
    context = Context(specification, specification.select(family and [family]))
    return "\n".join(each for gate in run_gates(context, gates) for each in gate["problems"])


def append(root, path, text):
    with (root / path).open("a") as stream:
        stream.write(f"\n{text}\n")
    refresh(Specification(root))


def bind_v2_to_its_own_core(root):
    write_files(root, {"spec/basics/v2/spec.md": CORE.replace("1.0.0", "2.0.0")})
    for path in root.glob("conformance/event/v2/*/*/metadata.json"):
        path.write_text(path.read_text().replace("basics/v1", "basics/v2"))
    append(root, "computespec.toml", 'core = "basics/v2"')


def test_every_gate_passes_with_a_core_for_each_version(root):
    bind_v2_to_its_own_core(root)
    assert problems(root) == ""


@pytest.mark.parametrize(("version", "scope", "other"), [("v1", "", "v2"), ("v2", "v2/", "v1")])
def test_one_versions_cases_do_not_cover_the_other(root, version, scope, other):
    shutil.rmtree(root / f"conformance/event/{version}/semantic")
    assert problems(root, "ledger").splitlines() == [
        f"{scope}ERR_BACKWARDS has neither a case nor a reason in {LEDGER}",
        f"spec/event/{version}/spec.md#fields: {scope}EVENT-TIME-001 is a rule and needs "
        "a passing case and a case that declares ERR_BACKWARDS",
    ]
    assert problems(root, "ledger", family=f"event/{other}") == ""


def test_a_core_is_covered_only_by_the_families_that_it_binds(root):
    shutil.rmtree(root / "conformance/event/v2/parser")
    assert problems(root, "ledger") == ""
    bind_v2_to_its_own_core(root)
    assert "v2/BASE-READ-001 is a rule and needs" in problems(root, "ledger", family="event/v2")
    assert problems(root, "ledger", family="event/v1") == ""


def test_a_reason_excuses_one_version(root):
    for path in (V1, V2):
        append(root, path, "**EVENT-KEEP-001.** A diary MUST keep it.\n*Duty.*")
    write_files(root, {LEDGER: "requirements:\n  v2/EVENT-KEEP-001: It binds a diary.\n"})
    assert problems(root, "ledger") == (
        f"{V1}#codes: EVENT-KEEP-001 is a duty and needs its reason in the ledger"
    )


def test_coverage_and_traceability_give_each_version_its_own_cases(root, run):
    report = json.loads(run("coverage", "--format", "json")[1])
    assert_fits(report, "coverage")
    cases = {each["code"]: each["cases"] for each in report["codes"]}
    assert cases["ERR_BACKWARDS"] == ["event/semantic-001-backwards"]
    assert cases["v2/ERR_BACKWARDS"] == [
        "event/v2/semantic-001-backwards",
        "event/v2/semantic-002-no-length",
    ]
    lines = (root / "docs/traceability.md").read_text().splitlines()
    first, second = (line for line in lines if "EVENT-TIME-001" in line)
    assert ("v2" in first, "v1" in second) == (False, False)


@pytest.mark.parametrize(
    ("path", "text", "expected"),
    [
        (V2, f"```yaml\n{event('v2', end=1)}```", ": ERR_BACKWARDS"),
        (V1, f"```yaml\n{event('v1', end=1)}```", ""),
        (V1, f"```yaml\n{event('v2')}```", ": ERR_MISSHAPEN"),
        (V1, f"```yaml family=event/v2 fails=ERR_BACKWARDS\n{event('v2', end=1)}```", ""),
        (V1, "```yaml at=/end\n1\n```", ""),
        (V2, "```yaml at=/end\n1\n```", ": ERR_BACKWARDS"),
        ("spec/basics/v1/spec.md", f"```yaml family=event\n{event('v1')}```", ""),
        (V1, "See EVENT-NEW-001.", "another version's is v2/EVENT-NEW-001"),
        (V1, "See v2/EVENT-NEW-001.", ""),
        (V2, "See v1/EVENT-NEW-001.", "cites v1/EVENT-NEW-001, which nothing declares"),
        (V2, "See BASE-READ-001 and EVENT-NEW-001.", ""),
        (V2, "**BASE-READ-001.** It MAY.\n*Permission.*", "is already declared in spec/basics"),
        (
            V2,
            "| Code | Phase | Meaning |\n|-|-|-|\n| `ERR_UNREADABLE` | parser | x |",
            "which its core already does",
        ),
    ],
)
def test_prose_is_read_as_its_own_version(root, path, text, expected):
    append(root, V2, ONLY_IN_V2)
    append(root, path, text)
    found = problems(root, "prose")
    assert expected in found if expected else found == ""


def test_a_code_has_to_be_listed_in_its_own_version(root):
    replace_in(root / V2, "| `ERR_BACKWARDS` | semantic | The event ends too early for v2. |\n", "")
    assert "gives ERR_BACKWARDS, which no table of codes lists" in problems(root, "prose")


def test_an_example_is_judged_by_the_version_that_it_names(root):
    write_files(root, {"examples/event/instant.yaml": event("v2", end=1)})
    assert problems(root, "examples").count("instant.yaml:4:6: ERR_BACKWARDS") == 1
    assert problems(root, "examples", family="event/v1") == ""


def test_an_unknown_version_is_told_all_the_known_ones(root):
    write_files(root, {"examples/event/later.yaml": event("v3")})
    assert 'must be "v1" or "v2", not "v3"' in problems(root, "examples")


def test_a_minimal_example_is_of_its_own_version(root):
    write_files(root, {"examples/event/minimal-v2.event.yaml": event("v1")})
    assert "minimal-v2.event.yaml: must be a document of event/v2" in problems(root, "examples")


@pytest.mark.parametrize(
    ("new", "expected"),
    [("", "needs a version-field"), ('version-field = "v"\nversion-value = "1"', "a different")],
)
def test_versions_that_no_document_could_tell_apart_are_refused(root, new, expected):
    replace_in(root / "computespec.toml", 'version-field = "version"', new)
    assert expected in problems(root, "ledger")


@pytest.mark.parametrize(
    ("family", "requirement", "stated", "version"),
    [
        ("event", "EVENT-TIME-001", None, "v1"),
        ("event/v1", "EVENT-TIME-001", "v2", "v1"),
        ("event/v2", "EVENT-TIME-001", None, "v2"),
        ("event", "v2/EVENT-TIME-001", None, "v2"),
        ("event", "v2/BASE-SHAPE-001", None, "v2"),
        ("event", "EVENT-TIME-001", "v2", "v2"),
        ("event", "EVENT-NEW-001", None, "v2"),
    ],
)
def test_new_case_finds_the_version_meant(root, run, family, requirement, stated, version):
    append(root, V2, ONLY_IN_V2)
    write_files(root, {"mine.yaml": event(stated)})
    source = ["--from", root / "mine.yaml"] if stated else []
    status, output = run("new-case", family, requirement, "mine", *source)
    [folder] = root.glob("conformance/event/*/*/*-mine")
    assert (status, folder.parts[-3]) == (0, version)
    assert (folder / "case.yaml").read_text() == event(stated or version)
    assert (f"version: {version}; for another" in output) == (family == "event")
    assert problems(root, "drift") == ""


def test_new_case_refuses_an_id_of_another_version(root, run):
    status, output = run("new-case", "event/v1", "v2/EVENT-TIME-001", "mine")
    assert (status, "neither event/v1 nor the core declares v2/EVENT" in output) == (2, True)


def test_explain_shows_a_name_of_both_versions_apart(run):
    second, first = run("explain", "backwards")[1].split(" In v1 ")
    assert ("MUST be at least" in first, "version: v2" in first) == (True, False)
    assert ("MUST be more than" in second, "version: v1" in second) == (True, False)
    value = json.loads(run("explain", "EVENT-TIME-001", "--format", "json")[1])
    assert_fits(value, "explain")
    assert [each["name"] for each in (value, *value["laterVersions"])] == [
        "EVENT-TIME-001",
        "v2/EVENT-TIME-001",
    ]


@pytest.mark.parametrize(
    ("arguments", "version"),
    [
        (["v1/ERR_BACKWARDS"], "v1"),
        (["V2/event-time-001"], "v2"),
        (["ERR_BACKWARDS", "--family", "event/v2"], "v2"),
        (["EVENT-TIME-001", "--family", "event/v1"], "v1"),
        (["ERR_MISSHAPEN", "--family", "event/v2"], "v2"),
    ],
)
def test_explain_can_pick_one_version(run, arguments, version):
    other = {"v1": "v2", "v2": "v1"}[version]
    status, output = run("explain", *arguments)
    assert (status, f"version: {version}" in output) == (0, True)
    assert f"version: {other}" not in output
    assert f"spec/event/{other}" not in output


def test_explain_refuses_a_version_that_lacks_the_name(run):
    assert run("explain", "v3/ERR_BACKWARDS")[0] == 2
    assert run("explain", "v2/ERR_BACKWARDS", "--family", "event/v1")[0] == 2


def test_sarif_links_each_result_to_its_own_version(root, tmp_path):
    documents = {"a.event.yaml": event("v1", end=0), "b.event.yaml": event("v2", end=1)}
    folder = write_files(tmp_path / "diary", documents | {"c.event.yaml": "["})
    specification = Specification(root)

    def log(path):
        report = validate(path, spec=specification)
        return sarif_log(annotations(report, specification, "https://example.org"))["runs"][0]

    both = log(folder)
    assert [each["properties"]["helpUri"] for each in both["results"]] == [
        f"https://example.org/{V1}#fields",
        f"https://example.org/{V2}#fields",
        "https://example.org/spec/basics/v1/spec.md#documents",
    ]
    assert both["tool"]["driver"]["rules"][0]["fullDescription"]["text"].split("\n\n") == [
        "EVENT-TIME-001: `end` MUST be at least `start`.",
        "v2/EVENT-TIME-001: `end` MUST be more than `start`.",
    ]
    [rule] = log(folder / "b.event.yaml")["tool"]["driver"]["rules"]
    assert (rule["id"], rule["shortDescription"]["text"][-3:]) == ("ERR_BACKWARDS", "v2.")


def test_a_case_cannot_cite_another_versions_clause(root):
    case = root / "conformance/event/v2/semantic/001-backwards/metadata.json"
    edit_json(case, lambda metadata: metadata.update(clause=f"{V1}#fields"))
    assert f"try {V2}#fields" in problems(root, "cases")
