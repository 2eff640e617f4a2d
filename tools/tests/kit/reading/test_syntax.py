"""The grammar of YAML 1.2.2: what text means, and where and why it is ill-formed."""

import math

import pytest

from computespec.kit.reading import OPEN, STRICT, read
from computespec.kit.reading.exact import read_exactly

MEANINGS = {
    "a:\n- 1\n-\n- - b\nc:": {"a": [1, None, ["b"]], "c": None},
    "- a: 1\n  b: 2\n-   c": [{"a": 1, "b": 2}, "c"],
    "? a\n: - b\n? c\n": {"a": ["b"], "c": None},
    "a   :\tb\t# c\n\t\nd: e#f": {"a": "b", "d": "e#f"},
    "a: b \n  c\n\n  - d\n": {"a": "b c\n- d"},
    "a: http://e.org:80/?x &y *z !w": {"a": "http://e.org:80/?x &y *z !w"},
    "a: 'b''c \n\n  d '": {"a": "b'c\nd "},
    'a: "b\\\n  c\\ \n  d\\t \n  e"': {"a": "bc  d\t e"},
    'a: "\\x41\\u00e9\\U0001F680\\ud83d\\ude80\\/\\0\\N"': {"a": "Aé🚀🚀/\0\x85"},
    'a: "\x7f\x9f\ufeff"': {"a": "\x7f\x9f\ufeff"},
    "a: b\x85c\u2028d": {"a": "b\x85c\u2028d"},
    "a: |\n  b\n   c\n\n# d\ne: |+\n  f\n\ng: |-\n  h\n": {"a": "b\n c\n", "e": "f\n\n", "g": "h"},
    "a: >\n\n  b\n  c\n\n  d\n   e\n  f\n": {"a": "\nb c\nd\n e\nf\n"},
    "a: |1\n  b\nc: |\n": {"a": " b\n", "c": ""},
    "a: |\n  no final break": {"a": "no final break\n"},
    "--- |1\n  a\n...\n": " a\n",
    '[a, b: c, {d, "e":f, g: }, ? h, ]': [
        "a",
        {"b": "c"},
        {"d": None, "e": "f", "g": None},
        {"h": None},
    ],
    "a: [\n  b, # c\n  d\n]": {"a": ["b", "d"]},
    '\t{\n\t"a"\n\t:\t1\n}': {"a": 1},
    "%YAML 1.1\n%TAG !e! x:\n%OTHER\n---\na: [no, 010]\n...\n# end": {"a": ["no", 10]},
    "---": None,
    "---a: ...": {"---a": "..."},
    "k" * 1024 + ": 1": {"k" * 1024: 1},
    "\ufeffa: 1\rb: |\r\n  c\r\n": {"a": 1, "b": "c\n"},
}


@pytest.mark.parametrize("reader", [read, read_exactly])
@pytest.mark.parametrize("text", MEANINGS, ids=lambda text: ascii(text[:30]))
def test_meaning(text, reader):
    reading = reader(text.encode(), STRICT)
    assert (reading.faults, reading.value) == ((), MEANINGS[text])


@pytest.mark.parametrize(
    ("text", "value"),
    [
        *((word, None) for word in ("", "~", "null", "Null", "NULL")),
        *{"True": True, "FALSE": False, "017": 17, "+1": 1, "0o17": 15, "0x1F": 31}.items(),
        *{"1.": 1.0, ".5": 0.5, "1e3": 1000.0, "-.INF": -math.inf, ".NaN": math.nan}.items(),
        *{"1e999": math.inf, "1e-999": 0.0, str(2**70): 2**70}.items(),
        *((word, word) for word in ("no", "on", "nULL", "1_000", "0b1", "-0x1", "0X1", "+0o7")),
        *((word, word) for word in ("12:30", "2031-04-09", "=", "<<", "inf", "+.nan", "1e", "٣")),
    ],
)
def test_plain_scalars_resolve_by_the_core_schema(text, value):
    reading = read(f"a: {text}\n".encode(), STRICT)
    assert repr(reading.value) == repr({"a": value})
    assert reading.finite == (not isinstance(value, float) or math.isfinite(value))


