"""Reads a file of no specification as its own tools do. Its name decides how, or the user does."""

import codecs
import re
from collections.abc import Iterator
from typing import Literal, get_args

from computespec.kit.base.errors import ToolError
from computespec.kit.base.text import listed, quote
from computespec.kit.reading.decoding import UTF_16_MARKS
from computespec.kit.reading.model import (
    ANY,
    JSON,
    LARGE_JSON,
    YAML,
    Fault,
    Reading,
    refusal,
)
from computespec.kit.reading.reader import read

Syntax = Literal["json", "jsonc", "json5", "jsonl", "yaml", "toml"]
SYNTAXES: tuple[Syntax, ...] = get_args(Syntax)
_BY_SUFFIX: dict[str, Syntax] = {
    **{f".{syntax}": syntax for syntax in SYNTAXES},
    ".yml": "yaml",
    ".ndjson": "jsonl",
    ".jsonlines": "jsonl",
    ".code-workspace": "jsonc",
    ".code-snippets": "jsonc",
}
SUFFIXES = tuple(_BY_SUFFIX)
# The files in which their own tools allow comments, though their names do not say so.
_JSONC_NAME = re.compile(
    r"(?:[tj]sconfig(?:[-._].*)?|\.?devcontainer|devcontainer-feature|deno|tslint|turbo"
    r"|typedoc|api-extractor|language-configuration|\.(?:eslintrc|oxlintrc|babelrc))\.json"
    r"|\.(?:swcrc|babelrc|jshintrc)"
)
# By words of the message for what JSON lacks.
_OTHER_DIALECTS = {
    "comment": "jsonc",
    "no comma after": "jsonc",
    "single quotes": "json5",
    "nothing may follow": "jsonl",
}
# YAML forbids these at the start of a line within any scalar, so no parse is needed to find them.
_MARKER = rb"(?:---|\.\.\.)(?![^ \t\r\n])"
_NO_CONTENT = rb"(?:%s)?[ \t]*+(?:#.*+)?\s*+|%%.*+\s*+" % _MARKER
# What YAML would misread, by how it starts: JSON's dialects, XML, and `key = value`.
_OPENING = (
    rb"(?:\xef\xbb\xbf)?(?>\s++|#[^\r\n]*+)*+"
    rb"""(?:(?P<json>[{\[]|//|/\*)|<(?!<)|(?:export )?["']?[-\w.]++["']?[ \t]*+=)"""
)


def syntax_named(word: str) -> Syntax:
    if word not in SYNTAXES:
        raise ToolError(f"no syntax is called {quote(word)}; choose from {listed(SYNTAXES)}")
    return word


def syntax_of(path: str, given: Syntax | None = None) -> Syntax | None:
    """The syntax that a file's name states, or else `given`.

    `.json` does not say which dialect of JSON a file is in, so `given` may choose one.
    """
    folder, _, name = path.rpartition("/")
    stated = _BY_SUFFIX.get(name[name.rfind(".") :].lower())
    if stated not in ("json", None):
        return stated
    if given and (stated is None or given.startswith("json")):
        return given
    is_editors = stated and folder.endswith(".vscode")
    return "jsonc" if is_editors or _JSONC_NAME.fullmatch(name) else stated


def read_by_suffix(
    data: bytes, name: str, syntax: Syntax | None = None, *, allow_tags: bool = False
) -> Reading:
    """Read a document, and never raise. A caller may cut `data` to one byte past `ANY.largest`.

    An application's YAML tag is a fault, unless the caller will heed `Reading.unknown`.
    """
    if len(data) > ANY.largest:
        return refusal(data, ANY, ANY.too_large)
    if data.startswith(UTF_16_MARKS) and not data.startswith(codecs.BOM_UTF32_LE):
        try:
            data = data.decode("utf-16").encode()
        except UnicodeDecodeError:
            fault = Fault("ill-formed-yaml", "the file starts as UTF-16, but is damaged", 1, 1)
            return refusal(b"", ANY, fault)
    reading = _read_as(syntax_of(name, syntax), data)
    faults = reading.faults or (() if allow_tags else tuple(_tag_faults(reading)))
    return Reading(data, ANY, faults, *reading[3:])


