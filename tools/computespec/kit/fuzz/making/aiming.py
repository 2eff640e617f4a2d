"""Makes samples that try some constants, such as those in an edit of a family's rules."""

import math
import re
from collections import defaultdict
from collections.abc import Collection, Iterator
from itertools import chain, count, islice, zip_longest
from random import Random
from typing import Any

from computespec.kit.fuzz.making.editing import Editing
from computespec.kit.fuzz.making.maker import fits_schema, make_sample
from computespec.kit.fuzz.making.slots import Slot, members, rebuilt
from computespec.kit.fuzz.making.stock import Stock, Topic
from computespec.kit.fuzz.making.value_edits import with_renamed
from computespec.kit.fuzz.samples import Sample

_SLOTS_A_ROLE = 2
_LONGEST_TEXT = 70_000
_MOST_MEMBERS = 1100


def aimed_samples(
    stock: Stock, fresh: Collection[Any], nearby: Collection[Any], tries: int
) -> Iterator[Sample]:
    """Up to `tries` samples with a `fresh` constant in each kind of slot, and then `tries` more.

    Those are random. Both start at the fields and requirements that `nearby` constants name.
    """
    random, topic = Random(0), _topic(stock, fresh, nearby)
    swept = _swept(random, stock, topic, *_words_and_numbers(stock, fresh))
    yield from islice((each for each in swept if each.is_sound and fits_schema(stock, each)), tries)
    for number in range(tries):
        is_aimed = topic.seeds and number % 4
        yield make_sample(random, stock, "offline", topic if is_aimed else None)


def _words_and_numbers(stock: Stock, constants: Collection[Any]) -> tuple[list[str], list[Any]]:
    """The constants that a document might hold. A pattern gives its words and its bounds."""
    texts = {each for each in constants if isinstance(each, str)} - stock.family.requirements.keys()
    numbers = {each for each in constants if not isinstance(each, str) and abs(each) < math.inf}
    # Several words are a message.
    texts = {text for text in texts if text and len(text.split()) < 2}
    numbers |= {int(each) for text in texts for each in re.findall("[0-9]{1,18}", text)}
    texts |= {word for text in texts for word in re.findall(r"[^\W\d_]{2,}", text)}
    return sorted(texts), sorted(numbers)


def _topic(stock: Stock, fresh: Collection[Any], nearby: Collection[Any]) -> Topic:
    words, numbers = _words_and_numbers(stock, nearby)
    fresh_words, fresh_numbers = _words_and_numbers(stock, fresh)
    topic = Topic(words=words + fresh_words * 4, numbers=numbers + fresh_numbers * 4)
    for name in sorted(stock.topics_by_requirement.keys() & nearby):
        for each in stock.topics_by_requirement[name]:
            topic.seeds += each.seeds
            topic.roles |= each.roles
    topic.roles |= {role for role in stock.everything.values if role.rstrip("*:") in nearby}
    # A new rule has no case yet, and is found by the fields that it reads.
    named = topic.roles.intersection(fresh) or topic.roles
    reading = [s for s in stock.valid if any(slot.role in named for slot in stock.slots(s))]
    topic.seeds += reading[: len(topic.seeds) or None]
    topic.values = stock.values_by_role(topic.seeds)
    return topic


