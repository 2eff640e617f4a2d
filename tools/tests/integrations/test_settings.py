"""`export --editor` adds to a project's settings and loses nothing."""

import json
import os

import pytest
from hypothesis import given
from hypothesis import strategies as st

from computespec.kit.authoring.editors.project import LARGEST_SETTINGS, SETTINGS, set_up
from computespec.kit.authoring.editors.settings import associate
from computespec.kit.base.errors import ToolError
from computespec.kit.engine.locating import installed
from integrations.programs import run_node
from samples import ITEM
from support import computespec, computespec_json, write_files

OURS = {"./a.json": ["a.yaml", "*.a.yaml", "*.a.json"]}
SETTLED = [
    "",
    "// only a comment",
    "/* a */\r\n",
    "{}",
    "{ // nothing yet\n}",
    '{"a": 1}',
    '{"a": 1 // one\n}',
    '{"a": "// no /* comment */ \\"}", /* a comma, */ }',
    '{\r\n\t"a": [1, {"b": null,},], // caf\u00e9\r\n}\r\n// the end',
    '{"[yaml]": {"yaml.schemas": {}}, "x": -1.5e3}',
    '{"yaml.schemas": {"theirs.json": "t.yaml" /* mine */}, "json.schemas": [{"url": "t"}, 1]}',
    '{"yaml.schemas": {"./a.json": "mine.yaml"}, "json.schemas": [{"url": "./a.json"}]}',
    '{"yaml.schemas": {"./a.json": ["mine.yaml", // mine\n "a.yaml",]}}',
    '{"yaml.schemas": {"first": "f"}, "yaml\\u002eschemas": {"last": "l"}}',
]


def as_vscode_reads(texts):
    script = """return input.map(text => {
        const errors = [], options = {allowTrailingComma: true, allowEmptyContent: true};
        return {value: library.parse(text, errors, options) ?? {}, errors};
    });"""
    readings = run_node("jsonc-parser", script, texts)
    assert not any(each["errors"] for each in readings)
    return [each["value"] for each in readings]


def only_adds(before, after):
    rest = iter(after)
    return all(char in rest for char in before)


def snapshot(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path: (path.read_bytes(), path.stat().st_mtime_ns) for path in files}


def test_vscode_reads_the_old_settings_and_the_new_associations():
    edited = [associate("s", text, OURS) for text in SETTLED]
    for before, after in zip(as_vscode_reads(SETTLED), as_vscode_reads(edited), strict=True):
        assert list(after)[: len(before)] == list(before)
        mine = before.setdefault("yaml.schemas", {}).get("./a.json", [])
        mine = [mine] if isinstance(mine, str) else mine
        before["yaml.schemas"]["./a.json"] = list(dict.fromkeys([*mine, "a.yaml", "*.a.yaml"]))
        others = [each for each in before.get("json.schemas", []) if each != {"url": "./a.json"}]
        before["json.schemas"] = [*others, {"url": "./a.json", "fileMatch": ["*.a.json"]}]
        assert after == before


@pytest.mark.parametrize("text", SETTLED)
def test_text_is_only_added_and_only_once(text):
    edited = associate("s", text, OURS)
    assert only_adds(text, edited)
    assert associate("s", edited, OURS) == edited


@given(st.lists(st.sampled_from([*'{}[],:"\\/*\n 1', "//", '"yaml.schemas"', '"./a.json"'])))
def test_any_text_is_extended_or_refused(pieces):
    text = "{" + "".join(pieces) + "}"
    try:
        edited = associate("s", text, OURS)
    except ToolError as error:
        assert str(error).startswith("s:")
    else:
        assert only_adds(text, edited)


def test_additions_follow_the_files_own_style():
    text = '{\r\n\t"a": 1, // one\r\n}\r\n'
    assert associate("s", text, {"u": ["g.yaml"]}).split("\r\n") == [
        "{",
        '\t"a": 1, // one',
        '\t"yaml.schemas": {',
        '\t\t"u": [',
        '\t\t\t"g.yaml"',
        "\t\t]",
        "\t},",
        "}",
        "",
    ]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ('{\n  "a": 1\n  "b": 2\n}', ':3:3: expected "," or "}", not "b"'),
        ("{'a': 1}", ":1:2: expected a key in double quotes"),
        ('{"a": tru}', ':1:7: expected a value, not "tru"'),
        ('{"a": "b}', "a string that is never closed"),
        ('{"a": "C:\\Users"}', "write a backslash as"),
        ('{"a": 1 /* b}', "a comment that is never closed"),
        ('{"a": 1', "not the end of the file"),
        ("{} {}", "expected the end of the file"),
        ("[]", "the settings must be an object"),
        ('{"yaml.schemas": []}', '"yaml.schemas" must be an object'),
        ('{"json.schemas": {}}', '"json.schemas" must be a list'),
        pytest.param("[" * 100_000, "nested more than", id="deep"),
        pytest.param(" " * (LARGEST_SETTINGS + 1), "larger than the limit", id="large"),
        ("{}".encode("utf-16"), "not UTF-8"),
    ],
)
def test_unusable_settings_are_refused_and_nothing_changes(tmp_path, content, cause):
    before = snapshot(write_files(tmp_path, {SETTINGS: content}))
    with pytest.raises(ToolError, match=r"settings\.json.*nothing was changed") as refusal:
        set_up(installed(), tmp_path)
    assert cause in str(refusal.value)
    assert snapshot(tmp_path) == before


@pytest.mark.parametrize("name", [".vscode", ".computespec", f"{SETTINGS}/file"])
def test_something_in_the_way_is_refused(tmp_path, name):
    before = snapshot(write_files(tmp_path, {name: "mine"}))
    done = computespec("export", "--editor", tmp_path)
    assert (done.returncode, name.removesuffix("/file") in done.stderr) == (2, True)
    assert snapshot(tmp_path) == before


def test_no_bundle_is_written_through_a_link(tmp_path):
    write_files(tmp_path, {"project/a": "", "elsewhere/a": ""})
    (tmp_path / "project/.computespec").symlink_to("../elsewhere")
    with pytest.raises(ToolError, match="through a link"):
        set_up(installed(), tmp_path / "project")
    assert os.listdir(tmp_path / "elsewhere") == ["a"]


def test_the_settings_keep_their_mark_mode_and_link(tmp_path):
    real = (
        write_files(tmp_path, {"shared.json": b"\xef\xbb\xbf{}", ".vscode/a": ""}) / "shared.json"
    )
    real.chmod(0o600)
    (tmp_path / SETTINGS).symlink_to(real)
    set_up(installed(), tmp_path)
    assert real.read_bytes().startswith(b"\xef\xbb\xbf{")
    assert "yaml.schemas" in json.loads(real.read_bytes())
    assert ((tmp_path / SETTINGS).is_symlink(), real.stat().st_mode & 0o777) == (True, 0o600)


def test_a_second_run_writes_only_a_stale_bundle(tmp_path):
    write_files(tmp_path, {**ITEM, SETTINGS: "// mine\n{}"})
    assert computespec("export", "--editor", ".", cwd=tmp_path).returncode == 0
    before = snapshot(tmp_path)
    assert "already up to date" in computespec("export", "--editor", tmp_path).stdout
    assert snapshot(tmp_path) == before
    bundle = ".computespec/listing/v1/listing.schema.json"
    assert set_up(installed(), write_files(tmp_path, {bundle: "{}"})) == [bundle]
    status, report = computespec_json("validate", ".", cwd=tmp_path)
    assert (status, len(report["results"])) == (0, len(ITEM)), "what it wrote is no document"
