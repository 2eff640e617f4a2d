"""The corpus itself is put to it by tools/implementations.py. These are inputs that no case has."""

import json
import os
import random
import re
import sys

import pytest

from node_adapter import FOLDER, diagnostics_of, disagreements
from support import REPOSITORY

YAML_TEXTS = [
    "{.nan: a, .NaN: b}",
    "{-0: a, 0.0: b}",
    "{9007199254740993: a, 9007199254740992.0: b}",
    "{1: a, true: b, '1': c}",
    "{[a]: 1, [a]: 2}",
    "{&x a: 1, *x : 2}",
    "!!merge '<<': {a: 1}",
    "<<: [[{a: 1}]]",
    "!e!x 1: a",
    "a: !e! 1",
    "a: !<!> 1",
    "%TAG !e! tag:yaml.org,2002:\n---\na: !e!int '1'",
    "%YAML 1.1\n---\na: !!set {x}\nb: !!binary '$'\nc: no",
    "a: 1\n...\n%YAML 1.2\n",
    "a: 1\n...\n%",
    "%\n---\na: 1",
    ">2\n b",
    "--- |1\n b",
    "... x\na: 1",
    "\ufeff\ufeffa: 1",
    'a: "\\\\U0000D83D"',
    'a: "\\ud83d\\\n \\ude00"',
    'a: "\\uD83D\\uDE00"',
    "__proto__: 1\nconstructor: 2",
    "a: |+\r x\r ",
    "[" * 65 + "]" * 65,
    "[" * 66 + "]" * 66,
    "- " * 50_000 + "a",
    "\t'a'",
    "\ta: 1",
    "a:\n \t&x b",
    "-\ta: 1",
    "? - a\n   - b",
    "? a\n : b",
    "a:\n  ? b: c\n     d: e",
    "a:\n  b: >\n    x\n   \n{c}: 1",
    "a: |\n\t\nb: 1",
    "a: |\n  \n x",
    "a: [b\n]\nc: [[d\n]]",
    "[a\n: b]",
    "k" * 1024 + ": 1",
    "k" * 1025 + ": 1",
]
JSON_TEXTS = [
    '{"a": 1, "\\u0061": 2}',
    '{"a": 1, "a": 2,}',
    '{"a": "\\\\", "b": "\\"]", "a": 1}',
    '{"__proto__": 1e999}',
    "1" * 65_537,
    "[" * 100_000 + "]" * 100_000,
]
MARKDOWN_PIECES = [
    *"[]()<>`\\|#a \t\n\u00a0",
    *["[a]", "[a]: #x", "[a]: media/a.png", "![", "](#)", "](x:)", "<b", "<http://a>", "&#35;"],
    *["\n\n", "\n> ", "\n- ", "\n===", "\n    ", "\n# ", "\n~~~"],
]
PATTERN_PIECES = [
    *"ak1()[]^$.*?|{}-\\é",
    *["(?s)", "(?-i:", "(?P<a>", r"\b", r"\B", r"\w", r"\W", r"\x41", "{2}", "{40}", "[:", ":]"],
]


@pytest.mark.parametrize(
    ("family", "texts"),
    [("listing", YAML_TEXTS), ("coverage", YAML_TEXTS), ("receipt", JSON_TEXTS)],
    ids=["strict", "open", "json"],
)
def test_it_reads_odd_files_as_the_reference_does(family, texts, tmp_path):
    assert disagreements(family, texts, tmp_path) == []


def test_it_reads_a_json_string_of_millions_of_escapes(tmp_path):
    (tmp_path / "a.json").write_text('"' + "\\n" * 4_000_000 + '"')
    assert diagnostics_of("receipt", tmp_path / "a.json", tmp_path) == {("ERR_INVALID_TYPE", "")}


@pytest.mark.parametrize("family", ["blueprint", "component", "slurm-read"])
def test_it_fills_in_every_default_as_the_reference_does(family, tmp_path):
    paths = sorted((REPOSITORY / "examples" / family).glob("*.*"))
    texts = [path.read_text(encoding="utf-8") for path in paths if path.suffix != ".md"]
    assert texts
    assert disagreements(family, texts, tmp_path) == []


def test_it_reads_spliced_markdown_as_the_reference_does(tmp_path):
    spec = {"listingKind": "BLUEPRINT", "displayName": "A", "summary": "A"}
    spec |= {"category": "MEDIA", "lifecycleStage": "BETA"}
    listing = {"specVersion": "v1", "kind": "LISTING", "metadata": {"slug": "ab", "version": 1}}
    texts = [
        json.dumps({**listing, "spec": {**spec, "description": description}})
        for description in spliced(MARKDOWN_PIECES)
    ]
    assert disagreements("listing", texts, tmp_path) == []


def test_it_reads_spliced_mention_patterns_as_the_reference_does(tmp_path):
    profile = {"schema": "site-profile/1", "name": "a", "title": "a", "url": "https://a/"}
    profile |= {"mention": "a", "scheduler": "slurm", "acknowledgement": "a1 \u212aé]"}
    texts = [json.dumps({**profile, "mention_pattern": text}) for text in spliced(PATTERN_PIECES)]
    assert disagreements("site-profile", texts, tmp_path) == []


def spliced(pieces):
    chance = random.Random(1)
    return ["".join(chance.choices(pieces, k=chance.randint(1, 7))) for _ in range(500)]


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such a name")
def test_it_finds_files_whose_names_are_not_utf_8(tmp_path):
    root, odd = tmp_path / "ab", os.fsdecode(b"\xff")
    folder = root / "é" / odd
    folder.mkdir(parents=True)
    (folder / f"{odd}.yaml").write_text("kind: COMPONENT")
    (root / "link.yaml").symlink_to(f"é/{odd}/{odd}.yaml")
    node = {"component": "./link.yaml", "size": "general.standard.small"}
    blueprint = {"specVersion": "v1", "kind": "BLUEPRINT", "metadata": {"slug": "ab", "version": 1}}
    document = root / "blueprint.yaml"
    document.write_text(json.dumps({**blueprint, "spec": {"components": {"app": node}}}))
    assert diagnostics_of("blueprint", document, root) == set()

    (folder / f"{odd}-unused.yaml").write_text("kind: COMPONENT")
    unreferenced = ("ERR_UNREFERENCED_COMPONENT", "/spec/components")
    assert diagnostics_of("blueprint", document, root) == {unreferenced}


def test_its_packages_are_pinned_and_tied_to_no_registry():
    wanted = json.loads((FOLDER / "package.json").read_text())["dependencies"]
    packages = json.loads((FOLDER / "package-lock.json").read_text())["packages"]
    assert all(re.fullmatch(r"\d+\.\d+\.\d+", version) for version in wanted.values())
    assert packages.pop("")["dependencies"] == wanted
    assert all("integrity" in each and "resolved" not in each for each in packages.values())
