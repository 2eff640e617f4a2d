"""Seeded properties over documents made by spoiling the corpus's valid ones."""

import json
from functools import cache

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from computespec.kit.base import pointers
from computespec.kit.base.trees import DISK, Memory
from computespec.kit.conform.corpus.folders import cases_on_disk
from computespec.kit.engine.locating import installed
from computespec.kit.engine.pipeline import examine
from computespec.kit.reading.spelling import yaml_bytes
from computespec.kit.schemas.second_engine import second_validator

FAMILIES = pytest.mark.parametrize("family", installed().families, ids=lambda each: each.name)
# Characters on which regular expression dialects, or ways to count a length, disagree.
AWKWARD = "aZ0-_./: \n\r\t\u0085\u00a0\u2028\ufeff\u0661\u212a\U0001f680"
SCALARS = st.none() | st.booleans() | st.integers(-2, 70000) | st.sampled_from([0.5, 1.0, 1e30])
VALUES = SCALARS | st.text(AWKWARD, max_size=4) | st.sampled_from([[], {}, [""], {"": None}])


@cache
def valid_values(family):
    subjects = (case.subject for case in cases_on_disk(family) if case.passes)
    small = (path for path in subjects if path.is_file() and path.stat().st_size < 3000)
    return [examine(family, DISK, str(path)).value for path in small]


@cache
def second(family):
    return second_validator(family.schema.root)


def places(value, pointer=""):
    yield pointer
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield from places(value[key], pointers.join(pointer, key))


def spoil(data, family):
    values = valid_values(family)
    document = values[data.draw(st.integers(0, len(values) - 1))]
    for _ in range(data.draw(st.integers(1, 3))):
        pointer = data.draw(st.sampled_from(list(places(document))[::-1]))
        old, choices = pointers.resolve(document, pointer), [VALUES]
        if isinstance(old, str):
            choices += [st.sampled_from(AWKWARD).map(lambda char, old=old: old + char)] * 2
        if isinstance(old, dict) and old:
            fewer = [{k: v for k, v in old.items() if k != key} for key in old]
            choices += [st.sampled_from([*fewer, {**old, "stray": 1}])] * 2
        document = pointers.replaced(document, pointer, data.draw(st.one_of(choices)))
    return document


def judged(family, data):
    return examine(family, Memory({"/d": data}), "/d").result


@FAMILIES
@settings(max_examples=75)
@given(data=st.data())
def test_both_engines_and_the_diagnostics_agree(family, data):
    document = spoil(data, family)
    phase = judged(family, json.dumps(document).encode())["phase"]
    # Version 2 refuses a huge number before its schema sees it.
    assume(phase != "parser")
    accepted = phase != "structural"
    assert family.schema.accepts(document) == second(family).is_valid(document) == accepted


@FAMILIES
@settings(max_examples=60)
@given(data=st.data())
def test_each_line_and_column_holds_the_thing_named(family, data):
    document = spoil(data, family)
    text = json.dumps(document, indent=2)
    for each in judged(family, text.encode())["diagnostics"]:
        if each["phase"] == "structural":
            rest = text.splitlines()[each["line"] - 1][each["column"] - 1 :].rstrip(",")
            value = pointers.resolve(document, each["path"])
            if isinstance(value, dict | list):
                # Its own key, its opening bracket, or the key of it that is at fault.
                keys = [
                    *pointers.split(each["path"])[-1:],
                    *(value if isinstance(value, dict) else ()),
                ]
                assert rest.startswith((json.dumps(value)[0], *(f"{json.dumps(k)}:" for k in keys)))
            else:
                assert rest == json.dumps(value)


@pytest.mark.parametrize("name", ["blueprint/v1", "component/v1", "listing/v1", "site-profile"])
@settings(max_examples=40)
@given(data=st.data())
def test_every_spelling_gives_the_same_diagnostics(name, data):
    family = installed().family(name)
    document = spoil(data, family)
    block = yaml_bytes(document)
    spellings = [
        block,
        b"\xef\xbb\xbf" + block.replace(b"\n", b"\r\n"),
        json.dumps(document).encode(),
    ]
    results = (judged(family, each)["diagnostics"] for each in spellings)
    assert len({frozenset((d["code"], d["path"]) for d in each) for each in results}) == 1
