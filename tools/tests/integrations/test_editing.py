"""What a person sees while typing, with the settings that `export --editor` wrote."""

import json
import re

import pytest

from computespec import validate
from computespec.kit.authoring.editors.catalog import CATALOG, editor_catalog
from computespec.kit.engine.locating import installed
from integrations.language_server import editor_on
from integrations.programs import run_node
from samples import BLUEPRINT, COMPONENT
from support import REPOSITORY, computespec

# Where each family's documents are kept in a project.
HOMES = {
    "blueprint": "blueprint.yaml",
    "component": "components/web.yaml",
    "coverage": "coverage.yaml",
    "listing": "listing.yaml",
    "site-profile": "lean-pkg-sites/centre.yaml",
    "slurm-read": "call.slurm-read.yaml",
}
JSON_HOMES = {
    "receipt": ".lean-receipts/0123456789ab-slurm-42.json",
    "slurm-read": "call.slurm-read.json",
}
SIZE_LINE = BLUEPRINT.splitlines().index("      size: general.standard.small")


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    folder = tmp_path_factory.mktemp("a project")
    assert computespec("export", "--editor", folder).returncode == 0
    return folder


@pytest.fixture(scope="module")
def editor(project):
    with editor_on(project) as running:
        yield running


def examples(family):
    results = validate(REPOSITORY / "examples", family=family)["results"]
    texts = [(REPOSITORY / each["file"]).read_text() for each in results if each["valid"]]
    assert len(texts) > 3
    return texts


def test_a_bad_size_is_underlined(editor):
    [underline] = editor.open("bad/blueprint.yaml", BLUEPRINT.replace("small", "huge"))
    start, end = underline["range"]["start"], underline["range"]["end"]
    assert (start["line"], start["character"], end["character"]) == (SIZE_LINE, 12, 33)


def test_hover_explains_a_pin(editor):
    text = BLUEPRINT + "      advanced:\n        cpuArchitecture: [arm64]\n"
    assert editor.open("pin/blueprint.yaml", text) == []
    hover = editor.ask("hover", "pin/blueprint.yaml", SIZE_LINE + 2, 10)
    assert "only on a host with one of these CPU architectures" in hover["contents"]["value"]


def test_sizes_are_offered_with_no_claim_that_any_is_available(editor):
    editor.open("size/blueprint.yaml", BLUEPRINT.replace("general.standard.small", ""))
    items = editor.ask("completion", "size/blueprint.yaml", SIZE_LINE, 12)["items"]
    labels = {item["label"] for item in items}
    assert {"general.standard.small", "gpu.premium.xlarge"} <= labels
    assert all(re.fullmatch(r"[a-z]+\.[a-z]+\.[a-z]+", label) for label in labels)
    hover = editor.ask("hover", "size/blueprint.yaml", SIZE_LINE, 8)
    assert "do not say that any is available" in hover["contents"]["value"]


def test_every_family_has_a_home():
    assert {*HOMES, *JSON_HOMES} == {family.name for family in installed().families}


@pytest.mark.parametrize("family", HOMES)
def test_valid_examples_get_no_underline(editor, family):
    assert editor.open(f"{family}/{HOMES[family]}", "[]"), "no schema applies there"
    for number, text in enumerate(examples(family)):
        assert editor.open(f"{family}/{number}/{HOMES[family]}", text) == []


def test_a_component_named_like_another_family_is_a_component(editor):
    assert editor.open("named/components/listing.yaml", COMPONENT) == []
    assert editor.open("named/listing.yaml", COMPONENT)


def test_other_files_are_left_alone(editor):
    assert editor.open("compose.yaml", "services: {}") == []


@pytest.mark.parametrize("family", JSON_HOMES)
def test_the_json_service_underlines_only_what_is_wrong(project, family):
    script = """
        const read = async uri => require("fs").readFileSync(new URL(uri), "utf8");
        const service = library.getLanguageService({schemaRequestService: read});
        const schemas = input.schemas.map(s => ({...s, uri: new URL(s.url, input.root).href}));
        service.configure({validate: true, schemas});
        return Promise.all(input.texts.map(text => {
            const document = library.TextDocument.create(input.root + input.name, "json", 1, text);
            return service.doValidation(document, service.parseJSONDocument(document));
        }));
    """
    schemas = json.loads((project / ".vscode/settings.json").read_bytes())["json.schemas"]
    texts = ["[]", *(text for text in examples(family) if text.startswith("{"))]
    given = {"root": f"{project.as_uri()}/", "schemas": schemas, "name": JSON_HOMES[family]}
    wrong, *valid = run_node("vscode-json-languageservice", script, {**given, "texts": texts})
    assert any("object" in each["message"] for each in wrong)
    assert valid == [[]] * len(valid)


def test_the_catalog_leads_to_each_bundle():
    catalog = json.loads(dict(editor_catalog(installed()))[CATALOG])
    entries = {entry["name"]: entry for entry in catalog["schemas"]}
    folder = (REPOSITORY / CATALOG).parent
    for family in installed().families:
        entry = entries[f"computespec {family.name}"]
        assert folder / entry["versions"][family.version] == family.bundle_path
        assert (folder / entry["url"]).is_file()
        assert set(entry["fileMatch"]) >= set(family.settings.globs)
        assert entry["description"] != family.name
