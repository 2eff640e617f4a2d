"""Each gate fails when it should. `.ci/run` shows that each passes on the repository itself."""

import shutil

import pytest

from computespec.kit.authoring.gates.context import Context
from computespec.kit.authoring.gates.run import GATES, run_gates
from computespec.kit.authoring.generated import refresh
from computespec.kit.engine.locating import installed
from computespec.kit.engine.specification import Specification
from samples import LISTING
from support import (
    REPOSITORY,
    assert_fits,
    commit_all,
    computespec,
    computespec_json,
    edit_json,
    git,
    replace_in,
    write_files,
)
from tiny import write_tiny

PROSE = "spec/listing/v1/spec.md"
BUNDLE = "schemas/dist/listing/v1/listing.schema.json"
LEDGER = "conformance/uncovered.yaml"
CASE = "conformance/listing/v1/structural/900-added"
TINY_PROSE = "spec/event/v1/spec.md"
TINY_SOURCE = "schemas/src/event/v1/event.schema.json"
TINY_BUNDLE = "schemas/dist/event/v1/event.schema.json"
PERMISSION = "**EVENT-NEW-001.** It MAY be.\n*Permission.*"
EXCUSES = "conformance/event/v1/excused-mutants.yaml"
RULE = "**LIST-NEW-001.** It MUST be so.\n*Rule, {}: `{}` at `/spec`.*"


def problems(root, gate, family="listing/v1"):
    specification = Specification(root)
    [result] = run_gates(Context(specification, specification.select([family])), [gate])
    assert result["passed"] == (not result["problems"])
    return "\n".join(result["problems"])


def prose(text, path=PROSE):
    def append(root):
        with (root / path).open("a") as stream:
            stream.write(f"\n{text}\n")

    return append


def bundle(**keywords):
    return lambda root: edit_json(root / BUNDLE, lambda schema: schema.update(keywords))


def files(contents):
    return lambda root: write_files(root, contents)


def replace(path, old, new):
    return lambda root: replace_in(root / path, old, new)


def case(document=LISTING + "  added: 1\n", path="/spec", folder=CASE, **changes):
    metadata = {
        "id": "structural-" + folder.rpartition("/")[2],
        "phase": "structural",
        "expected": "fail",
        "clause": "spec/core/v1/spec.md#structure",
        "requirements": ["CORE-SHAPE-002"],
        "summary": "A stray field is refused.",
    }
    return files(
        {
            f"{folder}/case.yaml": document,
            f"{folder}/metadata.json": metadata | changes,
            f"{folder}/diagnostics.json": [{"code": "ERR_UNKNOWN_FIELD", "path": path}],
        }
    )


def rebuild(root):
    refresh(Specification(root))


def release(root):
    commit_all(root)
    git(root, "tag", "--annotate", "--message", "Release", "event/v1.0.0")


def excuse(at, edit):
    return files({EXCUSES: {"excused": [{"at": at, "edits": [edit], "reason": "Because."}]}})


def remove(pattern):
    def delete(root):
        for path in list(root.glob(pattern)):
            shutil.rmtree(path) if path.is_dir() else path.unlink()

    return delete


