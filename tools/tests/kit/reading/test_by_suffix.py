"""Other people's documents: in every syntax, as their own tools read them."""

import random
from decimal import Decimal

import json5
import pytest

from computespec.kit.reading import JSON, read
from computespec.kit.reading.by_suffix import read_by_suffix, syntax_of
from computespec.kit.reading.exact import read_exactly

TOML = """\
# [not.a.table] = "x"
title = "a # b" # c
"quoted.key".'lit' = '''
two = lines '' [x]
'''
text = \"""a \\\""" ""b\"""\""
when = 1979-05-27 07:32:00Z
list = [ 1, [2, { deep = true }], # ]
  "last",
]

[[fruit]]
name = "apple"

[ fruit . skin ]
colour = "red"

[[fruit]]
[[fruit.kinds]]
[[fruit.kinds]]
"a/b" = 07:32:00
"""


def reading_of(text, name):
    reading = read_by_suffix(text.encode(), name)
    assert reading.faults == ()
    return reading


@pytest.mark.parametrize(
    ("name", "text", "value"),
    [
        (
            "a.yaml",
            "200: on\ntrue: 1.0\n010: 2001-02-03",
            {"200": "on", "true": 1, "010": "2001-02-03"},
        ),
        ("a.yml", "a: &x {b: 1}\nc: {<<: *x, d: 2}", {"a": {"b": 1}, "c": {"b": 1, "d": 2}}),
        ("a.yaml", "# nothing\n---\n", None),
        ("a.yaml", "a: 0.10000000000000000001", {"a": Decimal("0.10000000000000000001")}),
        ("a.yaml", "a: 123456789012345678.5", {"a": Decimal("123456789012345678.5")}),
        (
            "a.json",
            "[0.10000000000000000001, 1e-400]",
            [Decimal("0.10000000000000000001"), Decimal("1e-400")],
        ),
        ("a.JSON", '\ufeff["\\ud83d\\ude00"]\r\n', ["\U0001f600"]),
        ("a.json", "null", None),
        (
            "a.toml",
            "\ufeffa = 2001-02-03\r\nb = 2001-02-03T04:05:06",
            {"a": "2001-02-03", "b": "2001-02-03T04:05:06"},
        ),
        ("a.toml", "", {}),
        ("-", '{"a": 1}', {"a": 1}),
        ("-", "a: 1", {"a": 1}),
        (
            "a.toml",
            'a = {\n b = 1,\n}\nc = 07:32\nd = "\\e"',
            {"a": {"b": 1}, "c": "07:32:00", "d": "\x1b"},
        ),
        (
            "a.toml",
            f"a = '{'.' * 99}' # {'.' * 99}\nb = [{'0.5, ' * 99}]",
            {"a": "." * 99, "b": [0.5] * 99},
        ),
        ("a.jsonc", '// a\n{/* b */ "a": ["//", "/*",],}', {"a": ["//", "/*"]}),
        ("x/tsconfig.base.json", '{"a": 1, // b\r\n}', {"a": 1}),
        ("x/.vscode/launch.json", "[1,]", [1]),
        (".swcrc", '{\n// a\n"b": 1}', {"b": 1}),
        ("a.json5", "{$a: 'b\\\nc', é: [+.5, 5., -0xF],}", {"$a": "bc", "é": [0.5, 5, -15]}),
        (
            "a.yaml",
            "%YAML 1.1\n---\non: [0644, no, 1_000, 1:30, 0o7, 1e3, 2001-02-03]",
            {"on": [420, False, 1000, 90, "0o7", "1e3", "2001-02-03"]},
        ),
        ("a.yaml", "%YAML 1.2\n---\n[0644, no]", [644, "no"]),
        ("a.yaml", "a = 1", "a = 1"),
    ],
)
def test_a_file_has_the_value_that_its_tools_see(name, text, value):
    assert reading_of(text, name).value == value


