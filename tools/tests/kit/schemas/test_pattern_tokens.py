"""The one tokeniser of ECMA-262 patterns."""

import random

import pytest

from computespec.kit.schemas.pattern_tokens import tokens


@pytest.mark.parametrize(
    ("pattern", "kinds"),
    [
        (
            r"^(?<n>a|\d)+?\k<n>$",
            "anchor group character bar set end-group quantifier backreference anchor",
        ),
        (
            r"[^-a-c-(\]-]",
            "class character character dash character character character character "
            "character end-class",
        ),
        (r"a{,2}", "character character character character character"),
        (r"(?i)\A.\b[\b.]", "foreign foreign set anchor class character character end-class"),
        (r"[]]", "class end-class character"),
    ],
)
def test_each_token_has_its_kind(pattern, kinds):
    assert [each.kind for each in tokens(pattern)] == kinds.split()


def test_a_character_has_its_code_point_however_it_is_spelt():
    found = tokens(r"a\x41\u00e9\u{1F333}\ud83c\udf33\cJ\n\0\<")
    assert "".join(chr(each.point) for each in found) == "aAé🌳🌳\n\n\0<"


def test_any_text_splits_whole():
    chance = random.Random(1)
    for _ in range(2000):
        text = "".join(chance.choices("\\[]^-(){}?<>,1upxc|\n", k=chance.randrange(9)))
        assert "".join(each.text for each in tokens(text)) == text