FAULTS = {
    "schema": [
        ('"nmber"', bundle(type="nmber")),
        ('maxLenght is not used here; did you mean "maxLength"', bundle(maxLenght=3)),
        ("names LIST-NO-001", bundle(**{"$comment": "LIST-NO-001"})),
        ("disagree on \\d", bundle(pattern="\\d")),
        ("urn:computespec:listing:v1", bundle(**{"$id": "urn:other"})),
    ],
    "examples": [
        (
            "x.yaml:12:3: ERR_UNKNOWN_FIELD",
            files({"examples/listing/x.yaml": LISTING + "  a: 1\n"}),
        ),
        ("lacks minimal.yaml", remove("examples/listing/minimal.yaml")),
    ],
    "prose": [
        ("belongs to no requirement", prose("A title MUST be short.")),
        ("belongs to no requirement", prose("| a |\n|---|\n| It MUST NOT be. |")),
        ("must end with its kind", prose("**LIST-NEW-001.** It MUST be so.")),
        ("needs <a id", prose("## No anchor")),
        ("already declared", prose("**CORE-ENV-001.** It MUST be so.\n*Duty.*")),
        ("declared twice", prose("**LIST-ID-001.** It MUST be so.\n*Duty.*")),
        ("cites LIST-ID-999", prose("See LIST-ID-999.")),
        ("no table of codes lists", prose(RULE.format("semantic", "ERR_NEW"))),
        ("is listed as structural", prose(RULE.format("semantic", "ERR_INVALID_TYPE"))),
        (
            "no requirement gives",
            prose("| Code | Phase | Meaning |\n|-|-|-|\n| `ERR_NEW` | semantic | x |"),
        ),
        (": ERR_UNKNOWN_FIELD: ", prose(f"```yaml\n{LISTING}a: 1\n```")),
        ("does not give ERR_WRONG_KIND", prose(f"```yaml fails=ERR_WRONG_KIND\n{LISTING}```")),
        (":2: ERR_INVALID_TYPE", prose("```yaml at=/spec/tags\n[1]\n```")),
        ("its release must be like 1.0.0", replace(PROSE, "Release 1.", "Release 2.")),
        ("starts with its id", prose("**Rule 7.** It MAY be so.\n*Permission.*")),
        ("does not parse", prose("```json plain\n{\n```")),
    ],
    "cases": [
        ('"id" must be structural-900-added', case(id="structural-901-other")),
        ("holds none of its requirements", case(clause="spec/listing/v1/spec.md#nowhere")),
        ("cites BP-ID-001", case(requirements=["CORE-SHAPE-002", "BP-ID-001"])),
        ("none of its requirements gives", case(requirements=["CORE-SHAPE-001"])),
        ('needs a "clause"', case(requirements=[])),
        ("passes, yet declares an error", case(expected="pass")),
        ("is a draft", case(draft=True)),
        ("has the number of", case(folder=CASE.replace("900", "001"))),
        (
            "the same document as",
            case(),
            case(LISTING + "  added: 1 # again\n", folder=CASE.replace("900", "901")),
        ),
        ("notes.txt is no part", case(), files({f"{CASE}/notes.txt": ""})),
        (
            "line endings",
            case(LISTING + "  added: 1\r\n"),
            files({".gitattributes": "* text=auto\n"}),
        ),
        ("git ignores it", case(), files({".gitignore": "900-*/\n"})),
    ],
    "conformance": [
        ("index.json: is missing or damaged", files({"spec/listing/v1/index.json": {}})),
        ("did not give ERR_UNKNOWN_FIELD at /metadata", case(path="/metadata")),
        ("gave the undeclared", case(LISTING + "  added: 1\nalso: 1\n")),
        ("accepted an invalid document", case(LISTING)),
        ("does not cite", case(requirements=["CORE-SHAPE-001"])),
    ],
}
LOOSEN = replace(TINY_SOURCE, '"start",', "")
TITLE = '"maxLength": 10'
TINY_CASE = "conformance/event/v1/structural/900-added"
# These rebuild or run the whole specification, so they use the tiny one.
TINY_FAULTS = {
    "layout": [
        ("add [families.venue]", files({"conformance/venue/v1/cases.json": {}})),
        ("spec/event/v7/spec.md: is missing", files({"conformance/event/v7/cases.json": {}})),
        ("named like v1", files({"conformance/event/v1.1/cases.json": {}})),
        ("write the family's schema", remove("schemas/src/event/v1")),
    ],
    "schema": [
        ("maxLenght is not used", replace(TINY_SOURCE, TITLE, '"maxLenght": 10'), rebuild),
    ],
    "lint": [
        (
            "invalid-default",
            replace(TINY_SOURCE, TITLE, f'{TITLE}, "default": "Far too long"'),
            rebuild,
        ),
    ],
    "agreement": [("has maxLength 11", replace(TINY_SOURCE, TITLE, '"maxLength": 11'), rebuild)],
    "drift": [
        (f"{TINY_BUNDLE}: stale", replace(TINY_SOURCE, TITLE, '"maxLength": 11')),
        (f"{TINY_BUNDLE}: stale", replace(TINY_BUNDLE, TITLE, '"maxLength": 11')),
        (f"{TINY_BUNDLE}: missing", remove(TINY_BUNDLE)),
        ("old.schema.json: left over", files({"schemas/dist/old.schema.json": {}})),
        ("event/v1/index.json: stale", prose(PERMISSION, TINY_PROSE)),
        ("event/v1/cases.json: stale", case(folder=TINY_CASE)),
        ("docs/coverage.md: stale", replace("docs/coverage.md", "# Coverage", "# Covered")),
        (
            "example.invalid",
            replace(TINY_SOURCE, TITLE, '"$ref": "https://example.invalid/a.json"'),
        ),
        (f"{TINY_SOURCE}:", replace(TINY_SOURCE, TITLE, f'{TITLE}, "maxLength": 1')),
    ],
    "conformance": [
        ("rule ends_in_order broke", LOOSEN, rebuild),
        ("has no case", remove("conformance/event")),
    ],
    "ledger": [
        (
            "needs a passing case and a case",
            prose(RULE.format("structural", "ERR_MISSHAPEN"), TINY_PROSE),
            rebuild,
        ),
        ("needs a passing case", prose(PERMISSION, TINY_PROSE), rebuild),
        ("needs its reason", prose("**EVENT-NEW-001.** It MUST be.\n*Duty.*", TINY_PROSE), rebuild),
        ("ERR_BACKWARDS has neither a case nor a reason", remove("conformance/event/v1/semantic")),
        ("ERR_BACKWARDS is covered by", files({LEDGER: {"codes": {"ERR_BACKWARDS": "Hard."}}})),
        ("does not declare ERR_GONE", files({LEDGER: {"codes": {"ERR_GONE": "Hard."}}})),
        ("TIME-001 is covered", files({LEDGER: {"requirements": {"EVENT-TIME-001": "Hard."}}})),
    ],
    # Python divides in binary, and jsonschema-rs in decimal.
    "engines": [
        (
            "check-jsonschema rejects",
            files({TINY_BUNDLE: {"multipleOf": 0.1}}),
            case("0.3\n", folder=TINY_CASE),
        ),
    ],
    "compat": [
        ("title", release, replace(TINY_SOURCE, TITLE, '"maxLength": 9'), rebuild),
    ],
    "mutation": [
        ("fails with no edit made", LOOSEN, rebuild),
        (
            "no case notices 'drop maxItems'",
            replace(TINY_SOURCE, TITLE, f'{TITLE}, "maxItems": 99'),
            rebuild,
        ),
        ("TIME-001: no case notices 'switch off'", remove("conformance/event/v1/semantic")),
        ("a case catches it", excuse("#", "drop type")),
        ("there is no such mutant", excuse("#/gone", "drop type")),
    ],
}