@pytest.mark.parametrize(
    ("name", "data", "kind", "line"),
    [
        ("a.json", b"a: 1", "ill-formed-json", 1),
        ("a.json", b'{\n// why\n"a": 1}', "ill-formed-json", 2),
        ("a.json", rb'["\ud83d"]', "ill-formed-json", 1),
        ("a.toml", b"a = 1\na = 2\n", "ill-formed-toml", 2),
        ("a.toml", b"a = 1\nb = [", "ill-formed-toml", 2),
        ("a.toml", "a = 1".encode("utf-16-le"), "ill-formed-toml", 1),
        ("a.toml", b"a = " + b"[" * 5000 + b"]" * 5000, "too-deep", 1),
        ("a.yaml", b"a: 1\n---\nb: 1\nb: 2\n", "duplicate-key", 4),
        ("a.yaml", b'200: a\n"200": b', "duplicate-key", 2),
        ("a.yaml", b'"true": a\ntrue: b', "duplicate-key", 2),
        ("a.yaml", b"%YAML 2.0\n---\na: 1", "ill-formed-yaml", 1),
        ("-", b"", "ill-formed-yaml", 1),
        ("a.toml", b"\n" + b"a." * 20_000 + b"a = 1", "too-deep", 2),
        ("a.jsonc", b'{"a": 1,\n// b\n"a": 2}', "duplicate-key", 3),
        ("a.jsonc", b"{\na: 1}", "ill-formed-json", 2),
        ("a.jsonc", b"[,]", "ill-formed-json", 1),
        ("a.json5", b"{a: 1,\n'a': 2}", "duplicate-key", 2),
        ("a.json5", b"[\n01]", "ill-formed-json", 2),
        ("a.json5", b"[" * 5000, "too-deep", 1),
        ("a.jsonl", b'1\n\n{"a":\n1}', "ill-formed-json", 3),
        ("a.jsonl", b"\n", "ill-formed-json", 1),
        ("a.yaml", b"a: 1\n---\nb: !Ref c", "unknown-tag", 3),
        ("a.json", "{}".encode("utf-16")[:-1], "ill-formed-yaml", 1),
    ],
    ids=lambda each: str(each)[:20],
)
def test_a_fault_has_its_kind_and_line(name, data, kind, line):
    [fault] = read_by_suffix(data, name).faults
    assert (fault.kind, fault.line) == (kind, line)


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_each_document_of_a_yaml_file_keeps_its_lines(line_end):
    text = "# a\n---\na: 1\n---\n# empty\n--- {a: 2}\n...\n%YAML 1.2\n---\na: |\n  ---\n---\n"
    first = reading_of(text.replace("\n", line_end), "a.yaml")
    found = [(each.value, each.locate("/a", None).line) for each in (first, *first.following)]
    assert found == [({"a": 1}, 3), ({"a": 2}, 6), ({"a": "---\n"}, 10)]


@pytest.mark.parametrize(
    ("pointer", "key", "place"),
    [
        ("/title", None, (2, 9)),
        ("", "title", (2, 1)),
        ("/quoted.key/lit", None, (3, 22)),
        ("/when", None, (7, 8)),
        ("/list", None, (8, 1)),
        ("/list/1/1/deep", None, (8, 26)),
        ("/list/2", None, (9, 3)),
        ("/fruit/0/skin", "colour", (16, 1)),
        ("/fruit/1", None, (18, 3)),
        ("/fruit/1/kinds/1/a~1b", None, (21, 9)),
        ("/fruit/0/absent", None, (12, 3)),
    ],
)
def test_a_toml_value_has_its_place(pointer, key, place):
    assert reading_of(TOML, "a.toml").locate(pointer, key)[:2] == place


def test_a_toml_date_is_the_text_that_was_written():
    value = reading_of(TOML, "a.toml").value
    assert value["when"] == "1979-05-27T07:32:00Z"
    assert value["fruit"][1]["kinds"][1]["a/b"] == "07:32:00"


