"""An editor holds each document to the major version that it names."""

import json

import pytest

from computespec.kit.authoring.editors.catalog import CATALOG
from computespec.kit.authoring.editors.project import SETTINGS, set_up
from computespec.kit.authoring.generated import refresh
from computespec.kit.engine.specification import Specification
from integrations.language_server import editor_on
from integrations.programs import run_node
from support import edit_json, replace_in
from tiny import add_second_version, event, write_tiny

URL = "./.computespec/event/event.schema.json"
LONG = "x" * 15


@pytest.fixture(scope="module")
def root(tmp_path_factory):
    folder = write_tiny(tmp_path_factory.mktemp("almanac"))
    replace_in(folder / "computespec.toml", '"*.event.yaml"', '"*.event.yaml", "*.event.json"')
    return folder


@pytest.fixture(scope="module")
def project(root, tmp_path_factory):
    """Set up while there was one version, given a glob of its own, and set up again."""
    folder = tmp_path_factory.mktemp("a diary")
    set_up(Specification(root), folder)
    replace_in(folder / SETTINGS, '"*.event.yaml"', '"*.event.yaml", "mine.yaml"')
    add_second_version(root)
    edit_json(
        root / "schemas/src/event/v2/event.schema.json",
        lambda schema: schema["properties"].update(venue={"description": "Where it is held."}),
    )
    refresh(Specification(root))
    set_up(Specification(root), folder)
    return folder


@pytest.fixture(scope="module")
def editor(project):
    with editor_on(project) as running:
        yield running


def test_an_earlier_set_up_is_carried_over_with_the_users_globs(root, project):
    assert json.loads((project / SETTINGS).read_text()) == {
        "yaml.schemas": {URL: ["*.event.yaml", "mine.yaml"]},
        "json.schemas": [{"url": URL, "fileMatch": ["*.event.json"]}],
    }
    assert set_up(Specification(root), project) == []


def test_the_catalog_leads_to_the_same_schema(root, project):
    [entry] = json.loads((root / CATALOG).read_text())["schemas"]
    assert (root / "schemas" / entry["url"]).read_bytes() == (project / URL).read_bytes()
    assert (entry["name"], list(entry["versions"])) == ("almanac event", ["v1", "v2"])


@pytest.mark.parametrize(
    ("name", "text", "expected"),
    [
        ("a", event("v1"), None),
        ("b", event("v1", title=LONG), "maximum length of 10"),
        ("c", event("v2", title=LONG), None),
        ("d", event("v2", title=LONG * 2), "maximum length of 20"),
        ("e", event("v3"), '"v1", "v2"'),
        ("f", event(None), 'Missing property "version"'),
    ],
)
def test_the_documents_own_version_decides_what_is_underlined(editor, name, text, expected):
    messages = [each["message"] for each in editor.open(f"{name}.event.yaml", text)]
    assert [expected in message for message in messages] == ([True] if expected else [])


@pytest.mark.parametrize("version", ["v1", "v2"])
def test_completions_are_those_of_the_documents_version(editor, version):
    editor.open(f"{version}.event.yaml", event(version))
    items = editor.ask("completion", f"{version}.event.yaml", 4, 0)["items"]
    assert ("venue" in {item["label"] for item in items}) == (version == "v2")


def test_the_json_service_picks_the_version_too(project):
    script = """
        const read = async uri => require("fs").readFileSync(new URL(uri), "utf8");
        const workspaceContext = {resolveRelativePath: (path, base) => new URL(path, base).href};
        const service = library.getLanguageService({schemaRequestService: read, workspaceContext});
        service.configure({validate: true, schemas: [{uri: input.uri, fileMatch: ["*.json"]}]});
        return Promise.all(input.texts.map(text => {
            const document = library.TextDocument.create("file:///a.json", "json", 1, text);
            return service.doValidation(document, service.parseJSONDocument(document));
        }));
    """
    documents = [{"version": each, "title": LONG, "start": 1, "end": 2} for each in ("v1", "v2")]
    given = {"uri": (project / URL).as_uri(), "texts": list(map(json.dumps, documents))}
    first, second = run_node("vscode-json-languageservice", script, given)
    assert (["length of 10" in each["message"] for each in first], second) == ([True], [])
