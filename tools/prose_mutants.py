"""Edits the prose one fact at a time, and counts the edits that the `agreement` gate notices.

The edits are made on the raw lines and share no code with the gate's reader, so that a fact which
the gate cannot read still counts against it.
"""

import argparse
import re
import sys
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple

from computespec.kit.authoring.agreement.comparing import Comparison, FamilySchema, FamilyTexts
from computespec.kit.authoring.bundler import source_schema
from computespec.kit.authoring.prose import parse_prose, read_prose
from computespec.kit.base.output.markdown import table
from computespec.kit.base.workers import in_chunks, usable_cores
from computespec.kit.engine.locating import repository
from computespec.kit.engine.parts import Part
from computespec.kit.schemas.subschemas import subschemas

LEAST_SHARE = 0.95
_CHUNK = 20
_CODE = r"`([^`]+)`"
_NUMBER = r"(?<![\w§.+/-])[0-9]+(?:,[0-9]{3})*(?![\w/-])"
# What each word of a kind becomes.
_TYPES = {"string": "integer", "integer": "number", "number": "string", "boolean": "string"}
_TYPES |= {"object": "string", "list": "map", "map": "list", "mapping": "list", "any": "string"}
_TYPES |= {"count": "integer", "term": "string", "text": "integer", "hex40": "hex64"}
_TYPES |= {"hex64": "sha256", "sha256": "hex40", "label": "string", "names": "string"}
_PRESENCES = {"required": "optional", "optional": "required", "nullable": "optional"}
_BOUNDS = {"at least": "at most", "at most": "at least", "more than": "fewer than"}
_BOUNDS |= {"At least": "At most", "At most": "At least", "one or more": "two or more"}
_BOUNDS |= {"at least one": "at least two", "non-empty ": "", ", unique": "", "Not empty": ""}
# Each is tried once on each pattern.
_PATTERN_EDITS = {"a-z": "a-y", "0-9": "1-9", r"\]\*": "]+", r"\]\+": "]*", r"\$$": ""}
_PATTERN_EDITS |= {r"[0-9]\}": "99}"}


class Edit(NamedTuple):
    kind: str
    part: Part
    start: int
    end: int
    replacement: str


# Its kind, where it starts and ends in some text, and what is put there.
_Change = tuple[str, int, int, str]


class Vocabulary:
    """The choices and patterns of some schemas, which tell a fact from a passing mention."""

    def __init__(self, schemas: list[FamilySchema]) -> None:
        nodes = [node for schema in schemas for _, node in subschemas(schema.root)]
        values = [c for n in nodes for c in n.get("enum", [n["const"]] if "const" in n else [])]
        self.choices = {each for each in values if isinstance(each, str)}
        self.patterns = [n["pattern"].replace("(?:", "(") for n in nodes if "pattern" in n]

    def has_pattern(self, code: str) -> bool:
        body = code.replace("(?:", "(").replace("\\|", "|").strip("^$")
        return "[" in body and any(body in pattern for pattern in self.patterns)


def edits_of(part: Part, text: str, vocabulary: Vocabulary) -> Iterator[Edit]:
    for block in re.finditer(r"(?s)[^\n].*?(?=\n\n|\Z)", text):
        if block[0].startswith("|"):
            changes = _in_table(block[0], vocabulary)
        elif sentence := re.match(r"(?s)\*\*[A-Z0-9-]+\.\*\* .*(?=\n\*Rule, structural)", block[0]):
            changes = _in_requirement(sentence[0], vocabulary)
        elif not block[0].startswith(("> ", "<!--")) and "\n*" not in block[0]:
            changes = _of_patterns(block[0], vocabulary)
        else:
            continue
        for kind, start, end, replacement in changes:
            yield Edit(kind, part, block.start() + start, block.start() + end, replacement)


def _in_table(text: str, vocabulary: Vocabulary) -> Iterator[_Change]:
    header, _, *rows = re.finditer(r".+", text)
    heads = [cell.strip() for cell in header[0].split("|")[1:-1]]
    yield from _of_patterns(text, vocabulary)
    for row in rows:
        cells = list(re.finditer(r"(?<=\|)(?:[^|\\]|\\.)*(?=\|)", row[0]))
        changes: dict[int, list[_Change]] = defaultdict(list)
        if "Type" in heads and "" in heads:
            at = heads.index("Type")
            yield "row left out", row.start() - 1, row.end(), ""
            changes[at - 1] += _of_codes("name", cells[at - 1][0])
            changes[at] += [*_swaps("type", _TYPES, cells[at][0]), *_of_bounds(cells[at][0])]
            changes[at + 1] += _swaps("presence", _PRESENCES, cells[at + 1][0])
            if len(cells) > at + 2:
                changes[len(cells) - 1] += _in_content(cells[-1][0], vocabulary)
        elif heads[0] not in ("Code", "Input"):
            for at, cell in enumerate(cells):
                changes[at] += _of_choices(cell[0], vocabulary)
        for at, found in changes.items():
            offset = row.start() + cells[at].start()
            yield from (
                (kind, offset + start, offset + end, new) for kind, start, end, new in found
            )


