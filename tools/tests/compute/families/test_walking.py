"""A walk passes over other tools' files, and never over a broken one of ours."""

import json
import os

import pytest

from computespec import validate
from samples import COMPONENT, ITEM, LISTING
from support import REPOSITORY, write_files

RECEIPT = json.loads((REPOSITORY / "examples/receipt/minimal.json").read_text())
COVERAGE = "schema: coverage/1\ncompute:\n  - {cluster: easley, jobs: [slurm-1]}\n"
FOREIGN = {
    ".github/workflows/component-ci.yml": "on: [pull_request]\njobs: {build: {}}\n",
    "chart/templates/listing.yaml": "{{ range .Values.all }}\nkind: Job\n{{ end }}\n",
    "chart/templates/component.yaml": "kind: Job\nmetadata:\n  name: {{ .a }}\nspec: {}\n",
    "deploy/components/blank.yml": "",
    "deploy/components/web.yaml": "apiVersion: v1\nkind: Pod\nmetadata: {}\nspec: {}\n",
    "deploy/components/sites.yaml": "- hosts: all\n",
    "backstage/web.component.yaml": "apiVersion: b.io/v1\nkind: Component\nmetadata: {}\nspec: {}",
    "oam/component.yaml": "apiVersion: oam/v1\nkind: Component\nmetadata: {}\nspec: {workload: {}}",
    "pipeline/component.yaml": "name: Train\nimplementation: {container: {}}\n",
    "home/blueprint.yaml": "blueprint: {name: Lamp}\ntrigger: !input sensor\n",
    "blog/listing.yml": "- title: First\n",
    "ui5.yaml": 'specVersion: "4.0"\nmetadata: {name: app}\ntype: application\n',
    "subgraph.yaml": "specVersion: 1.0.0\ndataSources:\n  - kind: ethereum\n",
    "substreams.yaml": "specVersion: v0.1.0\nmodules: &all []\n",
    "chain.json": {"specName": "node", "specVersion": 100},
    "bom.json": {"bomFormat": "CycloneDX", "specVersion": "1.6", "components": ["x" * 1_100_000]},
    "design/button.json": {"kind": "COMPONENT", "name": "Button"},
    "go/coverage.yaml": "package: 80\ntotal: 90\n",
    "record.json": {"schema": "build/1", "job_id": "7"},
}
BROKEN = {
    "empty": "",
    "ill-formed": "a: [",
    "binary": bytes(range(256)),
    "no envelope": "title: Notes\n",
    "a template": "{{ body }}\n",
}


def verdicts(folder, files, *paths, **options):
    report = validate(*(paths or [write_files(folder, files)]), **options)
    assert report["errors"] == []
    return {os.path.relpath(each["file"], folder): each["valid"] for each in report["results"]}


@pytest.mark.parametrize("item", ["notes/", ""], ids=["beside", "around"])
def test_other_tools_files_are_passed_over_and_counted(tmp_path, item):
    ours = {name.replace("notes/", item): text for name, text in ITEM.items()}
    ours["deploy/components/ours.yaml"] = LISTING
    assert verdicts(tmp_path / "notes", FOREIGN | ours) == dict.fromkeys(ours, True)
    assert validate(tmp_path)["passedOver"]["others"] == len(FOREIGN)


def test_a_named_file_is_judged_unless_a_hook_named_it(tmp_path):
    path = write_files(tmp_path, FOREIGN) / "pipeline/component.yaml"
    assert verdicts(tmp_path, {}, path) == {"pipeline/component.yaml": False}
    assert verdicts(tmp_path, {}, path, changed=True) == {}


@pytest.mark.parametrize("content", BROKEN.values(), ids=BROKEN)
@pytest.mark.parametrize(
    "name", ["blueprint.yaml", "listing.yaml", "components/app.yaml", "component-db.yml"]
)
def test_in_an_item_a_name_is_enough(tmp_path, name, content):
    assert verdicts(tmp_path, ITEM | {f"notes/{name}": content})[f"notes/{name}"] is False


