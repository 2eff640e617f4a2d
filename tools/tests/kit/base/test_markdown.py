"""Users' text stays text in Markdown."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from computespec.kit.base.output.markdown import inert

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
