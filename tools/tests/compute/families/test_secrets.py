"""No output shows a sensitive value, whatever the file is taken for and however it is broken."""

import json
import random
from pathlib import Path

import pytest
import yaml

from computespec import validate
from computespec.cli.main import main
from samples import BLUEPRINT_V2, COMPONENT, COMPONENT_V2, ITEM_V2
from support import write_files

SECRET = "hunter2"
SLIPS = 100
INPUTS = COMPONENT_V2 + "  contract:\n    inputs:\n"
PASSWORD = INPUTS + "      password:\n        target: {envVar: PASSWORD}\n"
TYPED = PASSWORD + "        schema: {type: string}\n"
MARKED = TYPED + "        sensitive: true\n"
AUTH = COMPONENT_V2 + "    health:\n      liveness:\n        http:\n          auth:\n"
BINDINGS = BLUEPRINT_V2 + "      bindings:\n"
PARAMETERS = BINDINGS + "        password: {parameter: password}\n  parameters:\n"

DOCUMENTS = {
    "v1": COMPONENT + f"    envVars: [{{key: a, value: {{isSensitive: true, value: {SECRET}}}}}]\n",
    "default": MARKED + f"        default: {SECRET}\n",
    "default over lines": MARKED + f"        default: |\n          a\n          {SECRET}\n",
    "misspelt default": MARKED + f"        defualt: {SECRET}\n",
    "default indented too little": MARKED + f"      default: {SECRET}\n",
    "default indented too much": MARKED + f"          default: {SECRET}\n",
    "default far to the left": MARKED + f"    default: {SECRET}\n",
    "repeated default": MARKED + f"        default: a\n        default: {SECRET}\n",
    "unclosed quote": MARKED + f'        default: "{SECRET}\n',
    "read as a tag": MARKED + f"        default: !{SECRET}\n",
    "read as an alias": MARKED + f"        default: *{SECRET}\n",
    "beside a large number": INPUTS + f"      a: {{sensitive: true, default: {SECRET}, b: 1e99}}\n",
    "cut by a comma": INPUTS + f"      a: {{sensitive: true, default: a,{SECRET}}}\n",
    "no space after the colon": INPUTS + f"      a: {{sensitive: true, default:{SECRET}}}\n",
    "mark without its colon": TYPED + f"        sensitive true\n        default: {SECRET}\n",
    "misspelt mark": INPUTS + f"      a: {{sensitve: true, default: {SECRET}}}\n",
    "input read as text": INPUTS + f"      a:{{sensitive:true, default:{SECRET}}}\n",
    "choices beside a default": PASSWORD
    + f"        sensitive: true\n        schema: {{type: string, enum: [{SECRET}]}}\n"
    + "        default: a\n",
    "mark in quotes": INPUTS + f'      a: {{sensitive: "true", default: {SECRET}}}\n',
    "mark in the schema": INPUTS + f"      a: {{schema: {{sensitive: true}}, default: {SECRET}}}\n",
    "choices": PASSWORD + f"        sensitive: true\n        schema: {{enum: {SECRET}}}\n",
    "output": COMPONENT_V2
    + f"  contract:\n    outputs:\n      a:\n        sensitive: true\n        from: {SECRET}\n",
    "probe": AUTH + f"            bearer: {{token: {{value: {SECRET}}}}}\n",
    "bare password": AUTH + f"            basic:\n              password: {SECRET}\n",
    "broken probe": AUTH + f"            bearer: {{token: {{value: {SECRET}}}\n",
    "build secret": COMPONENT_V2 + f"    build:\n      secrets:\n        TOKEN: {SECRET}\n",
    "repository": COMPONENT_V2 + f"      git: {{repositoryURL: 'https://{SECRET}@example.org'}}\n",
    "binding": BINDINGS + f"        password:\n          value: {SECRET}\n",
    "bare binding": BINDINGS + f"        password: {SECRET}\n",
    "bindings as a list": BINDINGS + f"        - password: {SECRET}\n",
    "misspelt bindings": BLUEPRINT_V2 + f"      bindngs: {{password: {{value: {SECRET}}}}}\n",
    "binding indented too little": BINDINGS + f"        password:\n      value: {SECRET}\n",
    "broken binding": BINDINGS + f'        password: {{value: "{SECRET}}}\n',
    "parameter": PARAMETERS + f"    password:\n      default: {SECRET}\n",
    "bare parameter": PARAMETERS + f"    password: {SECRET}\n",
}
NAMES = ["listing.yaml", "blueprint.yaml", "component.yaml", "a.slurm-read.yaml"]