def test_our_components_make_an_item_of_a_folder_whose_blueprint_is_past_telling(tmp_path):
    files = {"blueprint.yaml": "title: Notes\n", "components/app.yaml": COMPONENT}
    assert verdicts(tmp_path, files)["blueprint.yaml"] is False


@pytest.mark.parametrize("version", ["v1", "v2"])
@pytest.mark.parametrize(
    "spoil",
    [
        lambda text: text.replace("specVersion", "apiVersion"),
        lambda text: text.replace("specVersion", "specversion") + "a: [",
        lambda text: text.replace("kind: COMPONENT", "kind: Component"),
        lambda text: text.replace(": v", ": ").replace("kind: COMPONENT", "kind: component"),
        lambda text: text.replace("kind: COMPONENT", "kind: SERVICE"),
        lambda text: text.replace("\n  ", "\n\t"),
        lambda text: text[:15],
        lambda text: "kind: COMPONENT\n",
        lambda text: f"<<<<<<< HEAD\n{text}=======\n>>>>>>> theirs\n",
        lambda text: f"{text}---\n{text}",
        lambda text: "#" * 70_000 + f"\n{text}" + "#" * 1_000_000,
        lambda text: '{"kind":"COMPONENT","metadata":{',
    ],
)
def test_our_content_is_enough_under_any_name(tmp_path, spoil, version):
    text = spoil(COMPONENT.replace("v1", version))
    assert verdicts(tmp_path, {"any.yaml": text}) == {"any.yaml": False}


def test_a_name_and_our_fields_are_enough(tmp_path):
    text = "".join(LISTING.splitlines(keepends=True)[2:])
    assert verdicts(tmp_path, {"a.listing.yaml": text}) == {"a.listing.yaml": False}


def test_a_link_to_nothing_among_other_tools_files_is_no_error(tmp_path):
    (write_files(tmp_path, FOREIGN) / "deploy/components/gone.yaml").symlink_to("nowhere")
    assert verdicts(tmp_path, {}) == {}


@pytest.mark.parametrize("tag", ["lower-reciept/1", "Lower-Receipt/1", "receipt", "", 1])
@pytest.mark.parametrize("name", [".lean-receipts/run.json", "run.json"])
def test_a_receipt_is_checked_whatever_its_tag(tmp_path, name, tag):
    assert verdicts(tmp_path, {name: RECEIPT | {"schema": tag}}) == {name: False}


def test_only_lean_pkgs_own_tags_excuse_a_record_of_a_commit(tmp_path):
    files = {
        ".lean-receipts/0123456789ab-stages.json": {"schema": "comparator-stages/1", "job_id": "1"},
        ".lean-receipts/0123456789ab-gha-1-1.sigstore.json": {"mediaType": "bundle"},
        ".lean-receipts/0123456789ab-other.json": {"schema": "comparator-reciept/2"},
    }
    assert verdicts(tmp_path, files) == {".lean-receipts/0123456789ab-other.json": False}


def test_a_packages_history_is_passed_over(tmp_path):
    files = {
        ".lean-receipts/0123456789ab-comparator.replaced-20300101T000000Z.json": RECEIPT,
        ".lean-receipts/inputs/coverage.yaml": COVERAGE,
        ".lean-receipts/coverage.yaml": COVERAGE,
    }
    assert verdicts(tmp_path, files) == {}


def test_a_coverage_file_that_only_names_its_package_is_ours(tmp_path):
    assert verdicts(tmp_path, {"coverage.yaml": "package: primes\n"}) == {"coverage.yaml": True}


@pytest.mark.parametrize("content", ["", "a: [", "compute: 1\n"])
def test_a_coverage_files_name_is_enough_only_in_a_package(tmp_path, content):
    assert verdicts(tmp_path, {"coverage.yaml": content}) == {}
    assert verdicts(tmp_path, {"lean-toolchain": ""}) == {"coverage.yaml": False}