@pytest.mark.parametrize("pointer", ["", "/0", "/0/a~1", "/0/a~1/1", "/0/", "/1", "/1/x", "/9"])
def test_json_is_placed_as_the_exact_reader_places_it(pointer):
    data = b'\n [{"a/" : [1,\n "],"], "": {\n}} , "x"\n]\n'
    for key in (None, "a/"):
        assert read(data, JSON).locate(pointer, key) == read_exactly(data, JSON).locate(
            pointer, key
        )


@pytest.mark.parametrize(
    ("name", "text", "place", "words"),
    [
        ("a.toml", "```toml\na = 1\n```", (1, 1), "line 1 is a Markdown code fence"),
        ("a.toml", "a = 1\n<<<<<<< HEAD\nb = 2", (2, 1), "line 2 starts a merge conflict"),
        ("a.toml", "a = 1\nb =\xa02", (2, 4), "line 2 has a no-break space"),
        ("a.toml", "a = \u201cb\u201d", (1, 5), "line 1 has a curly quote"),
        ("a.toml", "a = b", (1, 5), "text goes in quotes"),
        ("a.toml", "a = 1\na = 2\n", (2, 6), "already has a value"),
        ("a.toml", 'a = "C:\\Users"', (1, 10), "double it, or use single quotes"),
        ("a.toml", 'a = "C:\\docs"', (1, 10), "double it, or use single quotes"),
        ("a.toml", "[a]\n[a]", (2, 3), "declared twice"),
        ("a.yaml", '{\n  // a\n  "b": 1}', (2, 3), 'a comment in YAML starts with "#"'),
        ("a.yaml", "a: [1, // one\n  2]", (1, 8), 'a comment in YAML starts with "#"'),
        ("a.yaml", "{/* a */ b: 1}", (1, 2), 'a comment in YAML starts with "#"'),
        ("a", '---\n{"a": 1, // a\n"b": 1}', (2, 10), 'a comment in YAML starts with "#"'),
        ("a.json", '{"a": 1,\n \u201cb\u201d: 2}', (2, 2), "line 2 has a curly quote"),
        ("a.json", '{"a": [1,\xa02]}', (1, 10), "line 1 has a no-break space"),
        ("a.json", '{"a": 1 /* b */}', (1, 9), "JSON has no comments"),
        ("a.json", '{"a": 1 // b\n}', (1, 9), 'line 1 has "//", which is not a comment'),
        ("a.json", '{"a": 1}\n{"a": 2}', (2, 1), "give --syntax jsonl"),
        ("a.json", "[1] // a", (1, 5), "give --syntax jsonc"),
        ("a.json", "{'a': 1}", (1, 2), "JSON has no single quotes"),
        ("a.json", '{"a": True}', (1, 7), "JSON writes true, false and null"),
        ("a.json", '{"a": [1,\n]}', (1, 9), "no comma after the last entry"),
        ("a.json", '{"a": 1,\n}', (1, 8), "no comma after the last entry"),
        ("a.json", "\n<!DOCTYPE html>\n<html>", (2, 1), "line 2 starts a web page"),
        ("a.json", "version https://git-lfs.github.com/spec/v1\n", (1, 1), "Git LFS pointer"),
    ],
)
def test_a_common_accident_is_named(name, text, place, words):
    (fault,) = read_by_suffix(text.encode(), name).faults
    assert (fault.line, fault.column) == place
    assert words in fault.message


def test_a_path_is_not_taken_for_a_comment():
    reading = read_by_suffix(b"//a/b:c: [/*, /*/a, //host/a b]\n/*: &a 1", "a.yaml")
    assert reading.value == {"//a/b:c": ["/*", "/*/a", "//host/a b"], "/*": 1}


@pytest.mark.parametrize("name", ["a.json", "a.toml"])
def test_a_lookalike_within_text_is_not_blamed(name):
    text = '["\u201ca\xa0b\u201d" 1]' if name == "a.json" else 'a = ["\u201ca\xa0b\u201d" 1]'
    (fault,) = read_by_suffix(text.encode(), name).faults
    assert "line 1" not in fault.message


