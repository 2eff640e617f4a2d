"""What each profile leaves out of YAML, and what the open one makes of the rest."""

import pytest

from computespec.kit.reading import JSON, OPEN, STRICT, read


def faults(text, profile):
    found = read(text.encode(), profile).faults
    return [(each.kind, each.line, each.column) for each in found]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("a: 1\n---\n", [("second-document", 2, 1)]),
        ("a: 1\n...\nb: [", [("second-document", 3, 1)]),
        (
            "1: a\ntrue: b\n: c",
            [("non-string-key", 1, 1), ("non-string-key", 2, 1), ("non-string-key", 3, 1)],
        ),
        ("[a]: b", [("non-string-key", 1, 1)]),
        ("a: {{ b }}", [("non-string-key", 1, 5)]),
        ('a: 1\n"a": 2', [("duplicate-key", 2, 1)]),
        ('{"a": {"b": 1, "b": 2}}', [("duplicate-key", 1, 16)]),
        ("1: a\n'1': b", [("non-string-key", 1, 1)]),
        ("&a b: c", [("anchor", 1, 1)]),
        ("*a : 1\n*a : 2", [("anchor", 1, 1), ("anchor", 2, 1)]),
        ("<<: *a", [("merge-key", 1, 1), ("anchor", 1, 5)]),
        ('{"<<": 1}', [("merge-key", 1, 2)]),
        ("a: ! b\n!!str 1: !e!f", [("tag", 1, 4), ("tag", 2, 1), ("tag", 2, 10)]),
    ],
)
def test_strict_faults(text, expected):
    assert faults(text, STRICT) == expected


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("a: 1\nb: 2\na: 3", 'the key "a" is on line 1 and again on line 3'),
        ("{b: 1, b: 2}", "on line 1 twice, first at column 2"),
        ("80: a", "read as a number, not a string; quote it"),
        ("a: 1\n\n--- b", "second document starts on line 3"),
    ],
)
def test_messages_say_what_to_change(text, words):
    (fault,) = read(text.encode(), STRICT).faults
    assert words in fault.message


@pytest.mark.parametrize("profile", [STRICT, OPEN, JSON], ids=lambda profile: profile.name)
@pytest.mark.parametrize(
    "value", ["*hunter2", "!hunter2", '"hunter2', '"\\hunter2"', "@hunter2", "|hunter2", "[hunter2"]
)
def test_messages_never_quote_a_value(value, profile):
    (fault,) = read(f'{{"password": {value}}}'.encode(), profile).faults
    assert "unter" not in fault.message


def test_a_faulty_document_still_has_a_value_to_recognise():
    reading = read(b"kind: A\nkind: B\nx: *y\n1: z\n---\nother: 1", STRICT)
    assert reading.value == {"kind": "A", "x": None, "1": "z"}


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("[&a [1], *a, &a 2, *a]", [[1], [1], 2, 2]),
        ("[&a [&a 1], *a]", [[1], 1]),
        ("{&k a: 1, b: {*k : 2}}", {"a": 1, "b": {"a": 2}}),
        ("[&a {x: 1, y: 1}, {<<: *a, y: 2}]", [{"x": 1, "y": 1}, {"x": 1, "y": 2}]),
        ("{x: 0, <<: [{x: 1, y: 1}, {y: 2, <<: {z: 3}}]}", {"x": 0, "y": 1, "z": 3}),
        ("[&a [{x: 1}], {!!merge '<<': *a}]", [[{"x": 1}], {"x": 1}]),
        ("{'<<': 1, <<: {a: 2}}", {"<<": 1, "a": 2}),
        ("{0x1F: a, true: b, ~: c, 1: d, '1': e}", {"0x1F": "a", "true": "b", "~": "c", "1": "d"}),
        (
            "[!!str 1, ! 2, !!int '3', !!float 4, !!bool yes, !!null '']",
            ["1", "2", 3, 4, "yes", None],
        ),
        ("[!!binary aGk=, !!set {a}, !!omap [b: 1]]", ["aGk=", {"a": None}, [{"b": 1}]]),
        ("%TAG !y! tag:yaml.org,2002:\n--- [!y!str 1, !<tag:yaml.org,2002:str> 2]", ["1", "2"]),
    ],
)
def test_open_values(text, value):
    reading = read(text.encode(), OPEN)
    assert (reading.faults, reading.value) == ((), value)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("a: *b", ("ill-formed-yaml", 1, 4)),
        ("<<: [{}, 1]", ("ill-formed-yaml", 1, 5)),
        ("[a]: b", ("non-string-key", 1, 1)),
        ("a: &b {}\n*b : c", ("non-string-key", 2, 1)),
        ("1: a\n0x1: b", ("duplicate-key", 2, 1)),
        ("<<: {}\n<<: {}", ("duplicate-key", 2, 1)),
        ("a: &b {c: *b}", ("expansion-too-large", 1, 11)),
        ("a: !!python/name:os.getcwd ''", ("unknown-tag", 1, 4)),
        ("a: !str b", ("unknown-tag", 1, 4)),
        ("%TAG !! x:\n--- !!str a", ("unknown-tag", 2, 5)),
    ],
)
def test_open_faults(text, expected):
    assert faults(text, OPEN) == [expected]


@pytest.mark.parametrize(
    ("text", "line", "column", "words"),
    [
        (" \n", 1, 1, "empty"),
        ("a: 1", 1, 1, "expected a JSON value"),
        ('{"a": 1} # b', 1, 10, "nothing may follow"),
        ("{'a': 1}", 1, 2, "double quotes"),
        ('{"a":\r [1,\n', 2, 5, "ends before"),
        ('{"NaN": NaN}', 1, 9, "no NaN"),
        ("[1,\n Infinity]", 2, 2, "no NaN or Infinity"),
        ("[-Infinity]", 1, 2, "no NaN or Infinity"),
        ('{"a": "b\tc"}', 1, 9, "must be escaped"),
        ('{"a": "\\udc00"}', 1, 8, "surrogate"),
    ],
)
def test_text_that_is_not_json(text, line, column, words):
    (fault,) = read(text.encode(), JSON).faults
    assert (fault.kind, fault.line, fault.column) == ("ill-formed-json", line, column)
    assert words in fault.message


def test_json_keeps_only_to_the_rules_of_every_profile():
    assert faults('{"a": 1,\n"\\u0061": 2}', JSON) == [("duplicate-key", 2, 1)]
    reading = read('\ufeff{"<<": [1e999, "\\ud83d\\ude80"]}'.encode(), JSON)
    assert (reading.faults, reading.finite) == ((), False)
    assert reading.value == {"<<": [float("inf"), "🚀"]}