def suffix_of(data: bytes) -> str:
    """The suffix under which to save a document that came with no name."""
    return ".yaml" if read(data, LARGE_JSON).faults else ".json"


def _read_as(syntax: Syntax | None, data: bytes) -> Reading:
    # A reader's module is imported only when it is wanted, which keeps start-up short.
    match syntax:
        case "json":
            return _json(data)
        case "yaml":
            # Most tools read a YAML file with nothing in it as null, and some schemas admit that.
            return read(b"null", YAML) if _is_empty(data) else _yaml(data)
        case "jsonc" | "json5":
            from computespec.kit.reading.exact import read_commented

            return read_commented(data, json5=syntax == "json5")
        case "jsonl":
            from computespec.kit.reading.records import read_records

            return read_records(data)
        case "toml":
            from computespec.kit.reading.toml import read_toml

            return read_toml(data)
    return _without_a_name(data)


def _json(data: bytes) -> Reading:
    """Strict JSON. A fault that another dialect allows is told that dialect's name."""
    reading = read(data, LARGE_JSON, exact_numbers=True)
    for fault in reading.faults[:1]:
        for words, dialect in _OTHER_DIALECTS.items():
            if fault.kind == "ill-formed-json" and words in fault.message:
                advice = f"if that is meant, name the file .{dialect} or give --syntax {dialect}"
                return refusal(data, JSON, fault._replace(message=f"{fault.message}; {advice}"))
    return reading


def _without_a_name(data: bytes) -> Reading:
    """YAML, unless the text is something else: YAML would take `// a` for part of the next key."""
    opening = re.match(_OPENING, data)
    advice = "the file's name does not give its syntax, so give it a suffix, or use --syntax"
    if opening and opening["json"]:
        reading = read(data, LARGE_JSON, exact_numbers=True)
        if reading.faults and (fault := reading.faults[0]).kind == "ill-formed-json":
            message = f"this opens like JSON, and is not: {fault.message}; {advice}"
            return refusal(data, JSON, fault._replace(message=message))
        return reading
    reading = _yaml(data)
    line, _, last_line = reading.locate("", None) if isinstance(reading.value, str) else (1, 1, 1)
    # YAML takes a table of commas, or a page of prose, for one long string.
    if opening or last_line > line:
        message = f"this looks like neither JSON nor YAML; {advice}"
        return refusal(data, ANY, Fault("ill-formed-yaml", message, line, 1))
    return reading


def _tag_faults(reading: Reading) -> Iterator[Fault]:
    for document in (reading, *reading.following):
        for pointer, tag in document.unknown.items():
            message = f"the tag {quote(tag)} is an application's, so its value cannot be known"
            yield Fault("unknown-tag", message, *document.locate(pointer, None)[:2])


def _yaml(data: bytes) -> Reading:
    may_hold_several = len(data) <= YAML.largest and re.search(rb"[\r\n](?:---|\.\.\.)", data)
    readings = []
    for lines_before, text in _documents(data) if may_hold_several else ():
        reading = read(text, YAML, exact_numbers=True)
        if reading.faults:
            # A message may name lines, so they have to be those of the file.
            return read(b"\n" * lines_before + text, YAML, exact_numbers=True)
        readings.append(reading.moved_down(lines_before))
    if not readings:
        return read(data, YAML, exact_numbers=True)
    return readings[0]._replace(following=tuple(readings[1:]))


def _is_empty(data: bytes) -> bool:
    lines = data.removeprefix(codecs.BOM_UTF8).splitlines()
    return len(data) <= YAML.largest and all(map(re.compile(_NO_CONTENT).fullmatch, lines))


def _documents(data: bytes) -> Iterator[tuple[int, bytes]]:
    """Each document that is not empty, with the number of lines before it."""
    marker, no_content = re.compile(_MARKER), re.compile(_NO_CONTENT)
    lines = data.removeprefix(codecs.BOM_UTF8).splitlines(keepends=True)
    start, is_open, has_content = 0, False, False
    for number, line in enumerate(lines):
        if is_open and marker.match(line):
            if has_content:
                yield start, b"".join(lines[start:number])
            start, is_open, has_content = number, False, False
        has_content = has_content or not no_content.fullmatch(line)
        is_open = is_open or has_content or line.startswith(b"---")
    if has_content:
        yield start, b"".join(lines[start:])