@pytest.mark.parametrize("profile", [STRICT, OPEN], ids=lambda profile: profile.name)
@pytest.mark.parametrize(
    ("text", "line", "column", "words"),
    [
        ("", 1, 1, "no document"),
        ("# a\n...\n", 1, 1, "no document"),
        ("a:\n\tb: 1", 2, 1, "tab cannot indent"),
        ("a:\n  b: 1\n  \tc: 2", 3, 3, "tab cannot indent"),
        ("- \t- a", 1, 3, "tab cannot indent"),
        ("a: |\n\t\nb: 1", 2, 1, "tab cannot indent"),
        ("a: [\n\tb]", 2, 1, "tab cannot indent"),
        ('a: "b\n\tc"', 2, 1, "tab cannot indent"),
        ("a:\n    b: 1\n  c: 2", 3, 3, "indentation of this line"),
        ("a: 1\n  b: 2", 2, 4, "began on line 1"),
        ("a: 1\nb\nc: 2", 2, 1, 'has no ": "'),
        ("a: 1\nb:2", 2, 1, 'has no ": "'),
        ("a: 1\n- b", 2, 1, "list item is level"),
        ("a:\n  - b\n  c: 1", 3, 3, "list on line 2"),
        ("  a: 1\nb: 2", 2, 1, "outside the document"),
        ("é: b: c", 1, 5, "quote the value"),
        ("a: - b", 1, 4, "starts a list"),
        ("--- a: b", 1, 6, "starts a mapping"),
        ("a: @b", 1, 4, 'cannot start with "@"'),
        ("a: 'b' c", 1, 8, "nothing more may follow"),
        ("a: 'b'#c", 1, 7, "comment needs a space"),
        ("a: [b,#c\n ]", 1, 7, "comment needs a space"),
        ("a: 'b", 1, 4, "never closed"),
        ('a: "b\nc: "d"', 1, 4, "still open on line 2"),
        ('"a\n---\nb"', 1, 1, "still open on line 2"),
        ("a: [b", 1, 4, "never closed"),
        ("a: [b,\nc]", 1, 4, "still open on line 2"),
        ("a: [[b\n]]", 1, 5, "still open on line 2"),
        ("a: [b}", 1, 6, 'expected "," or the "]"'),
        ("[a,,b]", 1, 4, "value is missing"),
        ("[a\n: b]", 2, 1, "began on line 1"),
        ("{a:[b]}", 1, 3, "needs a space"),
        ('a: "C:\\docs"', 1, 7, "no known escape"),
        ('a: "\\ud83d"', 1, 5, "surrogate"),
        ('a: "\\ude80\\ud83d"', 1, 5, "surrogate"),
        ('a: "\\U00110000"', 1, 5, "beyond Unicode"),
        ("a: > b", 1, 4, "block of text"),
        ("a: |0\n b", 1, 4, "block of text"),
        ("a: |\n   \n  b", 3, 3, "blank line"),
        ("a: 'b\0'", 1, 6, "U+0000"),
        ("a: 1 # \x7f", 1, 8, "U+007F"),
        ("a: 1\n\ufeffb: 2", 2, 1, "U+FEFF"),
        ("a: & b", 1, 4, "starts an anchor"),
        ("a: &b &c d", 1, 7, "only one anchor"),
        ("a: &b *c", 1, 4, "alias cannot have"),
        ("k" * 1025 + ": 1", 1, 1, "1,024 characters"),
        ("%YAML 1.2\na: 1", 1, 1, 'needs a line "---"'),
        ("%YAML 1.2\n%YAML 1.2\n---", 2, 1, "repeats"),
        ("%YAML one\n---", 1, 1, "malformed"),
        ("a: 1\n... b", 2, 5, "nothing more may follow"),
        ("a:\xa0b\nc: 1", 2, 2, "line 1 has a no-break space"),
        ("a: 1\n\xa0\xa0b\n", 2, 1, "line 2 has a no-break space"),
        ("```yaml\na: 1\n```", 1, 1, "line 1 is a Markdown code fence"),
        ("a: 1\n<<<<<<< HEAD\nb: 2", 2, 1, "line 2 starts a merge conflict"),
        ('// a\n{"b": 1}', 2, 5, 'line 1 starts with "//"'),
        ("a: 1\na: &b [", 2, 7, "never closed"),
    ],
    ids=lambda value: ascii(value)[:30],
)
def test_ill_formed_text_has_one_fault_at_its_cause(text, line, column, words, profile):
    (fault,) = read(text.encode(), profile).faults
    assert (fault.kind, fault.line, fault.column) == ("ill-formed-yaml", line, column)
    assert words in fault.message


@pytest.mark.parametrize(
    ("data", "line", "column", "words"),
    [
        *((f"a: {n}".encode(f"utf-{n}"), 1, 1, f"is UTF-{n} and must be") for n in (16, 32)),
        ("a: 1".encode("utf-16-be"), 1, 1, "is UTF-16"),
        ("a: 1".encode("utf-32-le"), 1, 1, "is UTF-32"),
        ("a: 1\rb: café".encode("latin-1"), 2, 7, "saved as UTF-8"),
        (b"\xef\xbb\xbfa: \xed\xa0\xbd", 1, 4, "not UTF-8"),
        (b"\x89PNG\r\n\x1a\n\0\0", 1, 1, "binary data"),
    ],
)
def test_other_encodings_are_named(data, line, column, words):
    (fault,) = read(data, STRICT).faults
    assert (fault.kind, fault.line, fault.column) == ("ill-formed-yaml", line, column)
    assert words in fault.message
