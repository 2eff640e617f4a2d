"""The prose is consistent: ids, codes, binding words, and the documents that it shows."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import get_args

from computespec.kit.authoring.blocks import OPTIONS, block_problems
from computespec.kit.authoring.gates.context import Context, Note
from computespec.kit.authoring.prose import CODE_SPAN, ID, Block, Prose, read_prose
from computespec.kit.base.errors import ToolError
from computespec.kit.base.files import read_text
from computespec.kit.base.text import counted, listed
from computespec.kit.conform.corpus.ledger import scope_of
from computespec.kit.engine.index import Requirement
from computespec.kit.engine.manifest import MANIFEST, ShapeFault
from computespec.kit.engine.parts import Part
from computespec.kit.engine.results import severity_of
from computespec.kit.engine.specification import Family, Specification
from computespec.kit.reading import FaultKind

_CITATION = re.compile(rf"\b(?:(?P<version>v[0-9]+)/)?(?P<id>{ID})\b")
_KEY_WORDS = re.compile(r"\b(?:(?:MUST|SHALL|SHOULD)(?: NOT)?|REQUIRED|RECOMMENDED|MAY|OPTIONAL)\b")
Texts = dict[Part, Prose]


def prose(context: Context) -> Iterator[str | Note]:
    specification = context.specification
    texts = {part: read_prose(specification, *part) for part in specification.parts}
    yield from _fault_problems(specification)
    blocks = 0
    for part in context.parts:
        text = texts[part]
        yield from _form_problems(specification, part, text)
        yield from _declared_twice(specification, part, texts)
        yield from _code_problems(specification, part, texts)
        yield from _citation_problems(specification, part, texts)
        for block in (each for each in text.blocks if each.language in ("yaml", "yml", "json")):
            blocks += 1
            try:
                problems = list(_block_problems(specification, part, block))
            except ToolError as error:
                problems = [f"{block.line}: this block cannot be judged: {error}"]
            yield from (f"{text.path}:{problem}" for problem in problems)
    requirements = sum(len(texts[part].lines) for part in context.parts)
    yield Note(
        f"{counted(requirements, 'requirement')}, {counted(blocks, 'block')} of YAML or JSON"
    )


def _form_problems(specification: Specification, part: Part, text: Prose) -> Iterator[str]:
    # Release 0.x is a first version that promises nothing yet.
    if max(int(text.index["release"].partition(".")[0]), 1) != part.major:
        yield f"{text.path}: is {part.version}, so its release must be like {part.major}.0.0"
    binds = any(part.name in (each.name, each.core.name) for each in specification.families)
    if not binds and any(each["kind"] == "rule" for each in text.index["requirements"]):
        yield f"{text.path}: its rules bind no document; add [families.{part.name}] to {MANIFEST}"
    for line in text.loose_lines:
        yield f"{text.path}:{line}: a MUST, SHALL or REQUIRED here belongs to no requirement"
    for requirement in text.index["requirements"]:
        if problem := _key_word_problem(requirement):
            yield f"{text.path}:{text.lines[requirement['id']]}: {requirement['id']} {problem}"


def _key_word_problem(requirement: Requirement) -> str | None:
    """Find a requirement whose key words say something other than its kind does."""
    words = _KEY_WORDS.findall(CODE_SPAN.sub("", requirement["sentence"]))
    if requirement["kind"] == "permission":
        if forbidding := next((word for word in words if word.endswith("NOT")), None):
            return f"says {forbidding} but is marked a permission; say MAY, or change its kind"
        return None if words else "is a permission, so it needs a MAY"
    if any(word.startswith(("MUST", "SHALL", "REQUIRED")) for word in words):
        return None
    if errors := [e["code"] for e in requirement["reports"] if severity_of(e["code"]) == "error"]:
        return f"gives the error {errors[0]}, so it needs a MUST"
    is_advice = any(word.startswith(("SHOULD", "RECOMMENDED")) for word in words)
    return None if is_advice else f"is a {requirement['kind']}, so it needs a MUST or a SHOULD"


def _in_view(specification: Specification, part: Part) -> list[Part]:
    """The parts whose names this prose may cite bare: its core, and others of its own version."""
    chosen = {each.name: each for each in specification.parts if each.version == part.version}
    chosen |= {each.core.name: each.core for each in specification.families if each.part == part}
    return [each for each in specification.parts if chosen.get(each.name, each) == each]


def _fault_problems(specification: Specification) -> Iterator[str]:
    """Find wrong ids in `[faults]`, which would otherwise show only on a faulty document."""
    for kind in (*get_args(FaultKind), *get_args(ShapeFault)):
        named, errors = 0, []
        for family in specification.families:
            try:
                specification.manifest.fault(kind, family.core.version)
                named += 1
                family.fault(kind)
            except ToolError as error:
                errors.append(str(error))
        # No profile has every parser's fault, so a core may do without some.
        unknown_to_all = named and len(errors) == len(specification.families)
        if kind in get_args(ShapeFault) or unknown_to_all:
            yield from errors


def _declared_twice(specification: Specification, part: Part, texts: Texts) -> Iterator[str]:
    """Find ids that an earlier part declares too. Another major version may reuse an id."""
    text = texts[part]
    cores = [family.core for family in specification.families if family.part == part]
    for other in specification.parts[: specification.parts.index(part)]:
        if other.version == part.version or other in cores:
            for name, line in text.lines.items():
                if name in texts[other].lines:
                    yield f"{text.path}:{line}: {name} is already declared in {texts[other].path}"


def _citation_problems(specification: Specification, part: Part, texts: Texts) -> Iterator[str]:
    path = texts[part].path
    topics = {name.rpartition("-")[0] for text in texts.values() for name in text.lines}
    in_view = _in_view(specification, part)
    for number, line in enumerate(read_text(specification.root / path).split("\n"), 1):
        for cited in _CITATION.finditer(line):
            name, version = cited["id"], cited["version"]
            homes = [each for each, text in texts.items() if name in text.lines]
            meant = [each for each in texts if each.version == version] if version else in_view
            if name.rpartition("-")[0] in topics and not set(homes) & set(meant):
                hint = f"; another version's is {homes[0].version}/{name}" if homes else ""
                yield f"{path}:{number}: cites {cited[0]}, which nothing declares{hint}"


def _code_problems(specification: Specification, part: Part, texts: Texts) -> Iterator[str]:
    reported: set[str] = set()
    phases: dict[str, set[str]] = defaultdict(set)
    for each, other in texts.items():
        scoped = scope_of(specification, each)
        for code in other.index["codes"]:
            phases[scoped(code["code"])].add(code["phase"])
        for requirement in other.index["requirements"]:
            reported |= {scoped(report["code"]) for report in requirement["reports"]}
    text, scoped = texts[part], scope_of(specification, part)
    for code in text.index["codes"]:
        name = code["code"]
        # A code may have a row for each of several phases, but all in one part.
        own = {each["phase"] for each in text.index["codes"] if each["code"] == name}
        if scoped(name) not in reported:
            yield f"{text.path}: lists {name}, which no requirement gives"
        if scoped(name) != part.scoped(name):
            yield f"{text.path}: lists {name}, which its core already does"
        for phase in sorted(phases[scoped(name)] - own):
            yield f"{text.path}: {name} is listed elsewhere as {phase}"
    for requirement in text.index["requirements"]:
        place = f"{text.path}:{text.lines[requirement['id']]}: {requirement['id']}"
        for name in (report["code"] for report in requirement["reports"]):
            if scoped(name) not in phases:
                yield f"{place} gives {name}, which no table of codes lists"
            elif requirement["phase"] not in phases[scoped(name)]:
                phase = listed(sorted(phases[scoped(name)]), "and")
                yield f"{place} is {requirement['phase']}, but {name} is listed as {phase}"


def _family_named(specification: Specification, part: Part, name: str) -> Family:
    versions, in_view = specification.versions_of(name), _in_view(specification, part)
    return ([each for each in versions if each.part in in_view] or versions)[-1]


def _block_problems(specification: Specification, part: Part, block: Block) -> Iterator[str]:
    """Every block of a family's prose is judged, and in other prose one that names a family."""
    if unknown := block.options.keys() - set(OPTIONS):
        raise ToolError(f"it has the option {min(unknown)}; they are {listed(OPTIONS, 'and')}")
    is_family = any(each.part == part for each in specification.families)
    if is_family or block.options.keys() & {"family", "at"}:
        name = block.options.get("family", part.key)
        return block_problems(block, _family_named(specification, part, name))
    return block_problems(block, None)