def _swept(
    random: Random, stock: Stock, topic: Topic, words: list[str], numbers: list[Any]
) -> Iterator[Sample]:
    found: dict[tuple[str, bool], list[tuple[Sample, Slot]]] = defaultdict(list)
    for seed in sorted(stock.valid, key=lambda seed: seed not in topic.seeds):
        for role, slot in {each.role: each for each in stock.slots(seed)}.items():
            # Another value may take another branch, and some rules run only with a root.
            alike = found[role, seed.root is None]
            if len(alike) < _SLOTS_A_ROLE and all(each.value != slot.value for _, each in alike):
                alike.append((seed, slot))

    def edits(seed: Sample, slot: Slot) -> Iterator[Sample | None]:
        editing = Editing(random, stock, topic, seed)
        at_numbers = (_at_number(slot.value, number, topic.words) for number in numbers)
        for value in chain(*at_numbers, *(_with_word(editing, slot.value, w) for w in words)):
            yield editing.put(slot, value)
            if isinstance(value, str) and slot.value and _is_referred_to(editing, slot):
                yield with_renamed(editing, slot.value, value, document_too=True)

    for is_named in (True, False):
        keys = [key for key in found if (key[0].rstrip(":") in topic.roles) == is_named]
        # The slots take turns, so that a budget that runs out has tried each of them.
        turns = zip_longest(*(edits(*each) for key in keys for each in found[key]))
        yield from filter(None, chain.from_iterable(turns))


def _is_referred_to(editing: Editing, slot: Slot) -> bool:
    others = (each.value for each in editing.leaves if each is not slot)
    return any(
        isinstance(each, str) and slot.value in each for each in (*others, *editing.sample.files)
    )


def _at_number(value: Any, number: Any, words: list[str]) -> Iterator[Any]:
    """Values like this one, whose amount, length or count is at a number or next to it."""
    for near in (number + 1, number, number - 1):
        size = int(near)
        if isinstance(value, int | float) and not isinstance(value, bool):
            yield near
        elif isinstance(value, str):
            for digits in islice(re.finditer("[0-9]+", value), 3):
                yield f"{value[: digits.start()]}{size}{value[digits.end() :]}"
            if 0 < size < _LONGEST_TEXT:
                yield from (_of_length(value, size), value.rjust(size, "a"))
            if 0 < size < _MOST_MEMBERS:
                yield from _of_pieces(value, size, words)
        elif 0 <= size < _MOST_MEMBERS and (entries := members(value)):
            copies = (
                (_varied(key, n), _varied(item, n)) for n in count(2) for key, item in entries
            )
            yield rebuilt(value, list(islice(chain(entries, copies), size)))
            if isinstance(value, dict):
                key, item = entries[-1]
                yield dict(
                    islice(chain(entries, ((_varied(key, n), item) for n in count(2))), size)
                )


def _of_length(text: str, length: int) -> str:
    """Cut the text, or repeat its last letter, so that its form is likely to stay valid."""
    at = max((match.start() for match in re.finditer(r"[^\W\d_]", text)), default=0)
    return (text[:at] + (text[at : at + 1] or "a") * (length - len(text)) + text[at:])[:length]


def _of_pieces(text: str, pieces: int, words: list[str]) -> Iterator[str]:
    """The text with a piece repeated, for each separator that it or the rule's code has."""
    token = re.search(r"[^\W_]+", text)
    for mark in ",/.- \n" if token else "":
        if token and (mark in text or mark in words):
            more = (token[0] + mark) * (pieces - 1 - text.count(mark))
            yield text[: token.start()] + more + text[token.start() :]


def _varied(value: Any, number: int) -> Any:
    """A copy of a member that does not clash with it: its names and numbers are changed."""
    if isinstance(value, dict):
        return {key: _varied(item, number) for key, item in value.items()}
    if isinstance(value, str):
        return value if re.fullmatch("[A-Z]+", value) else f"{value}{number}"
    return value + number if type(value) is int else value


def _with_word(editing: Editing, value: Any, word: str) -> Iterator[Any]:
    if isinstance(value, str):
        yield from (word, word + value, value + word)
        # As one segment of a path, an address or a name.
        for token in islice(re.finditer(r"[^\W_]+", value), 1, 4):
            yield f"{value[: token.start()]}{word.strip('./:')}{value[token.end() :]}"
        # As all that follows a separator, such as an image's tag or a file's suffix.
        for mark in (each for each in ":/@." if each in value):
            yield value[: value.rindex(mark) + 1] + word.lstrip(mark)
    elif isinstance(value, dict) and word in editing.stock.fields and word not in value:
        yield from ({**value, word: editing.donor(word, True)} for _ in range(2))
