"""Reads a `spec.md`: its clauses, codes, requirements and example blocks."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, NamedTuple

from markdown_it import MarkdownIt
from markdown_it.token import Token

from computespec.kit.base.errors import ToolError
from computespec.kit.base.files import read_text
from computespec.kit.engine.index import Clause, Code, DiagnosticTemplate, Index, Requirement
from computespec.kit.engine.results import PHASES
from computespec.kit.engine.specification import Specification

# What a requirement's id and a code look like, in any specification.
ID = r"[A-Z][A-Z0-9]*(?:-[A-Z0-9]+)*-[0-9]{3}"
CODE = r"[A-Z][A-Z0-9_]*"

_ANCHOR = re.compile(r'<a id="([a-z0-9-]+)"></a>')
_RELEASE = re.compile(r"Release ([0-9]+\.[0-9]+\.[0-9]+)")
_OPENING = re.compile(rf"\*\*({ID})\.\*\* ")
_LOOKS_LIKE_OPENING = re.compile(r"\*\*[A-Z]+-[A-Z0-9]+-[0-9]")
_KIND = re.compile(
    r"\n\*(?:(?P<plain>Permission|Duty|Capability)"
    r"|(?:Rule, (?P<phase>parser|structural|semantic)|Capability):\s(?P<reports>.+))\.\*\Z",
    re.S,
)
_REPORT = re.compile(rf"`({CODE})` at (?:`(\"\"|/[^`]*)`|[^`/].*)")
_CODE = re.compile(rf"`({CODE})`")
_BINDING_WORD = re.compile(r"\b(?:MUST|SHALL|REQUIRED)\b")
_CODE_COLUMNS = ["Code", "Phase", "Meaning"]
_NOTE = "**Note.**"


class Block(NamedTuple):
    """A fenced block, with the words after its backticks."""

    words: list[str]
    text: str
    line: int


@dataclass
class Prose:
    path: str
    index: Index
    blocks: list[Block] = field(default_factory=list)
    # Lines with a MUST, SHALL or REQUIRED that belongs to no requirement.
    loose_lines: list[int] = field(default_factory=list)
    # Where each requirement starts.
    lines: dict[str, int] = field(default_factory=dict)


def read_prose(specification: Specification, part: str, version: str) -> Prose:
    path = f"spec/{part}/{version}/spec.md"
    tokens = _tokens(read_text(specification.root / path))
    index = Index(
        part=part, version=version, release="", title="", clauses=[], codes=[], requirements=[]
    )
    prose = Prose(path, index)
    for position, token in enumerate(tokens):
        line = token.map[0] + 1 if token.map else 0
        if token.type == "fence":
            prose.blocks.append(Block(token.info.split(), token.content, line))
        elif token.type == "table_open":
            index["codes"] += _codes(f"{path}:{line}", tokens, position)
        elif token.type == "inline":
            _read_text(prose, tokens, position, line)
    if not index["release"]:
        raise ToolError(f"{path}: lacks the line 'Release X.Y.Z' beneath its title")
    return prose


@lru_cache(maxsize=64)
def _tokens(text: str) -> list[Token]:
    """Parse a page once, since several gates read it and parsing is most of their time."""
    return MarkdownIt("commonmark").enable("table").parse(text)


def _read_text(prose: Prose, tokens: list[Token], position: int, line: int) -> None:
    index, text, opener = prose.index, tokens[position].content, tokens[position - 1]
    place = f"{prose.path}:{line}"
    if opener.tag == "h1":
        index["title"] = text
    elif opener.type == "heading_open":
        anchor = _ANCHOR.fullmatch(tokens[position - 3].content)
        if anchor is None:
            raise ToolError(f'{place}: a heading needs <a id="its-anchor"></a> on the line above')
        if any(clause["anchor"] == anchor[1] for clause in index["clauses"]):
            raise ToolError(f"{place}: the anchor {anchor[1]} is used twice")
        index["clauses"].append(Clause(anchor=anchor[1], title=text))
    elif not index["release"] and (release := _RELEASE.fullmatch(text)):
        index["release"] = release[1]
    elif opener.type == "paragraph_open" and (
        _LOOKS_LIKE_OPENING.match(text) or _KIND.search(text)
    ):
        if not index["clauses"]:
            raise ToolError(f"{place}: a requirement must stand beneath a heading")
        clause = f"{prose.path}#{index['clauses'][-1]['anchor']}"
        requirement = _requirement(place, text, clause, _note(tokens[position + 2 : position + 5]))
        if prose.lines.setdefault(requirement["id"], line) != line:
            raise ToolError(f"{place}: {requirement['id']} is declared twice")
        index["requirements"].append(requirement)
        return
    words = (child.content for child in tokens[position].children or () if child.type == "text")
    if any(map(_BINDING_WORD.search, words)):
        prose.loose_lines.append(line)


def _requirement(place: str, text: str, clause: str, note: str | None) -> Requirement:
    opening, tag = _OPENING.match(text), _KIND.search(text)
    if opening is None:
        raise ToolError(f"{place}: a requirement starts with its id, like **NAME-TOPIC-001.**")
    if tag is None:
        raise ToolError(
            f"{place}: {opening[1]} must end with its kind on a new line: *Permission.*, *Duty.*, "
            "*Capability.* or, for example, *Rule, semantic: `ERR_CODE` at `/pointer`.*"
        )
    kind: Any = "rule" if tag["phase"] else (tag["plain"] or "capability").lower()
    phase: Any = "capability" if kind == "capability" else tag["phase"]
    reports = tag["reports"].split(";") if tag["reports"] else []
    return Requirement(
        id=opening[1],
        kind=kind,
        phase=phase,
        reports=[_report(place, _one_line(each)) for each in reports],
        sentence=_one_line(text[opening.end() : tag.start()]),
        note=note,
        clause=clause,
    )


def _report(place: str, text: str) -> DiagnosticTemplate:
    report = _REPORT.fullmatch(text)
    if report is None:
        raise ToolError(f"{place}: cannot read {text!r}; write `ERR_CODE` at `/pointer`")
    return DiagnosticTemplate(code=report[1], pointer="" if report[2] == '""' else report[2])


def _note(following: list[Token]) -> str | None:
    if len(following) == 3 and following[0].type == "blockquote_open":
        text = following[2].content
        return _one_line(text.removeprefix(_NOTE)) if text.startswith(_NOTE) else None
    return None


def _codes(place: str, tokens: list[Token], start: int) -> Iterator[Code]:
    """The rows of a table headed Code, Phase, Meaning and, optionally, Remedy."""
    rows: list[list[Any]] = []
    for token in tokens[start:]:
        if token.type == "table_close":
            break
        if token.type == "tr_open":
            rows.append([])
        elif token.type == "inline":
            rows[-1].append(token.content)
    if rows[0] not in (_CODE_COLUMNS, [*_CODE_COLUMNS, "Remedy"]):
        return
    for cell, phase, meaning, *remedy in rows[1:]:
        code = _CODE.fullmatch(cell)
        if code is None or phase not in PHASES:
            raise ToolError(f"{place}: the row of {cell} needs a `CODE` in capitals and a phase")
        row = Code(code=code[1], phase=phase, meaning=meaning)
        if any(remedy):
            row["remedy"] = remedy[0]
        yield row


def _one_line(text: str) -> str:
    return re.sub(r"\s*\n\s*", " ", text.strip())