def _in_content(text: str, vocabulary: Vocabulary) -> Iterator[_Change]:
    default = re.search(r"(?:Default|The default is) (`[^`]+`|\w+)", text)
    if default:
        swapped = {"true": "false", "false": "true"}.get(default[1].strip("`"), "7")
        yield "default", *default.span(1), swapped
        yield "default", *default.span(), ""
    before = text[: default.start()] if default else text
    yield from chain(_of_bounds(before), _of_choices(before, vocabulary))


def _in_requirement(text: str, vocabulary: Vocabulary) -> Iterator[_Change]:
    yield from chain(
        _of_bounds(text), _of_patterns(text, vocabulary), _of_choices(text, vocabulary)
    )
    for change in _of_codes("name", text):
        code = text[change[1] : change[2]]
        if code not in vocabulary.choices and re.fullmatch(r"[a-z][\w.]*", code):
            yield change


def _of_bounds(text: str) -> Iterator[_Change]:
    words = re.sub(_CODE, lambda code: "_" * len(code[0]), text)
    yield from _swaps("bound", _BOUNDS, words)
    for number in re.finditer(_NUMBER, words):
        yield "bound", *number.span(), f"{int(number[0].replace(',', '')) + 1:,}"


def _of_choices(text: str, vocabulary: Vocabulary) -> Iterator[_Change]:
    for code in (each for each in re.finditer(_CODE, text) if each[1] in vocabulary.choices):
        yield "choice", *code.span(1), f"{code[1]}X"
        if separator := re.match(r"(?:,| or)\s(?=`|null)", text[code.end() :]):
            yield "choice", code.start(), code.end() + separator.end(), ""
            if separator[0].startswith(" or"):
                yield "choice", code.end(), code.end(), ", `OTHER`"


def _of_patterns(text: str, vocabulary: Vocabulary) -> Iterator[_Change]:
    for code in re.finditer(r"`([^`\n]+)`|^(\^.*)$", text, re.MULTILINE):
        group = 1 if code[1] else 2
        for old, new in _PATTERN_EDITS.items() if vocabulary.has_pattern(code[group]) else ():
            if (edited := re.sub(old, new, code[group], count=1)) != code[group]:
                yield "pattern", *code.span(group), edited


def _of_codes(kind: str, text: str) -> Iterator[_Change]:
    return ((kind, *code.span(1), f"{code[1]}s") for code in re.finditer(_CODE, text))


def _swaps(kind: str, swaps: dict[str, str], text: str) -> Iterator[_Change]:
    for old, new in swaps.items():
        for found in re.finditer(rf"(?:\b|(?=,)){old}(?=s?\b)", text):
            yield kind, *found.span(), new


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help="such as blueprint/v1 or core/v2; default: all")
    parser.add_argument("--every", type=int, default=1, metavar="N", help="try only each Nth edit")
    arguments = parser.parse_args()
    specification = repository()
    texts = {part: read_prose(specification, *part) for part in specification.parts}
    schemas = {family: FamilySchema(source_schema(family)) for family in specification.families}
    bound = {part: [f for f in schemas if part in (f.part, f.core)] for part in texts}
    sources = {part: (specification.root / texts[part].path).read_text() for part in texts}

    def problems(part: Part, markdown: str) -> bool:
        edited = texts | {part: parse_prose(markdown, *part)}
        families = [FamilyTexts(edited[f.part], edited[f.core], schemas[f]) for f in bound[part]]
        # Alone, a family cannot bear out all that its core says of the others.
        ignored = {edited[each.core].path for each in bound[part]} - {edited[part].path}
        return any(
            each.path not in ignored for each in Comparison(families, list(texts.values())).problems
        )

    def is_noticed(edit: Edit) -> bool:
        text = sources[edit.part]
        return problems(edit.part, text[: edit.start] + edit.replacement + text[edit.end :])

    parts = [p for p in texts if bound[p] and (p.key in arguments.parts or not arguments.parts)]
    if failing := [part.key for part in parts if problems(part, sources[part])]:
        parser.error(f"`computespec check agreement` fails already on {', '.join(failing)}")
    vocabularies = {part: Vocabulary([schemas[each] for each in bound[part]]) for part in parts}
    edits = [e for part in parts for e in edits_of(part, sources[part], vocabularies[part])]
    if not (edits := edits[:: arguments.every]):
        parser.error("there is no fact to edit")
    tried, noticed = Counter[str](), Counter[str]()
    results = chain.from_iterable(in_chunks(is_noticed, edits, _CHUNK, usable_cores()))
    for edit, result in zip(edits, results, strict=True):
        tried[edit.kind] += 1
        noticed[edit.kind] += result
        if not result:
            text = sources[edit.part]
            line, old = text.count("\n", 0, edit.start) + 1, text[edit.start : edit.end]
            print(f"{texts[edit.part].path}:{line}: {old!r} => {edit.replacement!r}", flush=True)
    rows = [(kind, noticed[kind], tried[kind]) for kind in sorted(tried)]
    rows.append(("All", noticed.total(), tried.total()))
    heads = ["Edit", "Noticed", "Tried", "Share"]
    cells = [(kind, f"{some:,}", f"{every:,}", f"{some / every:.1%}") for kind, some, every in rows]
    print(f"\n{table(heads, cells, numeric=heads[1:])}")
    return 0 if noticed.total() >= LEAST_SHARE * tried.total() else 1


if __name__ == "__main__":
    sys.exit(main())
