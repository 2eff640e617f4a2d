"""The prose is consistent: ids, codes, binding words, and the documents that it shows."""

import json
import re
from collections.abc import Iterator
from typing import Any

from computespec.kit.authoring.gates.context import Context, Note
from computespec.kit.authoring.prose import Block, Prose, read_prose
from computespec.kit.base import pointers
from computespec.kit.base.errors import ToolError
from computespec.kit.base.files import read_text
from computespec.kit.base.text import counted, listed
from computespec.kit.base.trees import DISK, Memory
from computespec.kit.engine.examples import minimal_example
from computespec.kit.engine.parts import Part
from computespec.kit.engine.pipeline import examine
from computespec.kit.engine.specification import Specification
from computespec.kit.reading import OPEN, read

_OPTIONS = ("at", "fails", "family", "plain")
_ID = re.compile(r"\b([A-Z]{2,6}-[A-Z0-9]{2,12})-[0-9]{3}\b")


def prose(context: Context) -> Iterator[str | Note]:
    specification = context.specification
    everything = {part: read_prose(specification, *part) for part in specification.parts}
    yield from _declared_twice(everything)
    declared = {name for each in everything.values() for name in each.lines}
    topics = {name.rpartition("-")[0] for name in declared}
    phases = {c["code"]: c["phase"] for each in everything.values() for c in each.index["codes"]}
    reported = {
        report["code"]
        for each in everything.values()
        for requirement in each.index["requirements"]
        for report in requirement["reports"]
    }
    blocks = 0
    for part in context.parts:
        text = everything[part]
        for line in text.loose_lines:
            yield f"{text.path}:{line}: a MUST, SHALL or REQUIRED here belongs to no requirement"
        yield from _code_problems(text, phases, reported)
        for number, content in enumerate(read_text(specification.root / text.path).split("\n"), 1):
            for cited in _ID.finditer(content):
                if cited[1] in topics and cited[0] not in declared:
                    yield f"{text.path}:{number}: cites {cited[0]}, which nothing declares"
        for block in text.blocks:
            if block.words[:1] in (["yaml"], ["yml"], ["json"]):
                blocks += 1
                if problem := _block_problem(specification, part, block):
                    yield f"{text.path}:{block.line}: this block {problem}"
    requirements = sum(len(everything[part].lines) for part in context.parts)
    yield Note(
        f"{counted(requirements, 'requirement')}, {counted(blocks, 'block')} of YAML or JSON"
    )


def _declared_twice(everything: dict[Part, Prose]) -> Iterator[str]:
    """A later major version of a family may keep its ids."""
    homes: dict[str, Prose] = {}
    for (part, _), text in everything.items():
        for name, line in text.lines.items():
            first = homes.setdefault(name, text)
            if first.index["part"] != part:
                yield f"{text.path}:{line}: {name} is already declared in {first.path}"


def _code_problems(text: Prose, phases: dict[str, Any], reported: set[str]) -> Iterator[str]:
    for code in text.index["codes"]:
        if code["code"] not in reported:
            yield f"{text.path}: lists {code['code']}, which no requirement gives"
        if code["phase"] != phases[code["code"]]:
            yield f"{text.path}: {code['code']} is listed elsewhere as {phases[code['code']]}"
    for requirement in text.index["requirements"]:
        place = f"{text.path}:{text.lines[requirement['id']]}: {requirement['id']}"
        for name in dict.fromkeys(report["code"] for report in requirement["reports"]):
            if name not in phases:
                yield f"{place} gives {name}, which no table of codes lists"
            elif phases[name] != requirement["phase"]:
                yield f"{place} is {requirement['phase']}, but {name} is listed as {phases[name]}"


def _block_problem(specification: Specification, part: Part, block: Block) -> str | None:
    options = {name: value for name, _, value in (word.partition("=") for word in block.words[1:])}
    if unknown := options.keys() - set(_OPTIONS):
        return f"has the option {min(unknown)}; the options are {listed(_OPTIONS, 'and')}"
    own = [each for each in specification.families if (each.name, each.version) == part]
    data = block.text.encode()
    if "at" in options or "plain" in options or not (own or "family" in options):
        fragment = read(data, OPEN)
        if fragment.faults:
            return f"does not parse: {fragment.faults[0].message}"
        if "at" not in options:
            return None
    try:
        family = specification.family(options["family"]) if "family" in options else own[0]
        if "at" in options:
            minimal = examine(family, DISK, str(minimal_example(family))).value
            data = json.dumps(pointers.replaced(minimal, options["at"], fragment.value)).encode()
    except ToolError as error:
        return f"cannot be judged: {error}"
    except (LookupError, AttributeError, ValueError):
        return f"cannot be put at {options['at']} of a minimal example"
    diagnostics = examine(family, Memory({"/block": data}), "/block").result["diagnostics"]
    errors = {each["code"]: each["message"] for each in diagnostics if each["severity"] == "error"}
    wanted = set(filter(None, options.get("fails", "").split(",")))
    if errors.keys() == wanted:
        return None
    got = "; ".join(f"{code} ({message})" for code, message in errors.items()) or "no error"
    return f"should give {listed(sorted(wanted), 'and') or 'no error'}, and gives {got}"
