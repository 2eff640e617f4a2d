"""JSON is spelt in one way, which rounds no number."""

import json
from decimal import Decimal

import pytest

from computespec.kit.base.text import brief_json, quote, spell_json

LONG = ["0.10000000000000000001", "0.10000000000000000002", "-1.00000000000000000001e-30"]


@pytest.mark.parametrize("spell", [spell_json, brief_json, quote])
@pytest.mark.parametrize("text", LONG)
def test_a_long_decimal_keeps_every_digit(spell, text):
    assert spell(Decimal(text)) == text


def test_a_long_decimal_inside_a_value_stays_a_number():
    value = {"a": [Decimal(LONG[0]), LONG[0]]}
    assert json.loads(spell_json(value, indent=2), parse_float=Decimal) == value


def test_a_brief_value_is_still_json_when_it_holds_a_control():
    assert brief_json(["é"]) == '["é"]'
    assert brief_json(["\u202e"]) == r'["\u202e"]'
    assert brief_json([1, 2, 3], 5) == "[1, 2..."
