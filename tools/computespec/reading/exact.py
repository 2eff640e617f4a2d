"""The reader that decides: every fault of any input, and the place of every value."""

from computespec.reading.composer import TOO_DEEP, Composer, StrictComposer
from computespec.reading.model import JSON, OPEN, Fault, Profile, Reading, Span
from computespec.reading.places import Places
from computespec.reading.source import Lines, decode, encoding_fault, terminated
from computespec.reading.syntax.nodes import IllFormed, TooDeep, TooLarge
from computespec.reading.syntax.stream import Stream, parse


def read_exactly(data: bytes, profile: Profile) -> Reading:
    ill_formed = "CORE-JSON-001" if profile == JSON else "CORE-YAML-001"
    if len(data) > profile.largest:
        message = f"the file is larger than the limit of {profile.largest:,} bytes"
        return _refusal(data, profile, Fault("CORE-YAML-010", message, 1, 1))
    if cause := encoding_fault(data):
        return _refusal(data, profile, Fault(ill_formed, *cause))
    text = decode(data)
    lines = Lines(text)
    try:
        if profile == JSON:
            from computespec.reading.syntax.json_text import require_json

            require_json(text)
        stream = parse(terminated(text))
        composer = _composer(profile, lines, stream)
        value = composer.value(stream.root, 0)
    except IllFormed as stop:
        fault = Fault(ill_formed, stop.message, *lines.place(stop.offset))
    except TooDeep as stop:
        fault = Fault("CORE-YAML-011", TOO_DEEP, *lines.place(min(stop.offset, len(text))))
    except TooLarge as stop:
        fault = Fault("CORE-OPEN-002", stop.message, *lines.place(stop.offset))
    else:
        if stream.second is not None:
            line, _ = lines.place(stream.second)
            message = f"a second document starts on line {line}; a file holds only one"
            composer.report("CORE-YAML-004", message, stream.second)
        places = Places(lines, stream.root, composer)
        return Reading(data, profile, tuple(composer.faults), value, composer.finite, places.locate)
    return _refusal(data, profile, fault)


def _composer(profile: Profile, lines: Lines, stream: Stream) -> Composer:
    if profile == OPEN:
        from computespec.reading.expansion import OpenComposer

        return OpenComposer(lines, stream.handles)
    return Composer(lines) if profile == JSON else StrictComposer(lines)


def _refusal(data: bytes, profile: Profile, fault: Fault) -> Reading:
    return Reading(data, profile, (fault,), None, True, lambda pointer, key: Span(1, 1, 1))
