"""Seeded properties: spellings agree, places are true, and the two readers never differ."""

import json
import random

import pytest
import yaml
import yaml12
from hypothesis import given, settings
from hypothesis import strategies as st

from computespec.kit.base import pointers
from computespec.kit.reading import JSON, OPEN, STRICT, read
from computespec.kit.reading.quick import read_quickly
from kit.reading.invariants import LINE_PARTS, VALUES, check, walk
from support import REPOSITORY

TEXT = st.text(max_size=12) | st.lists(st.sampled_from([*VALUES, " ", "\n"]), max_size=5).map(
    "".join
)
KEYS = TEXT.filter(lambda key: key != "<<")
SCALARS = st.none() | st.booleans() | st.integers() | st.floats(-1e20, 1e20) | TEXT
NESTED = st.recursive(
    SCALARS,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner, max_size=3),
    max_leaves=8,
)
DOCUMENTS = st.dictionaries(KEYS, NESTED, max_size=4)


class Writer(yaml.SafeDumper):
    """An independent writer. It is of YAML 1.1, so it is told where 1.2 differs."""

    def represent_str(self, text):
        if any(char in text for char in "\x85\u2028\u2029"):
            style = '"'
        elif text.lstrip("+-.")[:1].isdigit():
            style = "'"
        else:
            style = "|>'"[len(text) % 3] if "\n" in text else None
        return self.represent_scalar("tag:yaml.org,2002:str", text, style)

    def ignore_aliases(self, data):
        return True


Writer.add_representer(str, Writer.represent_str)


def spellings(document):
    for flow in (False, None, True):
        yield yaml.dump(
            document,
            Dumper=Writer,
            default_flow_style=flow,
            sort_keys=False,
            width=30,
            allow_unicode=flow is not None,
        )
    yield json.dumps(document)
    yield json.dumps(document, indent="\t", ensure_ascii=False)


@given(DOCUMENTS, st.sampled_from(["\n", "\r\n", "\r"]), st.sampled_from(["", "\ufeff"]))
def test_a_document_means_the_same_in_every_spelling(document, ending, mark):
    for text in spellings(document):
        data = (mark + text.replace("\n", ending)).encode()
        check(data)
        for profile in (STRICT, OPEN):
            reading = read(data, profile)
            assert (reading.faults, repr(reading.value)) == ((), repr(document))
    assert repr(read(data, JSON).value) == repr(document)


@settings(max_examples=60)
@given(NESTED, st.sampled_from(["\n", "\r\n"]), st.sampled_from(["", "\ufeff"]))
def test_every_place_holds_the_thing_named(shape, ending, mark):
    """Each key and scalar becomes a distinct word, which the text at its place must start with."""
    words = (f"w{number}x" for number in range(10**6))

    def marked(value):
        if isinstance(value, dict):
            return {next(words): marked(child) for child in value.values()}
        return [marked(child) for child in value] if isinstance(value, list) else next(words)

    document = {"top": marked(shape)}
    for text in spellings(document):
        lines = text.split("\n")
        reading = read((mark + ending.join(lines)).encode(), STRICT)
        for pointer, value in walk(document):
            names = {key: key for key in value} if isinstance(value, dict) else {}
            for key, word in ({None: value} if isinstance(value, str) else names).items():
                line, column, _ = reading.locate(pointer, key)
                assert lines[line - 1][column - 1 :].lstrip('"').startswith(word)
            if isinstance(value, str):
                line = reading.locate(pointer, None).line
                for ancestor in pointers.lineage(pointer):
                    span = reading.locate(ancestor, None)
                    assert span.line <= line <= span.last_line


def grown_documents(seed, count):
    """Lines are added at random, and kept while the quick reader takes the document."""
    chance = random.Random(seed)
    for _ in range(count):
        text = chance.choice(["", "z:\n", "z:\n  y:\n"])
        for _ in range(40):
            longer = text + "".join(map(chance.choice, LINE_PARTS * chance.choice([1, 1, 2])))
            yield longer.encode()
            if read_quickly(longer.encode(), STRICT):
                text = longer


def test_the_quick_reader_never_disagrees_with_the_exact_one():
    taken = [check(data) for data in grown_documents(seed=1, count=200)]
    assert 300 < sum(taken) < len(taken) - 300


def flow_value(chance, depth):
    """Mostly well formed, with any of `VALUES` for a scalar."""
    if chance.random() < depth / 4:
        return chance.choice(VALUES if chance.random() < 0.2 else ["a", "1", "'b'"])
    opening, closing = chance.choice(["[]", "{}"])
    keys = chance.sample(["a: ", "b: ", "'c':  ", "d: ", "e: ", "f:", ""], chance.randrange(3))
    if opening == "[" and chance.random() < 0.9:
        keys = [""] * len(keys)
    entries = chance.choice([", ", ",", " , "]).join(
        k + flow_value(chance, depth + 1) for k in keys
    )
    return opening + entries + chance.choice(["", "", " ", ","]) + closing


def test_the_readers_agree_on_nested_flow_collections():
    chance = random.Random(3)
    taken = [check(f"a:\n- {flow_value(chance, 0)}\nz: 1\n".encode()) for _ in range(1500)]
    assert 300 < sum(taken) < len(taken) - 300


def test_flow_collections_cannot_carry_the_quick_reader_past_the_depth_limit():
    blocks = "".join(f"{' ' * column}a:\n{' ' * column}-\n" for column in range(26))
    texts = (f"{blocks}{' ' * 26}- a: {'[' * depth}1{']' * depth}\n" for depth in range(1, 15))
    assert {check(text.encode()) for text in texts} == {True, False}


def test_what_we_accept_an_independent_reader_reads_alike():
    compared = 0
    for data in grown_documents(seed=2, count=150):
        reading = read(data, STRICT)
        # That reader refuses some legal tabs, rounds big integers and strips Unicode spaces.
        if not reading.faults and data.isascii() and b"\t" not in data and b"9" * 19 not in data:
            theirs = yaml12.parse_yaml(data.decode() + "\n" * (data[-1:] not in b"\r\n") + "...\n")
            assert reading.value == theirs, data
            compared += 1
    assert compared > 300


@given(st.binary(max_size=40) | st.text(" \t\n:-?,[]{}#&*!|>'\"%\\a1<.").map(str.encode))
@settings(max_examples=500)
def test_any_input_gets_a_reading(data):
    check(data)


@pytest.mark.parametrize(
    "text",
    [
        "---\n# R&D: *all* of it!\nurl: https://example.org/a?b=1&c=*#d  # where\nn: -1.5\n",
        "items:\n- name: Café\n  text: >-\n    - &not *an: anchor\n\n    1_000\n  on: 'no'\n",
        'tags: [a, "b c", 3]\nmap: {a: ./b}\nnone: []\nlong: "one\\\n  \\ two"\r\n',
        "id: 7c9e6679-7425-40de\nschema: {type: array, items: {enum: [a, [1], {}]}, x: 1}  # c\n",
        '\ufeff{\n\t"a": [1.5, null]\n}',
    ],
)
def test_everyday_text_takes_the_quick_reader(text):
    assert check(text.encode())


def test_the_examples_take_the_quick_reader():
    files = sorted((REPOSITORY / "examples").rglob("*.yaml"))
    files = [file for file in files if "adapters" not in file.parts]
    assert files
    assert [file for file in files if not check(file.read_bytes())] == []
