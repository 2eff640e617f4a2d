import pytest

from computespec.kit.reading import JSON, OPEN, STRICT, read

DOCUMENT = """\
# heading
name: é🚀
a/b:
  - first
  -
  - key: [1, {é: "two
      lines"}]
    text: |
      one

      two

empty:
"""


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("pointer", "key", "span"),
    [
        ("", None, (2, 1, 13)),
        ("/name", None, (2, 7, 2)),
        ("", "name", (2, 1, 2)),
        ("/a~1b", None, (3, 1, 11)),
        ("/a~1b/0", None, (4, 5, 4)),
        ("/a~1b/1", None, (5, 3, 5)),
        ("/a~1b/2", None, (6, 5, 11)),
        ("/a~1b/2/key/1/é", None, (6, 18, 7)),
        ("/a~1b/2/text", None, (8, 11, 11)),
        ("/empty", None, (13, 1, 13)),
        ("/a~1b/3", None, (3, 1, 11)),
        ("/a~1b/x/y", None, (3, 1, 11)),
        ("/a~1b/2", "absent", (6, 5, 11)),
        ("/name/deeper", None, (2, 7, 2)),
    ],
)
def test_spans(pointer, key, span, ending):
    assert read(DOCUMENT.replace("\n", ending).encode(), STRICT).locate(pointer, key) == span


def test_a_byte_order_mark_takes_no_column_and_other_separators_break_no_line():
    reading = read('\ufeff{"a": "\u2028\x85", "b": 1}'.encode(), JSON)
    assert reading.locate("/b", None) == (1, 18, 1)


def test_what_an_alias_or_a_merge_brings_is_placed_where_it_is_written():
    reading = read(b"a: &a\n  x: 1\nb: *a\nc:\n  <<: *a\n", OPEN)
    assert reading.locate("/b", None) == (3, 4, 3)
    assert reading.locate("/b/x", None) == reading.locate("/c/x", None) == (2, 6, 2)


def test_an_unreadable_file_is_placed_at_its_start():
    assert read(b"\n\na: [", STRICT).locate("/a", None) == (1, 1, 1)