@pytest.mark.parametrize("version", ["v1", "v2", "v3"])
@pytest.mark.parametrize("document", DOCUMENTS)
def test_no_result_holds_the_secret(tmp_path, document, version):
    text = f"specVersion: {version}\n" + DOCUMENTS[document].partition("\n")[2]
    item = write_files(tmp_path, ITEM_V2 | {"notes/components/app.yaml": MARKED}) / "notes"
    for name in NAMES:
        write_files(item, {name: text})
        families = (None, "component", "blueprint", "receipt")
        printed = json.dumps([validate(item / name, family=family) for family in families])
        assert ("ERR_" in printed, SECRET in printed) == (True, False), name


@pytest.mark.parametrize("output", ["text", "json", "sarif", "junit", "github"])
def test_no_format_holds_the_secret(tmp_path, capsys, output):
    files = {f"{number}/listing.yaml": text for number, text in enumerate(DOCUMENTS.values())}
    assert main(["validate", "--format", output, str(write_files(tmp_path, files))]) == 1
    printed = capsys.readouterr()
    assert "ERR_" in printed.out
    assert SECRET not in printed.out + printed.err


def test_the_harmless_lines_of_a_sensitive_input_are_shown(tmp_path):
    text = MARKED.replace("PASSWORD", "not a name")
    [result] = validate(write_files(tmp_path, {"component.yaml": text}))["results"]
    [only] = result["diagnostics"]
    assert "not a name" in only["message"]
    assert "not a name" in only["source"]


INTACT = {
    "notes/blueprint.yaml": BLUEPRINT_V2.replace(
        "spec:\n",
        f"spec:\n  parameters:\n    password:\n      default: {SECRET}\n",
    ),
    "notes/blueprint.yml": BINDINGS + f'        password: {{value: "{SECRET}"}}\n',
    "notes/components/app.yaml": MARKED + f"        default: {SECRET}\n        required: false\n",
    "component.yaml": AUTH + f"            bearer:\n              token: {{value: '{SECRET}'}}\n",
    "v1.component.yaml": DOCUMENTS["v1"],
    "parameters.blueprint.json": json.dumps(
        yaml.safe_load(PARAMETERS + f"    password:\n      default: {SECRET}\n"), indent=1
    ),
}


def slipped(text, chance):
    """The text with one typing slip, most often near the secret, which itself stays whole."""
    text = text.replace(SECRET, "\0")
    near = text.index("\0") + chance.randint(-40, 10)
    at = min(near, len(text) - 1) if chance.random() < 0.7 else chance.randrange(len(text))
    typed = chance.choice([*" \t\n:-,#\"'@`*&!|>%?{}[]x", "  ", ": ", "- ", ""])
    return (text[:at] + typed + text[at + chance.choice([0, 0, 1, 2]) :]).replace("\0", SECRET)


@pytest.mark.parametrize("name", INTACT)
def test_no_typing_slip_prints_the_secret_in_any_format(tmp_path, capsys, name):
    chance = random.Random(name)
    texts = [slipped(INTACT[name], chance) for _ in range(SLIPS)]
    files = {f"{number}/{name}": text for number, text in enumerate(texts)}
    write_files(tmp_path, files)
    for output in ("json", "text", "sarif", "junit", "github"):
        main(["validate", "--jobs=1", "--format", output, *(str(tmp_path / f) for f in files)])
        printed = "".join(capsys.readouterr())
        if output == "json":
            results = json.loads(printed.splitlines()[0])["results"]
            assert sum(each["phase"] == "parser" for each in results) > SLIPS / 10
            leaks = [each["file"] for each in results if SECRET in json.dumps(each)]
            assert [Path(each).read_text() for each in leaks] == []
        assert SECRET not in printed
