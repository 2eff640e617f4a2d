"""The reader that decides: every fault of any input, and the place of every value."""

from contextlib import suppress
from typing import Any

from computespec.kit.reading.composer import TOO_DEEP, Composer, StrictComposer
from computespec.kit.reading.decoding import Lines, decode, encoding_fault, terminated
from computespec.kit.reading.hints import with_hint
from computespec.kit.reading.model import (
    JSON,
    MOST_FAULTS,
    OPEN,
    YAML,
    Fault,
    FaultKind,
    Profile,
    Reading,
    refusal,
)
from computespec.kit.reading.places import Places
from computespec.kit.reading.syntax.nodes import IllFormed, Node, TooDeep, TooLarge
from computespec.kit.reading.syntax.stream import Stream, parse

_Composed = tuple[Stream, Composer, Any]
_START = 32_768


def read_exactly(data: bytes, profile: Profile, *, exact_numbers: bool = False) -> Reading:
    ill_formed: FaultKind = "ill-formed-json" if profile.name == JSON.name else "ill-formed-yaml"
    if len(data) > profile.largest:
        return refusal(data, profile, profile.too_large)
    if cause := encoding_fault(data):
        return refusal(data, profile, Fault(ill_formed, *cause))
    text = decode(data)
    lines = Lines(text)
    try:
        if profile.name == JSON.name:
            from computespec.kit.reading.syntax.json_text import require_json

            require_json(text)
        text = terminated(text)
        stream, composer, value = _flooded_start(text, profile, lines) or _compose(
            text, len(text), profile, lines, exact_numbers=exact_numbers
        )
    except IllFormed as stop:
        message = with_hint(stop.message, text, stop.offset, lines)
        fault = Fault(ill_formed, message, *lines.place(stop.offset))
    except TooDeep as stop:
        fault = Fault("too-deep", TOO_DEEP, *lines.place(min(stop.offset, len(text) - 1)))
    except TooLarge as stop:
        fault = Fault("expansion-too-large", stop.message, *lines.place(stop.offset))
    else:
        if stream.second is not None:
            line, _ = lines.place(stream.second)
            message = f"a second document starts on line {line}; a file holds only one"
            composer.report("second-document", message, stream.second)
        return _reading(data, profile, lines, stream.root, composer, value)
    return refusal(data, profile, fault)


def read_commented(data: bytes, *, json5: bool) -> Reading:
    """JSON with comments and trailing commas, or all of JSON5."""
    from computespec.kit.reading.syntax.commented import parse_commented

    if len(data) > JSON.largest:
        return refusal(data, JSON, JSON.too_large)
    if cause := encoding_fault(data):
        return refusal(data, JSON, Fault("ill-formed-json", *cause))
    text = decode(data)
    lines = Lines(text)
    try:
        root = parse_commented(text, json5=json5)
    except IllFormed as stop:
        message = with_hint(stop.message, text, stop.offset, lines, has_comments=True)
        return refusal(data, JSON, Fault("ill-formed-json", message, *lines.place(stop.offset)))
    except TooDeep as stop:
        return refusal(data, JSON, Fault("too-deep", TOO_DEEP, *lines.place(stop.offset)))
    composer = Composer(lines)
    composer.exact_numbers = True
    return _reading(data, JSON, lines, root, composer, composer.document(root))


def _reading(
    data: bytes, profile: Profile, lines: Lines, root: Node, composer: Composer, value: Any
) -> Reading:
    faults, locate = tuple(composer.faults), Places(lines, root, composer).locate
    return Reading(data, profile, faults, value, composer.finite, locate, unknown=composer.unknown)


def _compose(
    text: str, horizon: int, profile: Profile, lines: Lines, *, exact_numbers: bool = False
) -> _Composed:
    stream = parse(text, horizon)
    composer = _composer(profile, lines, stream)
    composer.exact_numbers = exact_numbers
    return stream, composer, composer.document(stream.root)


def _flooded_start(text: str, profile: Profile, lines: Lines) -> _Composed | None:
    """The start of a long file, if that has so many faults that the rest is not worth the wait."""
    if len(text) > 4 * _START:
        with suppress(IllFormed, TooDeep, TooLarge):
            stream, composer, value = _compose(text, _START, profile, lines)
            if composer.fault_count > MOST_FAULTS:
                return stream, composer, value
    return None


def _composer(profile: Profile, lines: Lines, stream: Stream) -> Composer:
    if profile == YAML:
        from computespec.kit.reading.applications import ApplicationComposer

        return ApplicationComposer(lines, stream)
    if profile == OPEN:
        from computespec.kit.reading.expansion import OpenComposer

        return OpenComposer(lines, stream.handles)
    return Composer(lines) if profile.name == JSON.name else StrictComposer(lines)