def each_of(faults):
    cases = [(gate, text, steps) for gate in faults for text, *steps in faults[gate]]
    ids = [f"{gate}: {text}" for gate, text, _ in cases]
    return pytest.mark.parametrize(("gate", "expected", "steps"), cases, ids=ids)


@each_of(TINY_FAULTS)
def test_a_gate_fails_on_another_specification(tmp_path, gate, expected, steps):
    root = write_tiny(tmp_path)
    for step in steps:
        step(root)
    assert expected in problems(root, gate, "event")


@each_of(FAULTS)
def test_a_gate_fails_when_it_should(scratch_repository, gate, expected, steps):
    for step in steps:
        step(scratch_repository)
    assert expected in problems(scratch_repository, gate)


def test_every_gate_has_a_fault_here():
    """But for `tests`, which only a table has: test_table_gates.py holds its fault."""
    assert {*FAULTS, *TINY_FAULTS, "tests"} == GATES.keys()


def test_the_case_that_the_faults_start_from_is_sound(scratch_repository):
    case()(scratch_repository)
    assert [problems(scratch_repository, gate) for gate in ("cases", "conformance")] == ["", ""]


def test_a_broken_file_fails_its_gates_and_the_others_still_run(scratch_repository):
    write_files(scratch_repository, {LEDGER: "codes: ["})
    status, report = computespec_json("check", "ledger", "schema", cwd=scratch_repository / "spec")
    assert_fits(report, "check")
    assert (status, [gate["passed"] for gate in report["gates"]]) == (1, [True, False])


def test_bundling_again_gives_the_same_bytes(scratch_repository):
    shutil.rmtree(scratch_repository / "schemas" / "dist")
    assert computespec("bundle", "--check", cwd=scratch_repository).returncode == 1
    assert not (scratch_repository / BUNDLE).exists()
    assert (
        computespec("bundle", cwd=scratch_repository, env={"PYTHONHASHSEED": "7"}).returncode == 0
    )
    for path in (REPOSITORY / "schemas" / "dist").rglob("*.json"):
        assert (scratch_repository / path.relative_to(REPOSITORY)).read_bytes() == path.read_bytes()


@pytest.mark.parametrize("command", ["check", "bundle", "mutate"])
def test_outside_a_repository_there_is_nothing_to_do(tmp_path, command):
    done = computespec(command, cwd=tmp_path)
    assert (done.returncode, "not inside a specification repository" in done.stderr) == (2, True)


def test_coverage_leaves_the_capability_codes_uncovered_with_reasons():
    status, report = computespec_json("coverage")
    assert_fits(report, "coverage")
    uncovered = {each["code"]: each for each in report["codes"] if each["status"] == "UNCOVERED"}
    assert (status, "ERR_UNKNOWN_COMPUTE_PROFILE" in uncovered) == (0, True)
    assert all(each["phase"] == "capability" and each["reason"] for each in uncovered.values())


def test_an_example_that_shows_no_family_or_version_is_judged(scratch_repository):
    write_files(scratch_repository, {"examples/listing/x.yaml": "a: 1\n"})
    assert "x.yaml:1:1: ERR_MISSING_FIELD" in problems(scratch_repository, "examples", "listing")


def test_each_of_our_families_has_three_examples_besides_the_minimal_one():
    for family in installed().families:
        results = Context(installed(), [family]).examples["results"]
        own = [each for each in results if (each["family"], each["specVersion"]) == family.part]
        assert len(own) > 3, family.part.key
