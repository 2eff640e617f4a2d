"""Two major versions side by side, both with cases that share their ids."""

import io
import json
import shlex
import shutil

import pytest

from computespec.cli.main import main
from computespec.kit.base.errors import ToolError
from computespec.kit.conform.rendering.badge import badge
from computespec.kit.conform.rendering.comparison import comparison_page
from computespec.kit.conform.rendering.formats import FORMATS, render
from computespec.kit.conform.report import exit_status, name_of
from computespec.kit.conform.runner import Options, conform
from computespec.kit.conform.validators.serving import serve
from computespec.kit.engine.specification import Specification
from computespec.testing import corpus_test
from kit.conform.rig import adapter, logged
from support import COMPUTESPEC, assert_fits, write_files
from tiny import event, write_tiny

CASES_A_VERSION = 15
NO_LENGTH = "semantic-002-no-length"


@pytest.fixture(scope="module")
def one(tmp_path_factory):
    return Specification(write_tiny(tmp_path_factory.mktemp("one")))


@pytest.fixture(scope="module")
def two(tmp_path_factory):
    return Specification(write_tiny(tmp_path_factory.mktemp("two"), versions=2))


def run(specification, **options):
    return conform(specification, Options(**options))


def accepting_all(*families, **settings):
    return adapter(hello={"families": families}, reply={"diagnostics": []}, **settings)


def names(report, outcome=None):
    return [name_of(case) for case in report["cases"] if outcome in (None, case["outcome"])]


def earned(report):
    return [(each["family"], each["release"], each["profile"]) for each in report["claims"]]


def test_each_version_has_its_own_names_and_its_own_claim(two):
    report = run(two)
    assert_fits(report, "conform")
    assert len(set(names(report, "passed"))) == 2 * CASES_A_VERSION
    assert {f"event/{NO_LENGTH}", f"event/v2/{NO_LENGTH}"} <= set(names(report))
    assert earned(report) == [("event", "1.0.0", "offline"), ("event/v2", "2.0.0", "offline")]


def test_a_fault_in_one_version_costs_only_its_claim_and_shows_its_sentence(tmp_path):
    folder = write_tiny(tmp_path, versions=2)
    shutil.copy(folder / "rules/event_v1.py", folder / "rules/event_v2.py")
    report = run(Specification(folder))
    assert names(report, "failed") == [f"event/v2/{NO_LENGTH}"]
    assert earned(report) == [("event", "1.0.0", "offline"), ("event/v2", "2.0.0", "structural")]
    outcomes = {each["id"]: each["outcome"] for each in report["requirements"]}
    assert (outcomes["EVENT-TIME-001"], outcomes["v2/EVENT-TIME-001"]) == ("passed", "failed")
    # Both versions build on one core.
    assert "v2/BASE-SHAPE-001" not in outcomes
    assert "v2/EVENT-TIME-001 `end` MUST be more than `start`." in render(report, "text")
    assert all("event/v2" in render(report, form) for form in FORMATS)
    assert "almanac: structural" in badge(report)
    assert "almanac: structural" in badge(report, "event")
    assert "almanac event/v2: structural" in badge(report, "event/v2")
    assert "almanac v1: offline" in badge(report, "event/v1")
    page = comparison_page([("broken", report)])
    assert "<h1>almanac conformance</h1>" in page
    assert page.index(">Basics <") < page.index(">Event <") < page.index(">Event v2 <")


@pytest.mark.parametrize(
    ("options", "families"),
    [
        ({"families": ["event"]}, ["event", "event/v2"]),
        ({"families": ["event/v1"]}, ["event"]),
        ({"families": ["event/v2"]}, ["event/v2"]),
        ({"globs": [NO_LENGTH]}, ["event", "event/v2"]),
        ({"globs": [f"event/{NO_LENGTH}"]}, ["event"]),
        ({"globs": ["event/v1/*"]}, ["event"]),
        ({"globs": ["event/v2/*"]}, ["event/v2"]),
    ],
)
def test_a_filter_names_one_version_or_all(two, options, families):
    assert sorted({case["family"] for case in run(two, **options)["cases"]}) == families


def test_an_unknown_version_is_told_the_known_ones(two):
    with pytest.raises(ToolError, match=r'"event/v3"; choose from event/v1 or event/v2'):
        run(two, families=["event/v3"])


def test_an_updated_list_passes_the_next_run(two, tmp_path):
    options = {"command": "true", "known_failures": tmp_path / "known.yaml"}
    run(two, **options, update_known_failures=True)
    listed = options["known_failures"].read_text()
    assert f"\nevent/v2/{NO_LENGTH}: " in listed and f"event/{NO_LENGTH}" not in listed
    assert exit_status(run(two, **options)) == 0


@pytest.mark.parametrize("prefix", ["", "event/", "event/v1/"])
def test_an_entry_for_v1_does_not_excuse_v2(two, tmp_path, prefix):
    write_files(tmp_path, {"known": f"{prefix}semantic-001-backwards: lax\n"})
    report = run(two, command="true", globs=["semantic-001-*"], known_failures=tmp_path / "known")
    assert [case.get("known") for case in report["cases"]] == ["lax", None]
    assert report["problems"] == []


