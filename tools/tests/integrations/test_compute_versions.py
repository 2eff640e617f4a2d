"""Editors, hooks, SARIF and `explain` serve a compute document by its own `specVersion`."""

import json

import pytest

from computespec import validate
from computespec.cli.main import main
from integrations.language_server import editor_on
from samples import BLUEPRINT, BLUEPRINT_V2, COMPONENT, COMPONENT_V2, ITEM, ITEM_V2
from support import write_files

SWAPPED = {"v1": "v2", "v2": "v1"}


@pytest.fixture(scope="module")
def editor(tmp_path_factory):
    folder = tmp_path_factory.mktemp("project")
    assert main(["export", "--editor", str(folder)]) == 0
    with editor_on(folder) as running:
        yield running


@pytest.mark.parametrize("name", ITEM)
@pytest.mark.parametrize(("version", "item"), [("v1", ITEM), ("v2", ITEM_V2)], ids=["v1", "v2"])
def test_a_document_is_underlined_only_under_another_version(editor, name, version, item):
    text = item[name]
    assert editor.open(f"own-{version}/{name}", text) == []
    assert editor.open(f"other-{version}/{name}", text.replace(version, SWAPPED[version], 1))
    [underline] = editor.open(f"unknown-{version}/{name}", text.replace(version, "v3", 1))
    assert '"v1", "v2"' in underline["message"]


def test_a_bad_profile_is_underlined(editor):
    [underline] = editor.open("bad/blueprint.yaml", BLUEPRINT_V2.replace("small", "Huge"))
    line = BLUEPRINT_V2.splitlines()[underline["range"]["start"]["line"]]
    assert line.strip() == "profile: general.standard.small"


@pytest.mark.parametrize(
    ("text", "own", "others"),
    [(BLUEPRINT, "connections", "volumes"), (BLUEPRINT_V2, "volumes", "connections")],
    ids=["v1", "v2"],
)
def test_a_node_is_offered_the_fields_of_its_version(editor, text, own, others):
    name = f"{own}/blueprint.yaml"
    editor.open(name, text + "      ")
    items = editor.ask("completion", name, text.count("\n"), 6)["items"]
    labels = {item["label"] for item in items}
    assert (own in labels, others in labels) == (True, False)


def write_both(folder):
    write_files(folder / "old", ITEM)
    return write_files(folder / "new", ITEM_V2).parent


def test_a_changed_component_brings_in_its_item_in_either_version(tmp_path, monkeypatch):
    monkeypatch.chdir(write_both(tmp_path))
    spares = {"old/notes/spare.yaml": COMPONENT, "new/notes/spare.yaml": COMPONENT_V2}
    write_files(tmp_path, spares)
    results = validate(*spares, changed=True)["results"]
    invalid = {(each["file"], each["specVersion"]) for each in results if not each["valid"]}
    assert invalid == {("old/notes/blueprint.yaml", "v1"), ("new/notes/blueprint.yaml", "v2")}


def test_sarif_leads_each_result_to_the_prose_of_its_version(tmp_path, capsys):
    for listing in write_both(tmp_path).glob("*/notes/listing.yaml"):
        listing.write_text(listing.read_text().replace("slug: notes", "slug: other"))
    assert main(["validate", "--format", "sarif", str(tmp_path)]) == 1
    [run] = json.loads(capsys.readouterr().out)["runs"]
    new, old = map(json.dumps, run["results"])
    assert ("spec/core/v2/spec.md#items" in new, "/v1/" in new) == (True, False)
    assert ("spec/listing/v1/spec.md#identity" in old, "/v2/" in old) == (True, False)


def test_explain_keeps_the_two_rules_of_one_id_apart(capsys):
    for name, code in [
        ("v1/LIST-MEDIA-003", "ERR_DUPLICATE_MEDIA_BASENAME"),
        ("v2/LIST-MEDIA-003", "ERR_DUPLICATE_MEDIA_PATH"),
    ]:
        assert main(["explain", name]) == 0
        shown = capsys.readouterr().out
        assert shown.count("ERR_DUPLICATE_MEDIA_") == shown.count(code) > 0
