"""Picks a seed and a few edits for each sample, so that most of them reach the rules."""

from collections.abc import Callable
from random import Random

from computespec.kit.base.files import json_bytes
from computespec.kit.conform.corpus.judging import Profile
from computespec.kit.fuzz.making import file_edits, value_edits
from computespec.kit.fuzz.making.editing import Editing
from computespec.kit.fuzz.making.inventing import invent
from computespec.kit.fuzz.making.stock import LARGEST_SEED, Stock, Topic
from computespec.kit.fuzz.samples import Sample, content_of

_Edits = dict[Callable[[Editing], Sample | None], int]

# Each with its weight.
_VALUE_EDITS: _Edits = {
    value_edits.nudge: 24,
    value_edits.splice_text: 14,
    value_edits.add_sibling: 14,
    value_edits.rename_everywhere: 10,
    value_edits.add_lookalike: 8,
    value_edits.move_value: 8,
    value_edits.borrow_value: 8,
    value_edits.add_field: 8,
    value_edits.invent_value: 4,
    value_edits.remove_or_reorder: 5,
}
_BYTE_EDITS: _Edits = {file_edits.edit_syntax: 4, file_edits.save_otherwise: 1}
_TREE_EDITS: _Edits = {
    **_VALUE_EDITS,
    file_edits.link: 10,
    file_edits.rearrange: 8,
    file_edits.save_otherwise: 12,
    file_edits.edit_syntax: 3,
}
# The share of samples that aim at each phase, by the adapter's profile.
_AIMS: dict[Profile, dict[str, int]] = {
    "parser": {"parser": 80, "semantic": 20},
    "structural": {"parser": 20, "structural": 30, "semantic": 50},
    "offline": {"parser": 5, "structural": 7, "semantic": 88},
}
_EDITS_A_SAMPLE = (1, 1, 1, 1, 2, 2, 2, 3, 4)
_TRIES_AN_EDIT = 12


def make_sample(
    random: Random, stock: Stock, profile: Profile, topic: Topic | None = None
) -> Sample:
    """Make a sample for a validator of this profile. With a `topic`, it aims at those rules."""
    aim = "semantic" if topic else random.choices(*zip(*_AIMS[profile].items(), strict=True))[0]
    topic = topic or _topic(random, stock, aim)
    sample = random.choice(topic.seeds) if topic.seeds and random.random() < 0.99 else None
    # A young specification may have no seed that passes its schema.
    if sample is None or (
        aim == "semantic" and topic is stock.everything and not fits_schema(stock, sample)
    ):
        sample = _invented(random, stock)
    edits = _BYTE_EDITS if aim == "parser" else _VALUE_EDITS if sample.root is None else _TREE_EDITS
    for _ in range(random.choice(_EDITS_A_SAMPLE)):
        if sample.size > LARGEST_SEED:
            break
        sample = _edited(Editing(random, stock, topic, sample), edits, aim == "semantic")
    return sample


def _topic(random: Random, stock: Stock, aim: str) -> Topic:
    """Pick a requirement to aim at, each equally often however many cases it has."""
    is_aimed = random.random() < (0.85 if aim == "semantic" else 0.5)
    topics = stock.topics.get(aim if is_aimed else "valid") or stock.topics.get("valid")
    return random.choice(topics) if topics and random.random() < 0.97 else stock.everything


def _invented(random: Random, stock: Stock) -> Sample:
    schema = stock.family.schema
    for _ in range(_TRIES_AN_EDIT):
        if schema.accepts(value := invent(random, schema, schema.root)):
            break
    return Sample("document.json", None, {"document.json": json_bytes(value)}, {})


def _edited(editing: Editing, edits: _Edits, must_fit: bool) -> Sample:
    """The sample after one edit. With `must_fit`, the document still passes its schema."""
    sample = editing.sample
    if not editing.leaves:
        return sample
    for edit in editing.random.choices(list(edits), list(edits.values()), k=_TRIES_AN_EDIT):
        edited = edit(editing)
        if edited is None or edited == sample or not edited.is_sound:
            continue
        data = edited.files[edited.document]
        if (
            not must_fit
            or data == sample.files[sample.document]
            or fits_schema(editing.stock, edited)
        ):
            return edited
    return sample


def fits_schema(stock: Stock, sample: Sample) -> bool:
    return stock.family.schema.accepts(content_of(sample.document, sample.files[sample.document]))
