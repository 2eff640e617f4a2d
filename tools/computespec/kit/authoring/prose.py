"""Reads a `spec.md`: its clauses, codes, requirements, tables and example blocks."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import islice, takewhile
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
CODE_SPAN = re.compile(r"(`+) ?(.+?) ?\1(?!`)")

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
_WORD = re.compile(r'([\w-]+)(?:=(?:"([^"]*)"|(\S*)))?')
_HTML_LINK = re.compile(r"""\s(?:href|src)=["']([^"']*)""")
_CODE_COLUMNS = ["Code", "Phase", "Meaning"]
_NOTE = "**Note.**"


class Block(NamedTuple):
    """A fenced block, with its language and the `name=value` words after that."""

    language: str
    options: dict[str, str]
    text: str
    # Of its opening fence.
    line: int
    indent: int

    @property
    def text_at_its_line(self) -> str:
        """Its text after blank lines, so that each line a message names is the page's."""
        return "\n" * self.line + self.text

    def place(self, line: int, column: int) -> str:
        """Give a place in `text_at_its_line` as one of the page."""
        return f"{max(line, self.line)}:{self.indent + column}"


class Row(NamedTuple):
    cells: list[str]
    line: int


class Table(NamedTuple):
    header: list[str]
    rows: list[Row]
    line: int
    # The anchor of the heading above it.
    clause: str
    # The paragraph or comment that it directly follows, if any.
    lead: str


class Paragraph(NamedTuple):
    """A paragraph other than a note, or a comment, as one line of Markdown."""

    text: str
    line: int
    clause: str
    # The fenced block that directly follows it, if any.
    next_block: str


@dataclass
class Prose:
    path: str
    index: Index
    blocks: list[Block]
    tables: list[Table] = field(default_factory=list)
    paragraphs: list[Paragraph] = field(default_factory=list)
    # Lines with a MUST, SHALL or REQUIRED that belongs to no requirement.
    loose_lines: list[int] = field(default_factory=list)
    # Where each requirement starts.
    lines: dict[str, int] = field(default_factory=dict)


def read_prose(specification: Specification, part: str, version: str) -> Prose:
    return parse_prose(
        read_text(specification.root / "spec" / part / version / "spec.md"), part, version
    )


def parse_prose(markdown: str, part: str, version: str) -> Prose:
    path, tokens = f"spec/{part}/{version}/spec.md", _tokens(markdown)
    index = Index(
        part=part, version=version, release="", title="", clauses=[], codes=[], requirements=[]
    )
    prose = Prose(path, index, blocks_in(markdown))
    for position, token in enumerate(tokens):
        line = token.map[0] + 1 if token.map else 0
        if token.type == "table_open":
            prose.tables.append(_table(tokens, position, _clause(index)))
            index["codes"] += _codes(f"{path}:{line}", prose.tables[-1])
        elif token.type == "inline":
            _read_text(prose, tokens, position, line)
        if (text := _text_at(tokens, position)) and not text.startswith(_NOTE):
            blocks = [each for each in tokens[position + 2 : position + 3] if each.type == "fence"]
            block = blocks[0].content if blocks else ""
            prose.paragraphs.append(Paragraph(text, line, _clause(index), block))
    if not index["release"]:
        raise ToolError(f"{path}: lacks the line 'Release X.Y.Z' beneath its title")
    return prose


def blocks_in(markdown: str, *, at_any_indent: bool = False) -> list[Block]:
    """`at_any_indent` is for site generators that indent a note or a tab, blocks and all."""
    lines, blocks = re.split(r"\r\n?|\n", markdown), []
    for token in _tokens(markdown, *(["code"] if at_any_indent else [])):
        if token.type == "fence" and token.map:
            words = [(name, quoted or bare) for name, quoted, bare in _WORD.findall(token.info)]
            language, start = words[0][0].lower() if words else "", token.map[0]
            indent = lines[start].find(token.markup)
            blocks.append(Block(language, dict(words[1:]), token.content, start + 1, indent))
    return blocks


def links_in(markdown: str) -> list[str]:
    """The addresses of a page's links and images, whether in Markdown or in HTML."""
    links: list[str] = []
    for token in (each for block in _tokens(markdown) for each in block.children or [block]):
        links += (str(token.attrs[name]) for name in ("href", "src") if name in token.attrs)
        if token.type.startswith("html_"):
            links += _HTML_LINK.findall(re.sub(r"(?s)<!--.*?-->", "", token.content))
    return links


@lru_cache(maxsize=64)
def _tokens(text: str, *without: str) -> list[Token]:
    """Parse a page once, since several gates read it and parsing is most of their time."""
    return MarkdownIt("commonmark").enable("table").disable(without).parse(text)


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
        clause = f"{prose.path}#{_clause(index)}"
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


def _clause(index: Index) -> str:
    return index["clauses"][-1]["anchor"] if index["clauses"] else ""


def _text_at(tokens: list[Token], position: int) -> str:
    """The text of a paragraph or a comment, if this token holds one."""
    is_text = tokens[position].type == "html_block" or tokens[position - 1].type == "paragraph_open"
    return _one_line(tokens[position].content) if is_text else ""


def _table(tokens: list[Token], start: int, clause: str) -> Table:
    rows: list[Row] = []
    for token in takewhile(lambda each: each.type != "table_close", islice(tokens, start, None)):
        if token.type == "tr_open" and token.map:
            rows.append(Row([], token.map[0] + 1))
        elif token.type == "inline":
            rows[-1].cells.append(token.content)
    lead = _text_at(tokens, start - 1) or _text_at(tokens, start - 2)
    return Table(rows[0].cells, rows[1:], rows[0].line, clause, lead)


def _codes(place: str, table: Table) -> Iterator[Code]:
    """The rows of a table headed Code, Phase, Meaning and, optionally, Remedy."""
    if table.header not in (_CODE_COLUMNS, [*_CODE_COLUMNS, "Remedy"]):
        return
    for cell, phase, meaning, *remedy in (row.cells for row in table.rows):
        code = _CODE.fullmatch(cell)
        if code is None or phase not in PHASES:
            raise ToolError(f"{place}: the row of {cell} needs a `CODE` in capitals and a phase")
        row = Code(code=code[1], phase=phase, meaning=meaning)
        if any(remedy):
            row["remedy"] = remedy[0]
        yield row


def _one_line(text: str) -> str:
    return re.sub(r"\s*\n\s*", " ", text.strip())