@pytest.mark.parametrize(
    "text",
    [
        '{\n// a\n"b": 1}',
        "/* a */ {}",
        '// a\n"b": 1',
        "{a: 1}",
        "[table]\na = 1",
        '# a\nb = "c: d"',
        "<a/>",
        "name,port\nweb,80\n",
    ],
)
def test_text_with_no_suffix_is_not_misread_as_yaml(text):
    [fault] = read_by_suffix(text.encode(), "settings").faults
    assert "--syntax" in fault.message


@pytest.mark.parametrize(
    ("name", "given", "syntax"),
    [
        ("a.YML", None, "yaml"),
        ("a.ndjson", None, "jsonl"),
        ("a.d/Pipfile", None, None),
        ("Pipfile", "toml", "toml"),
        ("a.yaml", "toml", "yaml"),
        ("a.json", "jsonc", "jsonc"),
        ("a.json", "toml", "json"),
        ("tsconfig.json", "json", "json"),
        ("package.json", None, "json"),
    ],
)
def test_the_name_decides_and_the_flag_where_it_does_not_say(name, given, syntax):
    assert syntax_of(name, given) == syntax


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("name", ["a.json", "a.jsonc", "a.json5", "a.jsonl", "a.yaml", "a"])
def test_utf_16_with_its_mark_is_read(name, encoding):
    reading = read_by_suffix('\ufeff\r\n{"é": 1}\r\n'.encode(encoding), name)
    assert (reading.value, reading.locate("/é", None)[:2]) == ({"é": 1}, (2, 7))


@pytest.mark.parametrize("name", ["a.json", "a.jsonc", "a.json5", "a.jsonl", "a.yaml", "a.toml"])
@pytest.mark.parametrize(
    "number", ["1e23", "1e+23", "-1.5E300", "9007199254740993.0", "0.1000000000000000001", "1e-400"]
)
def test_no_syntax_rounds_a_number(name, number):
    text = {"a.toml": f"a = {number}", "a.yaml": f"a: {number}"}.get(name, f'{{"a": {number}}}')
    assert reading_of(text, name).value["a"] == Decimal(number)


@pytest.mark.parametrize(
    ("text", "unknown"),
    [
        ("a: !Ref b\nc: [1, !If [x, !Ref y]]", {"/a": "!Ref", "/c/1": "!If"}),
        ("a: &x {b: !env c}\nd: {<<: *x}", {"/a/b": "!env", "/d/b": "!env"}),
        ("a: {<<: !include b.yaml, c: 1}", {"/a": "!include"}),
        ("a: {!Sub b: 1}", {"/a": "!Sub"}),
        ("a: !!python/tuple [1]\nb: !!str 1", {"/a": "!!python/tuple"}),
    ],
)
def test_what_an_applications_tag_decides_is_unknown(text, unknown):
    reading = read_by_suffix(text.encode(), "a.yaml", allow_tags=True)
    assert (reading.faults, reading.unknown) == ((), unknown)


def test_json5_is_read_as_its_library_reads_it():
    chance = random.Random(5)
    parts = [
        *"{}[],:,: \n",
        "a",
        "é",
        "'b'",
        '"c"',
        "'\\x41\\0'",
        "'\\1'",
        "\\u0061",
        "// d\n",
        "/* e */",
    ]
    parts += ["1", "-", ".5", "0x1f", "1e2", "+Infinity", "null", "/", "'", "{a:1}", "[1,]"]
    accepted = 0
    for _ in range(1500):
        text = chance.choice(["[%s]", "{a:%s}", "{%s:1}"]) % "".join(chance.choices(parts, k=2))
        reading = read_by_suffix(text.encode(), "a.json5")
        try:
            expected = json5.loads(text, allow_duplicate_keys=False)
        except ValueError:
            assert reading.faults, text
        else:
            assert (reading.faults, reading.value) == ((), expected), text
            accepted += 1
    assert accepted > 100