def test_nothing_changes_for_an_adapter_written_before_v2(one, two, tmp_path):
    options = {
        "adapter": accepting_all("event", log=tmp_path / "log"),
        "families": ["event"],
        "known_failures": tmp_path / "known.yaml",
    }
    before = run(one, **options, update_known_failures=True)
    after = run(two, **options)
    assert exit_status(after) == 0
    assert after["claims"] == before["claims"]
    assert after["cases"][:CASES_A_VERSION] == before["cases"]
    assert [name[:9] for name in names(after, "skipped")] == ["event/v2/"] * CASES_A_VERSION
    assert not any("specVersion" in each["request"] for each in logged(tmp_path, "request"))


@pytest.mark.parametrize(("said", "version"), [("event/v1", None), ("event/v2", "v2")])
def test_an_adapter_is_asked_about_the_version_that_it_names(two, tmp_path, said, version):
    run(two, adapter=accepting_all(said, log=tmp_path / "log"))
    _, *requests = (each["request"] for each in logged(tmp_path, "request"))
    asked = [(each["family"], each.get("specVersion")) for each in requests]
    assert asked == [("event", version)] * CASES_A_VERSION


def test_the_reference_adapter_earns_both_claims(two):
    command = shlex.join([*COMPUTESPEC, "adapter", "--spec", str(two.root)])
    assert earned(run(two, adapter=command, strict=True)) == earned(run(two))


@pytest.mark.parametrize(
    ("stated", "paths"),
    [({}, ["/version"]), ({"specVersion": "v2"}, []), ({"family": "event/v2"}, [])],
)
def test_in_a_request_the_stated_version_decides(two, tmp_path, stated, paths):
    document = write_files(tmp_path, {"a.yaml": event("v2")}) / "a.yaml"
    request = {"op": "validate", "id": "1", "family": "event", "document": str(document)}
    replies = io.BytesIO()
    serve(two, io.BytesIO(json.dumps({**request, "root": None, **stated}).encode()), replies)
    assert [each["path"] for each in json.loads(replies.getvalue())["diagnostics"]] == paths


def test_a_command_is_given_each_version_and_its_bundle(two):
    command = "sh -c 'echo $@ >&2; exit 1' sh {family} {specVersion} {schema}"
    report = run(two, command=command, globs=["structural-001-*"])
    assert [case["evidence"]["stderr"].split() for case in report["cases"]] == [
        ["event", version, f"{two.root}/schemas/dist/event/{version}/event.schema.json"]
        for version in ("v1", "v2")
    ]


def test_a_command_told_only_the_family_is_asked_about_v2_only_by_name(two):
    options = {"command": "false {family}", "globs": ["structural-001-*"], "spec": two.root}
    first, second = run(two, **options)["cases"]
    assert (first["outcome"], second["outcome"]) == ("failed", "skipped")
    assert "{specVersion}" in second["reasons"][0]
    [case] = run(two, **options, families=["event/v2"])["cases"]
    assert main(shlex.split(case["evidence"]["rerun"])[1:]) == 1


@pytest.mark.parametrize(
    ("families", "asked"),
    [((), {"event"}), (["event"], {"event"}), (["event", "event/v2"], {"event", "event/v2"})],
)
def test_a_python_function_is_asked_about_v2_only_by_name(two, tmp_path_factory, families, asked):
    told = []
    test = corpus_test(
        lambda family, *_: told.append(family) or [], families=families, spec=two.root
    )
    [mark] = test.pytestmark
    for parameter in mark.args[1]:
        if parameter.id.endswith("minimal"):
            test(*parameter.values, tmp_path_factory)
    assert len(mark.args[1]) == len(asked) * CASES_A_VERSION
    assert set(told) == asked


def test_a_python_function_that_would_be_asked_nothing_is_refused(two):
    with pytest.raises(ToolError, match="no v1 case is selected"):
        corpus_test(lambda *_: [], corpus=two.root / "conformance/event/v2")


def test_an_index_copied_to_start_a_version_is_refused(one, tmp_path):
    for version in ("v1", "v2"):
        shutil.copytree(one.root / "conformance/event/v1", tmp_path / "event" / version)
    with pytest.raises(ToolError, match=r"v2/cases\.json: lists event/parser-001-comment, as"):
        run(one, corpus=tmp_path)


def test_completion_offers_versions_where_there_is_a_choice(one, two, capsys):
    for specification, offered in ((one, False), (two, True)):
        assert main(["completion", "bash", "--spec", str(specification.root)]) == 0
        assert ("event/v1" in capsys.readouterr().out) == offered


def test_a_foreign_corpus_names_each_version_once(tmp_path, two):
    foreign = (write_tiny(tmp_path / "a", versions=2) / "conformance").rename(tmp_path / "theirs")
    write_files(foreign, {"event/v1/semantic/002-no-length/notes.txt": "Not in ours."})
    lines = render(run(two, corpus=foreign), "text").partition("Profiles earned\n")[2].splitlines()
    assert [line.split("  ")[1] for line in lines[:2]] == ["event v1", "event/v2"]
