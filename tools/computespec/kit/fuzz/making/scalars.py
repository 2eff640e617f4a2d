"""Scalars that are near a given one: those that a careless validator takes for the same."""

import re
from collections.abc import Sequence
from random import Random
from typing import Any

# Each group is one thing under some case folding, normal form, trimming or digit class.
_LOOKALIKES = (
    ("ss", "\u00df", "\u1e9e", "SS"),
    ("s", "\u017f", "S"),
    ("k", "\u212a", "K"),
    ("i", "\u0130", "\u0131", "i\u0307", "I"),
    ("fi", "\ufb01"),
    ("e", "\u00e9", "e\u0301", "\u00c9"),
    ("\u03c3", "\u03c2", "\u03a3"),
    ("a", "\uff41", "\u0430"),
    ("1", "\u0661", "\uff11", "\u00b9"),
    (" ", "\t", "\u00a0", "\u2003", "\u3000", "\x0b", "\x0c", "\x1f", "\ufeff", "  "),
    ("\n", "\r\n", "\r", "\x85", "\u2028", "\n\n", " "),
    ("-", "_", ".", "\u2011"),
    ("/", "\\", "//", "/./", "/../", "%2F"),
    (":", "&#58;", "&colon;", "\\:"),
    # The two sort differently by code point and by UTF-16 unit.
    ("\uff5e", "\U0001f600"),
)
_CHARACTERS = (*" \n\tax0Z.-_/:#@%~$*+?|()[]{}<>\\\"'`&=,;!^", "\0", "\x7f", "\u200b", "\U0001f600")
# What every JavaScript object seems to hold, and names that read as something else.
_NAMES = ("constructor", "__proto__", "toString", "length", "0", "1", "10", "true", "null", "")
_EDGES = (0, 1, -1, 2, 0.5, 255, 65535, 65536, 2**31 - 1, 2**31, 2**32, 2**53 - 1, 2**53 + 1, 1e21)
_TOKEN = re.compile(r"\w+|\W", re.ASCII)
_LONGEST = 70_000


def near(random: Random, value: Any, words: Sequence[str], numbers: Sequence[float]) -> Any:
    """A value close to this one, drawing on `words` and `numbers` that the rules may know."""
    if not isinstance(value, str):
        if isinstance(value, int | float) and not isinstance(value, bool) and random.random() < 0.7:
            return _near_number(random, value, numbers)
        return in_another_type(random, value)
    if random.random() < 0.04:
        return in_another_type(random, value)
    return near_text(random, value, words, numbers)


def lookalikes(random: Random, text: str) -> tuple[str, str]:
    """Two texts, each near this one, that are equal under some looser comparison."""
    at = random.choice((len(text), random.randrange(len(text) + 1)))
    if random.random() < 0.3:
        return text, random.choice((text.swapcase(), text[:at].swapcase() + text[at:]))
    one, other = random.sample(random.choice(_LOOKALIKES), 2)
    return text[:at] + one + text[at:], text[:at] + other + text[at:]


def in_another_type(random: Random, value: Any) -> Any:
    if isinstance(value, bool):
        return random.choice((int(value), int(value), not value, str(value).lower()))
    if isinstance(value, int | float) and abs(value) < 1e300:
        return random.choice((bool(value), bool(value), float(value), str(value), [value]))
    if isinstance(value, str) and _is_count(value):
        return int(value)
    return random.choice((None, True, False, 0, 1, "", [], {}, [value]))


def near_text(random: Random, text: str, words: Sequence[str], numbers: Sequence[float]) -> str:
    tokens = _TOKEN.findall(text) or [""]
    # Half the time it is the whole that changes, and otherwise one token of it.
    start, end = 0, len(tokens)
    if len(tokens) > 12 or random.random() < 0.5:
        start = max(random.randrange(end), random.randrange(end), key=lambda at: len(tokens[at]))
        end = start + random.choice((1, 1, 1, 2, 3))
    digits = [at for at, token in enumerate(tokens) if token[:1].isdigit()]
    if digits and random.random() < 0.3:
        start = random.choice(digits)
        # The other end of a range is the likeliest boundary.
        nearby = [int(tokens[at]) for at in digits if abs(at - start) < 3 and _is_count(tokens[at])]
        end, changed = start + 1, _counted_on(random, tokens[start], [*numbers, *nearby * 4])
    else:
        changed = _changed(random, "".join(tokens[start:end]), words, numbers)
    return "".join((*tokens[:start], changed, *tokens[end:]))


def _changed(random: Random, text: str, words: Sequence[str], numbers: Sequence[float]) -> str:
    word = random.choice(words) if words else "x"
    if random.random() < 0.5:
        word = random.choice(_TOKEN.findall(word) or [word])
    at = random.randrange(len(text) + 1)
    match random.randrange(13):
        case 0 | 11:
            return random.choice((text.upper(), text.lower(), text.title(), text.swapcase()))
        case 1:
            return text[:at] + text[at : at + 1].swapcase() + text[at + 1 :]
        case 2:
            present = [(old, group) for group in _LOOKALIKES for old in group if old in text]
            old, group = random.choice(present or [("", random.choice(_LOOKALIKES))])
            return text.replace(old, random.choice(group), 1)
        case 3:
            return random.choice((f"{text}x", f"x{text}", f"{text}0", f"{text}-x", f"x-{text}"))
        case 4:
            character = random.choice(_CHARACTERS)
            return random.choice((text + character, character + text))
        case 5:
            return text[:at] + random.choice(_CHARACTERS) + text[at:]
        case 6:
            return random.choice((text[1:], text[:-1], text[:at], text[at:], ""))
        case 7:
            return text + random.choice(("", "", " ", "/", "\n", ",", "-")) + text
        case 8:
            joint = random.choice(("", "", " ", "/", ":", ".", "-"))
            return random.choice((word + joint + text, text + joint + word))
        case 9 if random.random() < 0.5:
            return random.choice(_NAMES)
        case 10 if lengths := [int(each) for each in numbers if 0 < each < _LONGEST]:
            length = random.choice(lengths) + random.choice((-1, 0, 1))
            return text.ljust(length, random.choice((text[-1:] or "a", "\u00e9", "\U0001f600")))
    return word


def _counted_on(random: Random, token: str, numbers: Sequence[float]) -> str:
    """A token that starts with digits, with a near number in their place."""
    digits = re.match("[0-9]{0,30}", token)
    assert digits is not None
    number = abs(int(_near_number(random, int(digits[0] or 0), numbers)))
    width = len(digits[0]) + random.choice((0, 0, 0, 1, -9))
    return str(number).zfill(width) + token[digits.end() :]


def _is_count(text: str) -> bool:
    return text.isdecimal() and len(text) < 19


def _near_number(random: Random, number: float, others: Sequence[float]) -> float:
    draw = random.random()
    if draw < 0.4 and abs(number) < 1e300:
        return random.choice((number + 1, number + 1, number - 1, number - 1, number * 2, -number))
    return random.choice(others if others and draw < 0.8 else _EDGES) + random.choice((0, 0, 1, -1))
