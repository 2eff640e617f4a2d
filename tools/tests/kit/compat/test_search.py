"""The search, judged by engines that share no code with it."""

import itertools
import json
import random
import subprocess
from collections import Counter

import pytest
import regress

from computespec.kit.schemas.loading import load_value
from computespec.kit.schemas.solver.branching import find_value
from computespec.kit.schemas.solver.limits import Clock, Undecided
from computespec.kit.schemas.solver.pair import Pair, Witness
from computespec.kit.schemas.solver.patterns.automata import automaton
from computespec.kit.schemas.solver.patterns.languages import Language
from computespec.kit.schemas.solver.search import Search
from computespec.kit.schemas.solver.terms import Terms
from kit.compat.random_schemas import audit, random_pair, random_pattern, trial_values
from support import program

TEXTS = ["".join(each) for n in range(5) for each in itertools.product("ab-\n", repeat=n)]


def test_no_verdict_on_random_schemas_is_contradicted():
    values = trial_values(random.Random(0))[::3]
    verdicts = Counter(audit(*random_pair(random.Random(seed)), values) for seed in range(400))
    assert verdicts["compatible"] > 100 and verdicts["breaking"] > 50
    assert verdicts["unknown"] < 8


def test_the_audit_notices_a_false_proof(monkeypatch):
    monkeypatch.setattr(Pair, "find", lambda *arguments: None)
    with pytest.raises(AssertionError):
        audit({"type": "number"}, {"type": "integer"}, [0.5])


def test_a_goal_that_asks_more_than_a_refuted_one_is_not_searched():
    terms, asked = Terms(), []

    def find(search, goal):
        asked.append(goal)
        return find_value(search, goal)

    search = Search(terms, Clock(5), find)
    long, short = terms.size("string", 3), -terms.size("string", 2)
    assert search.solve(frozenset((long, short))) is None
    assert search.solve(frozenset((long, short, terms.size("string", 1)))) is None
    assert search.solve(frozenset((long, terms.size("string", 1)))).value == "aaa"
    assert len(asked) == 2


def test_a_search_that_is_cut_off_may_refute_even_the_empty_goal():
    assert Search(Terms(), Clock(5), lambda search, goal: None).solve(frozenset()) is None


def test_automata_accept_and_list_what_javascript_matches():
    patterns = [random_pattern(random.Random(seed), 2) for seed in range(150)]
    script = """const [patterns, texts] = JSON.parse(fs.readFileSync(0));
        JSON.stringify(patterns.map(p => texts.filter(text => RegExp(p, "u").test(text))))"""
    given = json.dumps([patterns, TEXTS])
    answers = subprocess.check_output([program("node"), "-p", script], input=given, text=True)
    for pattern, expected in zip(patterns, map(set, json.loads(answers)), strict=True):
        machine = automaton(pattern)
        assert set(filter(machine.matches, TEXTS)) == expected, pattern
        both = [(machine, True), (automaton(r"^[ab\n-]*$"), True)]
        assert sorted(Language(both, Clock(60)).strings(0, 4)) == sorted(expected), pattern


@pytest.mark.parametrize(
    "pattern", [r"\s", r"\S", r"\w", r"\D", ".", r"[^\W\d]", r"\p{Lu}", r"\P{L}"]
)
def test_classes_have_their_ecma_members(pattern):
    engine, machine = regress.Regex(pattern, "u"), automaton(pattern)
    for point in (*range(0x250), 0x1680, 0x180E, *range(0x2000, 0x2070), 0x3000, 0xFEFF, 0x1D400):
        assert machine.matches(chr(point)) == (engine.find(chr(point)) is not None), hex(point)


def distinguish(accepts, rejects):
    pair = Pair(load_value(accepts), load_value(rejects), seconds=5)
    return pair.find(-pair.rejecting.root)


def test_the_search_gives_a_small_document_one_way_and_nothing_the_other():
    def schema(least):
        return {"type": "object", "required": ["n"], "properties": {"n": {"minimum": least}}}

    assert distinguish(schema(1), schema(2)) == Witness({"n": 1})
    assert distinguish(schema(2), schema(1)) is None


def test_null_can_be_a_witness():
    nullable = {"type": ["string", "null"]}
    assert distinguish(nullable, {"type": "string"}) == Witness(None)


@pytest.mark.parametrize("value", [1, "x" * 100])
def test_the_engines_refuse_a_false_witness(value):
    with pytest.raises(Undecided):
        Pair(load_value({"maxLength": 200}), load_value({"maxLength": 150}), 5).confirm(
            Witness(value)
        )
