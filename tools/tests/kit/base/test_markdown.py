"""Users' text stays text in Markdown."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from computespec.kit.base.output.markdown import as_written, fenced, inert, table

PARSER = MarkdownIt("commonmark").enable("strikethrough")


def shown(text):
    children = PARSER.parseInline(inert(text))[0].children
    assert {child.type for child in children} <= {"text"}
    return "".join(child.content for child in children)


@given(st.lists(st.sampled_from([*"\\`*_[]()<>|&~$!#@:/a1 ", "www.", "&amp;"])).map("".join))
def test_a_reader_sees_the_text_as_it_was(text):
    assert shown(text).replace("\u200b", "") == text


@pytest.mark.parametrize("text", ["@someone", "#12", "https://a.example", "www.a.example", ":+1:"])
def test_what_github_would_link_is_broken_up(text):
    assert text not in shown(text)


@pytest.mark.parametrize("text", ["ERR_INVALID_VALUE", "#/properties/a", "sha256:00ff"])
def test_codes_pointers_and_digests_can_be_copied(text):
    assert inert(text) == text


def test_no_cell_can_add_a_column_or_a_row():
    text = table(["Name", "Count"], [["a|b\n*c*", 3]], numeric=["Count"])
    assert text.splitlines() == ["| Name | Count |", "| --- | --: |", r"| a\|b\\n\*c\* | 3 |"]
    assert table(["A"], [["`a|b`\nc"]], cell=as_written).endswith(r"| `a\|b` c |")


def test_no_text_can_close_a_code_block():
    [block] = PARSER.parse(fenced("````\n# heading"))
    assert block.content == "````\n# heading\n"
