"""A requirement that cannot be decided is named, and one that has nothing to decide is not."""

import json

import pytest

from computespec import validate
from computespec.kit.base.trees import DISK, Memory
from computespec.kit.conform.corpus.folders import cases_on_disk
from computespec.kit.conform.corpus.staging import stage
from computespec.kit.engine.locating import installed
from computespec.kit.engine.pipeline import examine
from computespec.kit.validate.text import text_lines
from samples import BLUEPRINT, COMPONENT, ITEM, LISTING
from support import REPOSITORY, assert_fits, write_files

PUBLISHED = "7c9e6679-7425-40de-944b-e07fc1f90ae7\n      componentVersion: 1"
FROM_A_CATALOG = BLUEPRINT.replace("./components/app.yaml", PUBLISHED)
WIRED = "      connections: {url: {fromRole: app, fromOutput: url}}\n"
OF_AN_ITEM = {"BP-ID-001", "BP-ID-002", "BP-ID-003"}
OF_A_PACKAGE = {"COV-PROFILE-001", "COV-README-001", "COV-README-002"}
OF_A_WIRE = {"BP-CONN-002", "BP-CONN-003", "BP-CONN-005", "BP-CONN-006"}
OF_A_LOCAL_NODE = {"BP-REF-004", "BP-REF-005", "BP-CONN-004"}


def lacking(result, needs):
    return {each["requirement"] for each in result["deferred"] if each["needs"] == needs}


def alone(family, text):
    result = examine(installed().family(f"{family}/v1"), Memory({"/d": text.encode()}), "/d").result
    assert result["valid"], result["diagnostics"]
    return result


def coverage(site, job):
    return json.dumps({"schema": "coverage/1", "compute": [{"cluster": site, "jobs": [job]}]})


@pytest.mark.parametrize("name", ["blueprint", "listing", "coverage", "receipt", "site-profile"])
def test_whatever_only_a_root_reveals_is_deferred_without_one(name, tmp_path):
    family, revealed = installed().family(f"{name}/v1"), set()
    for case in cases_on_disk(family):
        if case.phase == "semantic" and case.document is not None:
            document, root = stage(case, tmp_path / case.id)
            rooted, rootless = (examine(family, DISK, document, at).result for at in (root, None))
            found, still_found = (
                {each["requirement"] for each in result["diagnostics"]}
                for result in (rooted, rootless)
            )
            assert found - still_found <= lacking(rootless, "root"), case.id
            assert lacking(rooted, "root") == set(), case.id
            revealed |= found - still_found
    assert revealed


@pytest.mark.parametrize(
    ("family", "text", "expected"),
    [
        ("blueprint", BLUEPRINT, OF_AN_ITEM | OF_A_LOCAL_NODE),
        ("blueprint", BLUEPRINT + WIRED, OF_AN_ITEM | OF_A_LOCAL_NODE | OF_A_WIRE),
        ("blueprint", FROM_A_CATALOG + WIRED, OF_AN_ITEM),
        ("component", COMPONENT, set()),
        ("listing", LISTING, {"LIST-ID-001", "LIST-ID-002"}),
        (
            "listing",
            LISTING + "  icon: media/icon.png\n",
            {"LIST-ID-001", "LIST-ID-002", "LIST-MEDIA-001", "LIST-MEDIA-002"},
        ),
        ("coverage", '{"schema": "coverage/1"}', OF_A_PACKAGE),
        (
            "coverage",
            coverage("own", "slurm-1"),
            OF_A_PACKAGE | {"COV-SITE-003", "COV-BACK-001", "COV-BACK-003"},
        ),
    ],
)
def test_only_what_the_document_gives_cause_for_waits_for_a_root(family, text, expected):
    assert lacking(alone(family, text), "root") == expected


def test_a_published_reference_waits_for_a_catalog():
    of_the_node = {"BP-SIZE-003", "BP-REF-008", "BP-REF-009", "BP-CONN-004"}
    assert lacking(alone("blueprint", FROM_A_CATALOG), "catalog") == of_the_node
    assert lacking(alone("blueprint", FROM_A_CATALOG + WIRED), "catalog") == of_the_node | OF_A_WIRE


@pytest.mark.parametrize(
    ("name", "text", "needs"),
    [
        ("component", COMPONENT, "catalog"),
        ("slurm-read", (REPOSITORY / "examples/slurm-read/status.json").read_text(), "server"),
    ],
)
def test_every_capability_requirement_is_deferred(name, text, needs):
    requirements = installed().family(f"{name}/v1").requirements.values()
    expected = {each["id"] for each in requirements if each["phase"] == "capability"}
    assert lacking(alone(name, text), needs) == expected != set()


def test_a_catalog_decides_the_size(tmp_path):
    offer = {"computeProfiles": [{"slug": "general.standard.small"}]}
    blueprint = write_files(tmp_path, {**ITEM, "offer.json": offer}) / "notes/blueprint.yaml"
    report = validate(blueprint)
    assert_fits(report, "validate")
    assert report["results"][0]["deferred"] == [{"requirement": "BP-SIZE-003", "needs": "catalog"}]
    assert validate(blueprint, catalog=tmp_path / "offer.json")["results"][0]["deferred"] == []


def test_the_text_has_one_line_for_all_that_lack_a_root(tmp_path, monkeypatch):
    monkeypatch.chdir(write_files(tmp_path, {"a.listing.yaml": LISTING, "b.listing.yaml": LISTING}))
    assert list(text_lines(validate("."), installed())) == [
        "a.listing.yaml (and 1 other file): 2 rules not checked without the neighbouring files: "
        "LIST-ID-001 and LIST-ID-002",
        "  A file sees its neighbours only if it is named listing.yaml.",
        "2 documents checked: 2 valid",
    ]


def test_the_text_of_a_whole_item_is_its_summary_alone(tmp_path):
    report = validate(write_files(tmp_path, ITEM))
    assert list(text_lines(report, installed())) == ["3 documents checked: 3 valid"]
