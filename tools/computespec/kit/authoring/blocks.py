"""Judges the examples in Markdown: the fenced blocks of a specification's prose, or of any page."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from computespec.kit.authoring.agreement.objects import shapes_at
from computespec.kit.authoring.prose import Block, blocks_in
from computespec.kit.base import pointers
from computespec.kit.base.errors import ToolError
from computespec.kit.base.files import read_text
from computespec.kit.base.text import listed, quote, spell_json, suggestion
from computespec.kit.base.trees import DISK, Memory
from computespec.kit.engine.examples import minimal_example
from computespec.kit.engine.parts import unscoped
from computespec.kit.engine.pipeline import examine
from computespec.kit.engine.results import Diagnostic
from computespec.kit.engine.specification import Family
from computespec.kit.engine.tables import ListedSchema
from computespec.kit.reading import Reading
from computespec.kit.reading.by_suffix import read_by_suffix
from computespec.kit.schemas.compiled import parts_for_key

LANGUAGES = ("yaml", "yml", "json", "jsonc", "json5", "toml")
OPTIONS = ("at", "fails", "family", "plain")
_KEY = re.compile(r"""^( *)["']?([\w$.-]+)["']? *:""", re.MULTILINE)
# With one of these a block is a sketch, and nobody meant it to parse.
_ELISION = re.compile(r"\.\.\.|…|(?:^|\s)//|/\*|\{\{|<[\w -]+>")


@dataclass
class PageReport:
    # Each starts with the page, the line and the column.
    problems: list[str] = field(default_factory=list)
    judged: int = 0
    # The page and line of each block of YAML, JSON or TOML that is no schema's.
    passed_over: list[str] = field(default_factory=list)


def judge_pages(schemas: Sequence[ListedSchema], named: Sequence[ListedSchema]) -> PageReport:
    """Judge the blocks in the `markdown` of some schemas. `family=` may name any of `named`.

    Where schemas share a page, a block is valid if any that has its top-level keys accepts it.
    """
    pages: dict[Path, list[Family]] = {}
    for schema in schemas:
        for path in map(Path, schema.paths("markdown")):
            for page in _pages_in(path):
                pages.setdefault(page, []).append(schema.family)
    return judge_blocks(pages, named)


def judge_blocks(pages: dict[Path, list[Family]], named: Sequence[ListedSchema]) -> PageReport:
    """Judge each page's blocks by the families that it is given with."""
    report = PageReport()
    for page, families in pages.items():
        blocks = blocks_in(read_text(page), at_any_indent=True)
        for block in (each for each in blocks if each.language in LANGUAGES):
            try:
                meant = _families_meant(block, families, named)
                if not meant:
                    report.passed_over.append(f"{page}:{block.line}")
                    continue
                problems = min((list(block_problems(block, each)) for each in meant), key=len)
            except ToolError as error:
                problems = [f"{block.line}: this block cannot be judged: {error}"]
            report.judged += 1
            report.problems += (f"{page}:{problem}" for problem in problems)
    return report


def _pages_in(path: Path) -> list[Path]:
    if not path.is_dir():
        return [path]
    if pages := sorted(path.rglob("*.md")):
        return pages
    raise ToolError(f"{path}: holds no Markdown page")


def _families_meant(
    block: Block, families: list[Family], named: Sequence[ListedSchema]
) -> list[Family]:
    if name := block.options.get("family"):
        known = {each.name: each for each in named}
        if name not in known:
            raise ToolError(f"no schema is called {quote(name)}{suggestion(name, known)}")
        return [known[name].family]
    if "plain" in block.options:
        return families
    if (at := block.options.get("at")) is not None:
        having = [each for each in families if at[:1] == "/" and shapes_at(each.schema.root, at)]
        return having or families
    keys = _top_level_keys(block)
    fitting = [each for each in families if keys and all(_declares(each, key) for key in keys)]
    return fitting or (families if "fails" in block.options else [])


def _top_level_keys(block: Block) -> list[str]:
    reading = _read(block)
    if not reading.faults:
        documents = [each.value for each in (reading, *reading.following)]
        return [key for each in documents if isinstance(each, dict) for key in each]
    if _ELISION.search(block.text):
        return []
    # An example with a slip in its syntax is still the schema's.
    found = _KEY.findall(block.text)
    return [key for indent, key in found if indent == min(found)[0]]


def _declares(family: Family, key: str) -> bool:
    schema = family.schema
    return any(parts_for_key(part, key) for part in schema.in_place(schema.root))


def block_problems(block: Block, family: Family | None) -> Iterator[str]:
    """Yield what is wrong with a block, each after its line in the page.

    With no family, or the word `plain`, it only has to parse. Raises `ToolError`.
    """
    options = block.options
    if family is None or "plain" in options or "at" in options:
        fragment = _read(block)
        for fault in fragment.faults[:1]:
            yield f"{block.place(fault.line, fault.column)}: does not parse: {fault.message}"
        if fragment.faults or family is None or "plain" in options:
            return
        errors = _fragment_errors(family, fragment, options["at"])
    else:
        errors = _errors(family, block.text_at_its_line, f"/block.{block.language}")
    codes = {each["code"] for each in errors}
    wanted = {unscoped(code) for code in options.get("fails", "").split(",") if code}
    if "fails" in options and not (codes >= wanted and codes):
        missing = listed(sorted(wanted - codes), "and") or "an error"
        yield f"{block.line}: this block is marked as failing, but does not give {missing}"
    if wanted or "fails" not in options:
        for each in (each for each in errors if each["code"] not in wanted):
            yield f"{block.place(each['line'], each['column'])}: {each['code']}: {each['message']}"


def _read(block: Block) -> Reading:
    data = block.text_at_its_line.encode()
    return read_by_suffix(data, f"block.{block.language}", allow_tags=True)


def _errors(family: Family, text: str, path: str) -> list[Diagnostic]:
    diagnostics = examine(family, Memory({path: text.encode()}), path).result["diagnostics"]
    return [each for each in diagnostics if each["severity"] == "error"]


def _fragment_errors(family: Family, fragment: Reading, pointer: str) -> list[Diagnostic]:
    """Judge a fragment within the minimal example, or else within nothing but its ancestors."""
    if pointer[:1] not in ("", "/") or not (
        family.has_prose or shapes_at(family.schema.root, pointer)
    ):
        raise ToolError(f"at={pointer} is no place in the schema")
    if family.has_prose:
        try:
            minimal = examine(family, DISK, str(minimal_example(family))).value
            document = pointers.replaced(minimal, pointer, fragment.value)
        except (LookupError, AttributeError, ValueError):
            raise ToolError(f"it cannot be put at {pointer} of the minimal example") from None
    else:
        document = _nested(pointer, fragment.value)
    errors = []
    for each in _errors(family, spell_json(document), "/block.json"):
        is_within = pointers.within(each["path"], pointer)
        if is_within or family.has_prose or each["requirement"] != "missing-field":
            inner = each["path"].removeprefix(pointer) if is_within else ""
            each["line"], each["column"], _ = fragment.locate(inner, None)
            errors.append(each)
    return errors


def _nested(pointer: str, value: Any) -> Any:
    for segment in reversed(pointers.split(pointer)):
        value = [value] if segment == "0" else {segment: value}
    return value
