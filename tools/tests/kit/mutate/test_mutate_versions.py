"""`mutate` on a family with two major versions that both have cases."""

import shutil

import pytest

from computespec.kit.authoring.generated import refresh
from computespec.kit.engine.specification import Specification
from computespec.kit.mutate.family_run import mutate
from support import assert_fits, computespec_json, write_files
from tiny import write_tiny

EXCUSE = {"excused": [{"at": "#/properties/title", "edits": ["drop maxLength"], "reason": "No."}]}


@pytest.fixture
def root(tmp_path):
    return write_tiny(tmp_path, versions=2)


def survivors(report):
    return {(each["family"], each["at"], each["edit"]) for each in report["survivors"]}


def mutated(root, **options):
    refresh(Specification(root))
    return mutate(Specification(root).families, **options)


@pytest.mark.parametrize(("version", "label"), [("v1", "event"), ("v2", "event/v2")])
def test_no_case_of_one_version_catches_a_mutant_of_the_other(root, version, label):
    assert survivors(mutated(root)) == set()
    shutil.rmtree(root / "conformance/event" / version / "semantic")
    assert survivors(mutated(root)) == {(label, "EVENT-TIME-001", "switch off")}


@pytest.mark.parametrize(
    ("name", "keys"), [("event/v2", ["event/v2"]), ("event", ["event/v1", "event/v2"])]
)
def test_a_name_picks_one_version_or_all(root, name, keys):
    status, report = computespec_json("mutate", "--family", name, cwd=root)
    assert_fits(report, "mutate")
    assert (status, list(report["families"])) == (0, keys)


def test_excuses_and_drafts_belong_to_one_version(root):
    shutil.rmtree(root / "conformance/event/v2/structural/003-title-too-long")
    write_files(root, {"conformance/event/v1/excused-mutants.yaml": EXCUSE})
    report = mutated(root, write=True)
    assert ("event/v2", "#/properties/title", "drop maxLength") in survivors(report)
    (problem,) = report["problems"]
    assert problem.startswith("conformance/event/v1/excused-mutants.yaml: remove the excuse")
    drafts = [each["draft"] for each in report["survivors"] if "draft" in each]
    assert drafts and all(each.startswith("conformance/event/v2/") for each in drafts)
