"""What holds of the reader for every input. The property tests and the fuzzer share it."""

import math

from computespec.kit.base import pointers
from computespec.kit.reading import JSON, OPEN, STRICT, read
from computespec.kit.reading.exact import read_exactly
from computespec.kit.reading.quick import read_quickly

# Lines are built from these, which lie on both sides of what the quick reader takes.
INDENTS = ["", "", "", " ", "  ", "  ", "   ", "    ", "      "]
DASHES = ["", "", "", "", "- ", "- ", "-", "-  ", "- - ", "? "]
KEYS = [
    *("", "", "a: ", "b: ", "c: ", "d: ", "e:", "f:", "g.h/i-j:  ", "'k': ", '"l": ', "'': "),
    *("null: ", "True: ", "1: ", "<<: ", '"<<": ', "m : ", '"n":', "&a o: ", "nan: "),
]
VALUES = [
    *("", "", "", "x", "two words", "é", "https://e.org/a#b", "a: b", "a:", "a &b *c !d", "$(x)"),
    *("~", "~x", "null", "nULL", "TRUE", "no", "inf", "-inf", "NaN", "Infinity", "-nan", "e5"),
    *("1", "-1", "-0", "017", "1.5", "-0.0", "1_0", "0b1", "0x1F", "-0x1", "0o7", "1e3", "1.2.3"),
    *(".inf", "./a", "1Gi", "1 2", "1:30", "2031-04-09", "9" * 18, "9" * 19, "--x", "-", "---"),
    *("'a''b'", '"a\\n"', '"\\ud83d"', '"\\u00e9\\x41"', "'a", "b'", '"a', 'b"', '"a\\', '\\ b"'),
    *("|", "|", ">", ">", "|+", "|-", ">+", ">-", "|2", "&a x", "*a", "!t x", "!!str 1", "%x"),
    *("[]", "{}", "[a, 1]", "[a,]", "[a b:c, -x]", "{a: 1, b: 'c'}", "{a: 1, a: 2}", "[a: 1]"),
    *("[a", "b]", "{1: a}", "[1 , ~]", "...", "# c", "\ta", "\x85", "\xa0", "\u3000"),
    *("1\u3000", "\u30001", "null\xa0", "\u2003true", "1_", "1-1", "1 1", "1e-3", "0X1", "1f"),
    *("7c9e6679-7425", "1e3b", "0b1a", "00b1", "1d", "[[a], {b: [1]}]", "{a: {b: 1}, c: []}"),
    *("[[a]: b]", "{[a]: b}", "{a: [b}", "[[a] b]", "{a: {b}}", "[[a],, b]", "[[*a]]", "[[a]"),
]
ENDINGS = ["\n"] * 8 + [" \n", " # c\n", "#c\n", "\n\n", "\n  \n", "\r\n", "\r", ""]
LINE_PARTS = (INDENTS, DASHES, KEYS, VALUES, ENDINGS)


def walk(value, pointer=""):
    """Each value with its pointer."""
    yield pointer, value
    if isinstance(value, dict | list):
        for key, child in value.items() if isinstance(value, dict) else enumerate(value):
            yield from walk(child, pointers.join(pointer, key))


def check(data):
    """Returns whether the quick reader took the document under the strict profile."""
    _check(data, OPEN)
    _check(data, JSON)
    return _check(data, STRICT)


def _check(data, profile):
    exact = read_exactly(data, profile)
    quick = read_quickly(data, profile)
    if quick is not None:
        assert not exact.faults, (data, exact.faults)
        # Unlike equality, `repr` tells 1 from 1.0 and True, and sees the order of keys.
        assert repr(quick) == repr(exact.value), (data, quick, exact.value)
        assert exact.finite, data
        if profile == JSON:
            _check_places(read(data, profile), exact)
    lines = [*data.splitlines(), b""]
    for fault in exact.faults:
        assert 1 <= fault.column <= len(lines[fault.line - 1]) + 1, (data, fault)
        assert fault.message.isprintable(), (data, fault)
    if not exact.faults:
        for pointer, value in walk(exact.value):
            _check_value(exact, pointer, value, len(lines))
    return quick is not None


def _check_places(quick, exact):
    for pointer, value in walk(exact.value):
        for key in (None, "absent", *(value if isinstance(value, dict) else ())):
            assert quick.locate(pointer, key) == exact.locate(pointer, key), (exact.data, pointer)


def _check_value(reading, pointer, value, line_count):
    span = reading.locate(pointer, None)
    assert 1 <= span.line <= span.last_line <= line_count, (reading.data, pointer)
    assert pointer.count("/") <= 64, reading.data
    assert value is None or type(value) in (dict, list, str, int, float, bool)
    if isinstance(value, float) and not math.isfinite(value):
        assert not reading.finite, reading.data
    if isinstance(value, dict | str):
        # Raises for a key that is no string, and for half of a surrogate pair.
        "".join(value).encode()
